// Package bundle is a plugin with which esbuild bundles Vue 3 components, with no Node.
//
// It compiles .vue files, and the Sass files and CSS modules that a project
// imports. It also defines Vue's feature flags, and gives images, fonts and
// media a loader. A setting that the build already has is left as it is.
package bundle

import (
	"maps"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
)

// Name is the plugin's name, which its messages carry. Those about a component
// also have a tree.Diagnostic as their Detail.
const Name = "vuelex"

// Options configure the plugin. The zero value suits a build for the browser.
// The functions are called from several goroutines at once.
type Options struct {
	Mode Mode
	SSR  bool // compile for the server, and leave the styles out

	// Compiler has the settings for templates, and the limits. The plugin sets
	// Filename, ID, Production, SSR, CustomElement, SourceMap, CheckOnly, Project, Preprocess and Link itself,
	// so choose the build with Mode and SSR above.
	Compiler compiler.Options

	// CustomElement chooses the components that are for defineCustomElement, and so carry
	// their styles with them. By default they are the files that end in ".ce.vue".
	CustomElement func(file string) bool

	Sass    Sass
	Modules Modules

	// TransformStyle changes each block and each style file once it is CSS, before it is
	// scoped and its imports are followed. The lang is the one that it was written in.
	// It also returns the other files that it has read.
	TransformStyle func(file, lang, css string) (changed string, files []string, err error)

	// Preprocess turns a template or a style in another language, such as Pug or Less,
	// into HTML or CSS. The block's Content is in file, which is the component or what its
	// src names. Errors are as for compiler.Options.Preprocess. After one that wraps
	// errors.ErrUnsupported, Sass goes to Dart Sass and any other language is an error.
	// In the result's Map, the source named file stands for the block's Content, and a
	// change to one of its Files compiles the block again.
	Preprocess func(file string, block compiler.Block) (compiler.Preprocessed, error)

	// CustomBlock turns a block such as <i18n> into a JavaScript module, whose default
	// export is called with the component. Without it, or without code, the block is skipped.
	CustomBlock func(file string, block compiler.Block) (code string, err error)
}

// Mode chooses between Vue's two builds.
type Mode uint8

// The modes.
const (
	// FollowBuild goes by process.env.NODE_ENV as the build defines it. If it does
	// not, a build that minifies in all three ways is for production, as in esbuild.
	FollowBuild Mode = iota
	Development
	Production
)

// Sass says how Dart Sass is run. It starts when the first block needs it.
type Sass struct {
	// Program is its path. By default it is that of the project's npm package
	// sass-embedded, or else "sass" on the PATH.
	Program string

	LoadPaths []string // more folders in which @use looks

	SilenceDeprecations []string // as Sass names them, such as "import"

	// Prepare changes a block, or a file that a script imports, before it is compiled. The lang is "scss" or "sass".
	// It also returns the other files that it has read.
	Prepare func(file, lang, source string) (changed string, files []string, err error)
}

// Modules says how the classes of CSS modules are named.
type Modules struct {
	ExportedNames func(class string) []string                   // those by which a script knows a class; by default its own
	ScopedName    func(class, file, css string) (string, error) // the one that it has in the page
}

// Source is the text of a file that another plugin has made or changed. As the
// PluginData with which that resolves an import, it takes the place of the text on disk.
type Source string

// Plugin returns the plugin. It remembers what it has compiled, for rebuilds and
// for all the builds that it is given to, which may run at the same time.
func Plugin(opts Options) api.Plugin {
	p := &plugin{Options: opts, compilers: make(chan *compiler.Compiler, compilersPerCore*runtime.GOMAXPROCS(0))}
	for range cap(p.compilers) {
		p.compilers <- new(compiler.Compiler)
	}
	return api.Plugin{Name: Name, Setup: p.setUp}
}

// esbuild loads all the files that it knows of at once. With a compiler for each, few
// would be warm. More than one for a core keeps that busy while others wait for a file.
const compilersPerCore = 4

type plugin struct {
	Options
	types     typeFiles
	compilers chan *compiler.Compiler // those that are free
	compiled  sync.Map                // from unitKey to *unit
}

func (p *plugin) setUp(build api.PluginBuild) {
	b := &builder{plugin: p, build: build, mapped: build.InitialOptions.Sourcemap != api.SourceMapNone}
	b.production = p.Mode == Production || p.Mode == FollowBuild && isProduction(build.InitialOptions)
	b.dir, _ = filepath.Abs(build.InitialOptions.AbsWorkingDir)
	if target, err := filepath.EvalSymlinks(b.dir); err == nil {
		b.dir = target
	}
	addDefaults(build.InitialOptions, b.production)

	build.OnStart(b.start)
	build.OnResolve(api.OnResolveOptions{Filter: "."}, b.resolve)
	build.OnLoad(api.OnLoadOptions{Filter: `(?i)\.(vue|` + styleExtensions + `)$`, Namespace: "file"}, b.load)
	build.OnEnd(b.end)
	build.OnDispose(b.sass.Close)
}

const nodeEnv = "process.env.NODE_ENV"

func isProduction(o *api.BuildOptions) bool {
	if value, ok := o.Define[nodeEnv]; ok {
		return value == `"production"` || value == `'production'`
	}
	return o.MinifyWhitespace && o.MinifyIdentifiers && o.MinifySyntax
}

func addDefaults(o *api.BuildOptions, production bool) {
	defines := map[string]string{
		nodeEnv:                 `"development"`,
		"__VUE_OPTIONS_API__":   "true",
		"__VUE_PROD_DEVTOOLS__": "false",
		"__VUE_PROD_HYDRATION_MISMATCH_DETAILS__": "false",
	}
	if production {
		defines[nodeEnv] = `"production"`
	}
	maps.Copy(defines, o.Define)

	// With nowhere to write a file, an asset goes into the code.
	asset := api.LoaderFile
	if o.Outdir == "" && o.Outfile == "" {
		asset = api.LoaderDataURL
	}
	loaders := map[string]api.Loader{}
	for _, extension := range [...]string{
		".apng", ".avif", ".bmp", ".cur", ".gif", ".ico", ".jfif", ".jpeg", ".jpg", ".jxl", ".pjp", ".pjpeg", ".png", ".svg", ".webp",
		".aac", ".flac", ".m4a", ".mov", ".mp3", ".mp4", ".ogg", ".opus", ".vtt", ".wav", ".webm",
		".eot", ".otf", ".ttf", ".woff", ".woff2", ".pdf", ".webmanifest",
	} {
		loaders[extension], loaders[strings.ToUpper(extension)] = asset, asset
	}
	maps.Copy(loaders, o.Loader)
	o.Define, o.Loader = defines, loaders // the caller's maps stay as they are
}
