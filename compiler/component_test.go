package compiler_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

func setupJS(code string) string { return "<script setup>\n" + code + "\n</script>" }
func setupTS(code string) string { return "<script setup lang=\"ts\">\n" + code + "\n</script>" }
func plainJS(code string) string { return "<script>\n" + code + "\n</script>" }

// mustCompile also checks that the code is a valid module.
func mustCompile(t *testing.T, src string, opts compiler.Options) *compiler.Result {
	t.Helper()
	result, err := compiler.Component(src, opts)
	if err != nil {
		t.Fatalf("%s\n%v", src, err)
	}
	if _, err := js.Parse(result.Code, js.Options{Lang: result.Lang}); err != nil {
		t.Fatalf("%s\ngives code that is not valid: %v\n%s", src, err, result.Code)
	}
	return result
}

var layout = regexp.MustCompile(`\s+|/\*@__PURE__\*/`)

// hasInOrder reports whether code has the parts of want, which "…" divides, whatever their layout.
func hasInOrder(code, want string) bool {
	code = layout.ReplaceAllString(code, "")
	for _, part := range strings.Split(layout.ReplaceAllString(want, ""), "…") {
		var found bool
		if _, code, found = strings.Cut(code, part); !found {
			return false
		}
	}
	return true
}

// Vue cannot confirm these, and so they are not among the recordings.
func TestComponentsThatDifferFromVue(t *testing.T) {
	for _, test := range []struct{ src, want string }{
		{`<script src="./a.ts"/><template>{{ a as 1 }}</template>`, `import _sfc_script from "./a.ts" export * from "./a.ts" const _sfc_main = _sfc_script`},
		{"<script>#!a\nf()</script><template><p/></template>", "//a\nf() const _sfc_main = {}"},
		{setupJS("f(await { a })"), `_withAsyncContext(() => ({ a }))`},
		{setupJS("await await a"), `__temp = await __temp, __restore(), __temp))), await __temp, __restore())`},
		{setupTS("withDefaults(defineProps<{ a?: 1 }>(), { *a() {} })"), `a: { *default() {} }`},
		{setupTS("const { __proto__ } = defineProps<{ __proto__: 1 }>(); f({ __proto__ })"), `props: { ["__proto__"]: {}, } … f({ ["__proto__"]: __props.__proto__ })`},
		{setupJS("defineModel('__proto__')"), `props: { ["__proto__"]: {}, "__proto__Modifiers": {}, }`},
	} {
		if code := mustCompile(t, test.src, compiler.Options{Production: true}).Code; !hasInOrder(code, test.want) {
			t.Errorf("%s\nwant %s\ngot  %s", test.src, test.want, code)
		}
	}
}

// Of all ASCII characters, and of some others that only look like letters, a key has none that would need quotes.
func TestKeysAreQuotedUnlessIdentifiers(t *testing.T) {
	characters := []rune("·ⸯ😀𝒜\u0301\u00A0\u2028\u200B")
	for r := range rune(0x80) {
		characters = append(characters, r)
	}
	for _, r := range characters {
		escape := fmt.Sprintf(`\u{%x}`, r)
		for _, name := range []string{"a" + escape + "b", escape + "b"} {
			for _, macro := range []string{"defineProps<{ 'NAME': 1 }>()", "const { 'NAME': v = f } = defineProps(o); f(v)"} {
				code := mustCompile(t, setupTS(strings.ReplaceAll(macro, "NAME", name)), compiler.Options{}).Code
				want := strings.Replace(name, escape, string(r), 1)
				module, _ := js.Parse(code, js.Options{Lang: js.TS})
				if !slices.ContainsFunc(slices.Collect(js.Preorder(module)), func(n js.Node) bool { return hasKey(n, want) }) {
					t.Errorf("there is no key %q in %s", want, code)
				}
			}
		}
	}
}

func hasKey(n js.Node, key string) bool {
	p, ok := n.(*js.Property)
	if !ok {
		return false
	}
	name, _ := p.Name()
	return name == key
}

func codesOf(list []tree.Diagnostic) string {
	var codes []string
	for _, d := range list {
		codes = append(codes, string(d.Code))
	}
	return strings.Join(codes, " ")
}

func diagnosticsOf(t *testing.T, err error) []tree.Diagnostic {
	t.Helper()
	list := new(tree.ErrorList)
	if err != nil && !errors.As(err, &list) {
		t.Fatal(err)
	}
	return list.Diagnostics
}

func TestComponentVerdicts(t *testing.T) {
	const missing = "import type { P } from 'not-installed'; defineProps<P>()"
	for _, test := range []struct {
		src                        string
		errors, warnings, skipped  string // of a check
		errorsOfCompiling, culprit string // if those are others; the text at the first error
	}{
		{src: setupJS("const a = ;"), errors: "invalid-script", culprit: ";"},
		{src: setupJS("defineProps(['a'])") + `<template><input v-model="a"></template>`, errors: "model-on-prop", culprit: "a"},
		{src: setupJS("f()") + `<style>p { top: v-bind("a +") }</style>`, errors: "invalid-expression"},
		{src: setupTS("f()") + `<style>p { top: v-bind("a as 1") }</style>`, errors: "invalid-expression", culprit: "a as 1"},
		{src: setupJS("f()") + "<style>p { top: v-bind('a +\nb') }</style>", errors: "invalid-expression"},
		{src: plainJS("export default {}") + `<style>p { top: v-bind("a +") }</style>`, warnings: "invalid-expression"},
		{src: "<template><p v-else/></template>" + setupJS("export const a = 1") + "<style>p {</style><style>a</style>",
			errors: "export-in-setup else-without-if invalid-style invalid-style", culprit: "export"},
		{src: "<template><p v-else></template>" + setupJS("defineProps(); defineProps()"), errors: "missing-end-tag duplicate-macro"},
		{src: setupTS(missing), warnings: "package-not-found", errorsOfCompiling: "package-not-found"},
		{src: setupTS(strings.Replace(missing, "not", "./not", 1)), errors: "unresolved-type", culprit: "'./not-installed'"},
		{src: `<template lang="pug">p(</template>`, skipped: "template", errorsOfCompiling: "unreadable-block"},
		{src: `<template src="a.html"/><script lang="coffee">a -></script>`, skipped: "script template", errorsOfCompiling: "unreadable-block unreadable-block"},
		{src: `<script src="a.js"/><style lang="scss">p {</style><style src="a.css"/><docs>{</docs>`, skipped: "script style style"},
		{src: "<script setup vapor>f()</script>", errors: "vapor-mode", culprit: "vapor"},
		{src: `<script vapor="">f()</script><template vapor><p/></template>`, errors: "vapor-mode vapor-mode"},
		{src: `<template><p vapor/></template><style module>.a {}</style>`, errorsOfCompiling: "unlinked-module"},
		{src: plainJS("const _sfc_main = 1; export default {}"), errorsOfCompiling: "reserved-name"},
		{src: plainJS("export function _sfc_main() {}"), errorsOfCompiling: "reserved-name"},
		{src: plainJS("class _sfc_main {}"), errorsOfCompiling: "reserved-name"},
		{src: plainJS("import _sfc_main from 'a'"), errorsOfCompiling: "reserved-name"},
		{src: setupJS("import { openBlock as _openBlock } from 'vue'") + "<template><p/></template>", errorsOfCompiling: "reserved-name"},
		{src: setupJS("import { openBlock as _openBlock } from 'vue'; const __own = 1")},
	} {
		opts := compiler.Options{Filename: "A.vue", Project: script.NewProject(fstest.MapFS{}), CheckOnly: true}
		checked, err := compiler.Component(test.src, opts)
		found := diagnosticsOf(t, err)
		var skipped []string
		for _, block := range checked.Unchecked {
			skipped = append(skipped, block.Tag)
		}
		got := [...]string{codesOf(found), codesOf(checked.Warnings), strings.Join(skipped, " "), checked.Code}
		if want := [...]string{test.errors, test.warnings, test.skipped, ""}; got != want {
			t.Errorf("%s\na check gives %q, want %q", test.src, got, want)
		} else if test.culprit != "" && found[0].In(test.src) != test.culprit {
			t.Errorf("%s\nthe first error is at %q", test.src, found[0].In(test.src))
		}

		opts.CheckOnly = false
		compiled, err := compiler.Component(test.src, opts)
		if got, want := codesOf(diagnosticsOf(t, err)), test.errors+test.errorsOfCompiling; got != want || (compiled.Code == "") != (want != "") {
			t.Errorf("%s\ncompiling gives %q, want %q; the code is %q", test.src, got, want, compiled.Code)
		}
	}
}

func TestComponentID(t *testing.T) {
	src := setupJS("const a = 1"+strings.Repeat("\n// a line", 500)) + "\n<template>\n<p>{{ a }}</p>\n</template>\n<style scoped>\np { top: 0 }\n</style>"
	id := func(src, filename string) string { return mustCompile(t, src, compiler.Options{Filename: filename}).ID }
	first := id(src, "/one/A.vue")
	if !regexp.MustCompile(`^[0-9a-f]{8}$`).MatchString(first) {
		t.Errorf("the ID is %q", first)
	}
	if other := id("\uFEFF"+strings.ReplaceAll(src, "\n", "\r\n"), `C:\two\A.vue`); other != first {
		t.Errorf("a copy from another machine has the ID %s, not %s", other, first)
	}
	if id(src, "B.vue") == first || id(src+" ", "A.vue") == first {
		t.Error("another component has the same ID")
	}
	if result := mustCompile(t, src, compiler.Options{ID: "data-v-own"}); result.ID != "own" || !strings.Contains(result.Styles[0].Code, "p[data-v-own]") {
		t.Errorf("got the ID %s, and %s", result.ID, result.Styles[0].Code)
	}
	if result, err := compiler.Component(src, compiler.Options{ID: `a"><b`}); result != nil || err == nil {
		t.Error("an ID that would leave its attribute is taken")
	}
}

func TestImportedTypes(t *testing.T) {
	project := script.NewProject(fstest.MapFS{"src/types.ts": {Data: []byte("export interface P { on: boolean }")}})
	result := mustCompile(t, setupTS("import type { P } from './types'; defineProps<P>()"), compiler.Options{Filename: "src/A.vue", Project: project})
	if !hasInOrder(result.Code, "on: { type: Boolean") || !slices.Contains(result.Files, "src/types.ts") || result.Bindings["on"] != script.BindingProps {
		t.Errorf("got %+v", result)
	}
}

func TestPreprocessedTemplate(t *testing.T) {
	const src = `<script setup>let a</script><template lang="shout">P a</template><style>p { top: v-bind("a + 1") }</style>`
	with := func(html string, opts compiler.Options) compiler.Options {
		opts.SourceMap = true
		opts.Preprocess = func(block compiler.Block) (compiler.Preprocessed, error) {
			if block.Tag != "template" || block.Lang != "shout" || block.Content != "P a" {
				return compiler.Preprocessed{}, fmt.Errorf("unexpected %+v", block)
			}
			return compiler.Preprocessed{Code: html}, nil
		}
		return opts
	}
	long := strings.Repeat(" ", 500) + "<p>{{ a }}</p>" // its offsets are past the file's end
	for want, opts := range map[string]compiler.Options{
		"_toDisplayString($setup.a)":                 {},
		"_toDisplayString(_unref(a))":                {Production: true},
		"($setup.a + 1) … _ssrInterpolate($setup.a)": {SSR: true},
	} {
		if result := mustCompile(t, src, with(long, opts)); !hasInOrder(result.Code, want) || len(result.Unchecked) > 0 {
			t.Errorf("want %s in %s", want, result.Code)
		}
	}
	for _, faulty := range []string{"\n<p v-else/>", "\n<p :a='+'/>"} {
		_, err := compiler.Component(src, with(faulty, compiler.Options{}))
		if found := diagnosticsOf(t, err); len(found) != 1 || found[0].In(src) != `<template lang="shout">` || !strings.HasPrefix(found[0].Message, "at 2:") {
			t.Errorf("%q gives %v", faulty, found)
		}
	}
}

func TestLink(t *testing.T) {
	const src = `<template><p/></template><style>a{}</style><style module>b{}</style><style module>c{}</style><style module="__proto__">d{}</style><i18n>{}</i18n><docs>e</docs>`
	code := mustCompile(t, src, compiler.Options{Production: true, Link: func(block compiler.Block) string {
		if block.Tag == "docs" {
			return ""
		}
		return fmt.Sprintf(`"%s%d`, block.Tag, block.Index)
	}}).Code
	const want = `import "\"style0" import _sfc_style1 from "\"style1" … import _sfc_block0 from "\"i18n0" const … export default _sfc_extend(_sfc_join(_sfc_main, {
		render: _sfc_render, __cssModules: { ["$style"]: Object.assign({}, _sfc_style1, _sfc_style2), ["__proto__"]: _sfc_style3, }, }), _sfc_block0)`
	if !hasInOrder(code, want) {
		t.Errorf("got %s", code)
	}
}

func TestComponentMemoryLimit(t *testing.T) {
	var c compiler.Compiler
	opts := compiler.Options{Limits: tree.Limits{MemoryBytes: 1 << 20}}
	if result, err := c.Component(setupJS(strings.Repeat("await a\n", 20_000)), opts); result != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v", err)
	}
	after, err := c.Component(setupJS("f()"), opts)
	if err != nil || after.Code != mustCompile(t, setupJS("f()"), opts).Code {
		t.Errorf("after a refusal: %v, %+v", err, after)
	}
}

func TestWarningsPastTheLimitAreCounted(t *testing.T) {
	src := setupJS("import { defineProps, defineEmits, defineExpose } from 'vue'") + "<template>" + strings.Repeat("<p><div/></p>", 4) + "</template>"
	result := mustCompile(t, src, compiler.Options{Limits: tree.Limits{Diagnostics: 2}})
	if len(result.Warnings) != 2 || result.OmittedWarnings != 5 {
		t.Errorf("got %d warnings and %d more, want 2 and 5", len(result.Warnings), result.OmittedWarnings)
	}
}
