package js_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree/js"
)

var marks = regexp.MustCompile(`[¹²³⁴⁵°]`)

// marked writes a module's source with the same raised digit after all names of one symbol, and "°" after each free name.
func marked(m *js.Module, s *js.Scopes) string {
	var b strings.Builder
	numbers, done := map[*js.Symbol]int{}, int32(0)
	for n := range js.Preorder(m) {
		name, ok := n.(*js.Ident)
		if !ok {
			continue
		}
		b.WriteString(m.Source[done:name.End])
		done = name.End
		if symbol := s.SymbolOf(name); symbol != nil {
			if _, seen := numbers[symbol]; !seen {
				numbers[symbol] = len(numbers)
			}
			b.WriteRune([]rune("¹²³⁴⁵")[numbers[symbol]])
		} else if s.RefOf(name) != nil {
			b.WriteString("°")
		}
	}
	return b.String() + m.Source[done:]
}

func TestScopes(t *testing.T) {
	for _, want := range []string{
		"a¹; { var a¹; let b² } b°; var a¹",
		"let a¹; { a²; const a² = a² } a¹",
		"f¹(); function f¹(a², b³ = a² + c°) { var a², c⁴; arguments } arguments°",
		"(function f¹() { f¹ }); f°; (class A² { m() { A² } }); A°; (function g³(g⁴) { g⁴ })",
		"{ function f¹() {} } f°",
		"for (let i¹ = 0; i¹; i¹++) i¹; for (i° of j°); for (var k² in k²); k²",
		"switch (a°) { case a¹: let a¹ }",
		"try {} catch ({ e¹, [f°]: g² = e¹ }) { g² } e°",
		"l: for (;;) { a°.b; ({ c: d°, e°, [f°]() {} }); continue l }",
		"class A¹ { #b; c = this.#b; static { var d² } e(f³) { d°; f³; A¹ } }",
		"import a¹, { b as c², d³ } from 'e'; export { a¹ as f, c² }; export { d } from 'g'; export default d³",
		"const A¹ = 1; type A² = typeof A¹; let b³: A² = A¹ as const; export { A¹ }",
		"type A¹ = 1; const A² = 1; export { A² }",
		"interface A¹ {} class A¹ {} namespace A¹ { export type B² = 1 } let c³: A¹.B",
		"import { A¹ } from 'a'; const A² = 1; let b³: A¹ = A²",
		"function f¹<T²>(a³: T²): a³ is U°; function f¹(T⁴) { let b⁵: T° }",
		"type A¹<T²> = T² extends (infer U³)[] ? U³ : U°",
		"type A¹ = { [K² in K2°]: K² } | { a: K°; [b°]: 1; [c: D°]: (e³) => typeof e³ } | [f: G°] | import('h').I<J°>",
		"enum A¹ { b², c³ = b² } b°; namespace d⁴.e⁵ { e⁵ } e°",
		"@a° class B¹<T²> extends C°<T²> implements D° { constructor(@e° private f³: T²) { f³ } }",
		"let A¹, b²; <A¹ b={b²}><b /><b².c /><C-d /><E° /></A>",
	} {
		m := mustParse(t, marks.ReplaceAllString(want, ""), js.TSX)
		if got := marked(m, mustResolve(t, m)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestHowNamesAreUsed(t *testing.T) {
	m := mustParse(t, "a = b; c += 1; d++; e.f = 1; [g, { h, i = j }, ...k] = { l }; (<M>n)! = 1; for (o of p as Q);", js.TS)
	var got []string
	for _, ref := range mustResolve(t, m).Refs {
		word := ref.Ident.Name + ":"
		for i, holds := range []bool{ref.Read, ref.Write, ref.Shorthand, ref.InType} {
			if holds {
				word += "rwst"[i : i+1]
			}
		}
		got = append(got, word)
	}
	if want := "[a:w b:r c:rw d:rw e:r g:w h:ws i:ws j:r k:w l:rs M:rt n:w o:w p:r Q:rt]"; fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func TestModulesShareTheTopScope(t *testing.T) {
	const src = "b(); let a|a; function b() {}"
	bar := int32(strings.Index(src, "|"))
	first, _ := js.ParseRange(src, js.Range{End: bar}, js.Options{})
	second, _ := js.ParseRange(src, js.Range{Start: bar + 1, End: int32(len(src))}, js.Options{})
	s := mustResolve(t, second, nil, first)
	var got []string
	for _, symbol := range s.Top.Symbols {
		got = append(got, fmt.Sprintf("%s %T %d", symbol.Name, symbol.Declaration, symbol.Uses[0].Ident.Start))
	}
	if want := "[a *js.Declaration 11 b *js.Function 0]"; fmt.Sprint(got) != want || s.SymbolOf(nil) != nil {
		t.Errorf("got %v, want %s", got, want)
	}
}

func mustResolve(t testing.TB, modules ...*js.Module) *js.Scopes {
	t.Helper()
	scopes, err := js.Resolve(modules...)
	if err != nil {
		t.Fatal(err)
	}
	return scopes
}
