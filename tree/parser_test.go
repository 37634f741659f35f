package tree_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

// sketch writes nodes on one line: tag[attributes](children), with a mark for a kind or namespace.
func sketch(nodes []tree.Node) string {
	var parts []string
	for _, node := range nodes {
		switch n := node.(type) {
		case *tree.Text:
			parts = append(parts, fmt.Sprintf("%q", n.Content))
		case *tree.Comment:
			parts = append(parts, fmt.Sprintf("!%q", n.Body.Content))
		case *tree.Interpolation:
			parts = append(parts, "{"+n.Expression.Content+"}")
		case *tree.Element:
			text := [...]string{"", "svg:", "math:"}[n.Namespace] + n.Tag + [...]string{"", "*", "~slot", "~template"}[n.Kind]
			for i := range n.Attrs {
				text += "[" + sketchAttribute(&n.Attrs[i]) + "]"
			}
			parts = append(parts, text+"("+sketch(n.Children)+")")
		}
	}
	return strings.Join(parts, " ")
}

func sketchAttribute(a *tree.Attribute) string {
	text := a.Name
	if d := a.Directive; d != nil {
		text = d.Name + "|" + d.Arg.Content
		if d.Dynamic {
			text += "?"
		}
		for _, m := range d.Modifiers {
			text += "|" + m.Content
		}
	}
	if a.Quote != tree.NoValue {
		text += "=" + a.Value
	}
	return text
}

func diagnostics(err error) []tree.Diagnostic {
	var list *tree.ErrorList
	if errors.As(err, &list) {
		return list.Diagnostics
	}
	return nil
}

func codesAndStarts(err error) string {
	var parts []string
	for _, d := range diagnostics(err) {
		parts = append(parts, fmt.Sprintf("%s@%d", d.Code, d.Start))
	}
	return strings.Join(parts, " ")
}

func printed(t *testing.T, root *tree.Root) string {
	t.Helper()
	var out strings.Builder
	if err := tree.Print(&out, root); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestParse(t *testing.T) {
	var (
		html     = tree.Options{}
		base     = tree.Options{Mode: tree.Base}
		sfc      = tree.Options{Mode: tree.SFC}
		preserve = tree.Options{Whitespace: tree.Preserve}
		isX      = func(tag string) bool { return tag == "x-a" }
	)
	var reused tree.Parser
	for _, c := range []struct {
		opts              tree.Options
		src, want, errors string
	}{
		// Text and whitespace.
		{html, "", "", ""},
		{html, "\uFEFF<p>a</p>", `p("a")`, ""},
		{html, "<p>  a \r\n\t b  </p>", `p(" a b ")`, ""},
		{html, "<p>one two three  four\tfive six seven</p>", `p("one two three four five six seven")`, ""},
		{html, " <a/> <b/>\n<i/> {{x}}\n<!--c--> <u/> ", `a() " " b() i() " " {x} " " !"c" u()`, ""},
		{html, "<a/>\n        <b/>\n               <i/>\n       x        <u/>        <s/>\r\n\t<p/><!-- padding -->", `a() b() i() " x " u() " " s() p() !" padding "`, ""},
		{preserve, " <a/>\n<b>x  y</b> ", `a() " " b("x  y")`, ""},
		{html, "<p><b/>&#32;&#10;<b/></p>", "p(b() b())", ""},
		{html, "<pre>\r\na\r\n  <b> c  </b></pre> x  y", `pre("a\n  " b(" c  ")) " x y"`, ""},
		{html, "a < b &notit; &amp &#x41;&nGt;", `"a < b ¬it; & A≫⃒"`, ""},
		{html, "a</x>b", `"ab"`, "stray-end-tag@1"},
		{tree.Options{Comments: tree.DropComments}, "a <!--c--> b", `"a b"`, ""},

		// Interpolations.
		{html, "{{ a &amp;&amp; b<c }}{{  }}", "{a && b<c} {}", ""},
		{html, "a{{ b", `"a{{ b"`, "missing-interpolation-end@1"},
		{tree.Options{Delimiters: tree.Delimiters{Open: "「", Close: "」"}}, "{{a}}、「b」", `"{{a}}、" {b}`, ""},
		{tree.Options{Delimiters: tree.Delimiters{Open: "[[%", Close: "%]]"}}, "[[[%a%]]", `"[[[%a%]]"`, ""},

		// Attributes and directives.
		{html, `<a b c=d e = 'f' g="" class=" x  y "/>`, "a[b][c=d][e=f][g=][class=x y]()", ""},
		{html, `<a b="&lt;&copy=1&quot;" c=&amp;/>`, `a[b=<&copy=1"][c=&/]()`, "missing-end-tag@0"},
		{html, `<a :b="c" @d.e..f .g v-h:[i.j].k #l.m v-n/>`, "a[bind|b=c][on|d|e||f][bind|g|prop][h|i.j?|k][slot|l.m][n|]()", ""},
		{html, `<a :b v-pre @c>{{d}}<B/></a>{{e}}`, `a[:b][pre|][@c]("{{d}}" B()) {e}`, ""},
		{html, `<a b b="1" :c :c/>`, "a[b][b=1][bind|c][bind|c]()", "duplicate-attribute@5 duplicate-attribute@14"},
		{html, `<a =b c"d e=f'g h=></a>`, `a[=b][c"d][e=f'g][h=]()`, "stray-equals@3 bad-attribute-name@7 bad-unquoted-value@13 missing-attribute-value@18"},
		{html, `<a v-="b" :[c/d/>`, "a[|=b][bind|c?][d]()", "missing-directive-name@3 stray-slash@13 missing-argument-end@13"},

		// Kinds, void tags and namespaces.
		{html, `<A/><x-a/><slot/><template/><template #a/><tr is="vue:r"/><transition/>`, "A*() x-a*() slot~slot() template() template~template[slot|a]() tr*[is=vue:r]() transition*()", ""},
		{base, "<x-a/><br><keep-alive/></br>", "x-a() br(keep-alive*())", ""},
		{html, "<br>a</br><input>", `br() "a" input()`, ""},
		{tree.Options{IsCustomElement: isX}, "<x-a/><x-b/>", "x-a() x-b*()", ""},
		{tree.Options{IsNativeTag: isX}, "<x-a/><p/>", "x-a() p*()", ""},
		{tree.Options{Mode: tree.Base, IsBuiltInComponent: isX}, "<x-a/>", "x-a*()", ""},
		{tree.Options{IsVoidTag: isX}, "<x-a><br>a</br>", `x-a*() br("a")`, ""},
		{tree.Options{IsPreTag: isX, IsIgnoreNewlineTag: isX}, "<x-a>\n a  b</x-a><pre>\n a</pre>", `x-a*(" a  b") pre(" a")`, ""},
		{html, "<svg><g/><desc><p/></desc><![CDATA[<a>]]></svg>", `svg:svg(svg:g() svg:desc(p()) "<a>")`, ""},
		{html, `<math><mi><b/><mglyph/></mi><annotation-xml encoding="text/html"><b/></annotation-xml></math>`, "math:math(math:mi(b() math:mglyph()) math:annotation-xml[encoding=text/html](b()))", ""},
		{tree.Options{Namespace: tree.NamespaceSVG}, "<style><g/></style>", "svg:style(svg:g())", ""},

		// Raw text.
		{html, "<scRIPT><b>&lt;  {{a}}</SCRIPT >", `scRIPT*("<b>&lt;  {{a}}")`, ""},
		{html, "<Script><b/></Script>", "Script*(b())", ""},
		{html, "<textarea>\n<b>&lt;{{a}}<{{b}}</textarea>", `textarea("<b><" {a} "<{{b}}")`, ""},
		{base, "<script><b/></script>", "script(b())", ""},
		{sfc, "<template><b/></template><i18n><b/></i18n>", `template(b()) i18n*("<b/>")`, ""},
		{sfc, `<template lang="p&#117;g"><b/></template>`, `template[lang=pug]("<b/>")`, ""},
		{sfc, "<Docs>a</Docs>", `Docs*("a</Docs>")`, "missing-end-tag@0"},
		{html, "<style </x><!----><b>a<->>c", `style(!"" b("ac"))`, "stray-end-tag@7 stray-end-tag@22 missing-end-tag@18 missing-end-tag@0"},
		{html, "<style </x><!----><b>a<-\x1e>", `style(!"" b("a"))`, "stray-end-tag@7 stray-end-tag@22 missing-end-tag@18 missing-end-tag@0"},

		// Closing, and other markup.
		{html, "<a><b><i>x</A>y", `a(b(i("x"))) "y"`, "missing-end-tag@6"},
		{html, "<aΣ>x</aς><aİ></ai>", `aΣ*("x") aİ*()`, "stray-end-tag@17 missing-end-tag@12"},
		{html, "<a><b </a>", "a(b())", "missing-end-tag@3"},
		{html, "<!DOCTYPE html><?x?><![CDATA[a]]></><!--><!---></1>", `!"" !"" !"1"`, "instruction-in-html@16 cdata-in-html@20 missing-end-tag-name@35"},

		// The end of input.
		{html, "a<", `"a<"`, "eof-before-tag-name@2"},
		{html, `<A>x<b c c="d`, `A*("x")`, "duplicate-attribute@9 eof-in-tag@13 missing-end-tag@0"},
		{html, "<A><b v-pre ", "A()", "eof-in-tag@12 missing-end-tag@0"},
		{html, "x</b c", `"x"`, "stray-end-tag@1"},
		{html, "<p>a  b<scr", `p("a  bscr")`, "missing-end-tag@0"},
		{html, "<p>\n <b/>\n<style>", `p("\n " b() "\n" style())`, "missing-end-tag@10 missing-end-tag@0"},
		{html, "<p>\n<b/>\n</x>a\n<i", `p(b() " a ")`, "stray-end-tag@9 eof-in-tag@17 missing-end-tag@0"},
		{html, "<!--a-", `!"a-"`, "eof-in-comment@6"},
		{html, "<svg><![CDATA[a", `svg:svg("a")`, "eof-in-cdata@15 missing-end-tag@0"},
	} {
		for _, parse := range []func(string, tree.Options) (*tree.Root, error){tree.Parse, reused.Parse} {
			root, err := parse(c.src, c.opts)
			if got := sketch(root.Children); got != c.want {
				t.Errorf("%q:\n got %s\nwant %s", c.src, got, c.want)
			}
			if got := codesAndStarts(err); got != c.errors {
				t.Errorf("%q: errors:\n got %s\nwant %s", c.src, got, c.errors)
			}
			if got := printed(t, root); got != c.src {
				t.Errorf("%q prints as %q", c.src, got)
			}
		}
	}
}

func TestRanges(t *testing.T) {
	const src = `<Li v-for="(a,&#32;i) in n" @x.y='&lt;'>t &amp; u</ li >`
	root, err := tree.Parse(src, tree.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e := root.Children[0].(*tree.Element)
	loop, on := e.Attrs[0].Directive.For, &e.Attrs[1]
	for want, r := range map[string]tree.Range{
		src: e.Range, src[:40]: e.StartTag, "Li": e.NameRange(), "</ li >": e.EndTag, "li": e.EndName,
		"a": loop.Value.Range, "i": loop.Key.Range, "n": loop.Source.Range,
		"@x.y": on.NameRange(), "x": on.Directive.Arg.Range, "y": on.Directive.Modifiers[0].Range,
		"&lt;": on.ValueRange, "'&lt;'": on.QuotedRange(), "t &amp; u": e.Children[0].Span(),
	} {
		if got := r.In(src); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if loop.Source.Start != 25 {
		t.Errorf("the source starts at %d, want 25: not in the keyword", loop.Source.Start)
	}
	if text := e.Children[0].(*tree.Text); text.Raw != "t &amp; u" || text.Parent != e {
		t.Errorf("text = %+v", text)
	}
}

func TestPrintWalksTheTree(t *testing.T) {
	root, _ := tree.Parse(`<!x><a b="c" d>x<i>y</i></a>`, tree.Options{})
	a := root.Children[0].(*tree.Element)
	a.Attrs, a.Children, root.Skipped = a.Attrs[1:], a.Children[:1], nil
	if got, want := printed(t, root), "<a  d>x</a>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBlocksOnly(t *testing.T) {
	const src = `<template><template v-if="a"><b c c/></x></template> </template><script>a</script><template><i>`
	full, _ := tree.Parse(src, tree.Options{Mode: tree.SFC})
	split, err := tree.Parse(src, tree.Options{Mode: tree.SFC, BlocksOnly: true})
	if got, want := sketch(split.Children), "template() script() template()"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	for i, node := range split.Children {
		if got, want := node.(*tree.Element).Block, full.Children[i].(*tree.Element).Block; got != want {
			t.Errorf("block %d is %v, want %v", i, got, want)
		}
	}
	if got := codesAndStarts(err); got != "missing-end-tag@82" {
		t.Errorf("errors: %s", got)
	}
	if got := printed(t, split); got != src {
		t.Errorf("prints as %q", got)
	}
}

func TestLimits(t *testing.T) {
	limits := tree.Limits{InputBytes: 60, ElementDepth: 3}
	for src, want := range map[string]string{
		strings.Repeat("a", 60): "",
		strings.Repeat("a", 61): "limit exceeded: the input has 61 bytes, and at most 60 are allowed",
		"<a><a><a></a></a></a>": "",
		"<a><a><a><br>":         "limit exceeded: elements nest more than 3 deep at byte 9",
	} {
		root, err := tree.Parse(src, tree.Options{Limits: limits})
		if want == "" && err != nil || want != "" && (root != nil || !errors.Is(err, tree.ErrLimit) || err.Error() != want) {
			t.Errorf("%q: got %v, want %q", src, err, want)
		}
	}

	var list *tree.ErrorList
	_, err := tree.Parse("<a"+strings.Repeat(` b"`, 700)+"/>", tree.Options{})
	if !errors.As(err, &list) || len(list.Diagnostics) != 1000 || list.Omitted != 399 {
		t.Errorf("got %v, want 1000 diagnostics and 399 more", err)
	}
}

func TestDuplicatesAmongManyAttributes(t *testing.T) {
	var src strings.Builder
	for i := range 300 {
		fmt.Fprintf(&src, " a%d", i%299)
	}
	text := "<b" + src.String() + "/>"
	_, err := tree.Parse(text, tree.Options{})
	if list := diagnostics(err); len(list) != 1 || list[0].In(text) != "a0" || list[0].Related.Start != 3 {
		t.Errorf("got %v", list)
	}
}

const sample = `<ul class="a  b"><li v-for="(x, i) in xs" @click.stop="f(x &amp;&amp; i)">  {{ x }} &lt;</li><!-- c --></ul>`

func TestWarmParserAllocatesNothing(t *testing.T) {
	var p tree.Parser
	src := strings.Repeat(sample, 100)
	parse := func() { _, _ = p.Parse(src, tree.Options{}) }
	parse()
	if n := testing.AllocsPerRun(5, parse); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestTreesOutliveLaterParses(t *testing.T) {
	want, _ := tree.Parse(sample, tree.Options{})
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			got, _ := tree.Parse(sample, tree.Options{})
			_, _ = tree.Parse("<b c='d  e'>f  g</b>", tree.Options{})
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %s", sketch(got.Children))
			}
		}()
	}
	group.Wait()
}

// The limits carry an account of memory, which is no part of the API.
func TestLimitsPromoteNoMethod(t *testing.T) {
	if n := reflect.TypeFor[*tree.Limits]().NumMethod(); n != 1 {
		t.Errorf("got %d methods, want only WithDefaults", n)
	}
}

// The set of names lasts from tag to tag, under numbers that wrap.
func TestNamesOfEarlierTagsDoNotCount(t *testing.T) {
	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, ` a%d="b"`, i)
	}
	for between := range 600 {
		wide := `<p is="vue:x"` + many.String() + `/>`
		src := wide + strings.Repeat(`<p id="a"/>`, between) + wide + `<p id="a" title="b" id="c"/>`
		root, err := tree.Parse(src, tree.Options{})
		var list *tree.ErrorList
		if !errors.As(err, &list) || len(list.Diagnostics) != 1 || int(list.Diagnostics[0].Start) != strings.LastIndex(src, "id=") {
			t.Fatalf("with %d tags between: %v", between, err)
		}
		for e := range tree.All[*tree.Element](root) {
			if isComponent := e.Kind == tree.Component; isComponent != (e.Attrs[0].Name == "is") {
				t.Fatalf("with %d tags between: the tag at %d is of kind %v", between, e.Start, e.Kind)
			}
		}
	}
}
