package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/examples/shell"
)

func Example() {
	s := shell.NewScanner("cat <<A <<'B b'\none\nB b\nA\ntwo\nB b\nls")
	for t := range s.All() {
		fmt.Printf("%v %q\n", t.Kind, s.Text(t))
	}
	// Output:
	// Word "cat"
	// HereStart "<<A"
	// HereStart "<<'B b'"
	// Newline "\n"
	// HereText "one\nB b\n"
	// HereEnd "A\n"
	// HereText "two\n"
	// HereEnd "B b\n"
	// Word "ls"
}

func TestTokensAndErrors(t *testing.T) {
	for src, want := range map[string]string{
		"if a then; then b 2>c 3; fi": `Keyword"if" Word"a" Word"then" Operator";" Keyword"then" Word"b" Descriptor"2" Operator">" Word"c" Word"3" Operator";" Keyword"fi"`,
		"a$(b $) $# c#d #e":           `Word"a" Open"$(" Word"b" Word"$" Close")" Word"$#" Word"c#d"`,
		"echo $(a":                    `Word"echo" Open"$(" Word"a" [1:9: a "(" is not closed]`,
		"echo a) b":                   `Word"echo" Word"a" Close")" Word"b" [1:7: this ")" closes nothing]`,
		"<<-A <<A\n\tA\n\tA\nAb\nA":   `HereStart"<<-A" HereStart"<<A" Newline"\n" HereEnd"\tA\n" HereText"\tA\nAb\n" HereEnd"A"`,
		"<< \"A\"\r\nb\r\nA\r\n":      `HereStart"<< \"A\"" Newline"\r\n" HereText"b\r\n" HereEnd"A\r\n"`,
		"<<A\nb":                      `HereStart"<<A" Newline"\n" HereText"b" [2:2: a here-document is not closed]`,
		"<<A":                         `HereStart"<<A" [1:4: a here-document is not closed]`,
	} {
		var got []string
		s := shell.NewScanner(src)
		for token := range s.All() {
			got = append(got, fmt.Sprintf("%v%q", token.Kind, s.Text(token)))
		}
		if len(s.Errors) > 0 {
			got = append(got, fmt.Sprint(s.Errors))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q:\n got %s\nwant %s", src, strings.Join(got, " "), want)
		}
	}
}
