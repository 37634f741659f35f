package bundle

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle/internal/sass"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/tree/css/style"
)

// A file's parts, such as a component's styles, are modules of their own. Compiled
// code imports them as ownScheme and a name, and esbuild knows them as the file with a suffix.
const (
	ownScheme = "vuelex:"
	ownSuffix = "?vue&"

	// The suffixes of a style file that is not just CSS.
	namesSuffix  = ownSuffix + "names" // a CSS module, as a script imports it
	sheetSuffix  = ownSuffix + "sheet" // its CSS
	inlineSuffix = "?inline"           // its text, as a script imports it
)

// builder is the plugin within one build context.
type builder struct {
	*plugin
	build      api.PluginBuild
	dir        string // that esbuild's messages name files from
	production bool
	mapped     bool
	sass       sass.Compiler

	// What the build in hand has looked at.
	units memo.Map[unitKey, *unit]
	texts memo.Map[string, text]
	vue   memo.Map[string, installedVue] // by folder

	generation int         // of the files with types
	watched    int         // how many of those esbuild has been told of
	refused    atomic.Bool // it has been told that Vue is too old
}

// passOn is the PluginData of the plugin's own questions to esbuild.
type passOn struct{}

func (b *builder) start() (api.OnStartResult, error) {
	b.units.Clear()
	b.texts.Clear()
	b.vue.Clear()
	b.generation = b.types.refresh()
	b.watched = 0
	b.refused.Store(false)
	return api.OnStartResult{}, nil
}

const styleExtensions = "css|pcss|postcss|s[ac]ss|less|styl|stylus"

var (
	styleName  = lazyregexp.New(`(?i)\.(` + styleExtensions + `)$`)
	moduleName = lazyregexp.New(`\.module\.(` + styleExtensions + `)$`)
)

func (b *builder) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if name, ok := strings.CutPrefix(args.Path, ownScheme); ok {
		return api.OnResolveResult{Path: args.Importer, Suffix: ownSuffix + name, PluginData: args.PluginData}, nil
	}
	if _, own := args.PluginData.(passOn); !own && isScriptImport(args.Kind) && strings.Contains(args.Path, ".module.") && moduleName.MatchString(args.Path) {
		if file := b.find(args.Path, args.ResolveDir, args.Kind); file != "" {
			return api.OnResolveResult{Path: file, Suffix: namesSuffix}, nil
		}
	}
	return api.OnResolveResult{}, nil
}

func isScriptImport(kind api.ResolveKind) bool {
	return kind == api.ResolveJSImportStatement || kind == api.ResolveJSRequireCall || kind == api.ResolveJSDynamicImport
}

// find returns the file that esbuild takes a specifier for, or "".
func (b *builder) find(specifier, dir string, kind api.ResolveKind) string {
	found := b.build.Resolve(specifier, api.ResolveOptions{ResolveDir: dir, Kind: kind, PluginData: passOn{}})
	if len(found.Errors) > 0 || found.External || found.Namespace != "file" {
		return ""
	}
	return found.Path
}

func (b *builder) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	key, part := keyOf(args.Path, args.Suffix)
	lang := langOf(args.Path)
	isKnown := lang == "vue" || isSass(lang) || lang != "css" && (b.Preprocess != nil || style.IsCSS(lang)) || b.TransformStyle != nil
	if !isKnown && !key.inline && !strings.HasPrefix(args.Suffix, ownSuffix) {
		return api.OnLoadResult{}, nil // for esbuild, or another plugin
	}
	u := b.unit(key, args.PluginData)
	result := api.OnLoadResult{}
	if m, ok := u.parts[part]; ok && len(u.errors) == 0 {
		result = api.OnLoadResult{Contents: &m.code, Loader: m.loader, ResolveDir: cmp.Or(m.dir, filepath.Dir(key.path)), PluginData: args.PluginData}
		if m.sourceMap != "" {
			withMap := m.code + inlineMap(m.sourceMap, m.loader, filepath.Dir(key.path))
			result.Contents = &withMap
		}
	} else if len(u.errors) == 0 {
		result.Errors = []api.Message{{Text: "this file has no part " + strconv.Quote(args.Suffix)}}
	}
	if part == "" || len(u.errors) > 0 {
		result.Errors, result.Warnings = append(result.Errors, u.errors...), u.warnings
		result.WatchFiles, result.WatchDirs = u.watched()
		result.WatchFiles = append(result.WatchFiles, b.newTypeFiles()...)
	}
	if part == "" && lang == "vue" {
		result.Errors = append(result.Errors, b.checkVue(key.path, u)...)
	}
	return result, nil
}

// keyOf returns the unit that has a module, and the module's name in it. That of the unit's main module is "".
func keyOf(path, suffix string) (key unitKey, part string) {
	key.path = path
	switch {
	case suffix == inlineSuffix && langOf(path) != "vue":
		key.inline = true
	case suffix == namesSuffix:
		key.module = true
	case suffix == sheetSuffix:
		key.module, part = true, suffix
	case strings.HasPrefix(suffix, ownSuffix):
		part = suffix
	}
	return key, part
}

func langOf(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }
