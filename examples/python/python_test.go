package python_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/examples/python"
)

func Example() {
	s := python.NewScanner("if a:\n  f(1,\n 2)\nb\n")
	for t := range s.All() {
		fmt.Printf("%v %q\n", t.Kind, s.Text(t))
	}
	// Output:
	// Name "if"
	// Name "a"
	// Op ":"
	// Newline "\n"
	// Indent "  "
	// Name "f"
	// Op "("
	// Number "1"
	// Op ","
	// NL "\n"
	// Number "2"
	// Op ")"
	// Newline "\n"
	// Dedent ""
	// Name "b"
	// Newline "\n"
	// EndMarker ""
}

// kinds has the tokens of some sources, and then their errors.
var kinds = map[string]string{
	"":                          "EndMarker",
	"\uFEFFa\r\n b\r\n":         "Name Newline Indent Name Newline Dedent EndMarker",
	"a\n b\n  c":                "Name Newline Indent Name Newline Indent Name Newline Dedent Dedent EndMarker",
	"a\n\tb\n        c\n":       "Name Newline Indent Name Newline Name Newline Dedent EndMarker",
	"a\n  b\n\n # c\n  d\n":     "Name Newline Indent Name Newline NL Comment NL Name Newline Dedent EndMarker",
	"a\n b\n \fc\n":             "Name Newline Indent Name Newline Dedent Name Newline EndMarker",
	"a \\\n  [{\n}\n]\n":        "Name Op Op NL Op NL Op Newline EndMarker",
	"# a":                       "Comment NL EndMarker",
	"Rb'''a\n'b''' 1_0.e-1j..1": "String Number Op Number Newline EndMarker",
	"a\n  b\n c\n":              "Name Newline Indent Name Newline Dedent Name Newline EndMarker; 3:2: no open block has this indentation",
	"(a\n":                      "Op Name NL Newline EndMarker; 2:1: a bracket is not closed",
	"'a\n":                      "String Newline EndMarker; 1:1: the string is not closed",
}

func TestKinds(t *testing.T) {
	for src, want := range kinds {
		var names []string
		s := python.NewScanner(src)
		for token := range s.All() {
			names = append(names, token.Kind.String())
		}
		got := strings.Join(names, " ")
		for _, e := range s.Errors {
			got += "; " + e.Error()
		}
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
}

var interpreter = flag.String("python", "", "the command of a Python 3.11, to compare with its module tokenize")

// describe lists tokens as testdata/reference.py does, and then any errors.
func describe(src string) (list []string) {
	s := python.NewScanner(src)
	for t := range s.All() {
		line := 0
		if t.End > t.Start {
			line = s.Position(t.Start).Line
		}
		list = append(list, fmt.Sprintf("%s %d %s", strings.ToUpper(t.Kind.String()), line, s.Text(t)))
	}
	for _, e := range s.Errors {
		list = append(list, e.Error())
	}
	return list
}

func TestStandardLibrary(t *testing.T) {
	if *interpreter == "" {
		t.Skip("needs -python")
	}
	cmd := exec.Command(*interpreter, slices.AppendSeq([]string{"testdata/reference.py"}, maps.Keys(kinds))...)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	files, agreed, refused := -len(kinds), 0, 0
	for answers := json.NewDecoder(out); answers.More(); {
		var want struct {
			Name, Source string
			Tokens       []string
		}
		if err := answers.Decode(&want); err != nil {
			t.Fatal(err)
		}
		files++
		got, same := describe(want.Source), 0
		for same < min(len(got), len(want.Tokens)) && got[same] == want.Tokens[same] {
			same++
		}
		switch {
		case want.Tokens != nil && same < max(len(got), len(want.Tokens)):
			t.Errorf("%s: from token %d on, got %.100q, want %.100q", want.Name, same, fmt.Sprint(got[same:]), fmt.Sprint(want.Tokens[same:]))
		case files <= 0:
		case want.Tokens == nil:
			refused++
			t.Log("tokenize finds an error in", want.Name)
		default:
			agreed++
		}
	}
	if err := cmd.Wait(); err != nil || agreed < 100 {
		t.Errorf("too few files agree: %v", err)
	}
	t.Logf("agrees on %d of the %d files that tokenize reads without error", agreed, files-refused)
}
