package config_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestConfigurationIsAProgram(t *testing.T) {
	const imports = `import path from 'node:path'; import fs, { promises } from 'fs'; import { readFile } from 'node:fs/promises'
		import { fileURLToPath, pathToFileURL, URL } from 'node:url'; import { createHash, randomBytes } from 'crypto'; import { createRequire } from 'module'
		import { defineConfig, loadEnv, mergeConfig } from 'vite'; import glob from 'fast-glob'; import { here } from './lib/here'; import pure from 'pure'
		const late: number = await new Promise(done => setTimeout(done, 60000, 7))
	`
	cases := [][2]string{
		{`[mode, command, late]`, `["production","build",7]`},
		{`path.relative(process.cwd(), here)`, `"lib"`},
		{`fileURLToPath(new URL('./a b/#', import.meta.url)) === path.resolve(__dirname, 'a b') + path.sep`, `true`},
		{`fileURLToPath(pathToFileURL('/a%#?b'))`, `"/a%#?b"`},
		{`[path.join('a', '../b/'), path.dirname('/a'), path.basename('a/b.c/', '.c'), path.extname('.x'), path.parse('a/b.c').name]`, `["b/","/","b","","b"]`},
		{`(u => [u.origin, u.pathname, u.searchParams.get('q'), u.href])(new URL('http://h:80?q=a+b'))`, `["http://h","/","a b","http://h/?q=a+b"]`},
		{`[fs.readdirSync('lib'), fs.existsSync('none'), fs.statSync('lib').isDirectory()]`, `[["a.txt","here.ts"],false,true]`},
		{`[await readFile('lib/a.txt', 'utf-8'), (await promises.readFile('lib/a.txt')).toString('base64')]`, `["é","w6k="]`},
		{`await readFile('none').catch(e => e.code)`, `"ENOENT"`},
		{`[createHash('md5').update('a').digest('hex'), randomBytes(3).toString('hex').length]`, `["0cc175b9c0f1b6a831c399e269772661",6]`},
		{`[createRequire(import.meta.url)('./package.json').version, process.env.npm_package_version, (await import('./package' + '.json')).version]`, `["1.2.3","1.2.3","1.2.3"]`},
		{`[loadEnv(mode, 'lib'), process.env.NODE_ENV]`, `[{"VITE_FROM":"lib production","VITE_SET":"1","VITE_ADDED":"2"},"production"]`},
		{`mergeConfig({ a: [1], b: { c: 1 } }, { a: 2, b: { d: 2 } })`, `{"a":[1,2],"b":{"c":1,"d":2}}`},
		{`glob.sync(['lib/*', '!**/*.ts'])`, `["lib/a.txt"]`},
		{`pure(2)`, `4`},
		{`[require('dns').setDefaultResultOrder('verbatim'), new (require('https').Agent)({}), require('os').cpus().length > 0]`, `[null,{},true]`},
	}
	source := imports + "process.env.VITE_ADDED = 2\nexport default defineConfig(async ({ mode, command }) => ({ define: {\n"
	for i, c := range cases {
		source += string(rune('a'+i)) + ": JSON.stringify(" + c[0] + "),\n"
	}
	p := configtest.Load(t, folder.Files{
		"vite.config.ts": "\uFEFF" + strings.ReplaceAll(source+"} }))", "\n", "\r\n"), "package.json": `{"version": "1.2.3"}`,
		"lib/here.ts": "export const here = import.meta.dirname", "lib/a.txt": "é", "node_modules/pure/index.js": "require('http'); module.exports = n => (n < 0 ? require('absent') : n * n)",
	}, config.Options{Environ: []string{"VITE_SET=1"}})
	for i, c := range cases {
		if got := p.Define[string(rune('a'+i))]; got != c[1] {
			t.Errorf("%s = %s, want %s", c[0], got, c[1])
		}
	}
	if want := []string{"VITE_SET=1", "VITE_ADDED=2"}; !slices.Equal(p.Environ, want) {
		t.Errorf("the variables are %q, want %q", p.Environ, want)
	}
	for _, name := range []string{"vite.config.js", "vite.config.ts", "lib/here.ts", "lib/a.txt", "lib", "lib/.env", "postcss.config.js"} {
		if !slices.Contains(p.Files, p.Path(name)) {
			t.Errorf("%s is not among the files to watch", name)
		}
	}
}

func TestCommonJS(t *testing.T) {
	p := configtest.Load(t, folder.Files{"vite.config.cjs": `const { defineConfig } = require('vite'), vue = require('@vitejs/plugin-vue').default
		module.exports = defineConfig({ base: '/a/', plugins: [vue({ features: { optionsAPI: false } })] })`})
	if p.Base != "/a/" || p.Define["__VUE_OPTIONS_API__"] != "false" {
		t.Errorf("got %q and %v", p.Base, p.Define)
	}
}

func TestBadConfiguration(t *testing.T) {
	for name, c := range map[string]struct {
		line string
		want []string
	}{
		"throws":           {`throw new Error('no luck')`, []string{"vite.config.ts:3:", "no luck"}},
		"throws a string":  {`throw 'no luck'`, []string{"vite.config.ts:3:", "no luck"}},
		"rejects":          {`await Promise.reject(new TypeError('no luck'))`, []string{"vite.config.ts:3:", "no luck"}},
		"awaits a call":    {`await (() => { throw new Error('no luck') })()`, []string{"vite.config.ts:3:", "no luck"}},
		"unknown name":     {`missing()`, []string{"vite.config.ts:3:", "missing is not defined"}},
		"syntax":           {`let = = 1`, []string{"vite.config.ts:3:"}},
		"missing package":  {`import x from 'absent'; x()`, []string{"vite.config.ts:3:", `"absent"`}},
		"in another file":  {`import './bad.js'`, []string{"bad.js:2:"}},
		"recurses":         {`const f = () => f() + 1; f()`, []string{"vite.config.ts:3:", "limit"}},
		"never settles":    {`await new Promise(() => {})`, []string{"vite.config.ts", "nothing will settle"}},
		"nests":            {"let a = " + strings.Repeat("[", 1e5), []string{"limit"}},
		"writes":           {`fs.writeFileSync('a.txt', '')`, []string{"vite.config.ts:3:", "cannot write", "--skip fs.writeFileSync"}},
		"writes later":     {`await fs.promises.rm('bad.js')`, []string{"vite.config.ts:3:", "cannot write"}},
		"opens":            {`fs.openSync('a.txt', 'w')`, []string{"vite.config.ts:3:", "fs.openSync"}},
		"starts a program": {`execSync('touch a.txt')`, []string{"vite.config.ts:3:", "cannot start a program", "--skip child_process"}},
		"hides that":       {`try { execSync('git describe') } catch {}`, []string{"vite.config.ts:3:", "cannot start a program"}},
		"fetches":          {`await fetch('http://127.0.0.1:1/')`, []string{"vite.config.ts:3:", "cannot reach the network"}},
		"globs folders":    {`require('glob').sync('pages/*')`, []string{"vite.config.ts:3:", "only files"}},
		"listens":          {`require('net').createServer()`, []string{"vite.config.ts:3:", "cannot reach the network"}},
	} {
		t.Run(name, func(t *testing.T) {
			files := folder.Files{
				"vite.config.ts": "import fs from 'node:fs'; import { execSync } from 'child_process'\ntype T = 1\n" + c.line + "\nexport default {}",
				"bad.js":         "\nnull.x",
			}
			p, err := configtest.Attempt(t, files, config.Options{})
			configtest.Fails(t, c.want...)(nil, err)
			if after := folder.Read(t, p.Dir); !maps.Equal(after, files) {
				t.Errorf("the project has changed: %v", slices.Collect(maps.Keys(after)))
			}
		})
	}
}

func TestEndlessConfiguration(t *testing.T) {
	for _, code := range []string{"\nfor (;;) { try { Math.random() } catch {} }", "\nawait new Promise(() => setTimeout(function again() { setTimeout(again) }))"} {
		configtest.Fails(t, "vite.config.js", "limit of 100ms")(configtest.Attempt(t, folder.Files{"vite.config.js": code + "\nexport default {}"}, config.Options{TimeLimit: 100 * time.Millisecond}))
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := config.Load(ctx, config.Options{Dir: folder.New(t, folder.Files{"vite.config.js": "for (;;);"})}); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt: %v", err)
	}
}

func TestOneRunNamesAllThatIsRefused(t *testing.T) {
	files := folder.Files{
		"vite.config.js": `import vue from '@vitejs/plugin-vue'
			import legacy from '@vitejs/plugin-legacy'; import stamp from 'vite-plugin-stamp'; import { VitePWA } from 'vite-plugin-pwa'
			import devtools from 'vite-plugin-vue-devtools'; import { visualizer } from 'rollup-plugin-visualizer'; import Uno from 'unocss/vite'
			class Late { name = 'late'; renderChunk() {} }
			export default {
				plugins: [vue({ template: { compilerOptions: { nodeTransforms: [() => {}] } } }), ...devtools(), { ...stamp(), apply: 'never' }, [visualizer(), false],
					legacy(), stamp(), VitePWA(), Promise.resolve(Uno()), new Late(), { name: 'dev', apply: 'serve', buildStart() {} }, { name: 'server', configureServer() {} }],
				invented: 1, build: { lib: false, ssr: true, chunkSizeWarningLimit: 1, rolldownOptions: { output: { intro: 'a', manualChunks() {} } } },
				server: { https: {}, middlewareMode: true },
			}`,
		"postcss.config.cjs": `module.exports = { plugins: { autoprefixer: {}, tailwindcss: {}, 'postcss-off': false } }`,
	}
	names := []string{
		"@vitejs/plugin-vue.template.compilerOptions.nodeTransforms", "@vitejs/plugin-legacy", "vite-plugin-stamp", "vite-plugin-pwa", "unocss", "late",
		"invented", "build.ssr", "build.rolldownOptions.output.intro", "tailwindcss",
	}
	_, err := configtest.Attempt(t, files, config.Options{})
	configtest.Fails(t, "renderChunk", "vite.config.js:7:", "postcss.config.cjs")(nil, err)
	for _, name := range names {
		configtest.Fails(t, "--skip "+name+" ")(nil, err)
	}
	if got := strings.Count(err.Error(), "\n") + 1; got != len(names) {
		t.Errorf("%d refusals, want %d:\n%v", got, len(names), err)
	}
	configtest.Load(t, files, config.Options{Skip: names})
	configtest.Fails(t, "configureServer", "buildStart", "server.middlewareMode", "!legacy", "!intro", "!renderChunk")(configtest.Attempt(t, files, config.Options{Serve: true}))
}

func TestSkippedProgramThrows(t *testing.T) {
	p := configtest.Load(t, folder.Files{"vite.config.js": `import { execSync } from 'node:child_process'
		let version = 'unknown'
		try { version = execSync('git describe') } catch {}
		export default { define: { V: version } }`}, config.Options{Skip: []string{"child_process"}})
	if p.Define["V"] != "unknown" {
		t.Errorf("got %v", p.Define)
	}
}

func TestPostCSSWhereverItIsSetUp(t *testing.T) {
	for name, text := range map[string]string{
		"package.json":       `{"postcss": {"plugins": {"postcss-lift": {}}}}`,
		".postcssrc":         "plugins:\n  postcss-lift: {}",
		".postcssrc.json":    `{"plugins": ["postcss-lift"]}`,
		".postcssrc.cjs":     `module.exports = { plugins: [require('postcss-lift')] }`,
		"postcss.config.mjs": `import lift from 'postcss-lift'; export default () => ({ plugins: [lift({})] })`,
		"postcss.config.ts":  `export default { plugins: [{ postcssPlugin: 'postcss-lift' }] }`,
		"vite.config.js":     `import lift from 'postcss-lift'; export default { css: { postcss: { plugins: [lift] } } }`,
	} {
		configtest.Fails(t, name, "--skip postcss-lift")(configtest.Attempt(t, folder.Files{name: text}, config.Options{}))
		configtest.Load(t, folder.Files{name: text}, config.Options{Skip: []string{"postcss-lift"}})
	}
	configtest.Fails(t, "postcss-lift")(configtest.Attempt(t, folder.Files{"vite.config.js": "export default { root: 'web' }", "web/index.html": "", "package.json": "{}", ".postcssrc": `{"plugins": ["postcss-lift"]}`}, config.Options{}))
}
