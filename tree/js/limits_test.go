package js_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// shape is a module that grows. In its unit, "%d" is the number of the repeat.
type shape struct{ prefix, unit, middle, closer, suffix string }

func (s shape) repeat(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(s.unit, "%d", strconv.Itoa(i)))
	}
	return s.prefix + b.String() + s.middle + strings.Repeat(s.closer, n) + s.suffix
}

var flatShapes = []shape{
	{unit: "a+", middle: "a"},
	{prefix: "a", unit: ".b()[c]!`d`"},
	{prefix: "(a", unit: " as T", suffix: ")++"},
	{prefix: "[", unit: "a<b,", suffix: "]"},
	{prefix: "type A = B", unit: "[][C]"},
	{prefix: "type A = B", unit: ".C"},
	{prefix: "import a = b", unit: ".c"},
	{prefix: "namespace a", unit: ".b", suffix: "{ c }"},
	{prefix: "<a", unit: ".b", suffix: "/>"},
	{prefix: "<a>", unit: "<b>/* ` // '</b>", suffix: "</a>"},
	{prefix: "<a>", unit: "<b<T>>/*</b>", suffix: "*/</a>"},
	{unit: "<T,>() => <a/>;"},
	{unit: "import { a%d } from 'b'; export { a%d, c%d }; var c%d;"},
	{unit: "interface A { b: A } enum C { d = A }"},
	{unit: "/* a */ // b\n"},
	{prefix: "let", unit: "\n/* a */", suffix: "b"},
}

func TestFlatCodeHasNoLimit(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10)) // so nothing can recurse along a chain
	for _, s := range flatShapes {
		m, err := js.Parse(s.repeat(10_000), js.Options{Lang: js.TSX, Limits: tree.Limits{ExpressionDepth: 20}})
		if err != nil {
			t.Errorf("%q: %v", s.unit, err)
			continue
		}
		mustResolve(t, m)
		js.Inspect(m, func(js.Node) bool { return true })
	}
}

func TestNestedCode(t *testing.T) {
	for _, s := range []shape{
		{unit: "<a>", closer: "</a>"},
		{unit: "<a b={", middle: "c", closer: "}/>"},
		{unit: "<T,>(a = ", middle: "1", closer: ") => 1"},
		{unit: "<T>(a = {b: ", middle: "1", closer: "}) => 1"},
		{unit: "namespace a {", closer: "}"},
		{unit: "@(", middle: "a", closer: ") class {}", prefix: "a = "},
		{prefix: "type A = ", unit: "{ b: ", middle: "C", closer: "}"},
		{prefix: "type A = ", unit: "() => ", middle: "C"},
	} {
		if _, err := js.Parse(s.repeat(40), js.Options{Lang: js.TSX}); err != nil {
			t.Errorf("%q, 40 deep: %v", s.unit, err)
		}
		if m, err := js.Parse(s.repeat(3_000), js.Options{Lang: js.TSX}); m != nil || !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%q, 3,000 deep: got %v, want a refusal", s.unit, err)
		}
	}
}

func TestMemoryMeetsALimit(t *testing.T) {
	var p js.Parser
	opts := js.Options{Lang: js.TSX, Limits: tree.Limits{MemoryBytes: 100_000}}
	for _, s := range flatShapes {
		if m, err := p.Parse(s.repeat(10_000), opts); m != nil || !errors.Is(err, tree.ErrLimit) || !strings.Contains(fmt.Sprint(err), "memory") {
			t.Errorf("%q: got %v, want a refusal", s.unit, err)
		}
		if m, err := p.Parse("let a0 = [b]", opts); err != nil || outline(m) != "(Declaration (Assign a0 (Array b)))" {
			t.Errorf("after %q: %v", s.unit, err)
		}
	}
}

func TestInputMeetsALimit(t *testing.T) {
	if m, err := js.Parse("a + b", js.Options{Limits: tree.Limits{InputBytes: 4}}); m != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v, %v", m, err)
	}
}

// Each shape is dense in one thing that Resolve keeps: uses, symbols, scopes, or the links of a chain.
func TestResolveMeetsTheLimitOnMemory(t *testing.T) {
	for _, unit := range []string{"a;", "var a%d;", "{}", "a+a;", "a=>a;"} {
		m := mustParse(t, shape{unit: unit}.repeat(50_000), js.JS)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mustResolve(t, m)
		runtime.ReadMemStats(&after)

		// The limit is on what is in use at once, which is more than half of all that is allocated.
		r := js.Resolver{Limits: tree.Limits{MemoryBytes: int(after.TotalAlloc-before.TotalAlloc) / 2}}
		if scopes, err := r.Resolve(m); scopes != nil || !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%q in %d bytes: got %v, want a refusal", unit, r.Limits.MemoryBytes, err)
		}
		small := mustParse(t, "let a; a", js.JS)
		if scopes, err := r.Resolve(small); err != nil || len(scopes.Top.Symbols[0].Uses) != 1 {
			t.Errorf("after %q: got %+v, %v", unit, scopes, err)
		}
	}
}

func TestWarmParserAllocatesNothing(t *testing.T) {
	const src = "import { a } from 'b' // c\nexport const d = (e: F<G>) => { if (e) return a({ h: `${e}` }) }; interface I { j?: 1 | 2 }"
	var p js.Parser
	parse := func() {
		if _, err := p.Parse(src, js.Options{Lang: js.TS}); err != nil {
			t.Fatal(err)
		}
	}
	parse()
	if n := testing.AllocsPerRun(10, parse); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkShapes shows that the time per byte does not grow with the size.
func BenchmarkShapes(b *testing.B) {
	for _, s := range flatShapes {
		for _, n := range []int{1_000, 100_000} {
			src := s.repeat(n)
			b.Run(s.unit+strconv.Itoa(n), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for range b.N {
					m, err := js.Parse(src, js.Options{Lang: js.TSX})
					if err != nil {
						b.Fatal(err)
					}
					mustResolve(b, m)
				}
			})
		}
	}
}
