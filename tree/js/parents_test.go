package js_test

import (
	"testing"

	"github.com/vuelex/vuelex/tree/js"
)

func TestEachNodeLeadsToItsParent(t *testing.T) {
	for _, src := range []string{
		"import { a } from 'a'; a; a + a.b(a)!; ({ a, b = 1 } = c)",
		"@d export class A<T> { @e f(@g h: T) {} }; <A b={c}>d</A>",
		"f(a., { b: [c\nlet d =", // with nodes that take no room
	} {
		m, err := js.Parse(src, js.Options{Lang: js.TSX, Recover: true})
		if m == nil {
			t.Fatal(err)
		}
		parents, open := js.ParentsIn(m), []js.Node{nil}
		js.Inspect(m, func(n js.Node) bool {
			if n == nil {
				open = open[:len(open)-1]
				return true
			}
			if got, want := parents.Of(n), open[len(open)-1]; got != want {
				t.Errorf("%s: the %T at %v is in a %T, not a %T", src, n, n.Span(), want, got)
			}
			open = append(open, n)
			return true
		})
		for _, stranger := range []js.Node{nil, (*js.Ident)(nil), &js.Ident{Range: m.Body[0].Span()}} {
			if got := parents.Of(stranger); got != nil {
				t.Errorf("%#v is in a %T", stranger, got)
			}
		}
	}
}
