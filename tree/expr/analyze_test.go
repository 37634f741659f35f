package expr_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

func analyze(t *testing.T, src string, opts tree.Options) (*expr.Analysis, error) {
	t.Helper()
	root, err := tree.Parse(src, opts)
	if err != nil {
		t.Fatalf("%.80s: %v", src, err)
	}
	return expr.Analyze(root, opts)
}

// summary lists the references. A bound one has "@" and the number of its
// binding, or "@event". "=" marks a write, "+=" a read and a write, and "!" a global.
func summary(a *expr.Analysis) string {
	var words []string
	for _, ref := range a.Refs {
		word := ref.Name
		switch {
		case ref.Global:
			word += "!"
		case ref.Free():
		case ref.Binding.Kind == expr.Event:
			word += "@event"
		default:
			word += fmt.Sprint("@", slices.Index(a.Bindings, ref.Binding))
		}
		words = append(words, word+map[expr.Access]string{expr.Write: "=", expr.Read | expr.Write: "+="}[ref.Access])
	}
	return strings.Join(words, " ")
}

// checkNames fails unless each name that is written plainly is at its range.
func checkNames(t *testing.T, a *expr.Analysis, src string) {
	t.Helper()
	for _, ref := range a.Refs {
		if ref.Spelling != expr.InArgument && ref.In(src) != ref.Name {
			t.Errorf("%s: %s is placed at %q", src, ref.Name, ref.In(src))
		}
	}
	for _, b := range a.Bindings {
		if b.In(src) != b.Name {
			t.Errorf("%s: the binding %s is placed at %q", src, b.Name, b.In(src))
		}
	}
}

func TestScopes(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{`{{ a.b[c] + { d, e: f, [g]: true }.h + this.i }}`, "a c d f g"},
		{`{{ a &amp;&amp; b &lt; c }}`, "a b c"},
		{`{{ f<T>(a as typeof b, <U>c!) }}`, "f a c"},
		{`{{ Math.max(undefined, window, Map => Map) }}`, "Math! undefined! window Map@0"},
		{`<p v-for="(a, b, c) in a" :key="b">{{ a, c }}</p>{{ a }}`, "a b@1 a@0 c@2 a"},
		{`<p v-if="a" v-for="a in b" v-show="a"/><p v-else-if="a" v-for="a in b"/>`, "a b a@0 a b"},
		{`<p v-for="a in b"><p v-for="a in a">{{ a }}</p>{{ a }}</p>`, "b a@0 a@1 a@0"},
		{`<p v-for="({ a = '&lt;' + b + c }, b) of d">{{ a }}</p>`, "b@1 c d a@0"},
		{`<C #[a]="{ a, b: c = a }" :d="c">{{ a, b, c }}</C>`, "a a@0 c a@0 b c@1"},
		{`<p @a="$event" :b="$event" @[$event]="c"/>`, "$event@event $event $event c"},
		{`<p :foo-bar :b="" .c :[d] :true v-for="c in e"/>`, "fooBar c@0 d e"},
		{`<p v-pre :a="b">{{ c }}</p>`, ""},
		{`<p v-model="a" v-model:b="b.c" v-model:d="(d as T)"/>`, "a+= b d+="},
		{`<p @a="b = c, d += 1, e++, f.g = 1, [h, { i = j }] = k, (l as T) = 1"/>`, "b= c d+= e+= f h= i= j k l="},
		{`{{ (a, { b = a }) => { const [c] = d; function e() { return [a, b, c, e, arguments] } } }}`, "a@0 d a@0 b@1 c@2 e@3"},
		{`{{ () => { for (let a of b) a; for (var c;;); try {} catch ({ d }) { d }; l: switch (e) { case 1: let f; break l }; a, c, d, f } }}`, "b a@0 d@2 e a c@1 d f"},
		{`{{ class extends a { [b] = c; d(e) { return e, this.#f }; #f } }}`, "a b c e@0"},

		// Vue's compiler is simpler than JavaScript, and it is the one that decides.
		{`<p @a="const b = 1; b"/>`, "b"},
		{`<p @a="b => 1; b" :c="b"/>`, "b@0 b"},
		{`{{ function a() { { var b } a, b } }}`, "a b"},
		{`<p v-for="a in b" @c="[...a] = [...d] = e"/>`, "b a@0= e"},
	} {
		a, err := analyze(t, c.src, tree.Options{})
		if err != nil {
			t.Errorf("%s: %v", c.src, err)
			continue
		}
		if got := summary(a); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.src, got, c.want)
		}
		checkNames(t, a, c.src)
	}
}

func TestVue2Scopes(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{`<p>{{ a | b | c-d(e | f) }} {{ g || h }} {{ i ? j : k | l }}</p>`, "a e f g h i j k"},
		{`<p :a="b | c" v-show="d | e" v-bind="f | g"/>`, "b d e f g"},
		{`<p :a="b &amp;&amp; '&copy;' &lt; c">&copy; {{ d &amp;&amp; e }}</p>`, "b c d e"},
		{"<p\r\n\t:a = 'b' :c=d>{{\r\ne\r\n}}</p>", "b d e"},
		{`<p v-if="a" v-for="( a, b ) in a">{{ b }}</p>`, "a@0 a b@1"},
		{`<i><p v-for="a in b" v-if="c"/> <p v-else-if="a" v-for="a in a">{{ a }}</p><p v-else>{{ a }}</p><p :d="a"/></i>`, "b c a@0 a@0 a@1 a@0 a"},
		{`<i><p v-for="a in b" v-if="c"/>{{ a }}</i>`, "b c a"},
		{`<C><p slot-scope="{ a }" :slot="a" v-if="a" :b="a" v-for="c in a">{{ a }}</p>{{ a }}</C>`, "a a@0 a@0 a a@0 a"},
		{`<C><template scope="a">{{ a }}</template><p scope="b">{{ b }}</p></C>`, "a@0 b"},
		{`<C><template #[a]="a" v-if="b" v-for="b in c">{{ a, b }}</template></C>`, "a b c a@0 b@1"},
		{`<C v-slot="a" :b="a">{{ a }}</C>`, "a a@0"},
		{`<input v-model="a" :type="b" v-if="c" :[d].e.sync="f">`, "a+= b c d f+="},
		{`<p @a="const b = $event; return b" @c="function d() { d(); }" @e="[...f] = require, console"/>`, "$event@event b@0 d@1 f= require! console"},
		{`<p v-pre :a="b"><i :c="d">{{ e }}</i></p>`, ""},
	} {
		a, err := expr.AnalyzeVue2(c.src, vue2.Options{})
		if err != nil {
			t.Errorf("%s: %v", c.src, err)
			continue
		}
		if got := summary(a); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.src, got, c.want)
		}
		checkNames(t, a, c.src)
		for _, e := range a.Expressions {
			checkRanges(t, e.Root, e.Range)
		}
	}
}

func uses(list []expr.Use, src string) string {
	var words []string
	for _, use := range list {
		words = append(words, use.Name)
		if use.In(src) != use.Name {
			words = append(words, "("+use.In(src)+")")
		}
	}
	return strings.Join(words, " ")
}

func TestUses(t *testing.T) {
	const src = `<div v-focus:a.b v-show="c"><my-list/><Card v-tip="d"/><component :is="e"/><component is="Tab"/><slot/><tr is="vue:row"/></div>`
	a, _ := analyze(t, src, tree.Options{})
	if got := uses(a.Components, src) + ", " + uses(a.Directives, src); got != "my-list Card Tab row (vue:row), focus tip" {
		t.Errorf("got %s", got)
	}

	const old = `<script>a</script><template><div v-focus:a.b v-show="c"><my-list/><component :is="e"/><tr is="row"/>[[ f | to-upper | g(1) ]]</div></template>`
	a, _ = expr.AnalyzeVue2(old, vue2.Options{Mode: tree.SFC, Delimiters: tree.Delimiters{Open: "[[", Close: "]]"}})
	if got := uses(a.Components, old) + ", " + uses(a.Directives, old) + ", " + uses(a.Filters, old); got != "my-list row, focus, to-upper g" {
		t.Errorf("Vue 2: got %s", got)
	}
}

func TestComponentFile(t *testing.T) {
	a, err := analyze(t, `<script :a="b">{{ c }}</script><template :d="e">{{ f }}</template>`, tree.Options{Mode: tree.SFC})
	if err != nil || summary(a) != "f" {
		t.Errorf("got %s, %v", summary(a), err)
	}
}

func TestFaultyCodeLeavesTheRest(t *testing.T) {
	const src = `<p :a="b c" v-if="+" v-for="d in e">{{ d + }}{{ d, f }}</p>`
	limits := tree.Limits{Diagnostics: 2}
	a3, err3 := analyze(t, src, tree.Options{Limits: limits})
	a2, err2 := expr.AnalyzeVue2(src, vue2.Options{Limits: limits})
	for a, err := range map[*expr.Analysis]error{a3: err3, a2: err2} {
		var list *tree.ErrorList
		if !errors.As(err, &list) || len(list.Diagnostics) != 2 || list.Omitted != 1 || list.Diagnostics[0].In(src) != "c" {
			t.Errorf("got %v", err)
		}
		if got := summary(a); got != "e d@0 f" || len(a.Expressions) != 3 {
			t.Errorf("got %s in %d expressions", got, len(a.Expressions))
		}
	}
}

func TestWarmParserAllocatesNothing(t *testing.T) {
	const src = `<p v-for="{ a } in b" :c="{ d: a &lt; 1 ? [e!] : f(g as H, ...i) }" @j="k = $event; l(m => !m)">{{ n?.o + ` + "`${p}`" + ` }}</p>`
	root, _ := tree.Parse(src, tree.Options{})
	var p expr.Parser
	run := func() {
		if a, err := p.Analyze(root, tree.Options{}); err != nil || len(a.Refs) != 12 {
			t.Fatalf("got %+v, %v", a, err)
		}
	}
	run()
	if n := testing.AllocsPerRun(10, run); n != 0 {
		t.Errorf("%v allocations a call", n)
	}
}

func TestRenameAlias(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{`<p v-for="{ a = '&lt;' } in a" :b="'&amp;' &amp;&amp; &#97;.a"/>{{ a }}`, `<p v-for="{ a: z = '&lt;' } in a" :b="'&amp;' &amp;&amp; z.a"/>{{ a }}`},
		{`<C v-for="(b, a) in c" :[a]="a as a" #d="{ a }">{{ a }}</C>`, `<C v-for="(b, z) in c" :[z]="z as a" #d="{ a }">{{ a }}</C>`},
		{`<p v-for="a in b" @c="({ a } = d), function (a) { a }"/>`, `<p v-for="z in b" @c="({ a: z } = d), function (a) { a }"/>`},
		{`<p v-for="a in b">{{ z }}</p>`, ""},
	} {
		if got, err := renameAlias(c.src, "a", "z"); got != c.want {
			t.Errorf("%s\n got %s (%v)\nwant %s", c.src, got, err, c.want)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	f.Add(`<p v-for="(a, b) in c" v-if="a &lt; 1" :[d].sync="e | f(g)" @h="i; j" #k="{ l = 1 }" slot-scope="m">{{ n }}</p><p v-else/>`)
	f.Fuzz(func(t *testing.T, src string) {
		var all []*expr.Analysis
		if root, _ := tree.Parse(src, tree.Options{}); root != nil {
			a, _ := expr.Analyze(root, tree.Options{})
			all = append(all, a)
		}
		old, _ := expr.AnalyzeVue2(src, vue2.Options{})
		for _, a := range append(all, old) {
			if a == nil {
				continue
			}
			for _, e := range a.Expressions {
				checkRanges(t, e.Root, e.Range)
			}
			for _, ref := range a.Refs {
				text := ref.In(src)
				if text != ref.Name && ref.Spelling != expr.InArgument && !strings.ContainsAny(text, `&\`) {
					t.Errorf("%s is placed at %q", ref.Name, text)
				}
			}
			for _, use := range slices.Concat(a.Components, a.Directives, a.Filters) {
				if use.Start < 0 || use.End < use.Start || int(use.End) > len(src) {
					t.Errorf("%s is placed at %v", use.Name, use.Range)
				}
			}
		}
	})
}

func TestBlocksAreNoComponentsWhateverTheOptionsSay(t *testing.T) {
	for src, want := range map[string]int{
		`<i18n :a="b">{}</i18n><template><My :c="d"/></template>`: 1,
		`<i18n :a="b"/>`: 0,
		`<i18n :a="b">`:  0,
	} {
		component, _ := sfc.Parse(src, tree.Options{})
		a, err := expr.Analyze(component.Root, tree.Options{})
		if err != nil || len(a.Refs) != want || len(a.Components) != want {
			t.Errorf("%s: got %v and %v, %v; want %d of each", src, a.Refs, a.Components, err, want)
		}
	}
}
