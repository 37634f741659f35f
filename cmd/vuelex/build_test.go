package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/folder"
)

const plainPage = `<script type="module" src="/src/main.js"></script>`

// application returns a project whose page runs src/main.js, unless the files have another.
func application(t *testing.T, files folder.Files) string {
	return folder.New(t, folder.StandInVue(), folder.Files{"index.html": plainPage, "src/main.js": ""}, files)
}

func mustBuild(t *testing.T, dir string, flags ...string) folder.Files {
	t.Helper()
	if got := runOn("", append([]string{"build", dir}, flags...)...); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	return folder.Read(t, filepath.Join(dir, "dist"))
}

var hashInName = regexp.MustCompile(`-[A-Z2-7]{8}\.`)

// joined returns the files whose names, without their hashes, end in a suffix.
func joined(files folder.Files, suffix string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(hashInName.ReplaceAllString(name, "."), suffix) {
			text += hashInName.ReplaceAllString(files[name], "-H.")
		}
	}
	return text
}

// has takes texts. One that starts with "!" must be absent.
func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			t.Errorf("want %q (%v) in:\n%s", part, !absent, text)
		}
	}
}

func TestBuildChangesOnlyAddressesInThePage(t *testing.T) {
	const page = "\uFEFF<!DOCTYPE html>\r\n<HEAD><title>%VITE_TITLE% {{ 100%</title><link rel=icon href=/favicon.ico>\r\n" +
		`<!-- <script type="module" src="/no.js"></script> --><link href='./src/a.css' REL="stylesheet"><link rel=stylesheet href="https://example.com/a.css">` +
		`<style>p { background: url(/src/é%20b.png) }</style></HEAD><p><img srcset="src/é%20b.png 1x, /favicon.ico 2x"><a href="/src/a.css">` +
		`<SCRIPT type=module src="/src/main.js"></SCRIPT><script type="module">import "./src/inline.js"; alert("%VITE_TITLE%")</script>`
	dir := application(t, folder.Files{
		"index.html": page, ".env": `VITE_TITLE='a<"b'`, "public/favicon.ico": "icon", "public/deep/.well-known": "x", "src/é b.png": "png",
		"src/a.css": "a { background: url(/favicon.ico) }", "src/main.js": `import "./b.css"`, "src/b.css": "b { top: 0 }", "src/inline.js": "alert(1)",
	})
	files := mustBuild(t, dir, "--base", "/my app")
	want := strings.NewReplacer(
		`%VITE_TITLE% `, `a&lt;&#34;b `, "=/favicon.ico", `="/my%20app/favicon.ico"`, "/favicon.ico", "/my%20app/favicon.ico", `<link href='./src/a.css' REL="stylesheet">`, "",
		"/src/é%20b.png", "/my%20app/assets/%C3%A9%20b-H.png", "src/é%20b.png", "/my%20app/assets/%C3%A9%20b-H.png",
		"</HEAD>", `<link rel="stylesheet" href="/my%20app/assets/main-H.css"></HEAD>`, `<SCRIPT type=module src="/src/main.js"></SCRIPT>`, "",
		`>import "./src/inline.js"; alert("%VITE_TITLE%")`, ` src="/my%20app/assets/main-H.js">`,
	).Replace(page)
	if got := joined(files, "index.html"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	has(t, joined(files, "assets/main.js"), `alert(1)`, `a<"b`)
	has(t, joined(files, "assets/main.css"), "url(/my%20app/favicon.ico)}b{")
	has(t, joined(files, "é b.png")+files["favicon.ico"]+files["deep/.well-known"], "pngiconx")
}

func TestBuildLinksStylesInAnImpliedHead(t *testing.T) {
	dir := application(t, folder.Files{"index.html": "<title>a</title><div></div>" + plainPage, "src/main.js": `import "./a.css"`, "src/a.css": "a { top: 0 }"})
	has(t, joined(mustBuild(t, dir), "index.html"), `</title><link rel="stylesheet" href="/assets/main-H.css"><div>`)
}

func TestBuildKeepsSecretsOut(t *testing.T) {
	t.Setenv("VITE_SHELL", "from the shell")
	t.Setenv("TOKEN", "hunter3")
	dir := application(t, folder.Files{
		".env":            "\uFEFFVITE_A=general\r\nVITE_HOST=host\r\nVITE_SHELL=from a file\r\nPASSWORD=hunter2\r\n",
		".env.production": "VITE_A=\"for ${VITE_HOST}\"", ".env.staging": "VITE_A=staged",
		"index.html":  plainPage + "%PASSWORD%",
		"src/main.js": `use(import.meta.env, import.meta.env.PASSWORD, import.meta.env.VITE_A); if (import.meta.env.DEV || import.meta.hot) use("in development")`,
	})
	has(t, joined(mustBuild(t, dir, "--sourcemap"), ""), `"for host"`, "from the shell", `"version":3`, "!hunter", "!general", "!from a file")
	has(t, joined(mustBuild(t, dir, "--mode", "staging"), ".js"), `"MODE":"staging"`, `"staged"`, "!in development")
}

func TestBuildNeedsNoOtherProgram(t *testing.T) {
	t.Setenv("PATH", "")
	dir := application(t, folder.Files{
		"index.html":        `<script type="module" src="src/main.ts"></script>`,
		"tsconfig.json":     `{"files": [], "references": [{"path": "./tsconfig.app.json"}, {"path": "./tsconfig.node.json"}]}`,
		"tsconfig.app.json": `{"include": ["src/**/*"], /* a comment */ "compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`, "tsconfig.node.json": `{"include": ["vite.config.*"]}`,
		"src/main.ts": `import App from "@/App.vue"; import word from "~lib/word"; use(App, word)`,
		"src/App.vue": `<script setup lang="ts">import type { P } from "@/p"; defineProps<P>()</script><template><img src="@/a.svg"><img src="/b.svg"></template>
<style scoped>@font-face { src: url("@/f.woff2?#iefix") }</style>`,
		"src/p.ts": "export interface P { colour: string }", "src/a.svg": "a", "public/b.svg": "b", "src/f.woff2": "f", "lib/word.js": `export default "aliased"`,
	})
	files := mustBuild(t, dir, "--alias", "~lib=lib", "--base=https://example.com/x")
	has(t, joined(files, ".js"), "colour", `"aliased"`, `"https://example.com/x/assets/a-H.svg"`, `"https://example.com/x/b.svg"`)
	has(t, joined(files, ".css"), "https://example.com/x/assets/f-H.woff2?#iefix")

	files = mustBuild(t, dir, "--alias", "~lib=./lib", "--base=./")
	has(t, joined(files, "main.js")+joined(files, "index.html"), `URL("./a-H.svg",import.meta.url)`, `URL("../b.svg",`, `src="./assets/main-H.js"`)
}

func TestLazyChunksHaveTheirOwnStyles(t *testing.T) {
	dir := application(t, folder.Files{
		"src/main.js":  `use(() => import("./Lazy.vue")); import "./base.css"; import m from "./m.module.css"; use(m.early)`,
		"src/Lazy.vue": `<script setup>import "./base.css"</script><template><p /></template><style>.lazy { background: url(a.png) }</style><style module>.late { top: 0 }</style>`,
		"src/base.css": ".base { top: 0 }", "src/m.module.css": ".early { left: 0 }", "src/a.png": "a",
	})
	files := mustBuild(t, dir, "--sourcemap")
	has(t, joined(files, "main.css"), ".base", "_early", "!lazy")
	has(t, joined(files, "Lazy.css"), ".lazy", "_late", "/assets/a-H.png", "!base")
	has(t, joined(files, "main.js"), `"/assets/Lazy-H.css"`)
	for name, text := range files {
		for _, used := range regexp.MustCompile(`\w+-[A-Z2-7]{8}\.[\w.]+`).FindAllString(text, -1) {
			if _, ok := files["assets/"+used]; !ok {
				t.Errorf("%s names %s, which is missing", name, used)
			}
		}
	}

	// A browser that keeps files by their names must not keep the way to the old sheet.
	folder.Write(t, dir, folder.Files{"src/a.png": "b"})
	for name, text := range mustBuild(t, dir, "--sourcemap") {
		if was, ok := files[name]; ok && was != text && filepath.Ext(name) == ".js" {
			t.Errorf("%s has changed and kept its name", name)
		}
	}
}

func TestViteFormsThatWork(t *testing.T) {
	for code, want := range map[string][]string{
		`import a from "./a.txt?raw"; import b from "./a.txt?url"; import c from "./i/a.png?inline"; use(a, b, c)`:      {`"text"`, `"/assets/a-H.txt"`, "data:image/png"},
		`use(new URL("i/a.png#x", import.meta.url), new URL("/p.png", import.meta.url), new URL(".", import.meta.url))`: {`"/assets/a-H.png"`, `"#x"`, `"/p.png"`, `URL("."`},
		"use(new URL(`@/i/${name}.png`, import.meta.url))":                                                              {`"@/i/a.png":`, `"/assets/b-H.png"`},
		"use(import(`@/m/${name}.js`))":     {`"@/m/one.js":()=>`, `import("./one-H.js")`},
		`use(import.meta.glob("./m/*.js"))`: {`"./m/one.js":()=>`, `import("./one-H.js")`, `"./m/two.js"`, "!hidden", "!three"},
		`use(import.meta.glob(["!**/two.js", "@/m/**/*.js"], { eager: true, import: "default" }))`:  {`"/src/m/one.js":`, `"third"`, "!second"},
		`use(import.meta.glob(["./*.{txt,md}", "!./b.txt"], { query: "?raw", import: "default" }))`: {`"./a.txt":()=>`, "!b.txt"},
		`use("import.meta.glob('./m/*.js')") // new Worker(new URL("./m/one.js", import.meta.url))`: {"!first"},
		`import { loud } from "kit"; import W from "./m/one.js?worker"; use(loud, W)`:               {`"/assets/w-H.js"`, `Worker("/assets/one-H.js"`},
		`use(import.meta.glob("./*.(txt|md)", { as: "raw", eager: true }))`:                         {`"text"`},
		`import { quiet } from "kit"; use(quiet)`:                                                   {"!Worker"},
	} {
		dir := application(t, folder.Files{
			"src/main.js": `import App from "./App.vue"; use(App)`, "src/App.vue": "<script setup>\n" + code + "\n</script>",
			"src/a.txt": "text", "src/b.txt": "", "src/i/a.png": "a", "src/i/b.png": "b", "public/p.png": "p",
			"src/m/one.js": `export default "first"`, "src/m/two.js": `export default "second"`, "src/m/deep/three.js": `export default "third"`, "src/m/.hidden.js": "",
			"node_modules/kit/index.js": workerKit, "node_modules/kit/w.js": "", "jsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
		})
		has(t, joined(mustBuild(t, dir), "main.js"), want...)
	}
}

const workerKit = `export const quiet = 1, loud = () => new Worker(new URL("./w.js", import.meta.url))`

func TestViteFormsThatFailAreNamed(t *testing.T) {
	for code, want := range map[string]string{
		"use(new Worker(new URL(`./${a}.js`, import.meta.url)))": "App.vue:2:24: build: the address of a worker must be a string",
		`use(import("./none.js"))`:                               `App.vue:2:12: build: Could not resolve "./none.js"`,
		`import "./a.wasm"`:                                      "add ?init or ?url",
		`use(import.meta.glob(pattern))`:                         "App.vue:2:5: build: import.meta.glob: each pattern must be a string",
		`use(import.meta.glob("./*.js", { lazy: 1 }))`:           "import.meta.glob: the options are",
		`use(import.meta.glob("./+(a).js"))`:                     "which are not built in",
		`use(import.meta.globEager("./*.js"))`:                   "import.meta.globEager is not built in",
		`import { loud } from "kit"; use(loud)`:                  "index.js:1:44: build: import.meta.glob: a package may name only its own files",
		`import "./a.jsx"`:                                       "a.jsx:1:12: build: v-model in JSX needs",
		`import "/p.js"`:                                         `"p.js" is in the public folder`,
	} {
		got := runOn("", "build", application(t, folder.Files{
			"src/main.js": `import App from "./App.vue"; use(App)`, "src/App.vue": "<script setup>\n" + code + "\n</script>",
			"src/w.js": "", "src/a.css": "", "src/a.jsx": "use(<input v-model={a} />)", "public/p.js": "", "src/a.wasm": "",
			"node_modules/kit/index.js": `export const quiet = 1, loud = () => 1 + + import.meta.glob("../../*")`,
		}))
		if got.status != 1 || !strings.Contains(got.stdout, want) {
			t.Errorf("%s\n got %+v\nwant %s", code, got, want)
		}
	}
}

func TestBuildTakesCareOfTheOutputFolder(t *testing.T) {
	dir := application(t, folder.Files{
		"src/main.js": `import App from "./App.vue"; use(App)`, "src/App.vue": "<template>one</template>",
		"public/old/a.txt": "a", "public/edited.txt": "b", "dist/assets/mine.js": "mine",
	})
	has(t, runOn("", "build", dir).stdout, filepath.Join(dir, "dist", "index.html")+" ", " B\n", "built in ")
	folder.Write(t, dir, folder.Files{"src/App.vue": "<template>\n  <p>{{ a b }}</p></template>"})
	before := folder.Read(t, filepath.Join(dir, "dist"))

	got := runOn("", "build", dir)
	frame, _, _ := strings.Cut(runOn("", "check", filepath.Join(dir, "src", "App.vue")).stdout, "\n\n")
	if got.status != 1 || !strings.HasPrefix(got.stdout, frame) || !maps.Equal(before, folder.Read(t, filepath.Join(dir, "dist"))) {
		t.Errorf("got %+v, want an output as it was and\n%s", got, frame)
	}

	folder.Write(t, dir, folder.Files{"src/App.vue": "<template>two</template>"})
	folder.Write(t, dir, folder.Files{"dist/edited.txt": "by hand"})
	if err := os.RemoveAll(filepath.Join(dir, "public")); err != nil {
		t.Fatal(err)
	}
	after := mustBuild(t, dir)
	has(t, joined(after, ""), "two", "mine", "by hand", "!one", "!old/")
	if _, err := os.Stat(filepath.Join(dir, "dist", "old")); err == nil {
		t.Error("a folder of the earlier output is left")
	}
}

func TestBuildRefusals(t *testing.T) {
	dir := application(t, folder.Files{"public/main.js": "", "src/main.js": `import "./A.vue"`, "src/A.vue": "<template><p><b/></p></template>"})
	for want, flags := range map[string][]string{
		"holds the project":          {"--outdir", dir},
		"or its public files":        {"--outdir", filepath.Join(dir, "public", "a")},
		"which the build has read":   {"--outdir", filepath.Join(dir, "src")},
		`the base "../a" is none of`: {"--base", "../a"},
		"want a name and a path":     {"--alias", "@"},
		"build is for Vue 3":         {"--vue", "2"},
		"--port is for --serve":      {"--port", "1"},
		"A.vue: limit exceeded":      {"--max-depth", "1"},
	} {
		if got := runOn("", append([]string{"build", dir}, flags...)...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: got %+v, want %s", flags, got, want)
		}
	}
	has(t, runOn("", "build", filepath.Join(dir, "src")).stderr, "there is no index.html in")
	has(t, runOn("", "build", application(t, folder.Files{"index.html": "\n" + `<script type=module src=/no.js></script>`})).stdout, `index.html:2:25: build: there is no file "/no.js"`)
}
