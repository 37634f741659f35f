package expr_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

// verdictOf returns the text at each error after a "!", and at each warning after a "?".
func verdictOf(t *testing.T, src string, a *expr.Analysis, err error) (verdict string) {
	t.Helper()
	list := new(tree.ErrorList)
	if err != nil && !errors.As(err, &list) {
		t.Fatalf("%.80s: %v", src, err)
	}
	for _, d := range list.Diagnostics {
		verdict += "!" + d.In(src)
	}
	for _, d := range a.Warnings {
		verdict += "?" + d.In(src)
	}
	return verdict
}

func TestVue2ErrorsAreThoseOfTheRenderFunction(t *testing.T) {
	var p expr.Parser
	for content, want := range map[string]string{
		`{{ a | f('x')('y') }}`:         "",
		`{{ a as string }}`:             "!as",
		"{{ a\u2028b }}":                "",
		`{{ café / n | f }}`:            "",
		`{{ a! }}<p :b="c<D>()"/>`:      "!!!)",
		`{{ a | f(+) }}`:                "!)",
		`{{ a | "f" }}`:                 `!"f"`,
		`{{ a | f b }}`:                 "?f b",
		`{{ new.target }}`:              "",
		`{{ /(/ }}`:                     "!/(/",
		`{{ ...a }}`:                    "?...",
		`<p :a="b, c.d"/>`:              "!b, c.d",
		`<p :a="b, c"/>`:                "?b, c",
		`<p :a=" "/>`:                   `!:a=" "`,
		`<p v-if=" "/>`:                 `!v-if=" "`,
		`<p :a.sync="b + c"/>`:          "!b + c",
		`<input v-model="a?.b">`:        "!a?.b",
		`<p @a="b() // c"/>`:            "!b() // c",
		`<p @a="b('//')"/>`:             "",
		`<p @a="{ b: 1, c: 2 }"/>`:      "!:",
		`<p @a="b => c; d"/>`:           "!;",
		`<p v-once>{{ a b }}</p>`:       "!b",
		`<template :a="b c"/>`:          "?c",
		`<p v-pre>{{ a b }}</p>`:        "",
		`<p :class="a) + (b"/>`:         "!<div",
		`<c v-model="a?.b.c" :d="e f">`: "!f",
	} {
		src := "<div>" + content + "</div>"
		a, err := p.AnalyzeVue2(src, vue2.Options{})
		if got := verdictOf(t, src, a, err); got != want {
			t.Errorf("%s: got %q, want %q (%v)", content, got, want, err)
		}
		compiled, _ := vue2.Compile(src, vue2.Options{})
		if a, err = p.AnalyzeCompiled(compiled, vue2.Options{}); verdictOf(t, src, a, err) != want {
			t.Errorf("%s: from a compiled template, got %v and %v", content, a.Warnings, err)
		}
	}
	if _, err := p.Parse("a as T", tree.Piece{Range: tree.Range{End: 6}, Content: "a as T"}, tree.InValue); err != nil {
		t.Errorf("TypeScript stays off after Vue 2: %v", err)
	}
	if a, err := p.AnalyzeCompiled(nil, vue2.Options{}); err != nil || len(a.Refs) > 0 {
		t.Errorf("got %v and %v for no template", a, err)
	}
}

func TestVue2FiltersAreTheCompilers(t *testing.T) {
	for code, want := range map[string]string{
		"a | f(b)(c).d[e] + g | h-i": "a b c e g; f h-i",
		"café / n | f":               "café n f; ",
		"a\u2028b":                   "; ",
		"a | f(b, ...c) | g()":       "a b c; f g",
	} {
		src := "<p>{{ " + code + " }}</p>"
		a, err := expr.AnalyzeVue2(src, vue2.Options{})
		if got := summary(a) + "; " + uses(a.Filters, src); err != nil || got != want {
			t.Errorf("%s: got %q, %v", code, got, err)
		}
		for _, e := range a.Expressions {
			checkRanges(t, e.Root, e.Range)
		}
	}
	for whitespace, want := range map[tree.Whitespace]string{tree.Preserve: "", tree.Condense: "a"} {
		if a, _ := expr.AnalyzeVue2("<p>{{\ra }}</p>", vue2.Options{Whitespace: whitespace}); summary(a) != want {
			t.Errorf("with a carriage return and %v, got %q", whitespace, summary(a))
		}
	}
}

func TestVue2CodeTooLargeToReadWhole(t *testing.T) {
	for name, filler := range map[string]string{
		"deep":  `<b v-if="a"/>` + strings.Repeat(`<b v-else-if="a"/>`, 6000),
		"large": strings.Repeat("a", 4<<20),
	} {
		src := `<p>` + filler + `<template :a="b c"/></p>`
		a, err := expr.AnalyzeVue2(src, vue2.Options{})
		if got := verdictOf(t, src, a, err); got != "!c" {
			t.Errorf("%s: got %.80q", name, got)
		}
	}
}
