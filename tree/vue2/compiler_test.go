package vue2_test

import (
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func TestCompilerEqualsCompile(t *testing.T) {
	var c vue2.Compiler
	var kept, wanted []any
	for _, r := range recordings(t) {
		// A refusal stops a call at any point, and must leave nothing behind.
		_, _ = c.Compile("<pre v-for='a in b'><c :a #b>"+r.Source, vue2.Options{Limits: tree.Limits{ElementDepth: 2}})
		got, gotErr := c.Compile(r.Source, r.options())
		want, wantErr := vue2.Compile(r.Source, r.options())
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", r.Source, got, want)
		}
		kept = append(kept, got.Render, got.StaticRenderFns, got.Warnings, gotErr)
		wanted = append(wanted, want.Render, want.StaticRenderFns, want.Warnings, wantErr)
	}
	if !reflect.DeepEqual(kept, wanted) {
		t.Error("a later call has changed code, warnings or errors")
	}
}

func TestTreesOutliveLaterCalls(t *testing.T) {
	first, _ := vue2.Parse(`<p :a="b | c">{{ d }}</p>`, vue2.Options{})
	_, _ = vue2.Compile(`<i :w="x | y">{{ z }}</i>`, vue2.Options{})
	result, _ := vue2.Generate(first)
	if want := `with(this){return _c('p',{attrs:{"a":_f("c")(b)}},[_v(_s(d))])}`; result.Render != want || first.Element.Attrs[0].Name != ":a" {
		t.Errorf("got %s and %+v", result.Render, first.Element.Attrs)
	}
}

func TestWarmCompilerAllocatesOnlyItsResult(t *testing.T) {
	src := `<ul class="a">` + strings.Repeat(`<li v-for="(a, i) in b" :key="i" @click.stop="c(a)">{{ a | d }} <b v-if="e">x</b><i v-else/></li>`, 50) + "</ul>"
	var c vue2.Compiler
	compile := func() { _, _ = c.Compile(src, vue2.Options{}) }
	compile()
	if n := testing.AllocsPerRun(5, compile); n > 3 {
		t.Errorf("got %v allocations, want the Result, the Root and the code", n)
	}
}

// dense are the inputs that take the most memory for their size, each in its own way.
var dense = map[string][3]string{
	"elements":       {"<p>", "<b/>", ""},
	"typed inputs":   {"<p>", "<input v-model=a :type=b>", ""},
	"branches":       {"<p><b v-if=a />", "<b v-else-if=a />", ""},
	"static trees":   {"<p :a=b>", "<b><i/></b>", ""},
	"attributes":     {"<p", " a", ">"},
	"faults":         {"<p", " :a", ">"},
	"models":         {"<input type=checkbox", " v-model=a", ">"},
	"modifiers":      {"<p @a", ".b", ">"},
	"filters":        {"<p>{{a", "|b", "}}"},
	"interpolations": {"<p>", "{{a}}", ""},
	"declarations":   {"<p style=", "a:b;", ">"},
}

func denseInput(shape [3]string, size int) string {
	return shape[0] + strings.Repeat(shape[1], size/len(shape[1])) + shape[2]
}

func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestMemoryLimitRefusesEarly(t *testing.T) {
	const limit = 2 << 20
	opts := vue2.Options{Limits: tree.Limits{MemoryBytes: limit}}
	var c vue2.Compiler
	for name, shape := range dense {
		src := denseInput(shape, 4<<20)
		// This counts garbage too, and the first blocks, which are sized by the input.
		allocated := allocatedBy(func() {
			if result, err := c.Compile(src, opts); result != nil || !errors.Is(err, tree.ErrLimit) {
				t.Errorf("%s: got %v, want a refusal", name, err)
			}
		})
		if allocated > 8*limit {
			t.Errorf("%s: %d bytes were allocated before the refusal", name, allocated)
		}
		if result, err := c.Compile(denseInput(shape, 1000), opts); result == nil {
			t.Errorf("%s: a small input is refused: %v", name, err)
		}
	}
}

// What is allocated bounds the peak whenever the collector runs, so it must stay near the limit at any size.
func TestAllocationStaysNearTheMemoryLimit(t *testing.T) {
	const limit = 16 << 20
	opts := vue2.Options{Limits: tree.Limits{MemoryBytes: limit}}
	bound := limit * 1.5
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		bound = limit * 2 // with the race detector, slices.Grow allocates its room twice
	}
	compile := func(src string) { _, _ = vue2.Compile(src, opts) }
	for name, c := range map[string]struct {
		shape [3]string
		call  func(string)
	}{
		"texts":   {[3]string{"<p>", "a</i>", ""}, compile},
		"escapes": {[3]string{"<p>", "\x01", ""}, compile},
		"nesting": {[3]string{"", "<b>", ""}, func(src string) { _, _ = vue2.ParseComponent(src, opts.Limits) }},
	} {
		for size := 500_000; size <= 1_300_000; size += 200_000 {
			src := denseInput(c.shape, size)
			if allocated := allocatedBy(func() { c.call(src) }); float64(allocated) > bound {
				t.Errorf("%s: %d bytes were allocated for %d", name, allocated, size)
			}
		}
	}
}

func TestEveryEntryKeepsToTheMemoryLimit(t *testing.T) {
	limits := tree.Limits{MemoryBytes: 1 << 20}
	opts := vue2.Options{Limits: limits}
	// The tree of this is small, and its code is not.
	root, err := vue2.Parse("<input type=checkbox v-model="+strings.Repeat("a", 1<<18)+">", opts)
	if err != nil {
		t.Fatal(err)
	}
	_, ofGenerate := vue2.Generate(root)
	_, ofParse := vue2.Parse(denseInput(dense["elements"], 1<<18), opts)
	_, ofBlocks := vue2.ParseComponent(strings.Repeat("<b/>", 1<<16), limits)
	_, ofNesting := vue2.ParseComponent(strings.Repeat("<b>", 1<<16), limits)
	ofScan := vue2.Scan(denseInput(dense["attributes"], 1<<18), opts, func(vue2.Event) bool { return true })
	for i, err := range []error{ofGenerate, ofParse, ofBlocks, ofNesting, ofScan} {
		if !errors.Is(err, tree.ErrLimit) {
			t.Errorf("call %d: got %.80v, want a refusal", i, err)
		}
	}
}

func TestLargeCodeIsNotCopiedOverAndOver(t *testing.T) {
	const unit = "<input v-model=a :type=b>"
	small, _ := vue2.Compile("<p>"+unit+"</p>", vue2.Options{})
	root, _ := vue2.Parse("<p>"+strings.Repeat(unit, 10_000)+"</p>", vue2.Options{})
	var result *vue2.Result
	allocated := allocatedBy(func() { result, _ = vue2.Generate(root) })
	one := strings.TrimSuffix(strings.TrimPrefix(small.Render, "with(this){return _c('p',["), "])}")
	if got := strings.Count(result.Render, one); got != 10_000 || allocated > 2*len(result.Render) {
		t.Errorf("got %d inputs in %d bytes, and %d were allocated", got, len(result.Render), allocated)
	}
}

func TestQueriesTakeNil(t *testing.T) {
	empty, _ := vue2.Parse("", vue2.Options{})
	root, _ := vue2.Parse("<p/>", vue2.Options{})
	component, _ := vue2.ParseComponent("", tree.Limits{})
	locator := vue2.Locator{Lines: lexer.NewLines("<p/>")}
	absent := vue2.Range{Start: vue2.Absent, End: vue2.Absent}
	for _, n := range []vue2.Node{nil, (*vue2.Root)(nil), empty.Element, root.Element.Parent, root.Element.Attr("a"),
		(*vue2.Text)(nil), (*vue2.DynamicText)(nil), (*vue2.Comment)(nil)} {
		vue2.Inspect(n, func(vue2.Node) bool { t.Errorf("Inspect visits a nil %T", n); return true })
		for range vue2.Preorder(n) {
			t.Errorf("Preorder yields a nil %T", n)
		}
		for range vue2.All[*vue2.Element](n) {
			t.Errorf("All yields a nil %T", n)
		}
		if got := locator.Node(n); got != absent {
			t.Errorf("a nil %T is at %v", n, got)
		}
	}
	if _, has := component.Script.Attr("lang"); has || root.Element.Parent.Attr("a") != nil ||
		locator.Part(nil, root.Range) != absent || locator.Errors(nil) != nil {
		t.Error("a query finds something in nil")
	}
	vue2.Optimize(nil)
	if result, err := vue2.Generate(nil); err != nil || result.Render != `with(this){return _c("div")}` {
		t.Errorf("got %v and %v for no tree", result, err)
	}
}

// Print works from the source, so no change to a tree can garble it. Generate shows the change.
func TestChangedFields(t *testing.T) {
	root, _ := vue2.Parse("<p><b>x</b><i/></p>", vue2.Options{})
	el := root.Element
	el.Tag, el.Children[0], el.Children[1] = "section", el.Children[1], el.Children[0]
	el.Children[0].(*vue2.Element).Tag = "my-icon"
	vue2.Optimize(root)
	result, _ := vue2.Generate(root)
	if want := `with(this){return _c('section',[_c('my-icon'),_c('b',[_v("x")])],1)}`; result.Render != want {
		t.Errorf("got %s", result.Render)
	}
	var printed strings.Builder
	if err := vue2.Print(&printed, root.Source, vue2.Options{}); err != nil || printed.String() != "<p><b>x</b><i/></p>" {
		t.Errorf("printed %q, %v", printed.String(), err)
	}
}
