package compiler_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

var (
	inProduction = compiler.Options{Production: true}
	forServer    = compiler.Options{SSR: true}
	lineBreaks   = regexp.MustCompile(`\n *`)
)

// templateCode returns the code of a template on one line.
func templateCode(t *testing.T, src string, opts compiler.Options) string {
	t.Helper()
	result, err := compiler.Template(src, opts)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return lineBreaks.ReplaceAllString(result.Code, " ")
}

type templateCase struct{ src, want string }

func checkTemplates(t *testing.T, opts compiler.Options, cases []templateCase) {
	t.Helper()
	for _, c := range cases {
		if got := templateCode(t, c.src, opts); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot  %s\nwant %s", c.src, got, c.want)
		}
	}
}

func TestTemplatesForTheBrowser(t *testing.T) {
	checkTemplates(t, compiler.Options{}, []templateCase{
		{``, `return null`},
		{`a {{ b }}`, `return "a " + _toDisplayString(_ctx.b)`},
		{`<!--a--><p/>`, `_createCommentVNode("a"), _createElementVNode("p") ], 2112))`},

		// Props and patch flags
		{`<p :class="a" :style="b" :id="c">{{ d }}</p>`, `{ class: _normalizeClass(_ctx.a), style: _normalizeStyle(_ctx.b), id: _ctx.c }, _toDisplayString(_ctx.d), 15, _hoisted_1)`},
		{`<A :class="a" :style="b"/>`, `style: _normalizeStyle(_ctx.b) }, null, 8, ["class", "style"])`},
		{`<p id="a">{{ b }}</p>`, `const _hoisted_1 = { id: "a" }`},
		{`<p style="a: b; c: url(d;e)" :style="f"/>`, `style: _normalizeStyle([{a: "b", c: "url(d;e)"}, _ctx.f])`},
		{`<p :foo-bar :x-y.camel="1" .z="a"/>`, `{ "foo-bar": _ctx.fooBar, xY: 1, ".z": _ctx.a }, null, 40`},
		{`<p :[a].attr="b"/>`, "_normalizeProps({ [`^${(_ctx.a) || \"\"}`]: _ctx.b }), null, 16"},
		{`<p id="a" v-bind="b" v-on="c"/>`, `_mergeProps({ id: "a" }, _ctx.b, _toHandlers(_ctx.c, true))`},
		{`<p v-if="a" v-bind="b"/>`, `_normalizeProps(_mergeProps({ key: 0 }, _ctx.b))`},
		{`<p v-for="a in b" id="c" v-bind="a"/>`, `_mergeProps({ id: "c" }, { ref_for: true }, a)`},
		{`<p :ref="'a'"/>`, `_hoisted_1, null, 512)`},
		{`<p __proto__="a" größe="b"/>`, `{ ["__proto__"]: "a", größe: "b" }`},
		{`<p v-a:b.c="d" v-show="e"/>`, `[[_directive_a, _ctx.d, "b", { c: true }], [_vShow, _ctx.e]])`},

		// Listeners and models
		{`<p @click="a"/>`, `onClick: _cache[0] || (_cache[0] = (...args) => (_ctx.a && _ctx.a(...args)))`},
		{`<A @b-c="d"/>`, `{ onBC: _ctx.d }, null, 8, ["onBC"]`},
		{`<p @keyup.enter.stop.once="a($event)"/>`, `onKeyupOnce: _cache[0] || (_cache[0] = _withKeys(_withModifiers($event => (_ctx.a($event)), ["stop"]), ["enter"]))`},
		{`<p @click.right="a(); b()"/>`, `onContextmenu: _cache[0] || (_cache[0] = _withModifiers($event => {_ctx.a(); _ctx.b()}, ["right"]))`},
		{`<p v-for="a in b" @click="c.a()"/>`, `{ onClick: $event => (_ctx.c.a()) }, null, 8`},
		{`<input type="checkbox" v-model.lazy="a.b">`, `$event => ((_ctx.a.b) = $event)) }, null, 512)), [[_vModelCheckbox, _ctx.a.b, void 0, { lazy: true }]]`},
		{`<A v-model:b-c.trim="d"/>`, `{ "b-c": _ctx.d, "onUpdate:bC": _cache[0] || (_cache[0] = $event => ((_ctx.d) = $event)), "b-cModifiers": { trim: true } }`},

		// Branches and loops
		{`<a v-if="b"/> <i v-else/><u v-if="c"/>`, `const _hoisted_3 = { key: 2 }`},
		{`<template v-if="a">b</template>`, `_createElementBlock(_Fragment, { key: 0 }, [ _createTextVNode("b") ], 64)) : _createCommentVNode("v-if", true)`},
		{`<p v-for="(, , i) in a" :key="i"/>`, `_renderList(_ctx.a, (_, __, i) => { return (_openBlock(), _createElementBlock("p", { key: i })) }), 128))`},
		{`<p v-for="i in 3" :key="i" ref="a"/>`, `return _createElementVNode("p", { key: i, ref_for: true, ref: "a" }, null, 512) }), 64))`},
		{`<p v-for="a in b" :key="a" v-memo="[a]"/>`, `if (_cached && _cached.el && _cached.key === (a) && _isMemoSame(_cached, _memo)) return _cached`},
		{`<p v-memo="[a]"/>`, `_withMemo([_ctx.a], () => (_openBlock(), _createElementBlock("p")), _cache, 0)`},
		{`<p v-once @click="a"/>`, `(_setBlockTracking(-1, true), (_cache[0] = _createElementVNode("p", { onClick: _ctx.a }, null, 8, ["onClick"])).cacheIndex = 0`},
		{`<p v-if="a"/><p v-else v-once/><p @click="b"/>`, `{ onClick: _ctx.b }`},

		// Components and slots
		{`<a-b/><a_b/>`, `const _component_a_b$1 = _resolveComponent("a_b")`},
		{`<component :is="a"/>`, `_createBlock(_resolveDynamicComponent(_ctx.a))`},
		{`<A v-slot="{ b }">{{ b }}</A>`, `{ default: _withCtx(({ b }) => [ _createTextVNode(_toDisplayString(b), 1) ]), _: 1 }`},
		{`<A v-for="b in c">{{ b }}</A>`, `_: 2 }, 1024)`},
		{`<A v-for="b in c"><p :[b]="1"/></A>`, `_: 1 }`},
		{`<A><slot/></A>`, `_: 3 }`},
		{`<A><template v-if="b" #c/><template v-else #[d]/></A>`, `[ (_ctx.b) ? { name: "c", fn: _withCtx(() => [ ]), key: "0" } : { name: _ctx.d, fn: _withCtx(() => [ ]), key: "1" } ])`},
		{`<slot v-if="a" name="b" c-d="e"/>`, `_renderSlot(_ctx.$slots, "b", { cD: "e" }, undefined, undefined, 0)`},
		{`<Transition><!--a--><p v-show="b"/></Transition>`, `_createBlock(_Transition, { persisted: "" }, { default: _withCtx(() => [ _withDirectives(`},

		// What is constant
		{`<p><b/>a</p>`, `[...(_cache[0] || (_cache[0] = [ _createElementVNode("b", null, null, -1), _createTextVNode("a", -1) ]))]`},
		{strings.Repeat(`<a :id="1 + 1">{{ [] }}</a>`, 5), `_createStaticVNode("` + strings.Repeat(`<a id=\"2\">[]</a>`, 5) + `", 5)`},
		{strings.Repeat(`<a :id="/a/"/>`, 5), `_createElementVNode("a", { id: /a/ }, null, -1)`},
		{`<A>` + strings.Repeat(`<a id="b"/>`, 5) + `</A>`, `_createElementVNode("a", { id: "b" }, null, -1)`},
	})
	checkTemplates(t, inProduction, []templateCase{
		{`<!--a--><p v-if="b"/><script>c</script><p v-else-if="d"/>`, `_hoisted_2)) : _createCommentVNode("", true) }`},
	})
}

func TestTemplatesForTheServer(t *testing.T) {
	checkTemplates(t, forServer, []templateCase{
		{`<p id="a">{{ b }} &lt;</p>`, "_push(`<p${_ssrRenderAttrs(_mergeProps({ id: \"a\" }, _attrs))}>${_ssrInterpolate(_ctx.b)} &lt;</p>`)"},
		{`a<p class="b" :class="c" style="d: e" :readOnly="f" @g="h"/>`,
			`<p class="${_ssrRenderClass([_ctx.c, "b"])}" style="d:e;"${_ssrIncludeBooleanAttr(_ctx.f) ? " readonly" : ""}></p><!--]-->`},
		{`<a v-if="b"/> <svg v-else/>`, "} else { _push(`<svg${_ssrRenderAttrs(_attrs, \"svg\")}></svg>`) }"},
		{`<template v-for="a in b">{{ a }}</template>`, "_ssrRenderList(_ctx.b, (a) => { _push(`<!--[-->${_ssrInterpolate(a)}<!--]-->`) })"},
		{`<input v-model="a">`, `_ssrGetDynamicModelProps(_temp0, _ctx.a)`},
		{`<input v-model="">`, `_ssrGetDynamicModelProps(_temp0)`},
		{`a<input type="checkbox" v-model="b" true-value="c">`, `<input type="checkbox"${_ssrRenderDynamicModel("checkbox", _ctx.b, undefined, "c")}>`},
		{`<select v-model="a"><option value="b"/></select>`, `Array.isArray(_ctx.a) ? _ssrLooseContain(_ctx.a, "b") : _ssrLooseEqual(_ctx.a, "b")) ? " selected" : ""}`},
		{`<textarea v-bind="a">b</textarea>`, `_ssrInterpolate("value" in _temp0 ? _temp0.value : "b")`},
		{`<A><b @c.stop="d"/></A>`, "if (_push) { _push(`<b${_scopeId}></b>`) } else { return [ _createVNode(\"b\", { onC: _withModifiers(_ctx.d, [\"stop\"]) }"},
		{`<Teleport to="a" disabled>b</Teleport>`, "_ssrRenderTeleport(_push, (_push) => { _push(`b`) }, \"a\", true, _parent)"},
		{`<Suspense>a</Suspense>`, "_ssrRenderSuspense(_push, { default: () => { _push(`a`) }, _: 1 })"},
		{`<Transition appear><slot/></Transition>`, "_push(`<template>`) _ssrRenderSlotInner(_ctx.$slots, \"default\", {}, null, _push, _parent, null, true)"},
		{`a<TransitionGroup tag="ul"><li v-if="b"/></TransitionGroup>`, "a<ul>`) if (_ctx.b) { _push(`<li></li>`) } _push(`</ul>"},
	})
}

func TestRareTemplates(t *testing.T) {
	checkTemplates(t, compiler.Options{}, []templateCase{
		{`<p v-bind=""/>`, `_guardReactiveProps())`},
		{`<A v-on=""/>`, `_toHandlers(), null`},
		{`{{ delete a }}`, `delete _ctx.a`},
		{`<p @a="<B>c?.d"/>`, `&& <B>_ctx.c?.d(...args)`},
		{"<img srcset='./a\vb 2x'>", `from "./a\u000bb"`},
		{`<p><a v-html="0"/><a v-html="false"/><a v-html="null"/><a id="b"/><a id="c"/></p>`, `"<a>0</a><a>false</a><a></a><a id`},
		{`<p><a :id.attr="1"/><a id="b"/><a id="b"/><a id="b"/><a id="c"/></p>`, `{ "^id": 1 }`},
	})
	isCustom := func(tag string) bool { return tag == "x-dial" }
	checkTemplates(t, compiler.Options{SSR: true, Whitespace: tree.Preserve, IsCustomElement: isCustom}, []templateCase{
		{`<!--a--> <input> <!--b-->`, `<input${_ssrRenderAttrs(_attrs)}>`},
		{`<Transition><input> <!--a--></Transition>`, `<input${_ssrRenderAttrs(_attrs)}>`},
		{`<title/>`, `<title${_ssrRenderAttrs(_attrs)}>`},
		{`<svg><title v-bind="a"/></svg>`, `<title${_ssrRenderAttrs(_ctx.a, "title")}>`},
		{`a<x-dial v-model="b"/>`, `<x-dial${_ssrRenderAttr("value", _ctx.b)}>`},
	})
}

// Vue's own code for each of these is not valid, or Vue throws.
func TestTemplatesThatVueGetsWrong(t *testing.T) {
	checkTemplates(t, compiler.Options{}, []templateCase{
		{`<p :a="b, c"/>`, `{ a: (_ctx.b, _ctx.c) }`},
		{`<p :a="b) + (c"/>`, `{ a: ((_ctx.b) + (_ctx.c)) }`},
		{`<p @a="b(); // c"/>`, `$event => {_ctx.b(); // c })`},
		{`<p @a="() => { b() };"/>`, `_cache[0] = () => { _ctx.b() })`},
		{`<p @a="b as C"/>`, `(_ctx.b as C && (_ctx.b as C)(...args))`},
		{`<p @a="({ b = 1 } = c)"/>`, `({ b: _ctx.b = 1 } = _ctx.c)`},
		{`<p v-html=""/>`, `innerHTML: undefined`},
		{`<p v-for="(, _) in a"/>`, `(_$, _) =>`},
		{`<template v-if="a"><p v-once/></template>`, `_createElementBlock("p", { key: 0 })`},
		{`<img src="./it's.png">`, `import _imports_0 from "./it's.png"`},
	})
}

func TestTemplateOptions(t *testing.T) {
	bindings := map[string]script.BindingKind{
		"a": script.BindingSetupRef, "b": script.BindingProps, "c": script.BindingData, "d": script.BindingOptions,
		"MyCard": script.BindingSetupConst, "vDrag": script.BindingSetupConst,
	}
	for _, c := range []struct {
		opts compiler.Options
		templateCase
	}{
		{compiler.Options{Bindings: bindings}, templateCase{`{{ a + b + c + d + e }}`, `$setup.a + $props.b + $data.c + $options.d + _ctx.e`}},
		{compiler.Options{Bindings: bindings}, templateCase{`<my-card.Row v-drag/>`, `_createBlock($setup["MyCard"].Row, null, null, 512)), [[$setup["vDrag"]]]`}},
		{compiler.Options{Filename: "src/tree-item.vue"}, templateCase{`<TreeItem/>`, `_resolveComponent("TreeItem", true)`}},
		{compiler.Options{IsCustomElement: func(tag string) bool { return tag == "a-b" }}, templateCase{`<a-b v-model="c"/>`, `[[_vModelText, _ctx.c]]`}},
		{compiler.Options{Whitespace: tree.Preserve}, templateCase{`a  b`, `"a  b"`}},
		{compiler.Options{Production: true, Comments: tree.KeepComments}, templateCase{`<!--a-->`, `_createCommentVNode("a")`}},
		{compiler.Options{Comments: tree.DropComments}, templateCase{`<!--a-->`, `return null`}},
		{compiler.Options{Delimiters: tree.Delimiters{Open: "[[", Close: "]]"}}, templateCase{`[[ a ]]{{}}`, `(_ctx.a) + "{{}}"`}},
		{compiler.Options{RuntimeModule: `my"vue`}, templateCase{`<p/>`, `from "my\"vue"`}},
		{compiler.Options{SSR: true, SSRRuntimeModule: "server"}, templateCase{`<p/>`, `_ssrRenderAttrs } from "server"`}},

		{compiler.Options{}, templateCase{`<use href="~kit/a%20b.svg#c"/>`, `import _imports_0 from "kit/a b.svg" const _hoisted_1 = _imports_0 + "#c"`}},
		{compiler.Options{}, templateCase{`<img srcset="./a 1x, /b 2x" src="/c">`, `_imports_0 + " 1x, " + "/b" + " 2x" const _hoisted_2 = { srcset: _hoisted_1, src: "/c" }`}},
		{compiler.Options{Assets: compiler.Assets{Off: true}}, templateCase{`<img src="./a">`, `src: "./a"`}},
		{compiler.Options{Assets: compiler.Assets{Base: "https://x.example/y"}}, templateCase{`<img src="../a#b">`, `src: "https://x.example/a#b"`}},
		{compiler.Options{Assets: compiler.Assets{IncludeAbsolute: true}}, templateCase{`<video src="/a" poster="//b"/>`, `{ src: _imports_0, poster: "//b" }`}},
		{compiler.Options{Assets: compiler.Assets{Tags: map[string][]string{"*": {"icon"}}}}, templateCase{`<img icon="./a" src="./b">`, `{ icon: _imports_0, src: "./b" }`}},
	} {
		checkTemplates(t, c.opts, []templateCase{c.templateCase})
	}
}

func TestTemplateErrors(t *testing.T) {
	withBindings := compiler.Options{Bindings: map[string]script.BindingKind{"prop": script.BindingProps, "fixed": script.BindingSetupConst}}
	for _, c := range []struct {
		marked string // ^ stands where the error starts
		code   tree.Code
		opts   compiler.Options
	}{
		{marked: `<p ^v-if=" "/>`, code: compiler.IfWithoutCondition},
		{marked: `<p v-if="a" key="k"/><p v-else ^key="k"/>`, code: compiler.BranchesShareKey},
		{marked: `<p v-if="a"/>b^<p v-else/>`, code: compiler.ElseWithoutIf},
		{marked: `<p v-if="a"/><p v-else/>^<p v-else/>`, code: compiler.ElseWithoutIf},
		{marked: `<A><template #a ^v-else/></A>`, code: compiler.ElseWithoutIf},
		{marked: `<p ^v-for/>`, code: compiler.ForWithoutValue},
		{marked: `<p ^v-for="items"/>`, code: compiler.MalformedFor},
		{marked: `<template v-for="a in b"><p ^:key="a"/></template>`, code: compiler.KeyInsideTemplateFor},
		{marked: `<p ^:a=""/>`, code: compiler.BindWithoutValue},
		{marked: "<p ^:\u2028/>", code: compiler.BindWithoutValue},
		{marked: `^<p v-else v-if="a"/>`, code: compiler.ElseWithoutIf},
		{marked: `<p ^@click/>`, code: compiler.OnWithoutHandler},
		{marked: `<slot ^v-show="a"/>`, code: compiler.DirectiveOnOutlet},
		{marked: `<A v-slot="a"><template ^#b/></A>`, code: compiler.MixedSlots},
		{marked: `<A><template #b/><template ^#b/></A>`, code: compiler.DuplicateSlot},
		{marked: `<A><template #default/>^b</A>`, code: compiler.ContentBesideDefaultSlot},
		{marked: `<p ^v-slot="a"/>`, code: compiler.MisplacedSlot},
		{marked: `<p><template ^#a/></p>`, code: compiler.MisplacedSlot},
		{marked: `<input ^v-model>`, code: compiler.ModelWithoutValue},
		{marked: `<input v-model="^a + b">`, code: compiler.ModelNotAssignable},
		{marked: `<input v-model="^a?.b">`, code: compiler.ModelNotAssignable},
		{marked: `<input v-for="a in b" v-model="^a">`, code: compiler.ModelOnAlias},
		{marked: `<input v-model="^prop">`, code: compiler.ModelOnProp, opts: withBindings},
		{marked: `<input v-model="^fixed">`, code: compiler.ModelOnConstant, opts: withBindings},
		{marked: `<KeepAlive>^<A/><B/></KeepAlive>`, code: compiler.KeepAliveChildren},
		{marked: `<p @^vnode-mounted="a"/>`, code: compiler.OldVnodeHook},
		{marked: `<p :^[a]/>`, code: compiler.DynamicSameName},
		{marked: `<p ^v-html/>`, code: compiler.HTMLWithoutValue},
		{marked: `<p ^v-html="a">b</p>`, code: compiler.HTMLWithChildren},
		{marked: `<p ^v-text/>`, code: compiler.TextWithoutValue},
		{marked: `<p ^v-text="a">b</p>`, code: compiler.TextWithChildren},
		{marked: `<div ^v-model="a"/>`, code: compiler.ModelOnElement},
		{marked: `<input v-model:^a="b">`, code: compiler.ModelArgumentOnElement},
		{marked: `<input type="file" ^v-model="a">`, code: compiler.ModelOnFileInput},
		{marked: `<input v-model="a" ^:value="b">`, code: compiler.ModelWithValue},
		{marked: `<p ^v-show/>`, code: compiler.ShowWithoutValue},
		{marked: `<Transition>^<a/><b/></Transition>`, code: compiler.TransitionChildren},
		{marked: `^<style></style>`, code: compiler.SideEffectTag},
		{marked: `^<Teleport/>`, code: compiler.TeleportWithoutTarget, opts: forServer},
		{marked: `<p :^😀/>`, code: tree.InvalidExpression},
		{marked: `{{ ^010 }}`, code: tree.InvalidExpression},
		{marked: `<p v-for="(^a, a) in b"/>`, code: tree.InvalidExpression},
		{marked: `<p v-for="^class in b"/>`, code: tree.InvalidExpression},
		{marked: `<A v-slot="^_push">a</A>`, code: tree.InvalidExpression, opts: forServer},
	} {
		result, err := compiler.Template(strings.Replace(c.marked, "^", "", 1), c.opts)
		var list *tree.ErrorList
		if !errors.As(err, &list) || result.Code != "" {
			t.Errorf("%s: got %v", c.marked, err)
			continue
		}
		if d := list.Diagnostics[len(list.Diagnostics)-1]; d.Code != c.code || int(d.Start) != strings.Index(c.marked, "^") {
			t.Errorf("%s: got %s at %d, want %s", c.marked, d.Code, d.Start, c.code)
		}
	}
}

func TestNestingIsAWarningInDevelopment(t *testing.T) {
	const src = `<p><div/></p><table><tr/><tbody><tr/></tbody></table>`
	result, err := compiler.Template(src, compiler.Options{})
	if err != nil || len(result.Warnings) != 2 || result.Warnings[0].In(src) != "<div/>" || result.Warnings[1].Related.In(src) != "<table>" {
		t.Errorf("got %v and %v", result.Warnings, err)
	}
	if result, _ := compiler.Template(src, inProduction); len(result.Warnings) != 0 {
		t.Errorf("in production: %v", result.Warnings)
	}
}

func TestTemplateLang(t *testing.T) {
	for src, want := range map[string]string{`{{ a < b }}`: "js", `{{ a! }}`: "ts", `<A v-slot="b: C"/>`: "ts"} {
		if result, err := compiler.Template(src, compiler.Options{}); err != nil || result.Lang.String() != want {
			t.Errorf("%s: got %+v and %v, want %s", src, result, err, want)
		}
	}
}

func TestTemplatesAsUsersSaveThem(t *testing.T) {
	const clean = "<ul>\n  <li v-for=\"a in b\"\n      :key=\"a\">\n    {{ a }}\n  </li>\n</ul>\n"
	want := templateCode(t, clean, compiler.Options{})
	for _, src := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "  ", "\t")} {
		if got := templateCode(t, src, compiler.Options{}); got != want {
			t.Errorf("%q\ngot  %s\nwant %s", src, got, want)
		}
	}
}

func TestTemplatesThatSwellAreRefused(t *testing.T) {
	var c compiler.Compiler
	opts := compiler.Options{SSR: true, Limits: tree.Limits{MemoryBytes: 8 << 20}}
	result, err := c.Template(strings.Repeat("<A>", 2000)+strings.Repeat("</A>", 2000), opts)
	if result != nil || !errors.Is(err, tree.ErrLimit) || !strings.Contains(fmt.Sprint(err), "8 MiB") {
		t.Errorf("got %v", err)
	}
	result, err = c.Template(`<p v-for="a in b">{{ a }}</p>`, opts)
	if fresh, _ := compiler.Template(`<p v-for="a in b">{{ a }}</p>`, opts); err != nil || result.Code != fresh.Code {
		t.Errorf("after a refusal: got %+v and %v", result, err)
	}
}
