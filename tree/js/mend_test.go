package js_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// statements writes the source of each statement at the top, with "‸" for each hole.
func statements(m *js.Module) string {
	var list []string
	for _, s := range m.Body {
		text, done := "", s.Span().Start
		for n := range js.Preorder(s) {
			if name, ok := n.(*js.Ident); ok && name.Name == "" {
				text, done = text+m.Source[done:name.Start]+"‸", name.Start
			}
		}
		if text += m.Source[done:s.Span().End]; text != "" {
			list = append(list, text)
		}
	}
	return strings.Join(list, " ¦ ")
}

func TestRecovery(t *testing.T) {
	for src, want := range map[string]string{
		"let a = b.":                    "let a = b.‸",
		"let a = b.\nconst c = 1":       "let a = b.‸ ¦ const c = 1",
		"let a =\nconst c = 1":          "let a =‸ ¦ const c = 1",
		"f({ a: g(b, [c.\nexport let d": "f({ a: g(b, [c.‸ ¦ export let d",
		"f(a., b)\nc":                   "f(a.‸, b) ¦ c",
		"f(a b)\nc":                     "f(a b) ¦ c",
		"function f() {\n  a.\n  const b = 1\n}\nf()":  "function f() {\n  a.‸\n  const b = 1\n} ¦ f()",
		"function f() {\n  if (a) {\n}\nconst b = 1\n": "function f() {\n  if (a) {\n} ¦ const b = 1",
		"  a(\r\n  let b\r\n":                          "a( ¦ let b",
		"import { a } from 'b\nlet c":                  "import { a } from 'b ¦ let c",
		"import { a, \nlet c":                          "import { a, ¦ let c",
		"let a = `b${c.\nlet d":                        "let a = `b${c.‸ ¦ let d",
		"interface A { b:\nlet c":                      "interface A { b:‸ ¦ let c",
		"const a\nfunction b() {}":                     "const a‸ ¦ function b() {}",
		"a ? b\nlet c":                                 "a ? b‸ ¦ let c",
		"let a; let a; export { b }":                   "let a; ¦ let a; ¦ export { b }",
		"a\n)\nb":                                      "a ¦ b",
		"a; /* b":                                      "a;",
	} {
		_, strict := js.Parse(src, js.Options{Lang: js.TS})
		m, err := js.Parse(src, js.Options{Lang: js.TS, Recover: true})
		if m == nil || err == nil || !reflect.DeepEqual(err, strict) {
			t.Errorf("%q: got %v and %v, want a tree and %v", src, m, err, strict)
		} else if got := statements(m); got != want {
			t.Errorf("%q\n got %q\nwant %q", src, got, want)
		}
	}
}

func TestRecoveryFromHeapsOfFaults(t *testing.T) {
	for _, unit := range []string{"a.(\n", ") ", "(", "\\\n"} {
		m, err := js.Parse("let first\n"+strings.Repeat(unit, 900), js.Options{Recover: true})
		if list := new(tree.ErrorList); m == nil || !errors.As(err, &list) || !strings.HasPrefix(statements(m), "let first") {
			t.Errorf("%q: got %v", unit, err)
		}
	}
}
