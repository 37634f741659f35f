package sfc_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// summary lists the blocks, and then each error with the source that it points at.
func summary(d *sfc.Descriptor, err error) string {
	var parts []string
	for _, b := range slices.Concat([]*sfc.Block{d.Template, d.Script, d.ScriptSetup}, d.Styles, d.CustomBlocks) {
		if b != nil {
			parts = append(parts, fmt.Sprintf("%s%s%s%q", b.Element.Tag, b.Lang, b.Src, b.Content))
		}
	}
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		for _, e := range list.Diagnostics {
			parts = append(parts, fmt.Sprintf("%s[%s]", e.Code, e.In(d.Root.Source)))
		}
	}
	return strings.Join(parts, " ")
}

func TestBlocks(t *testing.T) {
	var reused sfc.Parser
	for _, c := range []struct{ src, want string }{
		{`<i18n>a<b</i18n><style>s</style><script setup>u</script><script>v</script><template><template>t</template></template>`,
			`template"<template>t</template>" script"v" script"u" style"s" i18n"a<b"`},
		{"\uFEFF<template></template><script> </script><style src=x /><docs/>", `template"" stylex""`},
		{"<template/><style>\uFEFF\u00a0</style><style>\u0085</style>", `template"" style"\u0085"`},
		{`<template lang="pug">a(title="<hr-x>")</template>`, `templatepug"a(title=\"<hr-x>\")"`},
		{"<template lang=pug>\r\n  a\r\n   b\r\n</template>", `templatepug"\na\r\n b\r\n"`},
		{"<template lang=jade>\n </template>", `templatejade"\n"`},
		{"<template lang=md>\n a</template>", `templatemd"\n a"`},
		{`<template/><script :setup lang=js>a</script>`, `template"" scriptjs"a"`},
		{`<style>a</style>`, `style"a" no-template-or-script[]`},
		{`<template functional>a</template><template>b</template>`, `template"a" functional-template[functional] duplicate-block[<template>]`},
		{`<script setup>a</script><script setup>b</script>`, `script"a" duplicate-block[<script setup>]`},
		{`<template/><style vars="{a}">s</style>`, `template"" style"s" style-vars[vars="{a}"]`},
		{`<script src=a></script><script setup src=b></script>`, `src-with-script-setup[src=b] src-with-script-setup[src=a]`},
	} {
		if got := summary(sfc.Parse(c.src, tree.Options{})); got != c.want {
			t.Errorf("Parse(%q)\ngot  %s\nwant %s", c.src, got, c.want)
		}
		if got := summary(reused.Parse(c.src, tree.Options{})); got != c.want {
			t.Errorf("Parser.Parse(%q)\ngot  %s\nwant %s", c.src, got, c.want)
		}
		if got := summary(sfc.Split(c.src)); got != c.want {
			t.Errorf("Split(%q)\ngot  %s\nwant %s", c.src, got, c.want)
		}
	}
}

func TestSplitBuildsNoTemplate(t *testing.T) {
	if d, err := sfc.Split("<template><p>a</p></template>"); err != nil || len(d.Template.Element.Children) > 0 {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestCSSVars(t *testing.T) {
	for css, want := range map[string]string{ // each content, and its source if that differs
		`a{b:v-bind(x);c:v-bind ( "y.z" );/*v-bind(n)*/d:v-bind(x)}`: `x|y.z|x`,
		"// v-bind(a)\nv-bind(f(')', 1))":                            `f(')', 1)`,
		`url(//a) v-bind(b) "//" v-bind(c) curl(//a) v-bind(d)`:      `b|c`,
		`/*名*/v-/**/bind(/**/a/*1*/b/**/)`:                           `ab=a/*1*/b`,
		`v-bind(a v-bind(b) v-bind("v-bind(c)`:                       `b|c`,
		`v-bind()`:                                                   ``,
	} {
		src := "<template/><style>" + css + "</style>"
		d, err := sfc.Parse(src, tree.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, v := range d.CSSVars {
			got = append(got, strings.Join(slices.Compact([]string{v.Content, v.In(src)}), "="))
		}
		if !slices.Equal(got, strings.Split(want, "|")) {
			t.Errorf("%s: got %q, want %s", css, got, want)
		}
	}
}

func TestNestedBindingsMeetALimit(t *testing.T) {
	src := "<template/><style>" + strings.Repeat("v-bind(", 9000) + strings.Repeat(")", 9000) + "</style>"
	if d, err := sfc.Parse(src, tree.Options{}); d != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestSlotted(t *testing.T) {
	for style, want := range map[string]bool{"<style scoped>:slotted(a)": true, "<style scoped>::v-slotted(a)": true, "<style>:slotted(a)": false} {
		if d, err := sfc.Split("<template/>" + style + "</style>"); err != nil || d.Slotted != want {
			t.Errorf("%s: want %v (%v)", style, want, err)
		}
	}
}
