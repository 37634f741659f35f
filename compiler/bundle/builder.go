package bundle

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle/internal/sass"
)

// A file's parts, such as a component's styles, are modules of their own. Compiled
// code imports them as ownScheme and a name, and esbuild knows them as the file with a suffix.
const (
	ownScheme = "vuelex:"
	ownSuffix = "?vue&"

	// The suffixes of a style file that is not just CSS.
	namesSuffix = ownSuffix + "names"  // a CSS module, as a script imports it
	sheetSuffix = ownSuffix + "sheet"  // its CSS
	scopeSuffix = ownSuffix + "scope=" // and an id: a sheet that a scoped one imports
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
	units memo[unitKey, *unit]
	texts memo[string, text]
}

// scope is the PluginData of a scoped sheet: its component's id.
type scope string

// passOn is the PluginData of the plugin's own questions to esbuild.
type passOn struct{}

func (b *builder) start() (api.OnStartResult, error) {
	b.units.clear()
	b.texts.clear()
	b.project.Refresh()
	return api.OnStartResult{}, nil
}

var moduleFile = regexp.MustCompile(`\.module\.(css|s[ac]ss|less|styl|stylus)$`)

func (b *builder) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if name, ok := strings.CutPrefix(args.Path, ownScheme); ok {
		return api.OnResolveResult{Path: args.Importer, Suffix: ownSuffix + name}, nil
	}
	suffix := ""
	switch data := args.PluginData.(type) {
	case passOn:
	case scope:
		if args.Kind == api.ResolveCSSImportRule {
			suffix = scopeSuffix + string(data)
		}
	default:
		if isScriptImport(args.Kind) && moduleFile.MatchString(args.Path) {
			suffix = namesSuffix
		}
	}
	if suffix != "" {
		if file := b.find(args.Path, args.ResolveDir, args.Kind); file != "" {
			return api.OnResolveResult{Path: file, Suffix: suffix}, nil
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
	isOurs := strings.HasPrefix(args.Suffix, ownSuffix)
	if lang := langOf(args.Path); !isOurs && (lang == "css" || lang != "vue" && !isSass(lang) && b.Preprocess == nil) {
		return api.OnLoadResult{}, nil // for esbuild, or another plugin
	}
	u := b.unit(key)
	result := api.OnLoadResult{}
	if m, ok := u.parts[part]; ok && len(u.errors) == 0 {
		result = api.OnLoadResult{Contents: &m.code, Loader: m.loader, ResolveDir: cmp.Or(m.dir, filepath.Dir(key.path)), PluginData: m.data}
		if m.sourceMap != "" {
			withMap := m.code + inlineMap(m.sourceMap, m.loader)
			result.Contents = &withMap
		}
	} else if len(u.errors) == 0 {
		result.Errors = []api.Message{{Text: "this file has no part " + strconv.Quote(args.Suffix)}}
	}
	if part == "" || len(u.errors) > 0 {
		result.Errors, result.Warnings = append(result.Errors, u.errors...), u.warnings
		result.WatchFiles, result.WatchDirs = u.watched()
	}
	return result, nil
}

// keyOf returns the unit that has a module, and the module's name in it. That of the unit's main module is "".
func keyOf(path, suffix string) (key unitKey, part string) {
	key.path = path
	if id, ok := strings.CutPrefix(suffix, scopeSuffix); ok {
		key.scope = id
	} else if suffix == namesSuffix || suffix == sheetSuffix {
		key.module = true
		if suffix == sheetSuffix {
			part = suffix
		}
	} else if strings.HasPrefix(suffix, ownSuffix) {
		part = suffix
	}
	return key, part
}

func langOf(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// memo works out each value once, however many ask at a time.
type memo[K comparable, V any] struct{ getters sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	getter, _ := m.getters.LoadOrStore(key, sync.OnceValue(compute))
	return getter.(func() V)()
}

func (m *memo[K, V]) has(key K) bool {
	_, ok := m.getters.Load(key)
	return ok
}

func (m *memo[K, V]) clear() { m.getters.Clear() }
