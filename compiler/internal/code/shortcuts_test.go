package code

import (
	"reflect"
	"slices"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

func FuzzShortcutsChangeNothing(f *testing.F) {
	for _, code := range []string{
		`a`, `a.b.c`, `$event.x1`, `Math.PI`, `this.a`, `a.`, `a.1`, ` a `, `true`, `require`, `arguments[0]`, `a?.b(c)`, `'a'.length`, `{ a, b: c, [d]: 1, 'e': f }`,
		`!a ? [b, ...c] : -d`, "`a${b}`", `(a) + (b)`, `a) + (b`, `new A(b)`, `a = 1`, `a + 010`, `{ 01: a }`, `a as B`, `[, a]`, `1 + 1`, `a, b`,
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, place := range []tree.Place{tree.InValue, tree.InHandler} {
			var table Table
			got, _, _ := table.Parse(code, tree.Piece{Range: tree.Range{End: int32(len(code))}, Content: code}, place)
			root, err := table.parseText(code, place)
			if (got == nil) != (err != nil) {
				t.Fatalf("%q: got %+v, and the parser says %v", code, got, err)
			}
			if got == nil || root == nil {
				continue
			}
			want := Expr{Range: got.Range, Text: code, place: place, verbatim: true}
			s := survey{e: &want}
			s.anyCode(root, table.parser.Resolve(root, place))
			want.Shape, want.Names = shapeOf(root, &want), slices.Clip(s.names)
			if !reflect.DeepEqual(*got, want) {
				t.Errorf("%q\ngot  %+v\nwant %+v", code, *got, want)
			}
		}
	})
}
