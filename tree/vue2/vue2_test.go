package vue2_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func compile(t *testing.T, src string, opts vue2.Options) (*vue2.Result, tree.ErrorList) {
	t.Helper()
	result, err := vue2.Compile(src, opts)
	if result == nil {
		t.Fatalf("%.80q: %v", src, err)
	}
	return result, listOf(err)
}

// findings returns each diagnostic's code, with the text that it covers.
func findings(src string, diagnostics []tree.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		lines = append(lines, string(d.Code)+" "+d.In(src))
	}
	return strings.Join(lines, "; ")
}

func TestErrorsCoverTheirCulprit(t *testing.T) {
	for src, want := range map[string]string{
		`<p><b></p>`:                     `missing-end-tag <b>`,
		`<p/><!-- a`:                     `text-outside-root <!-- a; malformed-tail <!-- a`,
		"<p a='1'\n   a='2'/>":           `duplicate-attribute a='2'`,
		`<p   :[a b]="c"/>`:              `invalid-dynamic-argument [a b]`,
		`<b><style></style></b>`:         `forbidden-tag <style`,
		` text `:                         `no-root-element text`,
		`<p/> text <b/>`:                 `text-outside-root text`,
		`<p/><b/><i/>`:                   `multiple-roots <b`,
		`<slot/>`:                        `invalid-root-tag <slot`,
		`<p v-for="a in b"/>`:            `v-for-on-root v-for="a in b"`,
		`<p><b v-for="a"/></p>`:          `invalid-v-for v-for="a"`,
		`<p><b v-else/></p>`:             `v-else-without-v-if v-else`,
		`<p><b v-if=a />x<b v-else></p>`: `missing-end-tag <b v-else>; text-between-branches x`,
		`<p><template key="a"/></p>`:     `key-on-template key="a"`,
		`<p><slot :key="a"/></p>`:        `key-on-slot :key="a"`,
		`<c slot="a" #b/>`:               `mixed-slot-syntax #b`,
		`<p><template #a/></p>`:          `misplaced-v-slot #a`,
		`<c #a><template #b/></c>`:       `ambiguous-default-slot #a`,
		`<c #/>`:                         `missing-slot-name #`,
		`<p :a/>`:                        `empty-v-bind :a`,
		`<p a="{{b}}"/>`:                 `interpolation-in-attribute a="{{b}}"`,
		`<p @a.prevent.passive/>`:        `passive-and-prevent @a.prevent.passive`,
		`<input type=file v-model=a>`:    `v-model-on-file-input v-model=a`,
		`<input :value=a v-model=b>`:     `v-model-with-value :value=a`,
		`<c inline-template/>`:           `invalid-inline-template <c`,

		`<p><b v-for="a in b"><i v-once/></b></p>`:       `v-once-in-unkeyed-loop v-once`,
		`<p><input v-for="a in b" v-model.trim="a"></p>`: `v-model-on-loop-alias v-model.trim="a"`,
	} {
		_, list := compile(t, src, vue2.Options{})
		if got := findings(src, list.Diagnostics); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
		for _, d := range list.Diagnostics {
			if strings.Contains(d.Message, "%!") || strings.Contains(d.Message, "\n") {
				t.Errorf("%q: the message is garbled: %q", src, d.Message)
			}
		}
	}
}

func TestTips(t *testing.T) {
	for src, want := range map[string]string{
		`<p><b c="d</p>`:                                      `unfinished-start-tag <b c`,
		`<p><textarea>a</p>`:                                  `unclosed-raw-text <textarea>`,
		`<p>a<!-- b</p>`:                                      `malformed-tail <!--`,
		`<c><template scope="a"/></c>`:                        `deprecated-scope scope="a"`,
		`<c><p v-for="a in b" slot-scope="b"/></c>`:           `slot-scope-with-v-for slot-scope="b"`,
		`<p><c v-for="a in b"/></p>`:                          `unkeyed-component-loop <c`,
		`<p v-on.stop="a"/>`:                                  `modifier-on-listeners v-on.stop="a"`,
		`<transition-group><p v-for="(a, i) in b" :key="i"/>`: `index-as-transition-key :key="i"`,
	} {
		result, _ := compile(t, src, vue2.Options{})
		if got := findings(src, result.Warnings); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestNamesOfObjectPrototypeAreOrdinary(t *testing.T) {
	result, list := compile(t, `<p constructor="a" style="__proto__:b" @valueOf="c" v-hasOwnProperty.__proto__/>`, vue2.Options{})
	want := `with(this){return _c('p',{directives:[{name:"hasOwnProperty",rawName:"v-hasOwnProperty.__proto__",modifiers:{"__proto__":true}}],` +
		`staticStyle:{"__proto__":"b"},attrs:{"constructor":"a"},on:{"valueOf":c}})}`
	if result.Render != want || list.Err() != nil {
		t.Errorf("got %s, %v", result.Render, list.Err())
	}
}

func TestNamesStayStringLiterals(t *testing.T) {
	for src, want := range map[string]string{
		`<p v-pre a\=":f()})}//"></p>`:   `attrs:{"a\\":":f()})}//"}`,
		"<p v-pre :[\"+f()+\n\"]=a></p>": `attrs:{":[\"+f()+\n\"]":"a"}`,
		`<p @a\="b"></p>`:                `on:{"a\\":b}`,
		`<p v-a\:b\></p>`:                `{name:"a\\",rawName:"v-a\\:b\\",arg:"b\\"}`,
		`<c #a\></c>`:                    `key:"a\\"`,
		`<p><slot a-b\="c"/></p>`:        `{"aB\\":"c"}`,
	} {
		result, _ := vue2.Compile(src, vue2.Options{})
		if code := result.Render + strings.Join(result.StaticRenderFns, ""); !strings.Contains(code, want) {
			t.Errorf("%q compiles to %s, which lacks %s", src, code, want)
		}
	}
}

func TestComponentTemplate(t *testing.T) {
	for _, c := range []struct{ src, render, errors string }{
		{"\uFEFF<script>'<template>'</script>\r\n<template>\r\n<p><br>{{a}}</p>\r\n</template>", `_c('p',[_c('br'),_v(_s(a))])`, ""},
		{`<template lang="html"><c><b></c></template>`, `_c('c',[_c('b')])`, "missing-end-tag <b>"},
		{`<template><p/>`, `_c('p')`, "missing-end-tag <template>"},
		{`<template lang="pug">p</template>`, `_c("div")`, `foreign-template <template lang="pug">`},
		{`<template src="a"/>`, `_c("div")`, `foreign-template <template src="a"/>`},
		{`<script></script>`, `_c("div")`, ""},
	} {
		result, list := compile(t, c.src, vue2.Options{Mode: tree.SFC})
		if got := findings(c.src, list.Diagnostics); result.Render != "with(this){return "+c.render+"}" || got != c.errors {
			t.Errorf("%q: got %s, %q", c.src, result.Render, got)
		}
	}
}

func TestLimits(t *testing.T) {
	const n = 5000
	long := strings.Repeat("k", 4*n)
	for name, c := range map[string]struct {
		src    string
		limits tree.Limits
	}{
		"size":            {"<p></p>", tree.Limits{InputBytes: 6}},
		"depth":           {"<p><b><br>", tree.Limits{ElementDepth: 2}},
		"default depth":   {src: strings.Repeat("<b>", 10_001)},
		"repeated key":    {src: `<p><b v-for="a in b" key="` + long + `">` + strings.Repeat("<i v-once/>", n)},
		"repeated value":  {src: `<input type="radio" value="` + long + `"` + strings.Repeat(" v-model=a", n) + ">"},
		"hashed slots":    {src: strings.Repeat(`<c v-if="a" v-slot>`, n)},
		"moved templates": {src: strings.Repeat(`<c inline-template v-once>`, n)},
	} {
		if result, err := vue2.Compile(c.src, vue2.Options{Limits: c.limits}); result != nil || !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}

	result, _ := compile(t, strings.Repeat("<b v-if=a>", 10_000), vue2.Options{})
	if got := strings.Count(result.Render, "_c("); got != 10_000 {
		t.Errorf("got %d elements at the greatest depth", got)
	}
	src := "<p>" + strings.Repeat(`<b v-for="a in b">`, 5) + `<input v-model="a">` + strings.Repeat("</b>", 5) + "</p>"
	if _, list := compile(t, src, vue2.Options{Limits: tree.Limits{Diagnostics: 2}}); len(list.Diagnostics) != 2 || list.Omitted != 3 {
		t.Errorf("got %d diagnostics and %d more, want 2 and 3", len(list.Diagnostics), list.Omitted)
	}
}

func TestWalkOrder(t *testing.T) {
	src := `<c a><b v-if="x"/><i v-else>t</i><template #s>u</template>{{v}}</c>`
	root, _ := vue2.Parse(src, vue2.Options{})
	var got []string
	for n := range vue2.Preorder(root.Element) {
		got = append(got, n.Span().In(src))
	}
	want := []string{src, "a", `<b v-if="x"/>`, `v-if="x"`, "<i v-else>t</i>", "v-else", "t", "<template #s>u</template>", "#s", "u", "{{v}}"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for a := range vue2.All[*vue2.Attribute](root) {
		if a.Name != "a" {
			t.Errorf("the first attribute is %q", a.Name)
		}
		break
	}
}

func TestTagsOfAnyLength(t *testing.T) {
	for n := 0; n < 1100; n += 13 { // the tokens of one tag may fill any part of a batch, or several
		tag := "<b" + strings.Repeat(" a=''", n)
		result, _ := compile(t, "<p>"+tag+"/>"+tag+tag+"/></p>", vue2.Options{})
		children := result.Root.Element.Children
		if len(children) != 2 || len(children[0].(*vue2.Element).Attrs) != n || len(children[1].(*vue2.Element).Attrs) != n || len(result.Warnings) != 1 {
			t.Errorf("%d attributes: got %d children, and the warnings %v", n, len(children), result.Warnings)
		}
	}
}

func TestOnlySVGTagsIgnoreCase(t *testing.T) {
	for tag, want := range map[string]string{
		"clipPath": "svg", "SVG": "svg", "mas\u212A": "svg", "MAR\u212AER": "svg", "div": "static", "DIV": "", "lin\u212A": "", "svgs": "",
	} {
		result, _ := compile(t, "<"+tag+"/>", vue2.Options{})
		if el := result.Root.Element; (el.Namespace == tree.NamespaceSVG) != (want == "svg") || el.Static != (want == "static") {
			t.Errorf("<%s> has the namespace %v, and Static is %v", tag, el.Namespace, el.Static)
		}
	}
}

func TestScanStopsWhenAsked(t *testing.T) {
	events := 0
	err := vue2.Scan("<p><b></p>", vue2.Options{}, func(vue2.Event) bool { events++; return false })
	if events != 1 || err != nil {
		t.Errorf("got %d events and %v", events, err)
	}
}

func TestTokens(t *testing.T) {
	src := "\uFEFF <!doctype a><pre :[a b] = 'c''>\n{{d}}</pre e><!--f--><g h=\"\n"
	var got []string
	for token := range lexer.Tokens(src, lexer.Options{Dialect: lexer.Vue2}) {
		got = append(got, fmt.Sprintf("%v(%s)", token.Kind, token.In(src)))
	}
	want := "BOM(\uFEFF) Space( ) Declaration(<!doctype a>) StartTag(<pre) Space( ) AttrName(:[a b]) Space( ) Equals(=) Space( ) " +
		"Value('c'') TagClose(>) Space(\n) Text({{d}}) EndTag(</pre) Space( ) Dropped(e) TagClose(>) " +
		"CommentOpen(<!--) CommentText(f) CommentClose(-->) Dropped(<g h) Text(=\") Space(\n)"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

// FuzzRanges checks that nothing is lost, and that all ranges are true.
func FuzzRanges(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add(r.Source, false)
		f.Add("\uFEFF<template>"+r.Source+"</template>\r\n", true)
	}
	f.Fuzz(func(t *testing.T, src string, sfc bool) {
		opts := vue2.Options{Comments: tree.KeepComments}
		if sfc {
			opts.Mode = tree.SFC
		}
		var printed strings.Builder
		if err := vue2.Print(&printed, src, opts); errors.Is(err, tree.ErrLimit) {
			t.Skip(err)
		}
		if printed.String() != src {
			t.Errorf("printed %q", printed.String())
		}
		result, list := compile(t, src, opts)
		warnings, err := vue2.Explain(result, opts, list.Err())
		explained := new(tree.ErrorList)
		if !errors.As(err, &explained) && list.Err() != nil {
			t.Errorf("Explain gives %v for %v", err, list)
		}
		for _, d := range slices.Concat(list.Diagnostics, result.Warnings, explained.Diagnostics, warnings.Warnings) {
			if d.Start < 0 || d.Start > d.End || int(d.End) > len(src) {
				t.Errorf("%s has the range %v", d.Code, d.Range)
			}
		}
		checkNesting(t, result.Root)
	})
}

func checkNesting(t *testing.T, root *vue2.Root) {
	room := []vue2.Range{root.Range} // what is left in each open node
	vue2.Inspect(root, func(n vue2.Node) bool {
		if n == nil {
			room = room[:len(room)-1]
			return true
		}
		r, left := n.Span(), &room[len(room)-1]
		el, isElement := n.(*vue2.Element)
		madeUp := isElement && el.Origin != vue2.Written // and so shares its range
		if r.Start < left.Start && !madeUp || r.Start > r.End || r.End > left.End {
			t.Errorf("%T at %v does not fit in %v", n, r, *left)
		}
		if a, ok := n.(*vue2.Attribute); ok && a.Len() > 0 && !strings.HasPrefix(a.In(root.Source), a.Name) {
			t.Errorf("the attribute %q is at %q", a.Name, a.In(root.Source))
		}
		if !madeUp {
			left.Start = r.End
		}
		room = append(room, r)
		return true
	})
}
