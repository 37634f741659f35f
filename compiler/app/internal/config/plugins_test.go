package config

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// with loads a project whose one plugin comes from a package.
func with(t *testing.T, from, options string, files folder.Files) *project {
	t.Helper()
	files["vite.config.js"] = "import p from '" + from + "'; import { FileSystemIconLoader } from 'unplugin-icons/loaders'\nexport default { plugins: [p(" + options + ")] }"
	return load(t, files)
}

// save changes a file, and returns the modules that are then stale.
func (p *project) save(name, text string) (string, error) {
	folder.Write(p.t, p.dir, folder.Files{name: text})
	return p.short(fmt.Sprint(p.Plugins.Changed(p.path(name)))), nil
}

func TestComponents(t *testing.T) {
	p := with(t, "unplugin-vue-components/vite", `{ dts: true, resolvers: [
		name => name.startsWith('Kit') && { from: 'kit', name: name.slice(3), sideEffects: ['kit/a.css'] },
		{ type: 'directive', resolve: async name => 'kit/' + name },
	] }`, folder.Files{
		"src/components/shop/price-tag.vue": "", "src/components/card/index.vue": "", "src/components/Own.vue": "",
		"src/components/Tree.vue": "<template><Tree/></template>",
		"src/App.vue":             `<script setup>import Own from './Own.vue'; const s = '_resolveComponent("Card")'</script><template><PriceTag v-tip/><Card/><kit-box/><Own/><Later/>{{ s }}</template>`,
	})
	has(t, `from "/src/components/shop/price-tag.vue"`, `from "/src/components/card/index.vue"`, `"Box" as`, `import "kit/a.css"`, `from "kit/Tip"`,
		"!components/Own.vue", `_resolveComponent("Later")`, `'_resolveComponent("Card")'`)(p.transform("src/App.vue"))
	has(t, `_resolveComponent("Tree", true)`)(p.transform("src/components/Tree.vue"))
	has(t, "[]")(p.save("src/components/Unused.vue", ""))
	has(t, "[/src/App.vue]")(p.save("src/components/Later.vue", ""))
	has(t, "components/Later.vue")(p.transform("src/App.vue"))

	p = with(t, "unplugin-vue-components/vite", `{ dirs: ['ui'], directoryAsNamespace: true, collapseSamePrefixes: true, globalNamespaces: ['global'] }`, folder.Files{
		"ui/form/Input.vue": "", "ui/form/FormRow.vue": "", "ui/global/Box.vue": "", "a.vue": "<template><FormInput/><FormRow/><Box/></template>",
	})
	has(t, "form/Input.vue", "form/FormRow.vue", "global/Box.vue")(p.transform("a.vue"))
}

func TestAutoImport(t *testing.T) {
	p := with(t, "unplugin-auto-import/vite", `{ imports: ['vue', '@vueuse/core', { kit: [['default', 'kit'], ['*', 'all']] }], dirs: ['uses'], vueTemplate: true,
		ignore: ['h'], resolvers: [name => name === 'ElMessage' && { from: 'el', name }] }`, folder.Files{
		"node_modules/@vueuse/core/index.js": "export * from './more.js'; export const toRef = 1", "node_modules/@vueuse/core/more.js": "export function useDark() {}",
		"uses/count.ts": "export const { a, b: [c] } = x; export type T = 1; export default () => ref(a)",
		"main.ts":       "import './first.js'\nconst watch = 1; let t: EffectScope; ({ ref }); x.computed; 'inject'; h; kit(all, c, count, watch, useDark, toRef, ElMessage, later)",
		"App.vue":       `<template>{{ a }} {{ other }}</template>`,
	})
	has(t, "import './first.js';import", `"ref" as ref } from "vue"`, `import kit from "kit"`, "import * as all", `"c" as c } from "/uses/count.ts"`, `import count from`,
		`"useDark" as useDark } from "@vueuse/core"`, `as toRef } from "vue"`, `as ElMessage`, "!as watch", "!as computed", "!as inject", "!as EffectScope", "!as h ")(p.transform("main.ts"))
	has(t, "_sfc_unref(_sfc_auto_a)", "_ctx.other")(p.transform("App.vue"))
	has(t, "[/main.ts]")(p.save("uses/later.js", "export function later() {}"))
}

func TestVuetify(t *testing.T) {
	const button = "node_modules/vuetify/lib/VBtn"
	p := with(t, "vite-plugin-vuetify", `{ autoImport: { ignore: ['VApp'] }, styles: { configFile: 'settings.scss' } }`, folder.Files{
		"node_modules/vuetify/package.json": "{}", button + ".css": "", button + ".sass": "",
		"node_modules/vuetify/dist/json/importMap.json": `{"components": {"VBtn": {"from": "components/VBtn"}, "VApp": {"from": "components/VApp"}}, "directives": ["Ripple"]}`,
		"App.vue": "<template><v-app><v-btn v-ripple v-own/></v-app></template>", "settings.scss": "@use 'vuetify/settings' with ($a: 1);",
	})
	has(t, `from "vuetify/components/VBtn"`, `"Ripple" as`, `_resolveComponent("v-app")`, `_resolveDirective("own")`)(p.transform("App.vue"))
	has(t, `@use "/settings.scss"`, "VBtn.sass")(p.module("./VBtn.css", button+".js"))
	folder.Write(t, p.dir, folder.Files{"settings.scss": "// @use 'vuetify/settings';\nb { c: d }"})
	has(t, `@use "/settings.scss"`, "VBtn.css")(p.module("./VBtn.css", button+".js"))
}

func TestElementPlus(t *testing.T) {
	p := with(t, "unplugin-element-plus/vite", "", folder.Files{
		"a.ts": "import { ElMessageBox as box, ElForm, type ElTag, useLocale } from 'element-plus'\nlet f: typeof ElForm; box(useLocale)",
	})
	has(t, `import "element-plus/es/components/message-box/style/css"`, "!form/", "!tag/", "!locale/")(p.transform("a.ts"))
}

func TestSVG(t *testing.T) {
	p := with(t, "vite-svg-loader", `{ svgoConfig: { mark: 'optimized' } }`, folder.Files{
		"node_modules/svgo/package.json":         "{}",
		"node_modules/svgo/dist/svgo.browser.js": "export const optimize = (svg, { mark }) => ({ data: svg.replace('plain', mark) })",
		"a.svg":                                  "\uFEFF<?xml version=\"1.0\"?>\r\n<!-- <svg> --><!DOCTYPE svg><svg id=\"plain\"><style>a{b:c}</style><image href=\"./b.png\"/></svg>",
		"bad.svg":                                "<svg><g></svg>",
	})
	has(t, "optimized", `_resolveDynamicComponent("style")`, `href: "./b.png"`, "export default { render }", "!Fragment")(p.module("a.svg", "main.js"))
	has(t, `"plain"`)(p.module("a.svg?skipsvgo", "main.js"))
	has(t, "!svg")(p.module("a.svg?url", "main.js"))
	fails(t, "bad.svg", "cannot be made a component")(p.module("bad.svg", "main.js"))
}

func TestIcons(t *testing.T) {
	p := with(t, "unplugin-icons/vite", `{ defaultClass: 'icon', customCollections: { own: FileSystemIconLoader('icons') }, iconCustomizer(_, name, props) { props.role = name } }`, folder.Files{
		"node_modules/@iconify-json/set/package.json": "{}",
		"node_modules/@iconify-json/set/icons.json": `{"width": 24, "height": 24, "icons": {"arrow-2": {"body": "<path/>", "width": 12}},
			"aliases": {"back": {"parent": "arrow-2", "hFlip": true}, "loop": {"parent": "loop"}}}`,
		"icons/fadeIn.svg": `<?xml version="1.0"?><svg viewBox="0 0 8 4" class="own"><mask id="m"/><g mask="url(#m)"/></svg>`,
	})
	has(t, `viewBox: "0 0 12 24"`, `width: "0.6em"`, `height: "1.2em"`, `class: "icon"`, `role: "arrow2"`)(p.module("~icons/set/arrow2", ""))
	has(t, `translate(12 0) scale(-1 1)`, `width=\"2em\"`, `height=\"4em\"`)(p.module("virtual:icons/set/back?raw&width=2em", ""))
	has(t, `class: "own"`, `width: "1.2em"`, `"url(#" + _ctx.instance + "m)"`)(p.module("~icons/own/fade-in", ""))
	fails(t, "set/loop", "does not have it")(p.module("~icons/set/loop", ""))
	fails(t, "@iconify-json/absent")(p.module("~icons/absent/a", ""))
}

func TestMessages(t *testing.T) {
	p := with(t, "@intlify/unplugin-vue-i18n/vite", `{ include: __dirname + '/locales/**' }`, folder.Files{
		"locales/en.json": "{}", "locales/de.yml": "z: &z {n: 1, no: 2020-01-01}\r\na: {<<: *z, n: true}", "locales/bad.yaml": "a: 1\na: 2", "other.yaml": "a: 1",
	})
	has(t, `{"z":{"n":1,"no":"2020-01-01"},"a":{"n":true,"no":"2020-01-01"}}`)(p.module("locales/de.yml", ""))
	has(t, "!1")(p.module("other.yaml", ""))
	fails(t, "bad.yaml", "line 2")(p.module("locales/bad.yaml", ""))
	has(t, `["de"]`, `from "/locales/en.json"`)(p.module("@intlify/unplugin-vue-i18n/messages", ""))
	has(t, `__i18nGlobal`, `locale: "de", resource: {"a":"b"}`)(p.Plugins.CustomBlock("", compiler.Block{Tag: "i18n", Lang: "yaml", Content: "a: b", Attrs: map[string]string{"locale": "de", "global": ""}}))
	fails(t, "invalid character")(p.Plugins.CustomBlock("", compiler.Block{Tag: "i18n", Content: "{a}"}))
}

func TestCompressedCopies(t *testing.T) {
	long := strings.Repeat("a", 2000)
	var output []plugin.File
	for name, text := range map[string]string{"a.js": long, "b.js": "b", "c.png": long} {
		output = append(output, plugin.File{Name: name, Read: func() ([]byte, error) { return []byte(text), nil }})
	}
	for _, c := range [][3]string{
		{"vite-plugin-compression", "", "[a.js.gz]"},
		{"vite-plugin-compression", "{ algorithm: 'brotliCompress', filter: /png/, deleteOriginFile: true }", "[-c.png c.png.br]"},
		{"vite-plugin-compression", "{ disable: true }", "[]"},
		{"vite-plugin-compression2", "", "[a.js.br a.js.gz]"},
		{"vite-plugin-compression2", "{ algorithms: ['gzip'], filename: 'z/[path][base].gz' }", "[z/a.js.gz]"},
	} {
		files, err := with(t, c[0], c[1], folder.Files{}).Plugins.Finish(output)
		var names []string
		for _, f := range files {
			if f.Read == nil {
				names = append(names, "-"+f.Name)
				continue
			}
			names = append(names, f.Name)
			data, _ := f.Read()
			var r io.Reader = brotli.NewReader(bytes.NewReader(data))
			if strings.HasSuffix(f.Name, ".gz") {
				r, _ = gzip.NewReader(bytes.NewReader(data))
			}
			if plain, _ := io.ReadAll(r); string(plain) != long {
				t.Errorf("%s does not unpack to its original", f.Name)
			}
		}
		slices.Sort(names)
		has(t, c[2])(fmt.Sprint(names), err)
	}
}

func TestCustomMedia(t *testing.T) {
	p := load(t, folder.Files{
		"vite.config.js": "export default { css: { transformer: 'lightningcss', lightningcss: { drafts: { customMedia: true } } } }",
		"sizes.css":      "@custom-media --wide (min-width: 9px);\n@custom-media --odd (--wide) and (color), (hover);\n@custom-media --paper print;",
		"main.css":       "@import url(sizes.css); @import 'part.css'; @media (--odd) {} @media screen and (--odd), (--paper) and (--wide) {} a { content: '@media (--x)' }",
		"part.css":       "@media (--wide) {}", "bad.css": "\n@media (--none) {}", "loop.css": "@custom-media --a (--a); @media (--a) {}",
	})
	has(t, "@media (min-width: 9px) and (color), (hover) {}", "screen and (((min-width: 9px) and (color)) or (hover)), print and (min-width: 9px)", "'@media (--x)'")(p.transform("main.css"))
	has(t, "@media (min-width: 9px)")(p.transform("part.css"))
	has(t, "!custom-media")(p.transform("sizes.css"))
	fails(t, "bad.css:2:1", "--none is not defined")(p.transform("bad.css"))
	fails(t, "refers to itself")(p.transform("loop.css"))
}

func TestJSX(t *testing.T) {
	p := with(t, "@vitejs/plugin-vue-jsx", "", folder.Files{
		"good.tsx": "import A from './A'; export default () => <A {...rest} value={1}><p class='a' /></A>",
		"bad.tsx":  "export default () =>\n<router-link v-show={a} class='a' {...rest} />",
	})
	has(t, "<A")(p.transform("good.tsx"))
	fails(t, "bad.tsx:2:", "<router-link>", "v-show", "mergeProps")(p.transform("bad.tsx"))
}

func TestPageAsTemplate(t *testing.T) {
	p := with(t, "vite-plugin-html", `{ minify: true, inject: { data: { title: 'Shop' }, tags: [{ tag: 'i', injectTo: 'body' }] } }`, folder.Files{
		"node_modules/ejs/package.json": "{}", "node_modules/ejs/index.js": `exports.render = (text, data) => text.replace(/<%- (\w+) %>/g, (_, name) => data[name])`,
	})
	page := &plugin.Page{HTML: "<%- title %> <%- VITE_FROM %></body>"}
	err := p.Plugins.Page(page)
	has(t, "Shop ", " production<i></i></body>")(page.HTML, err)
}

func TestSetupName(t *testing.T) {
	p := with(t, "vite-plugin-vue-setup-extend", "", folder.Files{"a.vue": `<script setup lang="ts" name="Users">const a = 1</script>`})
	has(t, `name: "Users"`)(p.transform("a.vue"))
}

// The compiler here only reports what it is given. The real one runs in the tests of package app.
func TestTailwindSources(t *testing.T) {
	p := with(t, "@tailwindcss/vite", "", folder.Files{
		"node_modules/tailwindcss/package.json": `{"version": "4.1.0"}`,
		"node_modules/tailwindcss/index.js": `export async function compile(css, { base, loadStylesheet, loadModule }) {
			if (css.includes('unknown')) throw new Error('Cannot apply unknown')
			const words = [], { content } = await loadStylesheet('./fonts/a.css', base), { module } = await loadModule('./extra.cjs', base)
			return {
				features: 16, root: null, sources: [{ base, pattern: '../node_modules/kit' }, { base, pattern: '../*.txt' }, { base, pattern: './old', negated: true }],
				build: more => (words.push(...more), content + module() + words.sort().map(word => ' .' + word + ' ').join('')),
			}
		}`,
		"src/look.css": `@import "tailwindcss";`, "src/plain.css": `@import "./fonts/a.css";`, "src/bad.css": "a { @apply unknown }",
		"src/fonts/a.css": `a { b: url(./a.woff), url("/b.png"), url(data:c) }`, "src/extra.cjs": "module.exports = () => 'plugin'",
		"src/App.vue": `<p class="md:hover:z-3 !-mt-1.5 w-1/2 bg-(--x) content-['a'] [&_[a]]:p-[1px]" :class="['max-w-[3px]',{italic:true}]">var(--color-red)`,
		".gitignore":  "/hidden\n*.txt\n", "hidden/a.js": "z-hidden", "a.txt": "z-listed", "src/b.txt": "z-ignored", "src/old/a.js": "z-old", "dist/a.js": "z-dist",
		"node_modules/kit/a.js": "z-kit", "node_modules/other/a.js": "z-other", ".env": "z-secret",
	})
	has(t, "url(./fonts/./a.woff)", `url("/b.png")`, "plugin", " .md:hover:z-3 ", " .!-mt-1.5 ", " .w-1/2 ", " .bg-(--x) ", " .content-['a'] ", " .[&_[a]]:p-[1px] ", " .max-w-[3px] ", " .italic ",
		" .--color-red ", "z-listed", "z-kit", "!z-hidden", "!z-ignored", "!z-old", "!z-dist", "!z-other", "!z-secret")(p.transform("src/look.css"))
	has(t, "!plugin")(p.transform("src/plain.css"))
	fails(t, "bad.css: Tailwind: Cannot apply unknown")(p.transform("src/bad.css"))

	has(t, "[]")(p.save("hidden/b.js", "z-new"))
	has(t, "[]")(p.save("src/c.js", "italic"))
	has(t, "[/src/look.css]")(p.save("src/new/c.js", "z-new"))
	has(t, "z-new")(p.transform("src/look.css"))
	if err := os.RemoveAll(p.path("src/new")); err != nil {
		t.Fatal(err)
	}
	has(t, "look.css")(fmt.Sprint(p.Plugins.Changed(p.path("src/new"))), nil)
	has(t, "!z-new", "italic")(p.transform("src/look.css"))
}

func TestTailwindBlocksAreCompiledTogether(t *testing.T) {
	p := with(t, "@tailwindcss/vite", "", folder.Files{
		"node_modules/tailwindcss/package.json": `{"version": "4.1.0"}`,
		"node_modules/tailwindcss/index.js": `let runs = 0
			export const compile = async (css, { base, loadStylesheet }) => (runs++, await loadStylesheet(css.split('"')[1], base), { build: () => '/* run ' + runs + ' */' + css.replace(/@reference .*?;|@apply /g, '') + '\n@property --a {\n}\n@property --b {\n}' })`,
		"theme.css": "", "a.css": `@reference "theme.css"; a { @apply x var(--a) }`, "sub/b.css": `@reference "../theme.css"; b { @apply x var(--b) }`,
		"own.css": `@reference "theme.css"; @utility c {}`,
	})
	has(t, "run 1", "a {", "@property --a", "!--b", "!utility")(p.transform("a.css"))
	has(t, "run 1", "b {", "@property --b", "!--a")(p.transform("sub/b.css"))
	has(t, "b.css")(p.save("theme.css", "/* other */"))
	has(t, "run 2")(p.transform("a.css"))
}

func TestTailwindDirectiveInTheOutput(t *testing.T) {
	files := folder.Files{"a.css": "a {}\n@tailwind base;", "b.css": "a { @apply --mixin; content: '@apply x' } /* @theme */"}
	p := load(t, files)
	fails(t, "a.css:2:1", "@tailwind", "--skip tailwind-directives")(p.transform("a.css"))
	has(t, "@apply")(p.transform("b.css"))
	has(t, "@tailwind")(load(t, files, Options{Skip: []string{"tailwind-directives"}}).transform("a.css"))
}

func TestOwnPlugin(t *testing.T) {
	p := load(t, folder.Files{
		"a.list": "x\ny", "a.ts": "let a: string = 'blank'", "a.vue": "<template>blank</template>", "a.json": `{"a": "blank"}`, "b.json": "{}", "emit.js": "", "throw.js": "",
		"vite.config.js": `import vue from '@vitejs/plugin-vue'
		let resolved
		export default { define: { A: 1 }, plugins: [vue(), {
			name: 'own',
			config: (config, { command }) => ({ define: { B: config.define.A + command } }),
			configResolved(config) { resolved = config; config.build.assetsDir = 'files' },
			resolveId: id => (id === 'virtual:a' ? '\0a' : id === 'virtual:b' ? id : null),
			load: id => (id === '\0a' ? 'export default ' + JSON.stringify([resolved.command, resolved.base, resolved.env.MODE]) : id === 'virtual:b' ? { code: 'b' } : null),
			transform(code, id) {
				if (id.endsWith('emit.js')) this.emitFile({})
				if (id.endsWith('throw.js')) this.error('no luck')
				return id.endsWith('.list') ? 'export default ' + JSON.stringify(code.split('\n')) : code.replace('blank', /: string|<template/.test(code) ? 'source' : 'script')
			},
			transformIndexHtml: html => ({ html: html.replace('late', 'LATE'), tags: [{ tag: 'meta', attrs: { a: '"', b: true, c: false } }, { tag: 'p', children: [{ tag: 'i', children: 'x' }], injectTo: 'body' }] }),
		}, {
			name: 'first', enforce: 'pre',
			transform: { filter: { id: /\.vue$/ }, handler: code => code.replace('<template>', '<template>early ') },
			transformIndexHtml: { order: 'pre', handler: html => html.replace('early', 'EARLY') },
		}] }`,
	})
	has(t, "map[A:1 B:1build] files")(fmt.Sprint(p.Define, " ", p.Build.AssetsDir), nil)
	has(t, `["build","/","production"]`)(p.module("virtual:a", "a.ts"))
	has(t, "b")(p.module("virtual:b", "a.ts"))
	has(t, `export default ["x","y"]`)(p.module("a.list", "a.ts"))
	has(t, `export default {"a": "script"}`)(p.module("a.json", "a.ts"))
	has(t, "!{")(p.module("b.json", "a.ts"))
	has(t, `"script"`)(p.transform("a.ts"))
	has(t, "early script")(p.transform("a.vue"))
	fails(t, "vite.config.js:10:", "this.emitFile")(p.transform("emit.js"))
	fails(t, "vite.config.js:11:", "transform of the plugin own: no luck")(p.transform("throw.js"))
	for built, want := range map[bool]string{false: "<HEAD><header>EARLY late</body>", true: `<HEAD><meta a="&#34;" b><header>early LATE<p><i>x</i></p></body>`} {
		page := &plugin.Page{HTML: "<HEAD><header>early late</body>", Built: built}
		err := p.Plugins.Page(page)
		has(t, want)(page.HTML, err)
	}
}

func TestManualNamesEachAppliedPlugin(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range pluginRows() {
		if name := strings.Fields(r.names)[0]; (r.make != nil || r.read != nil) && !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}
