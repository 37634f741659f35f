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
func plainTS(code string) string { return "<script lang=\"ts\">\n" + code + "\n</script>" }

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

// Each expected piece is as in the output of Vue 3.5.49, but for layout and quotes, unless a comment says otherwise.
func TestComponentCode(t *testing.T) {
	var (
		dev    = compiler.Options{ID: "x", Filename: "src/Test.vue"}
		prod   = compiler.Options{ID: "x", Production: true}
		server = compiler.Options{ID: "x", Production: true, SSR: true}
	)
	const pattern = "const { a, 'b-c': b, ...rest } = defineProps(['a', 'b-c'])\n"
	for _, test := range []struct {
		opts      compiler.Options
		src, want string
	}{
		// What setup() has and returns.
		{dev, setupJS("import A from './A.vue'; import b from 'b'; const c = 1; let v; f()"),
			`import A from './A.vue'; import b from 'b'; const c = 1; const _sfc_main = { __name: "Test", setup(__props, { expose: __expose }) { __expose(); let v; f()
			 const __returned__ = { c, get v() { return v }, set v(_v) { v = _v }, A, get b() { return b } } … return __returned__`},
		{prod, setupJS("const a = 1, b = f()"), `const _sfc_main = { setup(__props) { const a = 1, b = f() return () => {} } } export default _sfc_main`},
		{prod, setupTS("f(); type T = 1; enum A { a } enum B { b = f() } declare const c: 1; export interface I {}"),
			`type T = 1; enum A { a } declare const c: 1; export interface I {} const _sfc_main = _defineComponent({ setup(__props) { f(); enum B`},
		{dev, setupTS("import { A, B, c, vD, e, f, g, h, i, Transition } from 'x'") +
			`<template><a/><B.C v-d :c ref="e" #[f]="{ g }">{{ (h => h) as i }}</B.C><transition/></template>`,
			`__returned__ = { get B() { return B }, get c() { return c }, get vD() { return vD }, get e() { return e }, get f() { return f } }`},
		{prod, setupJS("import { reactive } from 'vue'; const a = reactive({})") + `<template><A v-model="a"/></template>`, `let a = reactive({})`},

		// Props.
		{dev, setupTS("defineProps<{ a: string, b?: X | boolean, 'c-d': 1 | null, e: X, f: X & Y, 1: 1 }>()"),
			`props: { 1: { type: Number, required: true }, a: { type: String, required: true }, b: { type: Boolean, required: false, skipCheck: true },
			 "c-d": { type: [Number, null], required: true }, e: { type: null, required: true }, f: { type: undefined, required: true }, }`},
		{prod, setupTS("const p = withDefaults(defineProps<{ a?: string, b: boolean, c: Function, d?: Function }>(), { a: 'x', async d(e) {} })"),
			`props: { a: { default: 'x' }, b: { type: Boolean }, c: {}, d: { type: Function, async default(e) {} }, } … const p = __props`},
		{prod, setupTS("withDefaults(defineProps<{ a?: 1, b?: Function }>(), { ...d })"), `_mergeDefaults({ a: {}, b: { type: Function }, }, { ...d })`},
		{prod, setupTS("const { a = 1, b = [], c = f, d = f } = defineProps<{ a?: 1, b?: 1[], c?: Function, d?: Function | 1 }>()"),
			`a: { default: 1 }, b: { default: () => ([]) }, c: { type: Function, default: f }, d: { type: [Function, Number], default: f, skipFactory: true }`},
		{prod, setupJS("const { a = f, b = -1 } = defineProps(x), c = 1"), `_mergeDefaults(x, { a: f, __skip_a: true, b: () => (-1), }) … { const c = 1`},
		{prod, setupJS(pattern+"f(a, { a, b }, a => a); { let b; b }") + "<template>{{ b }}</template>",
			`const rest = _createPropsRestProxy(__props, ["a", "b-c"]) f(__props.a, { a: __props.a, b: __props["b-c"] }, a => a); { let b; b } … __props["b-c"]`},
		{prod, `<script setup lang="tsx">` + pattern + "f(<a.b c={a}/> as typeof a)</script>", `f(<a.b c={__props.a}/> as typeof a)`},

		// The other macros.
		{prod, setupTS("const e = defineEmits<{ a: [] }>(), s = defineSlots<{}>(); defineExpose({ e }); defineOptions({ name: 'A' } as any)"),
			`_defineComponent({ ...{ name: 'A' }, emits: ["a"], setup(__props, { expose: __expose, emit: __emit }) { const e = __emit, s = _useSlots(); __expose({ e });`},
		{dev, setupTS("defineProps(['p']); defineEmits(['e']); const a = defineModel<string>({ default: 1, get() {} }); defineModel('b', { required: true })"),
			`props: _mergeModels(['p'], { "modelValue": { type: String, ...{ default: 1 } }, "modelModifiers": {}, "b": { required: true }, "bModifiers": {}, }),
			 emits: _mergeModels(['e'], ["update:modelValue", "update:b"]) … _useModel<string>(__props, "modelValue", { get() {} }); _useModel(__props, 'b')`},
		{prod, setupTS("defineModel<string>(); defineModel<boolean>('b', { ...o })"),
			`"modelValue": {}, … "b": { type: Boolean, ...{ ...o } }, … _useModel<string>(__props, "modelValue"); _useModel<boolean>(__props, 'b', { ...o })`},

		// Await.
		{prod, setupJS("f()\nawait a\nif (b) await await c\nasync function g() { await d }"),
			`async setup(__props) { let __temp, __restore; f() ;(([__temp, __restore] = _withAsyncContext(() => a)), await __temp, __restore())
			 if (b) (([__temp, __restore] = _withAsyncContext(async () => (([__temp, __restore] = _withAsyncContext(() => c)), __temp = await __temp, __restore(), __temp))),
			 await __temp, __restore()) async function g() { await d }`},

		// Two scripts.
		{dev, setupJS("import a, { b } from 'a'; f()") + plainJS("import { b } from 'a'; export default { name: 'A' }"),
			`import a from 'a'; import { b } from 'a'; const __default__ = { name: 'A' } const _sfc_main = Object.assign(__default__, { setup(`},
		{prod, plainJS("const a = { render() {} }; export { a as default }") + setupJS("f()"), `const __default__ = a const _sfc_main = Object.assign(__default__, {`},
		{prod, plainJS("export default { render() {} }") + setupJS("import a from 'a'; const b = 1"), `return { b }`},

		// A plain script.
		{prod, plainJS("export default { props: ['a'] }") + "<template>{{ a }}</template>",
			`const _sfc_main = { props: ['a'] } function _sfc_render(_ctx, _cache, $props, … $props.a … main.__vccOpts || main … render: _sfc_render`},
		{prod, plainTS("@A() export /* b */ default class B {}"), `@A() class B {} const _sfc_main = B`},
		{prod, plainJS("export { a as default, b } from 'c'"), `import { a as __VUE_DEFAULT__ } from 'c' export { b } from 'c' const _sfc_main = __VUE_DEFAULT__`},
		{prod, plainJS("'use client'") + "<template><p/></template>", `'use client' const _sfc_main = {} import { … } from "vue" function _sfc_render(`},
		{prod, "<script>#!a\nf()</script><template><p/></template>", "//a\nf() const _sfc_main = {}"}, // Vue leaves "#!" at the start
		{prod, plainJS("f() // note"), "f() // note\nconst _sfc_main = {}"},
		{prod, `<script src="./a.ts"/><template>{{ a as 1 }}</template>`, `import _sfc_script from "./a.ts" export * from "./a.ts" const _sfc_main = _sfc_script`},

		// Styles.
		{dev, setupJS("let a") + `<style scoped>p { top: v-bind("a + 1"); left: v-bind("a + 1") }</style>`,
			`_useCssVars(_ctx => ({ "x-a + 1": (_unref(a) + 1), })) … __scopeId: "data-v-x", __file: "Test.vue"`},
		{dev, setupTS("const { b: c } = defineProps<{ a: 1, b: 1 }>()") + `<style>p { top: v-bind("a + c") }</style>`, `(_ctx.a + __props.b)`},
		{dev, plainJS("export default { props: ['a'] }") + "<style>p { top: v-bind(a) }</style>", `"x-a": (_ctx.a) … _sfc_main.setup = __setup__ ?`},
		{server, setupJS("const a = f()") + "<template><p/></template><style scoped>p { top: v-bind(a) }</style>",
			`__ssrInlineRender: true, setup(__props) { const a = f() return (_ctx, _push, _parent, _attrs) => { const _cssVars = … (_unref(a)) … data-v-x>`},
		{server, `<template><a v-for="n in 2"/><Teleport to="p"><KeepAlive><b><i/></b></KeepAlive></Teleport></template><style>p { top: v-bind(a) }</style>`,
			`<a${_ssrRenderAttrs(_mergeProps({ ref_for: true }, _cssVars))}> … <b${_ssrRenderAttrs(_cssVars)}><i></i>`},

		// For these, Vue's own code is not valid.
		{prod, setupJS("for await (const a of b) f(await { a, b })"), `async setup … _withAsyncContext(() => ({ a, b }))`},
		{prod, setupJS(pattern + "await a"), `_withAsyncContext(() => __props.a))`},
		{prod, setupJS("import a, { defineProps } from 'vue'; defineModel(('b'), ({}))"), `import a from 'vue'; … _useModel(__props, ('b'))`},
		{prod, "<script setup>#!a\nf()</script>", "setup(__props) { //a\nf()"},
		{prod, plainJS("export default ({})"), `const _sfc_main = ({})`},
		{prod, plainJS("export * as default from 'a'"), `import * as __VUE_DEFAULT__ from 'a' const _sfc_main = __VUE_DEFAULT__`},
		{prod, plainTS("export default interface A {}"), `interface A {} const _sfc_main = {}`},
		{prod, setupTS("defineProps<{ '1a': 1, '': 1 }>()"), `"1a": {}, "": {}`},
		{compiler.Options{Filename: `it's "A".vue`}, setupJS("f()"), `__name: "it's \"A\""`},
	} {
		if code := mustCompile(t, test.src, test.opts).Code; !hasInOrder(code, test.want) {
			t.Errorf("%s\nwant %s\ngot  %s", test.src, test.want, code)
		}
	}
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
