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

func TestRefusalsAreShown(t *testing.T) {
	for _, text := range []string{strings.Repeat("😀", MostText/2+1), "<template>" + strings.Repeat("<b>", 1000)} {
		for _, vue2 := range []bool{false, true} {
			got := new(Session).Panes(Request{Text: text, Vue2: vue2})
			if got.Errors == 0 || got.Code.Text != "" || !vue2 && got.Diagnostics[0].Note != "limit" {
				t.Errorf("%.20q gives %v", text, got.Diagnostics)
			}
		}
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
