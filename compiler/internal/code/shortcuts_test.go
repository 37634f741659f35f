package code

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

// checkShortcut compares describeUsual with the parser, and reports whether it took the code at any place.
func checkShortcut(t *testing.T, table *Table, code string) (taken bool) {
	for _, place := range []tree.Place{tree.InValue, tree.InHandler, tree.InParameters} {
		table.Reset(tree.Limits{})
		got := Expr{Text: code, place: place}
		want := got
		if !table.describeUsual(&got) {
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%q is declined, and yet changed to %+v", code, got)
			}
			continue
		}
		found, err := table.parser.AnalyzePiece(code, whole(code), place)
		taken = true
		if err != nil || len(found.Expressions) == 0 {
			t.Fatalf("%q at place %d: got %+v, and the parser says %v", code, place, got, err)
		}
		table.describe(&want, found)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q at place %d\ngot  %+v\nwant %+v", code, place, got, want)
		}
	}
	return taken
}

var usualCode = []string{
	`a`, `name`, `a.b.c`, `$event.x1`, `undefined`, `true`, `a?.b(c)`, `a?.[b].c`, `(a?.b).c`, `'a'[0]`, `{ a, b: c, [d]: 1, 'e': f, ...g, }`,
	`!a ? [b, ...c] : -d`, "`a${b}`", `(a) + (b)`, `Math.max(a, 0.5)`, `1 + 1`, `a < b && c <= d`, `a ?? undefined`, `{ item, index: n }`,
}

var otherCode = []string{
	`Math.PI`, `this.a`, `a.`, `a.1`, ` a `, `(a)`, `require(a)`, `arguments[0]`, `a) + (b`, `new A(b)`, `a = 1`, `a + 010`, `{ 01: a }`, `a as B`,
	`[, a]`, `a, b`, `a < b > (c)`, `a ?? b || c`, `a--b`, `f(';')`, `{ __proto__: a, '__proto__': b }`, `{ true }`, `a!.b`, `1.x`, `typeof (a)`,
}

func TestWhatIsUsual(t *testing.T) {
	for want, list := range map[bool][]string{true: usualCode, false: otherCode} {
		for _, code := range list {
			if got := checkShortcut(t, new(Table), code); got != want {
				t.Errorf("%q: taken is %v", code, got)
			}
		}
	}
}

func TestShortcutOnHeapsOfTokens(t *testing.T) {
	bits := strings.Split("a¦a¦b¦a¦1¦0¦'s'¦`¦${¦(¦)¦[¦]¦{¦}¦,¦.¦?.¦...¦ ¦\n¦?¦:¦??¦&&¦<¦>¦=¦==¦!¦-¦+¦*¦/¦;¦true¦undefined¦Map¦in¦async¦f(a)¦a:¦__proto__:", "¦")
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	var table Table
	for range 200_000 {
		code := ""
		for range 1 + random.IntN(8) {
			code += bits[random.IntN(len(bits))]
		}
		if checkShortcut(t, &table, code) {
			taken++
		}
	}
	if taken < 5000 {
		t.Errorf("only %d were taken", taken)
	}
}

func FuzzShortcutsChangeNothing(f *testing.F) {
	for _, code := range append(usualCode, otherCode...) {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) { checkShortcut(t, new(Table), code) })
}
