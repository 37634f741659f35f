package expr_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
)

// shape is code that grows. In its unit, "%d" is the number of the repeat.
type shape struct{ prefix, unit, middle, closer, suffix string }

func (s shape) repeat(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(s.unit, "%d", strconv.Itoa(i)))
	}
	return s.prefix + b.String() + s.middle + strings.Repeat(s.closer, n) + s.suffix
}

func analyzeHandler(t *testing.T, code string) (*expr.Analysis, error) {
	t.Helper()
	return analyze(t, `<p @a="`+code+`"/>`, tree.Options{})
}

var flatShapes = []shape{
	{unit: "a+", middle: "a"},
	{prefix: "a", unit: ".b()[c]!`d`"},
	{prefix: "a", unit: " as T"},
	{prefix: "(a", unit: " as T", suffix: ") = 1"},
	{unit: "a<b||", middle: "a"},
	{unit: "a<", middle: "a"},
	{prefix: "[", unit: "a<b,", suffix: "]"},
	{prefix: "f(", unit: "a[0]<b.c|`${d}`,", suffix: "e>f)"},
	{prefix: "[", unit: "a<b,", middle: "a", closer: ",c>d", suffix: "]"},
	{unit: "f<A<B>>(/c/)+", middle: "a"},
	{unit: "a&amp;&amp;", middle: "a"},
	{prefix: "a as ", unit: "A<B<C>>|", middle: "D"},
	{prefix: "`", unit: "${a}", suffix: "`"},
	{prefix: "(", unit: "a%d,", suffix: ") => { a1 }"},
	{prefix: "() => {", unit: "let a%d = a0;", suffix: "}"},
	{prefix: "(class {", unit: "#a%d = this.#z;", suffix: "#z })"},
	{unit: "a?(b):c=>d,", middle: "a"},
}

func TestFlatCodeHasNoLimit(t *testing.T) {
	const repeats = 20_000
	for _, s := range flatShapes {
		a, err := analyzeHandler(t, s.repeat(repeats))
		if err != nil {
			t.Errorf("%q: %v", s.unit, err)
			continue
		}
		checkRanges(t, a.Expressions[0].Root, a.Expressions[0].Range)
	}
}

var nestedShapes = []shape{
	{unit: "(", middle: "a", closer: ")"},
	{unit: "[", middle: "a", closer: "]=b"},
	{unit: "!", middle: "a"},
	{unit: "a**", middle: "a"},
	{unit: "a=>", middle: "a"},
	{unit: "new ", middle: "a"},
	{unit: "a?b:", middle: "c"},
	{prefix: "f<", unit: "A<", middle: "B", closer: ">", suffix: ">()"},
	{unit: "<T>(a=", middle: "1", closer: ")"},
	{unit: "<T>(a=", middle: "1", closer: ")=>1"},
	{unit: "async<T>(a=", middle: "1", closer: ")"},
	{unit: "a?(b):c=>", middle: "d"},
	{unit: "a?(b=", middle: "1", closer: "):c=>d"},
	{unit: "`${", middle: "a", closer: "}`"},
	{unit: "class extends ", middle: "a", closer: "{}"},
	{prefix: "a as ", unit: "keyof ", middle: "T"},
	{prefix: "a as ", unit: "(", middle: "T", closer: ")"},
	{prefix: "function(", unit: "[", middle: "a", closer: "]", suffix: "){}"},
	{unit: "{", middle: ";", closer: "}"},
	{unit: "if(a)b;else ", middle: "c"},
}

func TestNestedCode(t *testing.T) {
	for _, s := range nestedShapes {
		// At this depth, trying every reading would never end.
		if _, err := analyzeHandler(t, s.repeat(60)); err != nil {
			t.Errorf("%q, 60 deep: %v", s.unit, err)
		}
		if a, err := analyzeHandler(t, s.repeat(20_000)); a != nil || !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%q, 20,000 deep: got %v, want a refusal", s.unit, err)
		}
	}
}

func TestRereadingMeetsALimit(t *testing.T) {
	for _, code := range []string{
		shape{unit: "a?(b):c=>", middle: "d"}.repeat(400),
		shape{prefix: "a as ", unit: "({[a as ", middle: "T", closer: "]: b})"}.repeat(50),
	} {
		if _, err := analyzeHandler(t, code); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%.40s: got %v, want a refusal", code, err)
		}
	}
}

func TestDepthLimitIsExact(t *testing.T) {
	parens := nestedShapes[0]
	for _, limits := range []tree.Limits{{}, {ExpressionDepth: 5}} {
		depth, p := limits.WithDefaults().ExpressionDepth, expr.Parser{Limits: limits}
		for _, suffix := range []string{"", ";"} {
			for n, refused := range map[int]bool{depth: false, depth + 1: true} {
				code := parens.repeat(n) + suffix
				if d, err := p.Check(code, whole(code), tree.InHandler); d != nil || errors.Is(err, tree.ErrLimit) != refused {
					t.Errorf("%d deep%s with a limit of %d: got %v, %v", n, suffix, depth, d, err)
				}
			}
		}
	}
}

func TestDepthLimitHasASafeCap(t *testing.T) {
	p := expr.Parser{Limits: tree.Limits{ExpressionDepth: 100_000_000}}
	most := p.Limits.WithDefaults().ExpressionDepth
	defer debug.SetMaxStack(debug.SetMaxStack(128 << 20)) // half of what Go allows on 32 bits
	for _, s := range append(nestedShapes[:2:2], shape{unit: "(class{a(){", middle: "a", closer: "}})"}, shape{unit: "{a:", middle: "a", closer: "}"}) {
		code := s.repeat(3 * most)
		if _, err := p.Check(code, whole(code), tree.InValue); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%q: got %v, want a refusal", s.unit, err)
		}
	}
}

func TestManyVariablesDeepInBlocks(t *testing.T) {
	variables := shape{unit: "var a%d;"}.repeat(200_000)
	code := shape{unit: "{", middle: variables, closer: "}"}.repeat(300)
	if _, err := analyzeHandler(t, code); err != nil {
		t.Error(err)
	}
	if _, err := analyzeHandler(t, code+"let a7;"); err == nil || errors.Is(err, tree.ErrLimit) {
		t.Errorf("a clash with one of them gives %v", err)
	}
}

// An analysis has the tree, and a reference for each name.
func TestLongChainsNeedLittleMemory(t *testing.T) {
	const operands = 200_000
	code := flatShapes[0].repeat(operands - 1)
	root, _ := tree.Parse("{{"+code+"}}", tree.Options{})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	a, err := expr.Analyze(root, tree.Options{Limits: tree.Limits{MemoryBytes: 66 * len(code)}})
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	if ratio := int(after.TotalAlloc-before.TotalAlloc) / len(code); ratio > 68 {
		t.Errorf("it allocates %d times the size of the code", ratio)
	}
	for i := range operands {
		if want := int32(len("{{") + 2*i); a.Refs[i].Start != want {
			t.Fatalf("reference %d is at %d, want %d", i, a.Refs[i].Start, want)
		}
	}
}

func TestMemoryMeetsALimit(t *testing.T) {
	limits := tree.Limits{MemoryBytes: 200_000}
	p := expr.Parser{Limits: limits}
	for _, s := range append(flatShapes, shape{prefix: "[", unit: ",", suffix: "]"}, shape{unit: "a+"}) {
		code := s.repeat(20_000)
		root, _ := tree.Parse(`<p v-for="z in y" :a="`+code+`"/>`, tree.Options{})
		if a, err := p.Analyze(root, tree.Options{Limits: limits}); a != nil || !strings.Contains(fmt.Sprint(err), "memory") {
			t.Errorf("Analyze of %q: got %v, want a refusal", s.unit, err)
		}
		if _, err := tree.Parse(root.Source, tree.Options{CheckExpression: p.Check}); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("Check of %q: got %v, want a refusal", s.unit, err)
		}
		// The parser is as good as new.
		root, _ = tree.Parse(`{{ [z] }}`, tree.Options{})
		if a, err := p.Analyze(root, tree.Options{Limits: limits}); err != nil || !a.Refs[0].Free() || outline(a.Expressions[0].Root, root.Source) != "(Array z)" {
			t.Errorf("after %q: got %+v, %v", s.unit, a, err)
		}
	}
}

// BenchmarkShapes shows that the time per byte does not grow with the size.
func BenchmarkShapes(b *testing.B) {
	for _, s := range flatShapes {
		for _, n := range []int{1_000, 100_000} {
			root, _ := tree.Parse(`<p @a="`+s.repeat(n)+`"/>`, tree.Options{})
			b.Run(s.unit+strconv.Itoa(n), func(b *testing.B) {
				b.SetBytes(int64(len(root.Source)))
				var p expr.Parser
				for range b.N {
					if _, err := p.Analyze(root, tree.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
