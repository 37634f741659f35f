package app_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestPluginsOfTheCaller(t *testing.T) {
	loads := func(filter string, loader api.Loader, code string, err error) api.Plugin {
		return api.Plugin{Name: "own", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: `^made:`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: args.Path, Namespace: "made"}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: filter}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: &code, Loader: loader}, err
			})
		}}
	}
	opts := app.Options{Dir: project(t, folder.Files{
		"main.js": `import "./a.less"; import version from "made:version"; import note from "./note.md"; use(version, note)`, "a.less": "", "note.md": "",
		"lazy.js": `export default "loaded later"`, "dot.png": "a picture",
	})}
	opts.Plugins = []api.Plugin{
		loads(`\.less$`, api.LoaderCSS, `.less { background: url(./dot.png) }`, nil),
		loads(`^made:version$`, api.LoaderJSON, `"1.2.3"`, nil),
		loads(`\.md$`, api.LoaderTS, `export default [import.meta.env.MODE as string, import("./lazy.js")]`, nil),
	}
	has(t, published(t, mustBuild(t, opts)), ".less{background:url(", "!./dot.png", `"1.2.3"`, `"production"`, "assets/lazy-", "loaded later")

	opts.Plugins[2] = loads(`\.md$`, api.LoaderJS, "", errors.New("no luck"))
	if _, err := app.Build(t.Context(), opts); err == nil {
		t.Error("a plugin's error has not failed the build")
	} else {
		has(t, err.Error(), "no luck", "main.js")
	}
}

func TestTransformsAroundSass(t *testing.T) {
	browser.Need(t)
	opts := app.Options{Dir: project(t, folder.Files{
		"main.js":     `import "./a.scss"; import "./b.sass"; import "./c.css"; import App from "./App.vue"; use(App)`,
		"a.scss":      "$n: 1;\n.a { order: $n + $more; --seen: ids}",
		"b.sass":      "$n: 1\n.b\n  order: $n + 1\n  --seen: ids",
		"c.css":       ".c { --seen: ids}",
		"linked.scss": "$n: 1;\n.e { order: $n + 3; --seen: ids}",
		"App.vue": `<template><p/></template><style lang="scss">$n: 1; .d { order: $n + 2; --seen: ids}</style>
			<style src="./linked.scss"></style><style>.f { --seen: ids}</style>`,
		"vite.config.js": `import vue from '@vitejs/plugin-vue'
		const mark = name => (code, id) => (/\.(s?css|sass)$/.test(id) ? code.replace('$n: 1', '$n: 70').replace('ids', name + '-' + id.split('.').pop() + ' ids') : null)
		export default {
			css: { preprocessorOptions: { scss: { additionalData: '$more: 5;' } } },
			plugins: [{ name: 'late', transform: mark('late') }, { name: 'early', enforce: 'pre', transform: mark('early') }, vue()],
		}`,
	})}
	has(t, published(t, mustBuild(t, opts)),
		".a{order:75;--seen: early-scss late-scss ids}", ".b{order:71;--seen: early-sass late-sass ids}", ".c{--seen: early-css late-css ids}",
		".d{order:72;--seen: early-scss late-scss ids}", ".e{order:73;--seen: early-scss late-scss ids}", ".f{--seen: early-css late-css ids}")
}

func TestBadConfigurationLeavesTheOutputWhole(t *testing.T) {
	opts := app.Options{Dir: project(t, folder.Files{"main.js": `use("first")`})}
	check(t, mustBuild(t, opts).Write(t.Context()))
	dist := filepath.Join(opts.Dir, "dist")
	before := folder.Read(t, dist)
	for code, want := range map[string]string{
		`for (;;) Math.random()`:              "still running at the limit of 300ms",
		`throw new Error("no luck")`:          "no luck",
		`fs.rmSync("dist/index.html")`:        "cannot write",
		`fs.writeFileSync("dist/a", "")`:      "cannot write",
		`try { exec("rm -r dist") } catch {}`: "cannot start a program",
	} {
		opts.TimeLimit = map[bool]time.Duration{true: 300 * time.Millisecond}[code == `for (;;) Math.random()`]
		for _, config := range []string{"%s\nexport default {}", "export default { plugins: [{ name: 'late', transformIndexHtml() { %s } }] }"} {
			folder.Write(t, opts.Dir, folder.Files{
				"main.js": `use("second")`, "vite.config.js": "import fs from 'fs'; import { exec } from 'child_process'\n" + fmt.Sprintf(config, code),
			})
			result, err := app.Build(t.Context(), opts)
			if err == nil {
				t.Errorf("%s has not failed the build: %v", code, result.Write(t.Context()))
			} else {
				has(t, err.Error(), "vite.config.js:2:", want)
			}
			if !maps.Equal(folder.Read(t, dist), before) {
				t.Fatalf("%s has changed the output", code)
			}
		}
	}
}
