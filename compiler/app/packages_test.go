package app_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// inOrder checks that a text has each part, and the first of each after that of the one before.
func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	last := -1
	for _, part := range parts {
		at := strings.Index(text, part)
		if at <= last {
			t.Errorf("want %q in this order, in:\n%.3000s", parts, text)
			return
		}
		last = at
	}
}

func TestSheetOfAPackageWithoutSideEffectsIsKept(t *testing.T) {
	result := mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"main.js": `import "kit/a.css"; import "kit/styles"; import "plain"; import { used } from "kit"; window.a = used`,

		"node_modules/kit/package.json": `{"sideEffects": false, "exports": {".": "./index.js", "./a.css": "./a.css", "./styles": "./b.css"}}`,
		"node_modules/kit/index.js":     `export * from "./used.js"; export * from "./idle.js"`,
		"node_modules/kit/used.js":      `import "./used.css"; export const used = {}`, "node_modules/kit/used.css": ".used { top: 0 }",
		"node_modules/kit/idle.js": `import "./idle.css"; export const idle = {}`, "node_modules/kit/idle.css": ".idle { left: 0 }",
		"node_modules/kit/a.css": ".named { top: 1px }", "node_modules/kit/b.css": ".exported { top: 2px }",

		"node_modules/plain/package.json": `{"sideEffects": false, "main": "a.css"}`, "node_modules/plain/a.css": ".whole { top: 3px }",
	})})
	has(t, published(t, result), ".named", ".exported", ".whole", ".used", "!.idle")
}

func TestIndexOfALibraryDoesNotBringAllOfIt(t *testing.T) {
	files := folder.Files{
		"node_modules/kit/package.json": `{"sideEffects": false}`,
		"node_modules/kit/index.js":     "import all from './all.js'\nimport { a } from './a.js'\nconst install = all.install;\nexport const name = all.about.name\nexport { a, install }",
		"node_modules/kit/all.js":       `export default Object.seal({ install: () => "everything", about: {} })`, "node_modules/kit/a.js": `export const a = ["one part"]`,
	}
	for name, want := range map[string][]string{"a": {"one part", "!everything"}, "install": {"everything", "!one part"}} {
		files["main.js"] = `import { ` + name + ` as used } from "kit"; window.a = used`
		has(t, published(t, mustBuild(t, app.Options{Dir: project(t, files)})), want...)
	}
}

func TestSheetNamedFromTheRoot(t *testing.T) {
	dir := project(t, folder.Files{"main.js": `import "./src/a.css"`, "src/a.css": `@import "node_modules/kit/a.css";`, "node_modules/kit/a.css": ".kit { top: 0 }"})
	has(t, published(t, mustBuild(t, app.Options{Dir: dir})), ".kit")
}

func TestVuetifyStylesComeAfterThoseThatAScriptImports(t *testing.T) {
	for script, want := range map[string][]string{`<script setup lang="ts">`: {".layers", ".alert", ".button", ".own"}, `<script setup>`: {".layers", ".own", ".alert", ".button"}} {
		inOrder(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
			"vite.config.js": `import vuetify from "vite-plugin-vuetify"; export default { plugins: [vuetify()] }`,
			"main.js":        `import App from "./App.vue"; window.a = App`, "layers.css": ".layers { top: 1px }",
			"App.vue": script + `import "./layers.css"</script><template><v-btn/><v-alert/></template><style>.own { top: 2px }</style>`,

			"node_modules/vuetify/package.json": "{}", "node_modules/vuetify/dist/json/importMap.json": `{"components": {"VBtn": {"from": "VBtn"}, "VAlert": {"from": "VAlert"}}}`,
			"node_modules/vuetify/VAlert.js": `import "./VAlert.css"; export const VAlert = {}`, "node_modules/vuetify/VAlert.css": ".alert { top: 4px }",
			"node_modules/vuetify/VBtn.js": `import "./VBtn.css"; export const VBtn = {}`, "node_modules/vuetify/VBtn.css": ".button { top: 3px }",
		})})), want...)
	}
}

func TestRealTailwindCompilesBlocksTogether(t *testing.T) {
	block := func(class, more string) string {
		return `<style>@reference "./theme.css"; .` + class + ` { @apply run ` + more + ` }</style>`
	}
	has(t, published(t, mustBuild(t, app.Options{Dir: vueProject(t, folder.Files{
		"vite.config.js": `import tailwind from "@tailwindcss/vite"; export default { plugins: [tailwind()] }`,
		"theme.css":      `@import "tailwindcss"; @plugin "./count.cjs"; @theme { --color-own: #123456 }`,
		"count.cjs":      `module.exports = ({ addUtilities }) => addUtilities({ ".run": { order: String(globalThis.runs = (globalThis.runs ?? 0) + 1) } })`,
		"App.vue":        `<script setup>import B from "./B.vue"</script><template><B/></template>` + block("a", "text-own"),
		"B.vue":          `<template><p/></template>` + block("b", "shadow"), "Unused.vue": block("c", "blur"),
	})})), ".a{order:1;color:var(--color-own, #123456)}", ".b{order:1;", "@property --tw-shadow", "!--tw-blur", "!vuelex-part")
}

func TestQueryOnAFileOfAPackage(t *testing.T) {
	has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"main.js": `import a from "kit/styles/a.css?raw"; import b from "plain/b.js?raw"; import c from "./c#d.js"; window.a = [a, b, c]`, "c#d.js": `export default "odd name"`,

		"node_modules/kit/package.json": `{"exports": {"./styles/*": "./styles/*"}}`, "node_modules/kit/styles/a.css": "a  {  top: 0 }",
		"node_modules/plain/b.js": "// as  written",
	})})), "a  {  top: 0 }", "// as  written", "odd name")
}

func TestDroppedCalls(t *testing.T) {
	has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"vite.config.js": `export default { esbuild: { pure: ["console.log", "debugger"] } }`, "main.js": `console.log("gone"); console.warn("kept")`,
	})})), "!gone", "kept")
}

func TestFilesThatAPackageDisablesForBrowsersAreEmpty(t *testing.T) {
	has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"main.js": `import kit from "kit"; window.a = kit`,

		"node_modules/kit/package.json": `{"browser": {"./util.inspect.js": false, "./b": false, "c.js": false, "./d/index.js": false, "e": false}}`,
		"node_modules/kit/index.js":     `module.exports = [require("./util.inspect"), require("./b.js"), require("./c"), require("./d"), require("./e.js")]`,
		"node_modules/kit/e.js":         `exports.a = "for all"`, "node_modules/kit/util.inspect.js": `exports.a = "for Node"`,
		"node_modules/kit/b.js": `exports.a = "for Node"`, "node_modules/kit/c.js": `exports.a = "for Node"`, "node_modules/kit/d/index.js": `exports.a = "for Node"`,
	})})), "!for Node", "for all")
}

func TestGlobWithANegation(t *testing.T) {
	for pattern, want := range map[string][]string{
		"./in/!(en).json": {"de.json", "!en.json", "!en-GB.json"}, "./in/!(en.json|a.ts)": {"en-GB.json", "a.d.ts", "!en.json", "!/a.ts"},
		"./**/!(*.d).ts": {"/a.ts", "!a.d.ts"}, "./!(in)/*.json": {"out/b.json", "!de.json"},
	} {
		has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
			"main.js":    `window.a = Object.keys(import.meta.glob("` + pattern + `"))`,
			"in/en.json": "1", "in/en-GB.json": "1", "in/de.json": "1", "in/a.ts": "", "in/a.d.ts": "", "out/b.json": "1",
		})})), want...)
	}
}

func TestLazyJSONHasEachKeyOnce(t *testing.T) {
	dir := project(t, folder.Files{"main.js": `import("./a.json").then(m => { document.body.append(m.title, m.default["a key"]) })`, "a.json": `{"title": "x", "a key": "y"}`})
	result := mustBuild(t, app.Options{Dir: dir})
	if n := strings.Count(published(t, result), `"a key"`); n != 2 {
		t.Errorf("the key is %d times in the output, and twice in the input", n)
	}
	browser.Need(t)
	web := httptest.NewServer(http.FileServerFS(result))
	defer web.Close()
	browser.Open(t, web.URL).ExpectText("body", "xy")
}

func TestRealTailwindWithAPluginThatReadsTheTheme(t *testing.T) {
	has(t, published(t, mustBuild(t, app.Options{Dir: vueProject(t, folder.Files{
		"vite.config.js": `import tailwind from "@tailwindcss/vite"; export default { plugins: [tailwind()] }`,
		"page.css": `@import "tailwindcss"; @plugin "./own.cjs"; @utility written { order: 1 }
			@theme { --color-own: #111112; --color-own-dark: #222223; --color-owner: #333334; --breakpoint-tv: 999rem }`,
		"own.cjs": `module.exports = ({ addUtilities, matchUtilities, theme }) => {
			addUtilities({ [".com" + "puted"]: { fill: theme("colors.own"), color: theme("colors.own.dark") } })
			matchUtilities({ matched: order => ({ order }) }, { values: { DEFAULT: "2" } })
		}`,
		"App.vue": `<script setup>import "./page.css"</script><template><p class="flex border container written computed matched">some prose</p></template>`,
	})})), ".flex{", ".border{", "999rem", ".written{order:1}", "fill:#111112;color:#222223", ".matched{order:2}", "box-sizing:border-box", "MIT License", "!.prose")
}

func TestOrderOfStylesWithAutomaticImports(t *testing.T) {
	files := folder.Files{
		"vite.config.js": `import components from "unplugin-vue-components/vite"; import auto from "unplugin-auto-import/vite"
			export default { plugins: [auto({ imports: [{ "/used.js": ["used"] }] }), components({ resolvers: [
				name => ({ from: "/" + name.toLowerCase() + ".js", sideEffects: name == "Two" ? ["/side.css"] : [] }), { type: "directive", resolve: () => "/tip.js" },
			] })] }`,
		"main.js": `import App from "./App.vue"; window.a = App`,
		"App.vue": `<script setup>import "./first.css"; window.b = used</script><template><One v-tip/><Two/></template><style>.own { top: 0 }</style>`,
	}
	for i, name := range []string{"one", "two", "tip", "side", "first", "used"} {
		files[name+".js"], files[name+".css"] = `import "./`+name+`.css"; export default {}; export const used = {}`, fmt.Sprintf(".%s { order: %d }", name, i)
	}
	inOrder(t, published(t, mustBuild(t, app.Options{Dir: project(t, files)})), ".tip{", ".two{", ".side{", ".one{", ".first{", ".used{", ".own{")
}

func TestPackagesThatWereWrittenForNodeToo(t *testing.T) {
	has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"main.js": `import "kit"; import "./a.css"`, "a.css": `@import "kit";`,
		"node_modules/kit/package.json":              `{"exports": {"style": "./a.css", "default": "./a.js"}, "peerDependenciesMeta": {"peer": {"optional": true}}}`,
		"node_modules/kit/a.js":                      `use(process.env.DEBUG, require("vue")); if (onServer) use(require("node:fs"), require("peer"))`,
		"node_modules/kit/a.css":                     ".kit { top: 0 }",
		"node_modules/kit/node_modules/vue/index.js": `use("a second Vue")`,
	})})), ".kit{", "it is an optional peer dependency", "!process.env", "!a second Vue")
}
