package config

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/autoimport"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/components"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/compress"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/custommedia"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/ejs"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/elementplus"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/i18n"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/icons"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/jsx"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/setupname"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/svg"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/tailwind"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/vuetify"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/yaml"
)

// This file says what becomes of each setting and each plugin. What it does not list is refused.

// A treatment applies something, knows it to change nothing, or refuses it.
type treatment struct {
	set func(l *loader, group *option.Set, key string) // applies a setting

	make     func(plugin.Project, *option.Set) plugin.Plugin // stands in for a plugin
	stage    stage
	read     func(*loader, *option.Set) // applies a plugin that amounts to settings
	exports  string                     // the names, beside default, under which the package has that plugin
	onlyIn   string                     // the command in which it does anything, if not in both
	inert    bool
	harmless []any  // the values of a refused setting that change nothing, beside an empty one
	why      string // it is refused
}

// A row has a treatment for names that are separated by spaces.
type row struct {
	names string
	treatment
}

func applied(set func(*loader, *option.Set, string)) treatment { return treatment{set: set} }
func inert() treatment                                         { return treatment{inert: true} }
func refused(why string, harmless ...any) treatment            { return treatment{why: why, harmless: harmless} }
func settings(read func(*loader, *option.Set)) treatment       { return treatment{read: read} }

func standsIn(s stage, f func(plugin.Project, *option.Set) plugin.Plugin) treatment {
	return treatment{stage: s, make: f}
}

func (t treatment) as(exports string) treatment { t.exports = exports; return t }
func (t treatment) in(command string) treatment { t.onlyIn = command; return t }

// settingTable lists the settings by the path of their group. rolldownOptions counts as rollupOptions.
func settingTable() map[string][]row {
	return map[string][]row{
		"": {
			{"root", inert()}, // it is read first, since the others start from it
			{"base mode publicDir envDir envPrefix define assetsInclude", applied((*loader).setShared)},
			{"input", applied((*loader).setEntries)},
			{"server", treatment{onlyIn: "serve"}},
			{"cacheDir logLevel customLogger clearScreen optimizeDeps preview ssr dev devtools future appType keepProcessEnv", inert()},
			{"test lint fmt staged run pack ssgOptions", inert()},                                                                       // of other programs
			{"devServer publicPath outputDir lintOnSave productionSourceMap transpileDependencies runtimeCompiler hmr output", inert()}, // Vite ignores them too
			{"builder environments", refused("vuelex builds for the browser alone")},
			{"tsconfig", refused("vuelex takes the tsconfig.json that is nearest to a file")},
		},
		"resolve": {
			{"alias", applied((*loader).setAlias)},
			{"extensions dedupe conditions mainFields preserveSymlinks tsconfigPaths", applied((*loader).setResolve)},
			{"external noExternal externalConditions builtins", inert()}, // for a server
			{"modules symlinks fallback", inert()},                       // Vite ignores them too
		},
		"css": {
			{"postcss transformer", applied((*loader).setCSS)},
			{"modules", applied((*loader).setModules)},
			{"devSourcemap preprocessorMaxWorkers charset extract loaderOptions", inert()},
		},
		"css.preprocessorOptions": {
			{"scss sass", applied((*loader).setSass)},
			{"css less styl stylus", inert()}, // a sheet in Less or Stylus is refused
		},
		"css.lightningcss": {
			{"targets errorRecovery include exclude", inert()}, // build.cssTarget decides what is lowered
		},
		"css.lightningcss.drafts": {
			{"customMedia", applied((*loader).setCustomMedia)},
			{"nesting", inert()},
		},
		"json":   {{"namedExports stringify", inert()}},
		"html":   {{"cspNonce additionalAssetSources", refused("")}},
		"legacy": {{"skipWebSocketTokenCheck", inert()}, {"inconsistentCjsInterop", refused("", false)}},
		"worker": {{"format", inert()}, {"plugins rollupOptions rolldownOptions", refused("a worker is built as the application is")}},
		"esbuild": {
			{"drop pure keepNames legalComments", applied((*loader).setScript)},
			{"charset target supported logLevel logOverride minifyIdentifiers minifySyntax minifyWhitespace treeShaking sourcemap", inert()},
			{"jsx", refused("JSX is compiled for Vue", "automatic", "preserve")},
			{"jsxImportSource", refused("JSX is compiled for Vue", "vue")},
		},
		"oxc": {{"target sourcemap", inert()}},
		"experimental": {
			{"renderBuiltUrl", applied((*loader).setRenderURL).in("build")},
			{"hmrPartialAccept bundledDev enableNativePlugin", inert()},
			{"importGlobRestoreExtension", refused("", false)},
		},
		"build": {
			{"outDir assetsDir emptyOutDir copyPublicDir manifest assetsInlineLimit", applied((*loader).setOutput)},
			{"target cssTarget sourcemap minify cssMinify cssCodeSplit modulePreload", applied((*loader).setCode).in("build")},
			{"terserOptions", applied((*loader).setTerser).in("build")},
			{"reportCompressedSize brotliSize chunkSizeWarningLimit polyfillModulePreload commonjsOptions dynamicImportVarsOptions watch", inert()},
			{"ssrEmitAssets emitAssets chunkImportMap", inert()},
			{"lib", refused("vuelex builds applications; package bundle has a plugin for esbuild", false).in("build")},
			{"ssr ssrManifest", refused("vuelex builds for the browser alone", false).in("build")},
			{"license", refused("", false).in("build")},
			{"write", refused("", true).in("build")},
		},
		"build.rollupOptions": {
			{"input", applied((*loader).setEntries)},
			{"external", applied((*loader).setExternal).in("build")},
			{"plugins", inert()}, // they are among the plugins
			{"output", treatment{onlyIn: "build"}},
			{"onwarn onLog logLevel checks cache maxParallelFileOps perf watch devtools optimization", inert()},
			{"treeshake", refused("", true, "recommended", "safest")},
			{"preserveEntrySignatures", refused("", false)},
			{"platform", refused("", "browser")},
		},
		"build.rollupOptions.output": {
			{"entryFileNames chunkFileNames assetFileNames", applied((*loader).setFileNames)},
			{"codeSplitting inlineDynamicImports", applied((*loader).setSplitting)},
			{"minify", applied((*loader).setMinifier)},
			{"keepNames", applied((*loader).setScript)},
			{"manualChunks advancedChunks experimentalMinChunkSize onlyExplicitManualChunks hoistTransitiveImports strictExecutionOrder", inert()}, // the boundaries of chunks
			{"plugins", inert()}, // they are among the plugins
			{"hashCharacters sanitizeFileName compact comments legalComments generatedCode minifyInternalExports charset exports globals name", inert()},
			{"format", refused("the output is ES modules", "es", "esm", "module")},
			{"banner footer intro outro postBanner postFooter", refused("")},
		},
		"server": {
			{"port strictPort headers host", applied((*loader).setServer)},
			{"proxy", applied((*loader).setProxy)},
			{"open allowedHosts cors hmr ws watch warmup fs force preTransformRequests sourcemapIgnoreList forwardConsole", inert()}, // the server has rules of its own
			{"https", refused("the server listens on loopback, without TLS", false)},
			{"middlewareMode origin", refused("a Go server can mount the handler of package app", false)},
		},
	}
}

// pluginRows lists the plugins of Vite and of PostCSS, by package.
func pluginRows() []row {
	const generated = "it makes files that a server may rely on"
	return []row{
		{"@vitejs/plugin-vue", settings((*loader).readVue)},
		{"@vitejs/plugin-vue-jsx", standsIn(late, jsx.New)},
		{"@tailwindcss/vite @tailwindcss/postcss", standsIn(early, tailwind.New)},
		{"unplugin-vue-components", standsIn(late, components.New)},
		{"unplugin-auto-import", standsIn(late, autoimport.New)},
		{"vite-plugin-vuetify", standsIn(late, vuetify.New)},
		{"unplugin-element-plus", standsIn(late, elementplus.New)},
		{"vite-svg-loader", standsIn(early, svg.New)},
		{"unplugin-icons", standsIn(early, icons.New)},
		{"@intlify/unplugin-vue-i18n", standsIn(early, i18n.New)},
		{"@rollup/plugin-yaml @modyfi/vite-plugin-yaml", standsIn(late, yaml.New)},
		{"vite-plugin-compression", standsIn(late, compress.New).in("build")},
		{"vite-plugin-compression2", standsIn(late, compress.New2).as("compression").in("build")},
		{"vite-plugin-vue-setup-extend vite-plugin-vue-setup-extend-plus unplugin-vue-setup-extend-plus", standsIn(early, setupname.New)},
		{"vite-plugin-html", standsIn(early, ejs.New).as("createHtmlPlugin")},
		{"postcss-custom-media", standsIn(late, custommedia.New)},
		{"vite-tsconfig-paths", settings((*loader).readTSConfigPaths)},
		{"vite-plugin-remove-console", settings((*loader).readRemoveConsole).in("build")},

		// Tools for the developer, checks and reports.
		{"vite-plugin-vue-devtools vite-plugin-vue-inspector vite-plugin-inspect code-inspector-plugin @vitejs/devtools vite-plugin-devtools-json", inert()},
		{"vite-plugin-checker vite-plugin-eslint vite-plugin-eslint2 @nabla/vite-plugin-eslint vite-plugin-stylelint vite-plugin-oxlint", inert()},
		{"rollup-plugin-visualizer vite-bundle-analyzer vite-bundle-visualizer rollup-plugin-analyzer vite-plugin-progress @codecov/vite-plugin", inert()},
		{"vite-plugin-restart vite-plugin-full-reload vite-plugin-live-reload vite-plugin-qrcode vite-plugin-dts postcss-reporter", inert()},
		{"@vitejs/plugin-basic-ssl vite-plugin-mkcert", refused("the server listens on loopback, without TLS").in("serve")},

		// What the build does anyway.
		{"autoprefixer postcss-import postcss-nesting cssnano postcss-discard-comments postcss-scss postcss-safe-parser", inert()},
		{"unplugin-vue-define-options @rollup/plugin-commonjs @rollup/plugin-node-resolve @rollup/plugin-json @rollup/plugin-dynamic-import-vars", inert()},
		{"vite-plugin-top-level-await vite-plugin-chunk-split", inert()},
		{"browserslist lightningcss sass sass-embedded less", inert()}, // no plugins, but imported for the options of css

		{"@vitejs/plugin-legacy", refused("it adds bundles for old browsers, which a server may rely on").in("build")},
		{"@vitejs/plugin-vue2 vite-plugin-vue2", refused("vuelex builds Vue 3")},
		{"tailwindcss", refused("this is Tailwind 3; vuelex runs Tailwind 4")},
		{"unocss @unocss/vite @unocss/postcss", refused("its classes would have no styles")},
		{"vite-plugin-pwa vite-plugin-static-copy rollup-plugin-copy", refused(generated).in("build")},
		{"vue-router unplugin-vue-router vite-plugin-pages vite-plugin-vue-layouts vite-plugin-vue-layouts-next", refused("it makes routes from files")},
		{"postcss-rtlcss rtlcss", refused("it adds right-to-left styles")},
	}
}

// hookTable has the hooks of a plugin that is written in the configuration. Any other key is its own data.
func hookTable() map[string]treatment {
	return index([]row{
		// Applied are config, configResolved, resolveId, load, transform and transformIndexHtml.
		{"options buildStart buildEnd moduleParsed resolveDynamicImport configEnvironment applyToEnvironment", refused("")},
		{"outputOptions renderStart renderChunk renderDynamicImport renderError augmentChunkHash resolveFileUrl resolveImportMeta", refused("").in("build")},
		{"banner footer intro outro generateBundle writeBundle closeBundle buildApp", refused("").in("build")},
		{"configureServer", refused("").in("serve")},
	})
}

func index(rows []row) map[string]treatment {
	table := map[string]treatment{}
	for _, r := range rows {
		for name := range strings.FieldsSeq(r.names) {
			table[name] = r.treatment
		}
	}
	return table
}
