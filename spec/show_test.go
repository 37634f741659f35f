package spec_test

import (
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	. "github.com/vuelex/vuelex/spec"
)

func compile(t *testing.T, s Spec) *Program {
	t.Helper()
	program, err := s.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestTrace(t *testing.T) {
	program := compile(t, specOf(
		State("out", Match(` +`).Skip(), On(Lit("(")).Set(loud).Push("in")),
		State("in", On(Lit(")")).Emit(word).Pop(), On(Any), AtEOF().Emit(word)),
	))
	var out strings.Builder
	if err := program.Trace(&out, " (ab\x1B)?"); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)^ +| *show_test.go:\d+| ( ) *`).ReplaceAllString(out.String(), "$1")
	want := `offset section state input spec rule result
0 0 out " " Match(` + "` +`" + `) skip
1 1 out "(" On("(") Loud=true, pushed: out
2 1 in "ab\x1b" On(Any) ×3
5 1 in ")" On(")") Word "(ab\x1b)", pushed: none
6 6 out "?" On(Any) (implied) Unmatched "?", error: unexpected character
7 7 out at the end AtEOF() (implied)
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDiagramsKeepTextAsText(t *testing.T) {
	const hostile = `"]>|<b>&amp;\N`
	program := compile(t, specOf(Group(hostile, State("a", On(Lit(hostile)).Go("b"), rest, end), State("b", At().Skip().Go("a")))...))
	mermaid, err := program.Mermaid()
	if want := `g0s0 -->|"1#46; #34;#92;#34;#93;#62;#124;#60;b#62;#38;amp#59;#92;#92;N#34;"| g0s1`; err != nil || !strings.Contains(mermaid, want) {
		t.Errorf("no %s in\n%s%v", want, mermaid, err)
	}
	if mermaid, _ := compile(t, specOf(State("a", On(Lit("\n")).Skip(), rest, end))).Mermaid(); !strings.Contains(mermaid, "#92;<span></span>n") {
		t.Errorf("a backslash and an n make a line break in\n%s", mermaid)
	}
	if _, err := program.DOT("tags"); err == nil || !strings.Contains(err.Error(), `no group "tags"`) {
		t.Errorf("an unknown group gives %v", err)
	}

	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("the rest needs Graphviz")
	}
	text, _ := program.DOT()
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin = strings.NewReader(text)
	svg, err := dot.CombinedOutput()
	for _, want := range []string{">" + hostile + "<", `>1. "\"]>|<b>&amp;\\N"<`} {
		if err != nil || !strings.Contains(html.UnescapeString(string(svg)), want) {
			t.Errorf("no %s in\n%s%v", want, svg, err)
		}
	}
}
