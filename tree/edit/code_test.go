package edit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

func TestNewErrorsInCodeAreRefused(t *testing.T) {
	const component = "<template><x/></template>"
	for _, c := range []struct {
		src, old, new string
		refusal       string // empty if the edit is sound
	}{
		{`<x :a="b"/>`, "b", "b +", "1:9: edit"},
		{`<x :a="b"/>`, "b", "b + 1", ""},
		{`<x>{{ b }}</x>`, "b", "f(", "1:8: edit"},
		{`<x #a="b"/>`, "b", "b.c", "would have an error"},
		{`<x v-for="a in b"/>`, " in ", " ", "v-for needs"},
		{`<x a="b +"/>`, "a", ":a", "would have an error"},
		{`<x :a="b +" :c="d"/>`, "b", "e", ""},
		{`<x :a="b +" :c="d"/>`, "d", "d +", "would have an error"},
		{`<x :a="b"/>`, "b", "010", "not valid in a module"},
		{`<x v-on="b"/>`, "b", "b; c", "not valid in a module"},
		{`<x v-on="b"/>`, "b", "f(';')", ""},
		{`<x @a="b"/>`, "b", "b; c", ""},
		{`<x :a="b"/>`, "b", "package.name + {static}", ""},
		{`<template>{{ q }}</template>`, "q", "q as T", "is TypeScript"},
		{`<template>{{ q }}</template><script lang="ts">;</script>`, "q", "q as T", ""},
		{`<template>{{ q! }}</template><script lang="ts">;</script>`, "ts", "js", "is TypeScript"},
		{component + "<script>let q = 1</script>", "q", "((", "1:34: edit"},
		{component + "<script>let q = 1</script>", "q", "q: T", "would have an error"},
		{component + `<script lang="ts">let q = 1</script>`, "q", "q: T", ""},
		{component + `<script lang="ts">let q: T</script>`, "ts", "js", "would have an error"},
		{component + `<script lang="coffee">q = -> 1</script>`, "q", "r", ""},
		{component + "<script>let ( q</script>", "q", "r", ""},
		{component + "<script>let (</script><script setup>q</script>", "q", "q(", "would have an error"},
		{component + "<style>a { b: v-bind('o.k') }</style>", ".k", "['k']", "other kind of quote"},
		{component + "<style>a { b: v-bind('o.k') }</style>", ".k", `["k"]`, ""},
		{component + "<style>a { b: v-bind(o.k) }</style>", ".k", "['k']", ""},
		{component + `<style lang="scss">a { b: v-bind(o.k) }</style>`, ".k", "+", "in v-bind()"},
		{component + "<style>a { b: v-bind(o.k) }</style>", ".k", "\n.k", "on one line"},
		{component + "<style>a { b: q }</style>", "q", "q } }", "closes no block"},
		{component + "<style scoped>q { b: c }</style>", "q", "q:", "would have an error"},
		{component + `<i18n lang="json">{"q": 1}</i18n>`, "q", `"`, "not valid JSON"},
	} {
		s := sceneWith(t, c.src, tree.Options{})
		s.ReplaceRange(s.rangeOf(c.old), c.new)
		got, err := s.Apply()
		if c.refusal == "" && got != strings.Replace(c.src, c.old, c.new, 1) ||
			c.refusal != "" && (!errors.Is(err, edit.ErrRefused) || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s with %q for %q: got %q, %v, want the refusal %q", c.src, c.new, c.old, got, err, c.refusal)
		}
	}
}

func TestMendingOneErrorExcusesNoOther(t *testing.T) {
	s := sceneWith(t, `<x :a="b +" :c="d"/>`, tree.Options{})
	s.SetAttr(s.x, ":a", "b")
	s.SetAttr(s.x, ":c", "d +")
	if got, err := s.Apply(); !errors.Is(err, edit.ErrRefused) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRenamingKeepsAnImpliedValue(t *testing.T) {
	for _, c := range []struct{ src, name, want string }{
		{"<x :text-color/>", ":ink-tone", `<x :ink-tone="textColor"/>`},
		{"<x v-bind:a.camel b='c'>", "v-model:a", "<x v-model:a='a' b='c'>"},
		{"<x .a/>", ".b", `<x .b="a"/>`},
		{"<x :text-color/>", "v-bind:textColor.prop", "<x v-bind:textColor.prop/>"},
		{"<x hidden/>", "disabled", "<x disabled/>"},
		{"<x @a/>", "@b", "<x @b/>"},
	} {
		for _, rename := range []func(scene){
			func(s scene) { s.RenameAttr(&s.x.Attrs[0], c.name) },
			func(s scene) { s.ReplaceRange(s.x.Attrs[0].NameRange(), c.name) },
		} {
			s := sceneWith(t, c.src, tree.Options{})
			rename(s)
			if got, err := s.Apply(); got != c.want {
				t.Errorf("%s as %s: got %q, %v, want %q", c.src, c.name, got, err, c.want)
			}
		}
	}
}

func TestSourceSaysTheSameInItsNewPlace(t *testing.T) {
	for _, c := range []struct{ src, from, to, want string }{
		{`<x :a="a &amp;&amp; b"/>`, "a &amp;&amp; b", "a &amp;&amp; b", `<x :a="f(a &amp;&amp; b)"/>`},
		{`<x :a="q">{{ b &lt; c }}</x>`, "b &lt; c", "q", `<x :a="f(b &lt; c)">{{ b &lt; c }}</x>`},
		{`<x :a="q">{{ "b" &amp; c }}</x>`, `"b" &amp; c`, "q", `<x :a="f(&quot;b&quot; & c)">{{ "b" &amp; c }}</x>`},
		{`<x :a="{b:{}}">{{ q }}</x>`, "{b:{}}", "q", `<x :a="{b:{}}">{{ f({b:{&#125;&#125;) }}</x>`},
		{`<x a="&copy=1">q</x>`, "&copy=1", "q", `<x a="&copy=1">f(&amp;copy=1)</x>`},
		{"<template>{{ a &lt; b }}</template><script>q</script>", "a &lt; b", "q", "<template>{{ a &lt; b }}</template><script>f(a < b)</script>"},
		{"<template>{{ q }}</template><script>'&lt;'</script>", "'&lt;'", "q", "<template>{{ f('&amp;lt;') }}</template><script>'&lt;'</script>"},
	} {
		s := sceneWith(t, c.src, tree.Options{})
		s.Splice(s.rangeOf(c.to), edit.Text("f("), edit.Source(s.rangeOf(c.from)), edit.Text(")"))
		if got, err := s.Apply(); got != c.want {
			t.Errorf("%s: got %q, %v, want %q", c.src, got, err, c.want)
		}
	}
}

func TestEscapingSourceTwiceIsRefused(t *testing.T) {
	s := sceneWith(t, "<x>a &amp; b</x>", tree.Options{})
	r := s.x.Children[0].Span()
	s.ReplaceRange(r, "("+r.In(s.src)+")")
	if got, err := s.Apply(); !errors.Is(err, edit.ErrRefused) || !strings.Contains(err.Error(), "Splice") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestApplyKeepsToItsLimits(t *testing.T) {
	for src, limits := range map[string]tree.Limits{
		"<x/>" + strings.Repeat("</a>", 100_001): {},
		"<x/>" + strings.Repeat("<br>", 10_000):  {MemoryBytes: 1 << 20},
	} {
		s := sceneWith(t, src, tree.Options{Limits: limits})
		s.Rename(s.x, "y")
		if _, err := s.Apply(); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%.12s: got %v", src, err)
		}
	}
}
