package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/tree"
)

// fileOf reports the part of marked between ⟦ and ⟧, with that between ⟨ and ⟩ as the related place.
func fileOf(name, marked string) report.File {
	var src strings.Builder
	d := tree.Diagnostic{Code: "code", Message: "50%\nsure"}
	places := map[rune]*int32{'⟦': &d.Start, '⟧': &d.End, '⟨': &d.Related.Start, '⟩': &d.Related.End}
	for _, r := range marked {
		if place := places[r]; place != nil {
			*place = int32(src.Len())
		} else {
			src.WriteRune(r)
		}
	}
	return report.New(name, src.String(), tree.ErrorList{Diagnostics: []tree.Diagnostic{d}}, tree.ErrorList{})
}

func TestFrames(t *testing.T) {
	long := strings.Repeat("é", 1<<20)
	for marked, want := range map[string]string{
		"\ta\t⟦b\tc⟧d":                " 1 |     a   b   cd\n   |         ^^^^^\n",
		"名e\u0301👩\u200d💻⟦字⟧":         " 1 | 名e\u0301👩\u200d💻字\n   |      ^^\n",
		"\x1b\u202e⟦a⟧":               " 1 | \\x1b\\u202ea\n   |           ^\n",
		"\uFEFF⟦a⟧\r\n":               " 1 | a\n   | ^\n",
		"a\r⟦\n⟧":                     " 1 | a\n   |  ^\n",
		"##[a]⟦b⟧":                    " 1 | ##\\x5ba]b\n   |         ^\n",
		"#⟦#⟧[a]":                     " 1 | ##\\x5ba]\n   |  ^\n",
		"#⟦#[⟧a":                      " 1 | ##\\x5ba\n   |  ^^^^^\n",
		"a\n⟦⟧":                       " 2 |\n   | ^\n",
		"⟦ab\ncd⟧":                    " 1 | ab\n   | ^^\n",
		"⟨a⟩ ⟦b⟧":                     " 1 | a b\n   |   ^\n   | -\n",
		"⟨a⟩\n⟦b⟧":                    " 1 | a\n   | -\n 2 | b\n   | ^\n",
		"⟦a⟧\n\n\n\n\n\n\n\n\n⟨b⟩":    "  1 | a\n    | ^\n 10 | b\n    | -\n",
		long + "⟦a⟧" + long:           " 1 | …" + long[:72] + "a" + long[:72] + "…\n   | " + strings.Repeat(" ", 37) + "^\n",
		"⟦" + long + "⟧ is very long": " 1 | " + long[:96] + "…\n   | " + strings.Repeat("^", 49) + "\n",
	} {
		var out strings.Builder
		if err := fileOf("f", marked).Text(&out, false); err != nil {
			t.Fatal(err)
		}
		if _, got, _ := strings.Cut(out.String(), "\n"); got != want+"\n" {
			t.Errorf("%.40q: got\n%.400s\nwant\n%s", marked, got, want)
		}
	}
}

func TestNamesAndMessagesStayText(t *testing.T) {
	file := fileOf("::warning a,b%\n\x1b\xff.vue", "😀⟦a⟧")
	var text, workflow, coloured strings.Builder
	if file.Text(&text, false) != nil || file.GitHub(&workflow, "") != nil || file.Text(&coloured, true) != nil {
		t.Fatal("cannot write")
	}
	if want := `./::warning a,b%\n\x1b\xff.vue:1:3: code: 50%\nsure` + "\n"; !strings.HasPrefix(text.String(), want) {
		t.Errorf("got %q, want %q", text.String(), want)
	}
	if want := `::error line=1,col=3,endColumn=4,title=code::::warning a,b%25\n\x1b\xff.vue:1:3: 50%25\nsure` + "\n"; workflow.String() != want {
		t.Errorf("got %q, want %q", workflow.String(), want)
	}
	if strings.Contains(text.String(), "\x1b") || !strings.Contains(coloured.String(), "\x1b[1;31m^\x1b[0m") {
		t.Errorf("colour: got %q without, and %q with", text.String(), coloured.String())
	}
}

func TestAnnotationsNameTheFileFromTheWorkspace(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ workspace, name, file, shown string }{
		{"", "./src//a.vue", "src/a.vue", "src/a.vue"},
		{filepath.Dir(here), "a.vue", "report/a.vue", "report/a.vue"},
		{here, filepath.Join(here, "src", "a.vue"), "src/a.vue", "src/a.vue"},
		{here, "../a.vue", "../a.vue", "../a.vue"},
		{filepath.Dir(here), "-", "-", "-"},
		{"", "a,b:%\r\n\u200b.vue", "a%2Cb%3A%25%0D%0A\u200b.vue", `a,b:%25\r\n\u200b.vue`},
	} {
		var out strings.Builder
		want := "::error file=" + c.file + ",line=2,col=1,endColumn=2,title=code::" + c.shown + ":2:1: 50%25"
		if err := fileOf(c.name, "\n⟦a⟧").GitHub(&out, c.workspace); err != nil || !strings.HasPrefix(out.String(), want) {
			t.Errorf("got %q, %v; want %q", out.String(), err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	warnings := tree.ErrorList{Diagnostics: []tree.Diagnostic{{Code: "tip", Range: tree.Range{End: 1}, Message: "hm"}}, Omitted: 2}
	file := report.New("f", "a", tree.ErrorList{}, warnings)
	var out strings.Builder
	if file.Text(&out, false) != nil || file.GitHub(&out, "") != nil || file.JSON(&out) != nil {
		t.Fatal("cannot write")
	}
	out.WriteString(report.Totals{Checked: 1, Warnings: 3}.String())
	for _, want := range []string{
		"f:1:1: warning: tip: hm\n 1 | a\n   | ^\n\nf: 2 more warnings not shown\n",
		"::warning file=f,line=1,col=1,endColumn=2,title=tip::f:1:1: hm\n::warning file=f::f: 2 more warnings not shown\n",
		`"errors":[],"warnings":[{"name":"tip","message":"hm",`, `"omittedWarnings":2,`,
		"no errors in 1 file, and 3 warnings",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in %q", want, out.String())
		}
	}
}
