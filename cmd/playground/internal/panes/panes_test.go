package panes

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// cut is JavaScript's slice, except that it panics on a range that is not true.
func cut(text string, start, end int) string {
	units := utf16.Encode([]rune(text))
	return string(utf16.Decode(units[start:end:len(units)]))
}

func links(source string, o Output) (list []string) {
	for _, l := range o.Links.Rows(4) {
		list = append(list, cut(o.Text, l[0], l[1])+" ← "+cut(source, l[2], l[3]))
	}
	return list
}

func expectAmong(t *testing.T, got []string, want ...string) {
	t.Helper()
	for _, w := range want {
		if !slices.Contains(got, w) {
			t.Errorf("%q is not among %q", w, got)
		}
	}
}

const wide = "<template><p title=\"😀中\" :id=\"名字\">😀{{ 数量 + 1 }}</p></template>\n" +
	"<script setup>/* 😀 */ defineProps({名字: {type: String, required: true}})</script>\n" +
	"<style>\n/* 😀 */ a { top: 0 }</style><style scoped>\n\n.红 { color: red }</style>"

func TestOffsetsAreJavaScripts(t *testing.T) {
	p := new(Session).Panes(Request{Text: wide})
	var tokens, nodes, declared []string
	for _, row := range p.Tokens.Rows(3) {
		tokens = append(tokens, p.Words[row[0]]+" "+cut(wide, row[1], row[2]))
	}
	for _, row := range p.Tree.Rows(7) {
		nodes = append(nodes, fmt.Sprint(row[0], " ", p.Words[row[1]], " ", cut(wide, row[5], row[6])))
	}
	for _, row := range p.Interface {
		declared = append(declared, row.Kind+" "+cut(wide, row.Start, row.End)+" "+row.Note)
	}
	expectAmong(t, tokens, `Value "😀中"`, "Expression  数量 + 1 ")
	expectAmong(t, nodes, "1 element p", `2 directive :id="名字"`, "2 text 😀", "2 interpolation 数量 + 1")
	expectAmong(t, declared, "prop 名字 String (required)")
	expectAmong(t, links(wide, p.Code), "_ctx. ← 数量", "数量 ← 数量", `title: " ← title="😀中"`, "/ ← /", "+ ← +", "String ← String")
	expectAmong(t, links(wide, p.Styles), "top ← top", "color ← color")
}

func TestSwitches(t *testing.T) {
	const text = "<template><p><!--note-->{{ a | b }}</p></template>"
	var session Session
	for want, r := range map[string]Request{
		`"note"`: {}, "_sfc_ssrRender": {Server: true}, "export function render": {Bare: true}, `_f("b")(a)`: {Vue2: true},
	} {
		r.Text = text
		if got := session.Panes(r); !strings.Contains(got.Code.Text, want) {
			t.Errorf("%+v gives no %s in %q, with %v", r, want, got.Code.Text, got.Diagnostics)
		}
	}
	if got := session.Panes(Request{Text: text, Production: true}).Code.Text; got == "" || strings.Contains(got, "note") {
		t.Errorf("production gives %q", got)
	}
	for _, recovers := range []bool{false, true} {
		got := session.Panes(Request{Text: `<p class="a>x</p>`, Bare: true, Recover: recovers})
		if slices.Contains(got.Words, "damaged attribute") != recovers || got.Errors == 0 || got.Code.Text != "" {
			t.Errorf("Recover %t gives %+v", recovers, got)
		}
	}
}

func TestVue2CodeIsLinked(t *testing.T) {
	const text = `<ul class="中😀"><li v-for="a in list" :key="a" :title="t">{{ a | f }}</li><i v-if="x">😀</i><b v-else-if="y"/></ul>`
	got := new(Session).Panes(Request{Text: text, Vue2: true, Bare: true}).Code
	expectAmong(t, links(text, got), `"中😀" ← class="中😀"`, `list ← v-for="a in list"`, `t ← :title="t"`, `_s(_f("f")(a)) ← {{ a | f }}`, "😀 ← 😀", `y ← v-else-if="y"`)
	if !strings.Contains(got.Text, "[\n    _l(") {
		t.Errorf("the children have no lines of their own in %s", got.Text)
	}

	// A text that has the markers in it loses the links, and not the text.
	got = new(Session).Panes(Request{Text: "<p>" + markerEnd + markerStart + "</p>", Vue2: true, Bare: true}).Code
	if !strings.Contains(got.Text, markerEnd+markerStart) || len(got.Links) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestARefusalHasItsPlace(t *testing.T) {
	const rest = "<script>export default { props: ['a'] }</script><style>a { top: 0 }</style>"
	deep := strings.Repeat("[", 200)
	for _, c := range []struct {
		text, at string // at has the character that is blamed, if any is
		vue2Too  bool
	}{
		{strings.Repeat("😀", MostText/2+1), "", true},
		{"<template>😀" + strings.Repeat("<b>", 1000) + "</template>" + rest, "<", true},
		{"<template><p>😀{{ " + deep + " }}</p></template>" + rest, "[", true},
		{"<template>😀</template><script setup>" + deep + "</script><style>a { top: 0 }</style>", "[", false},
		{"<template>😀</template><style scoped>" + strings.Repeat("a{", 1000) + "</style>", "a{", false},
	} {
		for _, vue2 := range []bool{false, c.vue2Too} {
			got := new(Session).Panes(Request{Text: c.text, Vue2: vue2})
			if got.Errors != 1 || got.Diagnostics[0].Note != "limit" {
				t.Fatalf("%.30q gives %v", c.text, got.Diagnostics)
			}
			switch d := got.Diagnostics[0]; {
			case c.at == "" && (d.Start != nowhere || d.End != nowhere),
				c.at != "" && (d.Start < 100 || !strings.Contains(c.at, cut(c.text, d.Start, d.End)) || strings.Contains(d.Text, "at byte")):
				t.Errorf("%.30q gives %v", c.text, d)
			}
			for _, note := range []string{got.Notes.Tree, got.Notes.Interface, got.Styles.Note, got.Code.Note} {
				if strings.Contains(note, "has no") || note == "" {
					t.Errorf("%.30q gives the note %q", c.text, note)
				}
			}
		}
	}
}

func TestOnlyASoundInputIsSaidToLackSomething(t *testing.T) {
	for text, want := range map[string]string{
		"<template><p/></template>":               "The input has no props",
		"<script setup>defineProps(['a'</script>": "an error may hide some",
	} {
		if got := new(Session).Panes(Request{Text: text}).Notes.Interface; !strings.Contains(got, want) {
			t.Errorf("%s gives %q", text, got)
		}
	}
}

func TestUncheckedBlocksAreCounted(t *testing.T) {
	const text = `<template><p/></template><script>export default { props: ['a' }</script><style lang="scss">a {</style>`
	if got := new(Session).Panes(Request{Text: text}); got.Unchecked != 1 {
		t.Errorf("Vue 3 leaves %d blocks", got.Unchecked)
	}
	got := new(Session).Panes(Request{Text: text, Vue2: true})
	if got.Unchecked != 2 || got.Errors != 0 || !strings.Contains(got.Notes.Interface, "cannot be read") {
		t.Errorf("Vue 2 leaves %d blocks, with %v and %+v", got.Unchecked, got.Diagnostics, got.Notes)
	}
}

func TestVue2ComponentWithoutTemplate(t *testing.T) {
	for text, errors := range map[string]int{"<p>{{ a }}</p>": 1, "<script>export default {}</script>": 0} {
		got := new(Session).Panes(Request{Text: text, Vue2: true})
		if got.Errors != errors || got.Code.Text != "" || !strings.Contains(got.Code.Note, "no <template> block") {
			t.Errorf("%s gives %v and %+v", text, got.Diagnostics, got.Code)
		}
	}
}

func TestVue2NamesAMissingQuote(t *testing.T) {
	const text = `<p>😀<img alt="a></p>`
	got := new(Session).Panes(Request{Text: text, Vue2: true, Bare: true})
	if len(got.Diagnostics) != 1 || got.Errors != 1 || got.Code.Text != "" {
		t.Fatalf("got %v", got.Diagnostics)
	}
	if d := got.Diagnostics[0]; d.Note != "missing-quote" || cut(text, d.Start, d.End) != `alt="` {
		t.Errorf("got %v", d)
	}
}

func TestReturnedNamesLeadToTheirDeclarations(t *testing.T) {
	const text = "<script setup>\nimport { other as used } from './a'\nconst fixed = used\nlet 变 = 1\n</script><template>{{ used }}</template>"
	code := new(Session).Panes(Request{Text: text}).Code
	before, _, _ := strings.Cut(code.Text, "const __returned__")
	own, _, _ := strings.Cut(code.Text, "return __returned__")
	var got []string
	for _, l := range code.Links.Rows(4) {
		if l[0] >= len([]rune(before)) && l[0] <= len([]rune(own)) {
			got = append(got, cut(code.Text, l[0], l[1])+" ← "+cut(text, l[2]-3, l[3]))
		}
	}
	want := []string{"fixed ← st fixed", "变 ← et 变", "变 ← et 变", "变 ← et 变", "变 ← et 变", "used ← as used", "used ← as used"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q in %s", got, code.Text)
	}
}

// Half-typed input is what the page gets most of.
func TestEveryPrefixHasTrueRanges(t *testing.T) {
	var session Session
	for end := range wide {
		for _, r := range []Request{{}, {Recover: true}, {Bare: true, Server: true}, {Vue2: true}, {Vue2: true, Bare: true}} {
			r.Text = wide[:end]
			p, at := session.Panes(r), 0
			for _, row := range p.Colours.Rows(3) {
				if row[1] < at || cut(r.Text, row[1], row[2]) == "" {
					t.Fatalf("%+v has a colour at %v", r, row)
				}
				at = row[2]
			}
			for _, row := range p.Tree.Rows(7) {
				if !strings.Contains(cut(r.Text, row[3], row[4]), cut(r.Text, row[5], row[6])) {
					t.Fatalf("%+v has a node %v", r, row)
				}
			}
			if steps := session.Steps(r).Recording; len(steps.Steps) == 0 || steps.Cut {
				t.Fatalf("%+v has the steps %+v", r, steps)
			}
		}
	}
}
