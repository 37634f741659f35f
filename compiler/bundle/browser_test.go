package bundle_test

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestSass(t *testing.T) {
	browser.Need(t)
	dir := folder.New(t, folder.Files{
		"App.vue": `<script setup>import './styles/plain.sass'; import names from './styles/a.module.scss'; use(names)</script>
<style scoped lang="scss">
@use "styles/theme"; @use "kit"; @use "pkg:kit/extra" as e; @use "@/aliased";
.a { &-b { top: theme.$gap + kit.$size + e.$more + aliased.$last; left: v-bind("x.y") } }
@warn "careful";
</style>`,
		"styles/theme/_index.scss":       `@forward "../values"; .theme { background: url(dot.png) }`,
		"styles/theme/dot.png":           "dot",
		"styles/_values.scss":            "$gap: 1px;",
		"styles/_aliased.scss":           "$last: 8px;",
		"styles/plain.sass":              "p\n  margin: 1px + 1px",
		"styles/a.module.scss":           ".m { &-n { top: 0 } }",
		"tsconfig.json":                  `{"compilerOptions": {"paths": {"@/*": ["./styles/*"]}}}`,
		"node_modules/kit/package.json":  `{"main": "index.js", "sass": "src/main.scss", "exports": {"./extra": {"sass": "./src/more.scss"}}}`,
		"node_modules/kit/src/main.scss": "$size: 2px;",
		"node_modules/kit/src/more.scss": "$more: 4px;",
	})
	opts := options(dir, bundle.Options{})
	opts.Sourcemap = api.SourceMapExternal
	context, refusal := api.Context(opts)
	if refusal != nil {
		t.Fatal(refusal)
	}
	defer context.Dispose()
	result := context.Rebuild()
	files := outputs(t, result)
	expect(t, files["App.css"], `\.a-b\[data-v-\w+\] \{\s+top: 15px;\s+left: var\(--\w+-x\\\.y\)`, `url\("\./dot-\w+\.png"\)`, `margin: 2px`, `\.a_\w+_m-n`)
	expect(t, strings.Join(places(result.Warnings), "\n"), `^App\.vue:\d+:\d+ careful$`)
	expectOrigin(t, files, "App.css", "left", "../App.vue")
	expectOrigin(t, files, "App.css", "background", "theme/_index.scss")

	folder.Write(t, dir, folder.Files{"styles/_values.scss": "$gap: 11px;"})
	expect(t, outputs(t, context.Rebuild())["App.css"], `top: 25px`)
	folder.Write(t, dir, folder.Files{"styles/_values.scss": "\n$gap: $none;"})
	expect(t, strings.Join(places(context.Rebuild().Errors), "\n"), `^styles/_values\.scss:2:7 Undefined variable\.$`)
	folder.Write(t, dir, folder.Files{"App.vue": "<template/>\n<style lang=scss>\n/*😀*/a { b: $none }</style>"})
	expect(t, strings.Join(places(context.Rebuild().Errors), "\n"), `^App\.vue:3:16 Undefined variable\.$`)
}

func TestServerBuildHydrates(t *testing.T) {
	browser.Need(t)
	dir := folder.New(t, folder.Files{
		"App.vue": `<script setup lang="ts">
import { ref } from 'vue'
import Card from './Card.vue'
const count = ref(1), theme = { ink: 'rgb(1, 2, 3)' }, name = ref('<Ann>')
</script>
<template>
  <main :class="$style.page">
    <Card v-for="n in 2" :key="n" v-slot="{ label }"><b>{{ label }} {{ n }}</b></Card>
    <input v-model="name"> <img src="./dot.svg"> <i v-if="count > 1">more</i>
    <button v-show="count" @click="count++">{{ name }} {{ count }}</button>
  </main>
</template>
<style scoped>button { color: v-bind('theme.ink') }</style>
<style module>.page { padding: 3px }</style>`,
		"Card.vue":  `<template><p><slot label="card" /></p></template><style scoped>:slotted(b) { margin: 2px }</style>`,
		"dot.svg":   `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		"server.js": `import { createSSRApp } from 'vue'; import { renderToString } from 'vue/server-renderer'; import App from './App.vue'; renderToString(createSSRApp(App)).then(console.log)`,
		"client.js": `import { createSSRApp } from 'vue'; import App from './App.vue'; const first = document.querySelector('button'); createSSRApp(App).mount('#app'); window.reused = first === document.querySelector('button')`,
	})
	browser.InstallVue(t, dir)
	for _, mode := range []bundle.Mode{bundle.Development, bundle.Production} {
		build := func(entry string, platform api.Platform) {
			outputs(t, api.Build(api.BuildOptions{
				EntryPoints: []string{entry}, AbsWorkingDir: dir, Outdir: "out", PublicPath: "/", Bundle: true, Write: true, Platform: platform,
				Define:  map[string]string{"__VUE_PROD_HYDRATION_MISMATCH_DETAILS__": "true"},
				Plugins: []api.Plugin{bundle.Plugin(bundle.Options{Mode: mode, SSR: platform == api.PlatformNode})},
			}))
		}
		build("server.js", api.PlatformNode)
		build("client.js", api.PlatformBrowser)
		html, err := exec.Command("node", filepath.Join(dir, "out", "server.js")).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, html)
		}
		page := func(html string) string {
			return `<!doctype html><link rel=icon href="data:,"><link rel=stylesheet href=client.css><div id=app>` + strings.TrimSpace(html) + `</div><script src=client.js></script>`
		}
		folder.Write(t, dir, folder.Files{"out/index.html": page(string(html)), "out/wrong.html": page(strings.Replace(string(html), "card 2", "card 3", 1))})
		server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dir, "out"))))
		t.Cleanup(server.Close)

		p := browser.Open(t, server.URL)
		p.Expect("window.reused", "true")
		p.ExpectStyle("button", "color", "rgb(1, 2, 3)")
		p.ExpectStyle("main", "padding", "3px")
		p.ExpectStyle("b", "margin", "2px")
		p.Click("button")
		p.ExpectText("button", "<Ann> 2")
		if said := p.Complaints(); said != nil {
			t.Errorf("mode %d: %v", mode, said)
		}

		// A mismatch would have been seen.
		p.Go(server.URL + "/wrong.html")
		p.Expect("location.pathname + window.reused", "/wrong.htmltrue")
		p.Click("button")
		expect(t, strings.Join(p.Complaints(), "\n"), "mismatch")
	}
}
