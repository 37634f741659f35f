package css_test

import (
	"fmt"
	"strings"
	"testing"

	generated "github.com/vuelex/vuelex/generated/css"
)

func scan(src string, state generated.State, flags generated.Flags) string {
	s := generated.NewScanner(src)
	s.Seek(0, state)
	s.Flags = flags
	var words []string
	for token := range s.All() {
		words = append(words, fmt.Sprint(token.Kind, "«", s.Text(token), "»"))
	}
	return strings.Join(words, " ")
}

func TestEachIsOneToken(t *testing.T) {
	for kind, sources := range map[string][]string{
		"Whitespace":  {" \t\r\n\f"},
		"Comment":     {"/**/", "/* } * / */"},
		"Ident":       {"a", "-a", "--", "--1", "_", "名", "\x00", "\xff", `\31 0`, "a\\31\r\nb", `-\.`, `a\`, `\000031a`, "url"},
		"Function":    {"a(", "--a(", "curl(", `\:(`},
		"AtKeyword":   {"@a", "@-a", "@--", `@\ `, `@-\1`},
		"Hash":        {"#a", "#1", "#-", `#\#`},
		"String":      {`""`, `'"\''`, "'\\\r\n'", "'\\a\n'"},
		"URL":         {"url()", "URL( a;/*b )", `url(\)\31 a)`},
		"Number":      {"1", "+1", "-.5", "1.5", "1e3", "1.5E-3"},
		"Percentage":  {"1%", ".5e1%"},
		"Dimension":   {"1px", "1e", "1e-", "2n-1", `1\9`, "1--"},
		"Delim":       {".", "-", "+", "#", "@", "*", "<", "/", "!"},
		"BadURL":      {`url(a"b)`, "url(a b)", `url((\))`, "url(\x01)", "url(\\\n)"},
		"OpenString":  {`"a`, `'\`},
		"OpenURL":     {"url(", "url(a ", `url(a\)`},
		"OpenComment": {"/*/"},
	} {
		for _, src := range sources {
			if got, want := scan(src, generated.StateSheet, 0), kind+"«"+src+"»"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestSequences(t *testing.T) {
	const sheet, comments, bindings = generated.StateSheet, generated.StateComments, generated.StateBindings
	for _, c := range []struct {
		state     generated.State
		flags     generated.Flags
		src, want string
	}{
		{sheet, 0, "<!--([{}]),;:-->", "CDO«<!--» LParen«(» LBracket«[» LBrace«{» RBrace«}» RBracket«]» RParen«)» Comma«,» Semicolon«;» Colon«:» CDC«-->»"},
		{sheet, 0, `url( "a")`, `Function«url(» Whitespace« » String«"a"» RParen«)»`},
		{sheet, 0, "1.a@1+-1.2.3", "Number«1» Delim«.» Ident«a» Delim«@» Number«1» Delim«+» Number«-1.2» Number«.3»"},
		{sheet, 0, "a\\\n", "Ident«a» Delim«\\» Whitespace«\n»"},
		{sheet, 0, `\0000311 a`, `Ident«\0000311» Whitespace« » Ident«a»`},
		{sheet, 0, "'a\nb", "BadString«'a» Whitespace«\n» Ident«b»"},
		{sheet, generated.FlagLongStrings, "'a\nb'", "String«'a\nb'»"},
		{comments, 0, "url(//a) '//' \\//b\n/**/ curl(//c", "Comment«/**/» Comment«//c»"},
		{comments, 0, "'a\n//b\r\n/*", "Comment«//b» OpenComment«/*»"},
		{bindings, 0, "vv-bind\u00a0('\"()v-bind", "Binding«v-bind\u00a0(» SingleQuote«'» DoubleQuote«\"» LParen«(» RParen«)»"},
	} {
		if got := scan(c.src, c.state, c.flags); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.src, got, c.want)
		}
	}
}
