package js_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	generated "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/spec/js"
)

func scan(src string, state generated.State) (words []string) {
	s := generated.NewScanner(src)
	s.Seek(0, state)
	for token := range s.All() {
		words = append(words, fmt.Sprint(token.Kind, "«", src[token.Start:token.End], "»"))
	}
	return words
}

func TestTokens(t *testing.T) {
	program, err := js.New().Compile()
	if err != nil {
		t.Fatal(err)
	}
	// Each input is tokens of one kind, with a space between them.
	for kind, src := range map[string]string{
		"Name":         "a $_1 if 名前 a\u200d \U00016EA0",
		"EscapedName":  `\u0061 a\u{62}c a\`,
		"PrivateName":  `#a #\u{61}b #a\u0062`,
		"Number":       "0 12_3 1. 1.2_3 .5 0.5 1e5 1.E+5_0 0x1_F 0O7_7 0b1_0 0xAB 0o77 0b11 017 089.5 1.25e10",
		"BigInt":       "0n 1_0n 0x1n",
		"BadNumber":    "1a 1_ 0_1 0x 0b12 1e 1.5n 01n",
		"String":       "'' 'a\\'\"' \"a\\\"\" '\\\r\n' \"\\\r\n\"",
		"OpenString":   `"a`,
		"TemplateHead": "`a${ `${",
		"TemplateTail": "`` `$\\`\n`",
		"OpenTemplate": "`a",
		"OpenComment":  "/*\n*",
		"AssignOp":     "+= -= *= **= /= %= &= |= ^= &&= ||= ??= <<= >>= >>>=",
		"Equality":     "== != === !==",
		"OrEqual":      "<= >=",
		"Shift":        "<< >> >>>",
		"Step":         "++ --",
		"Sign":         "+ -",
		"Product":      "* / %",
		"Stray":        "@ # “ \xff",
	} {
		var want, interpreted []string
		for _, text := range strings.Split(src, " ") {
			want = append(want, kind+"«"+text+"»")
		}
		tokens, _ := program.Scan(src)
		for _, token := range tokens {
			interpreted = append(interpreted, fmt.Sprint(token.Kind, "«", src[token.Start:token.End], "»"))
		}
		if got := scan(src, generated.StateLineStart); !slices.Equal(got, want) || !slices.Equal(interpreted, want) {
			t.Errorf("generated   %q\ninterpreted %q\nwant        %q", got, interpreted, want)
		}
	}
}

func TestStates(t *testing.T) {
	for _, c := range []struct {
		state     generated.State
		src, want string
	}{
		{generated.StateCode, "([{}]),;:....", "LParen«(» LBracket«[» LBrace«{» RBrace«}» RBracket«]» RParen«)» Comma«,» Semicolon«;» Colon«:» Ellipsis«...» Dot«.»"},
		{generated.StateCode, "?.?.5??=>", "QuestionDot«?.» Question«?» Number«.5» AssignOp«??=» Greater«>»"},
		{generated.StateCode, "=>=!~??||&&|^&<**", "Arrow«=>» Assign«=» Bang«!» Tilde«~» Coalesce«??» LogicalOr«||» LogicalAnd«&&» Pipe«|» Caret«^» Ampersand«&» Less«<» Power«**»"},
		{generated.StateCode, "a\t/* b */-->// c\r\n <!--", "Name«a» Step«--» Greater«>» LineComment«// c» LineBreak«\r\n » LineComment«<!--»"},
		{generated.StateCode, "/*\n*/ /* a */-->b\n/*\n*/", "LineBreak«/*\n*/» LineComment«-->b» LineBreak«\n» LineBreak«/*\n*/»"},
		{generated.StateCode, "'a\n/* b", "OpenString«'a» LineBreak«\n» OpenComment«/* b»"},
		{generated.StateCode, "/*", "OpenComment«/*»"},
		{generated.StateInRegexp, `/a[/\]]\//gi/`, `Regexp«/a[/\]]\//gi» Product«/»`},
		{generated.StateInRegexp, "/a\n", "OpenRegexp«/a» LineBreak«\n»"},
		{generated.StateInRegexp, "/[/", "OpenRegexp«/[/»"},
		{generated.StateInRegexp, "", ""},
		{generated.StateInTemplate, "}a`b", "TemplateTail«}a`» Name«b»"},
		{generated.StateInTemplate, "", ""},
	} {
		if got := strings.Join(scan(c.src, c.state), " "); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.src, got, c.want)
		}
	}
}
