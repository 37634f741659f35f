package bundle_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/bundle"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

func options(dir string, plugin bundle.Options) api.BuildOptions {
	return api.BuildOptions{
		EntryPoints: []string{"App.vue"}, AbsWorkingDir: dir, Outdir: "out", Bundle: true, Format: api.FormatESModule,
		External: []string{"vue"}, Plugins: []api.Plugin{bundle.Plugin(plugin)},
	}
}

// places lists messages as file:line:column text, with the column from 1.
func places(messages []api.Message) (list []string) {
	for _, m := range messages {
		list = append(list, fmt.Sprintf("%s:%d:%d %s", m.Location.File, m.Location.Line, m.Location.Column+1, m.Text))
	}
	return list
}

func outputs(t *testing.T, result api.BuildResult) folder.Files {
	t.Helper()
	if len(result.Errors) > 0 {
		t.Fatal(places(result.Errors))
	}
	files := folder.Files{}
	for _, f := range result.OutputFiles {
		files[filepath.Base(f.Path)] = string(f.Contents)
	}
	return files
}

// expect takes regular expressions. One that starts with "!" must not match.
func expect(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		pattern, absent := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?s)"+pattern).MatchString(text) == absent {
			t.Errorf("want %s to match (%v) in:\n%s", pattern, !absent, text)
		}
	}
}

func TestBlocks(t *testing.T) {
	dir := folder.New(t, folder.Files{
		"App.vue": `<script setup lang="ts">import Parts from './Parts.vue'; import Jsx from './Jsx.vue'; const n: number = 1</script>
<template><img src="./logo.png" :class="$style.a"><Parts /><Jsx />{{ __VUE_OPTIONS_API__ }}</template>
<style scoped>@import "./sub/imported.css"; img { top: v-bind(n) }</style>
<style module>.a { composes: b from "./sub/b.css"; background: url(./logo.png) }</style>
<i18n>hello</i18n><docs>skipped</docs>`,
		"Parts.vue":        `<template src="./sub/t.html" /><script src="./sub/s.ts" /><style scoped src="./sub/s.css" /><i18n src="./sub/i.txt" />`,
		"Jsx.vue":          `<script lang="jsx">export default { render: () => <p /> }</script>`,
		"logo.png":         "logo",
		"sub/inner.png":    "inner",
		"sub/imported.css": ".imported { top: 0 }",
		"sub/b.css":        ".b { background: url(inner.png) }",
		"sub/t.html":       "<b>from a file</b>",
		"sub/s.ts":         "export default { flag: __VUE_OPTIONS_API__ as boolean, env: process.env.NODE_ENV }",
		"sub/s.css":        "b { background: url(inner.png) }",
		"sub/i.txt":        "bonjour",
	})
	files := outputs(t, api.Build(options(dir, bundle.Options{CustomBlock: func(_ string, b compiler.Block) (string, error) {
		if b.Tag != "i18n" {
			return "", nil
		}
		return fmt.Sprintf("export default c => { c.i18n = %q }", b.Content), nil
	}})))
	expect(t, files["App.js"], `"\./logo-\w+\.png"`, `from a file`, `flag: true, env: "development"`, `"hello"`, `"bonjour"`, `!skipped`,
		`"b_\w+_b App_\w+_a"`, `__cssModules`, `vue/jsx-runtime`, `!: number`)
	expect(t, files["App.css"], `\.imported\[data-v-\w+\]`, `img\[data-v-\w+\] \{\s+top: var\(--\w+-n\)`, `\nb\[data-v-\w+\] \{\s+background: url\("\./inner-`,
		`\.App_\w+_a \{\s+background: url\("\./logo-`, `\.b_\w+_b \{\s+background: url\("\./inner-`)
}

func TestModeFollowsTheBuild(t *testing.T) {
	dir := folder.New(t, folder.Files{"App.vue": `<script>export default { flag: __VUE_OPTIONS_API__ }</script><template><p><!--note--></p></template>`})
	opts := options(dir, bundle.Options{})
	expect(t, outputs(t, api.Build(opts))["App.js"], `"note"`)
	opts.Define = map[string]string{"process.env.NODE_ENV": `"production"`, "__VUE_OPTIONS_API__": "false"}
	expect(t, outputs(t, api.Build(opts))["App.js"], `!"note"`, `flag: false`)
	if len(opts.Define) != 2 {
		t.Errorf("the caller's map is now %v", opts.Define)
	}
}

func TestServerAndBrowserAgreeOnNames(t *testing.T) {
	dir := folder.New(t, folder.Files{
		"App.vue": `<script setup>import file from './a.module.css'</script><template><p :class="[$style.a, file.b]" /></template>
<style module>.a { top: 0 }</style><style scoped>p { top: 0 }</style>`,
		"a.module.css": ".b { top: 0 }",
	})
	names := func(ssr bool) (folder.Files, []string) {
		opts := options(dir, bundle.Options{SSR: ssr, Mode: bundle.Production})
		opts.MinifyIdentifiers = !ssr
		files := outputs(t, api.Build(opts))
		found := regexp.MustCompile(`"\w+_[ab]"|data-v-\w+`).FindAllString(files["App.js"], -1)
		slices.Sort(found)
		return files, slices.Compact(found)
	}
	server, inServer := names(true)
	if _, inBrowser := names(false); len(inServer) != 3 || !slices.Equal(inServer, inBrowser) || len(server) != 1 {
		t.Errorf("the server has %v in %d files, and the browser %v", inServer, len(server), inBrowser)
	}
	expect(t, server["App.js"], `vue/server-renderer`)
}

func TestMessagesHaveTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"<template>\r\n<p>é{{ a b }}</p></template>":                              "App.vue:2:11 ",
		"<template/>\n<style>\n  a { b }</style>":                                 "App.vue:3:7 ",
		"<template><p/></template>\n<script setup>\n/*😀*/import './no'</script>":  `App.vue:3:16 Could not resolve "./no"`,
		"<template>\n  <img src=\"./no.png\"></template>":                         `App.vue:2:13 Could not resolve "./no.png"`,
		"<template/>\n<style scoped>\na { b: url(no.png) }</style>":               `App.vue:3:8 Could not resolve "no.png"`,
		"<template/>\n<style module>\n.a { b: url(no.png) }</style>":              `App.vue:3:9 Could not resolve "no.png"`,
		"<template/>\n<style src=\"./bad.css\"/>":                                 "bad.css:2:1 this block is never closed",
		"<template/>\n<style src=\"./no.css\"/>":                                  `App.vue:2:1 this <style> cannot be preprocessed: there is no file "./no.css"`,
		"<template/>\n<style lang=\"less\">a{}</style>":                           `App.vue:2:1 this <style> cannot be preprocessed: "less" is not built in`,
		"<template/>\n<style lang=\"scss\">a{}</style>":                           "App.vue:2:1 this <style> cannot be preprocessed: there is no Sass compiler: install Dart Sass",
		"<template/>\n<style module>.a { composes: b from './none.css' }</style>": `App.vue:0:1 in a CSS module: Could not resolve`,
		"<template>\xe9</template>":                                               "App.vue:0:1 this file is not UTF-8",
	} {
		dir := folder.New(t, folder.Files{"App.vue": source, "bad.css": "\na {"})
		result := api.Build(options(dir, bundle.Options{Sass: bundle.Sass{Program: filepath.Join(dir, "none")}}))
		if got := places(result.Errors); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q\n got %q\nwant %s", source, got, want)
		}
	}
}

// expectOrigin follows a source map from the first place that has a text.
func expectOrigin(t *testing.T, files folder.Files, name, text, wantFile string) {
	t.Helper()
	before, _, _ := strings.Cut(files[name], text)
	origin, ok := sourcemap.Trace(files[name+".map"], strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1)
	if !ok || !strings.HasSuffix(origin.Filename, wantFile) || !strings.HasPrefix(strings.Split(origin.Source, "\n")[origin.Line][origin.Column:], text) {
		t.Errorf("%q in %s leads to %+v", text, name, origin)
	}
}

func TestSourceMaps(t *testing.T) {
	opts := options(folder.New(t, folder.Files{
		"App.vue": "<script setup lang=ts>\nconst a: number = answer()\n</script>\n<template>{{ $greeting }}</template>\n" +
			"<style scoped>\np { color: red }\n</style><style module>\n.a { margin: 0 }</style><style src=b.css />",
		"b.css": "\nb { padding: 0 }",
	}), bundle.Options{})
	opts.Sourcemap = api.SourceMapExternal
	files := outputs(t, api.Build(opts))
	expectOrigin(t, files, "App.js", "answer", "../App.vue")
	expectOrigin(t, files, "App.css", "color", "../App.vue")
	expectOrigin(t, files, "App.css", "margin", "../App.vue")
	expectOrigin(t, files, "App.css", "padding", "../b.css")
}

// counting has a preprocessor that notes whose blocks it is given.
type counting struct {
	mutex sync.Mutex
	files []string
}

func (c *counting) preprocess(file string, b compiler.Block) (compiler.Preprocessed, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.files = append(c.files, filepath.Base(file))
	if b.Lang != "upper" {
		return compiler.Preprocessed{}, errors.ErrUnsupported
	}
	return compiler.Preprocessed{Code: strings.ToLower(b.Content)}, nil
}

func (c *counting) take() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	slices.Sort(c.files)
	files := strings.Join(c.files, " ")
	c.files = nil
	return files
}

func typedProject(t *testing.T) string {
	return folder.New(t, folder.Files{
		"App.vue": `<script setup lang="ts">import type { Props } from '@props'; import Other from './Other.vue'; defineProps<Props>()</script>
<template><Other /></template><style lang="upper">A { TOP: 0 }</style>`,
		"Other.vue":     `<template lang="upper"><P>ONE</P></template>`,
		"props.ts":      `export interface Props { first: string }`,
		"moved.ts":      `export interface Props { third: string }`,
		"tsconfig.json": `{"compilerOptions": {"paths": {"@props": ["./props.ts"]}}}`,
	})
}

func TestRebuildCompilesOnlyWhatChanged(t *testing.T) {
	dir, compiled := typedProject(t), new(counting)
	context, err := api.Context(options(dir, bundle.Options{Preprocess: compiled.preprocess}))
	if err != nil {
		t.Fatal(err)
	}
	defer context.Dispose()
	for _, step := range []struct {
		edit           folder.Files
		compiled, code string
	}{
		{nil, "App.vue Other.vue", `"one".*first`},
		{nil, "", `"one".*first`},
		{folder.Files{"Other.vue": `<template lang="upper"><P>TWO</P></template>`}, "Other.vue", `"two".*first`},
		{folder.Files{"props.ts": `export interface Props { second: string }`}, "App.vue", `second`},
		{folder.Files{"tsconfig.json": `{"compilerOptions": {"paths": {"@props": ["./moved.ts"]}}}`}, "App.vue", `third`},
	} {
		folder.Write(t, dir, step.edit)
		expect(t, outputs(t, context.Rebuild())["App.js"], step.code)
		if got := compiled.take(); got != step.compiled {
			t.Errorf("after %v: compiled %q, want %q", step.edit, got, step.compiled)
		}
	}
}

func TestEditToAnImportedTypeTriggersARebuild(t *testing.T) {
	dir, built := typedProject(t), make(chan api.BuildResult, 16)
	opts := options(dir, bundle.Options{Preprocess: new(counting).preprocess})
	opts.Plugins = append(opts.Plugins, api.Plugin{Name: "test", Setup: func(b api.PluginBuild) {
		b.OnEnd(func(r *api.BuildResult) (api.OnEndResult, error) { built <- *r; return api.OnEndResult{}, nil })
	}})
	context, refusal := api.Context(opts)
	if refusal != nil {
		t.Fatal(refusal)
	}
	defer context.Dispose()
	if err := context.Watch(api.WatchOptions{}); err != nil {
		t.Fatal(err)
	}
	expect(t, outputs(t, <-built)["App.js"], "first")
	folder.Write(t, dir, folder.Files{"new.ts": `export interface Props { second: string }`})
	if err := os.Rename(filepath.Join(dir, "new.ts"), filepath.Join(dir, "props.ts")); err != nil {
		t.Fatal(err)
	}
	for timeout := time.After(time.Minute); ; {
		select {
		case result := <-built:
			if strings.Contains(outputs(t, result)["App.js"], "second") {
				return
			}
		case <-timeout:
			t.Fatal("the edit has started no build")
		}
	}
}

func TestBuildsShareAPluginAtOnce(t *testing.T) {
	files := folder.Files{"App.vue": "<script setup>\n"}
	for i := range 40 {
		files["App.vue"] += fmt.Sprintf("import './C%d.vue'\n", i)
		files[fmt.Sprintf("C%d.vue", i)] = fmt.Sprintf("<template><p/></template><style scoped>.c%d { top: 0 }</style><style module>.m { top: 0 }</style>", i)
	}
	files["App.vue"] += "</script>"
	opts := options(folder.New(t, files), bundle.Options{})
	var results [4]api.BuildResult
	var builds sync.WaitGroup
	for i := range results {
		builds.Add(1)
		go func() { defer builds.Done(); results[i] = api.Build(opts) }()
	}
	builds.Wait()
	want := outputs(t, results[0])["App.css"]
	for _, result := range results {
		if got := outputs(t, result)["App.css"]; got != want || strings.Count(got, "[data-v-") != 40 {
			t.Errorf("got %s", got)
		}
	}
}
