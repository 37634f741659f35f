package config_test

import (
	"fmt"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/tree"
)

func TestSettings(t *testing.T) {
	p := configtest.Load(t, folder.Files{"web/a.html": "", "vite.config.js": `import vue from '@vitejs/plugin-vue'
	export default {
		root: 'web', base: '{{.Static}}/', publicDir: false, envDir: '..', envPrefix: ['A_', 'B_'], mode: 'staging', assetsInclude: ['**/*.glb'],
		define: { A: '1 + 1', B: { c: [1] }, C: undefined },
		plugins: [vue({ template: { compilerOptions: { isCustomElement: tag => tag.includes('-'), whitespace: 'preserve' }, transformAssetUrls: { a: ['href'] } } })],
		resolve: { alias: [{ find: /^~(.*)/, replacement: '/lib/$1' }, { find: '@/', replacement: '/src/' }, { find: 'vue', replacement: 'vue/full' }], conditions: ['development|production'] },
		css: {
			preprocessorOptions: { scss: { additionalData: '$a: 1;', includePaths: ['theme'], api: 'modern' }, sass: { additionalData: async source => ({ content: source + '!' }) } },
			modules: { localsConvention: 'camelCase', generateScopedName: '[name]__[local]' },
		},
		build: {
			outDir: '../ui', assetsDir: './files/', manifest: true, sourcemap: 'hidden', target: 'es2020', assetsInlineLimit: 2,
			minify: 'terser', terserOptions: { compress: { drop_console: true, pure_funcs: ['debug'] } },
			rollupOptions: {
				input: { one: 'a.html', two: '/a.html' }, external: ['a', /^b/],
				output: [{ entryFileNames: '[name].js', assetFileNames: ({ names }) => 'x/' + names[0], inlineDynamicImports: true }],
			},
		},
		experimental: { renderBuiltUrl: (file, { hostType }) => (hostType === 'js' ? { runtime: 'at(' + file + ')' } : hostType === 'css' ? { relative: true } : '/' + file) },
	}`})
	got := func(values ...any) string { return p.Short(fmt.Sprintln(values...)) }
	for _, c := range [][2]string{
		{got(p.Root, p.Base, p.PublicDir == "", p.EnvDir == p.Dir, p.EnvPrefix, p.Mode), "/web {{.Static}}/ true true [A_ B_] staging"},
		{got(p.Define), `map[A:1 + 1 B:{"c":[1]} C:undefined]`},
		{got(p.AssetsInclude(p.Path("a.glb")), p.AssetsInclude(p.Path("a.js"))), "true false"},
		{got(p.Vue.Compiler.IsCustomElement("x-y"), p.Vue.Compiler.IsCustomElement("X"), p.Vue.Compiler.Whitespace == tree.Preserve, p.Vue.Compiler.Assets.Tags), "true false true map[a:[href]]"},
		{got(p.Resolve.Alias("~a?raw")), "/lib/a?raw true"},
		{got(p.Resolve.Alias("@/a")), "/src/a true"},
		{got(p.Resolve.Alias("vue")), "vue/full true"},
		{got(p.Resolve.Alias("vue-router")), "vue-router false"},
		{got(p.Resolve.Conditions, p.CSS.Sass["scss"].LoadPaths), "[production] [/theme]"},
		{got(p.CSS.Sass["scss"].Prepare("a", "")), "$a: 1;a <nil>"},
		{got(p.CSS.Sass["sass"].Prepare("a", "")), "a! <nil>"},
		{got(p.CSS.Modules.ExportedNames("a-b_c")), "[a-b_c aBC]"},
		{got(p.CSS.Modules.ScopedName("red", p.Path("1.module.css"), "")), "_1-module__red <nil>"},
		{got(p.Build.OutDir, p.Build.AssetsDir, p.Build.Manifest, p.Build.SourceMap == api.SourceMapExternal, p.Build.Target, p.Build.OneChunk), "/ui files .vite/manifest.json true [es2020] true"},
		{got(p.Script.Drop&api.DropConsole != 0, p.Script.Pure), "true [debug]"},
		{got(p.Build.Entries), "[{one /web/a.html} {two /web/a.html}]"},
		{got(p.Build.Inline("", []byte("a"))), "true <nil>"},
		{got(p.Build.Inline("", []byte("ab"))), "false <nil>"},
		{got(p.Build.External("bc", "")), "true <nil>"},
		{got(p.Build.External("ab", "")), "false <nil>"},
		{got(p.Build.FileName(config.Output{Kind: config.EntryOutput})), "[name].js <nil>"},
		{got(p.Build.FileName(config.Output{Kind: config.ChunkOutput})), "files/[name]-[hash].js <nil>"},
		{got(p.Build.FileName(config.Output{Kind: config.AssetOutput, Name: "a.css"})), "x/a.css <nil>"},
		{got(p.Build.RenderURL(config.Reference{File: "a", HostType: "js"})), "{ at(a) false} <nil>"},
		{got(p.Build.RenderURL(config.Reference{File: "a", HostType: "css"})), "{  true} <nil>"},
		{got(p.Build.RenderURL(config.Reference{File: "a", HostType: "html"})), "{/a  false} <nil>"},
	} {
		if c[0] != c[1]+"\n" {
			t.Errorf("got %swant %s", c[0], c[1])
		}
	}
}

func TestServerSettings(t *testing.T) {
	p := configtest.Load(t, folder.Files{"vite.config.js": `export default { server: { port: 3000, proxy: {
		'/api': 'http://a', '^/v\\d/': { target: 'ws://b', secure: false, headers: { on: true }, rewrite: path => path.slice(3) },
	} } }`}, config.Options{Serve: true})
	plain, pattern := p.Server.Proxy[0], p.Server.Proxy[1]
	rewritten, _ := pattern.Rewrite("/v1/x?y")
	got := fmt.Sprint(p.Server.Port, p.Mode, plain.Target, plain.ChangeOrigin, plain.Match("/api?x"), plain.Match("/x/api"),
		pattern.Match("/v1/"), pattern.Match("/vx/"), pattern.WebSocket, pattern.Insecure, pattern.Headers, rewritten)
	if want := "3000developmenthttp://atrue true false true false true true map[on:true]/x?y"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSettingOfTheWrongKind(t *testing.T) {
	configtest.Fails(t, "base: it must be a string", "envPrefix: an empty prefix", "build.sourcemap", "resolve.alias.customResolver")(configtest.Attempt(t, folder.Files{
		"vite.config.js": `export default { base: [1], envPrefix: '', build: { sourcemap: 'odd' }, resolve: { alias: [{ find: 'a', replacement: 'b', customResolver() {} }] } }`,
	}, config.Options{}))
	configtest.Fails(t, "must be an object")(configtest.Attempt(t, folder.Files{"vite.config.js": "export default 1"}, config.Options{}))
}

func TestFunctionThatThrowsFailsTheBuild(t *testing.T) {
	p := configtest.Load(t, folder.Files{"a.js": "", "vite.config.js": `import vue from '@vitejs/plugin-vue'
		export default { plugins: [vue({ template: { compilerOptions: { isCustomElement: tag => tag.missing() } } })] }`})
	p.Vue.Compiler.IsCustomElement("a")
	configtest.Fails(t, "vite.config.js:2:", "missing")(p.Transform("a.js"))
}
