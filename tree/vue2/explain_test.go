package vue2_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// explained returns the code and the text of each error, and then of each warning after a "?".
func explained(t *testing.T, src string, opts vue2.Options, more ...error) (all []string) {
	t.Helper()
	result, err := vue2.Compile(src, opts)
	before := slices.Clone(result.Warnings)
	warnings, err := vue2.Explain(result, opts, append([]error{err}, more...)...)
	if !reflect.DeepEqual(before, result.Warnings) {
		t.Errorf("%q: the result's warnings have changed", src)
	}
	list := new(tree.ErrorList)
	if err != nil && !errors.As(err, &list) {
		t.Fatalf("%q: %v", src, err)
	}
	for _, d := range list.Diagnostics {
		all = append(all, fmt.Sprint(d.Code, " ", d.In(src)))
	}
	for _, d := range warnings.Warnings {
		all = append(all, fmt.Sprint("?", d.Code, " ", d.In(src)))
	}
	return all
}

// inComponent returns a component with some markup in it, as a clean file and as Windows saves it.
func inComponent(markup string) []string {
	src := "<template>\n  <div>\n    <section>\n      <div>\n        " + markup +
		"\n        <p id=\"b\">text</p>\n      </div>\n    </section>\n  </div>\n</template>\n<script>export default { name: \"a\" }</script>"
	return []string{src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n")}
}

func TestExplainPutsTheCauseFirst(t *testing.T) {
	for markup, want := range map[string]string{
		`<section class="a" <b/></section>`: `unfinished-start-tag <section class="a"`,
		`<!-- a`:                            "malformed-tail <!--",
		`<textarea>`:                        "unclosed-raw-text <textarea>",
		`<b><i>`:                            "missing-end-tag <i>",
		`<div id=inner>a`:                   "missing-end-tag <div id=inner>",
	} {
		for _, src := range inComponent(markup) {
			if got := explained(t, src, vue2.Options{Mode: tree.SFC}); len(got) == 0 || got[0] != want {
				t.Errorf("%s: got %q", markup, got)
			}
		}
	}
}

func TestExplainSortsAndDropsRepeats(t *testing.T) {
	const src = `<p><b @a.passive.prevent><input v-model="a" :type="b" :c></b><c v-for="d in e"/></p>`
	at := int32(strings.Index(src, ":c"))
	inCode := &tree.ErrorList{Diagnostics: []tree.Diagnostic{
		{Code: tree.InvalidExpression, Range: tree.Range{Start: at, End: at + 2}},
		{Code: tree.InvalidExpression, Range: tree.Range{End: 2}},
	}}
	want := []string{"invalid-expression <p", "passive-and-prevent @a.passive.prevent", "empty-v-bind :c", "?unkeyed-component-loop <c"}
	if got := explained(t, src, vue2.Options{}, nil, inCode); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestExplainKeepsToTheLimits(t *testing.T) {
	opts := vue2.Options{Limits: tree.Limits{ElementDepth: 3, Diagnostics: 2}}
	result, refusal := vue2.Compile("<a><b><c><d>", opts)
	if _, err := vue2.Explain(result, opts, refusal); !errors.Is(err, tree.ErrLimit) {
		t.Errorf("a refusal gives %v", err)
	}
	result, err := vue2.Compile("<a><b><textarea>c", opts)
	_, err = vue2.Explain(result, opts, err)
	if list, ok := errors.AsType[*tree.ErrorList](err); !ok || len(list.Diagnostics) != 2 || list.Omitted != 1 || list.Diagnostics[0].Code != vue2.UnclosedRawText {
		t.Errorf("got %v", err)
	}
}

func TestExplainNamesAMissingQuoteAlone(t *testing.T) {
	for markup, want := range map[string]string{
		`<div class="a><b id="c"/></div>`:        `class="`,
		`<img alt="a>`:                           `alt="`,
		`<img alt='a>`:                           `alt='`,
		`<img alt="a'>`:                          `alt="`,
		`<a class="a href="/b">c</a>`:            `class="`,
		`<a class="a :style="{ b: 1 }">c</a>`:    `class="`,
		`<a :class="a v-if="b > 1">c</a>`:        `:class="`, // Vue reports nothing at all
		`<a class="a href="">c</a>`:              `class="`,
		`<a title="名字>{{ b }}</a>`:               `title="`,
		`<ul><li>a<li id="b>c</li></ul>`:         `id="`,
		`<a :class='a-' + b">c</a>`:              `:class=`,
		"<a :id=`a-${b}`\">c</a>":                `:id=`,
		`<c #a="b><slot/></c>`:                   `#a="`,
		`<a class=a">b</a>`:                      `class=`,
		`<a tabindex=1 class=a b" id="c">d</a>`:  `class=`,
		`<a :class=a ? 'b' : 'c'">d</a>`:         `:class=`,
		`<a v-if="a>b</a><a v-else>c</a><br id>`: `v-if="`,
	} {
		for _, src := range inComponent(markup) {
			if got := explained(t, src, vue2.Options{Mode: tree.SFC}); !slices.Equal(got, []string{"missing-quote " + want}) {
				t.Errorf("%s: got %q", markup, got)
			}
		}
	}
}

func TestExplainBesideMissingQuotes(t *testing.T) {
	for src, want := range map[string][]string{
		`<p class="a>b</p>`: {`missing-quote class="`},
		`<p><a b="c>d</a><a e="f">g</a><a h=i">j</a></p>`:      {`missing-quote b="`, "missing-quote h="},
		`<div><b>a<p :c/><img alt="d></div>`:                   {`missing-quote alt="`, "missing-end-tag <b>", "empty-v-bind :c"},
		`<p><a title="x y=" id="b" :c/></p>`:                   {"empty-v-bind :c"},
		`<p><a href="?a=" title="<b>c</b>">"d" 'e</a></p>`:     nil,
		`<p><a id=' a' <b>c</b></p>`:                           {"?unfinished-start-tag <a id=' a'"},
		`<p><a id=a <b>say "hi" </b></p>`:                      {"?unfinished-start-tag <a id=a"},
		`<p><textarea><a b="c></textarea><!-- <a b=" --><i>`:   {"missing-end-tag <i>", "missing-end-tag <p>"},
		`<p v-pre><input a="b=" c="d"><input e='"' f="'"></p>`: nil,
	} {
		if got := explained(t, src, vue2.Options{}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", src, got)
		}
	}
}

func TestExplainOfComponents(t *testing.T) {
	for src, want := range map[string][]string{
		"":                                   {"no-template-or-script "},
		"<div>{{ a }}</div>":                 {"no-template-or-script <div>"},
		"<style>a {}</style><p>a</p>":        {"no-template-or-script <p>"},
		"<style>a {}</style>":                nil,
		"<script>let a = '<b c=\"'</script>": nil,
		`<template><p/></template><script lang="ts>let a</script>`:     {`missing-quote lang="`},
		`<template><p/></template><i18n>{"a": "<a b=\" c\" >"}</i18n>`: {`?unfinished-start-tag <a b=\`},
	} {
		if got := explained(t, src, vue2.Options{Mode: tree.SFC}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", src, got)
		}
	}
}
