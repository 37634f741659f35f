package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// bundleName and an index name a bundle in a stack trace.
const bundleName = "vuelex-bundle-"

// A bundle is a module with all that it imports, as a function that returns its exports.
type bundle struct {
	program *goja.Program
	dir     string
	awaits  bool
	mapping func() *sourcemap.Consumer // made only when an error needs it
}

// source returns the place in a file for one in the bundle. All count from 1.
func (b *bundle) source(line, column int) (string, int, int) {
	mapping := b.mapping()
	if mapping == nil {
		return "", 0, 0
	}
	file, _, line, column, ok := mapping.Source(line-1, column-1) // the function's head has a line
	if !ok || strings.HasPrefix(file, standInNamespace+":") || file == "<stdin>" {
		return "", 0, 0
	}
	return paths.Absolute(b.dir, plugin.Unescape(file)), line, column + 1
}

const standInNamespace = "stand-in"

func (e *Engine) bundle(specifier, dir string, names []string) (*bundle, error) {
	entry := "import * as all from " + jstext.Quote(specifier) + "; $result.exports = all"
	if names != nil {
		entry = "import * as all from " + jstext.Quote(specifier) + "; $result.exports = {}"
		for _, name := range names {
			entry += "; $result.exports." + name + " = all." + name
		}
	}
	opts := api.BuildOptions{
		Stdin: &api.StdinOptions{Contents: entry, ResolveDir: dir}, AbsWorkingDir: dir, Outfile: "bundle.js",
		Bundle: true, Format: api.FormatESModule, Platform: api.PlatformNode, Target: api.ES2022,
		MainFields: []string{"module", "main"}, TsconfigRaw: "{}", LegalComments: api.LegalCommentsNone,
		Supported: map[string]bool{ // what goja lacks
			"async-generator": false, "for-await": false, "dynamic-import": false, "regexp-match-indices": false, "hashbang": false,
			"top-level-await": false,
		},
		Define:  map[string]string{"import.meta": "$meta", "__dirname": "$meta.dirname", "__filename": "$meta.filename", "require.resolve": "$meta.find"},
		Loader:  map[string]api.Loader{".node": api.LoaderEmpty},
		Plugins: []api.Plugin{{Name: "vuelex", Setup: e.setUp}},
	}
	result, head := api.Build(opts), "(function"
	if len(result.Errors) > 0 { // only a module that awaits at its top level is asynchronous, since require cannot wait
		opts.Supported["top-level-await"] = true
		result, head = api.Build(opts), "(async function"
	}
	if len(result.Errors) > 0 {
		return nil, Errors(dir, result.Errors)
	}
	b := &bundle{dir: dir, awaits: opts.Supported["top-level-await"], mapping: sync.OnceValue(func() *sourcemap.Consumer {
		opts.Sourcemap, opts.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
		for _, file := range api.Build(opts).OutputFiles {
			if strings.HasSuffix(file.Path, ".map") {
				mapping, _ := sourcemap.Parse("", file.Contents)
				return mapping
			}
		}
		return nil
	})}
	e.mu.Lock()
	name := bundleName + strconv.Itoa(len(e.bundles))
	e.bundles = append(e.bundles, b)
	e.mu.Unlock()

	var err error
	b.program, err = compile(name, head+" ($host, require, $result) {\n"+string(result.OutputFiles[0].Contents)+"\nreturn $result.exports })")
	if err != nil {
		return nil, e.at(strings.Replace(err.Error(), ": Line ", ":", 1), fmt.Sprintf("the engine cannot read %s: %v", specifier, err))
	}
	return b, nil
}

func compile(name, source string) (*goja.Program, error) {
	tree, err := goja.Parse(name, source, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, err
	}
	return goja.CompileAST(tree, false)
}

func (e *Engine) evaluate(b *bundle) (goja.Value, error) {
	value, err := e.vm.RunProgram(b.program)
	b.program = nil // the bundle itself is kept, for the places of errors
	if err != nil {
		return nil, err
	}
	function, _ := goja.AssertFunction(value)
	requireFrom, _ := goja.AssertFunction(e.host.Get("requireFrom"))
	require, err := requireFrom(nil, e.vm.ToValue(b.dir))
	if err != nil {
		return nil, err
	}
	return function(nil, e.host, require, e.vm.NewObject())
}

func (e *Engine) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^[^./]`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if filepath.IsAbs(args.Path) || e.standIn(args.Path, args.ResolveDir) == "" {
			return api.OnResolveResult{External: isOptional(args)}, nil
		}
		code := "module.exports = $host.standIn(" + jstext.Quote(args.Path) + ", " + jstext.Quote(args.ResolveDir) + ")"
		return api.OnResolveResult{Path: args.Path, Namespace: standInNamespace, PluginData: code, SideEffects: api.SideEffectsFalse}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: standInNamespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		code, _ := args.PluginData.(string)
		return api.OnLoadResult{Contents: &code}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, e.load)
}

// isOptional reports whether a package requires one that is not installed. As in Node, that fails only if the call is made.
func isOptional(args api.OnResolveArgs) bool {
	isCall := args.Kind == api.ResolveJSRequireCall || args.Kind == api.ResolveJSDynamicImport
	return isCall && paths.IsInstalled(args.Importer) && PackageDir(PackageOf(args.Path), args.ResolveDir) == "" && Find(args.Path, args.ResolveDir) == ""
}

// load gives a script that asks for its own place the variable $meta, without moving a line.
func (e *Engine) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if !paths.IsInstalled(args.Path) {
		e.note(args.Path)
	}
	lang := plugin.LangOf(args.Path)
	if !lang.IsScript() {
		return api.OnLoadResult{}, nil
	}
	code, err := plugin.ReadText(args.Path)
	if err == nil && !paths.IsInstalled(args.Path) {
		err = checkDepth(args.Path, code, lang)
	}
	if err != nil {
		return api.OnLoadResult{}, err
	}
	if rest, ok := strings.CutPrefix(code, "#!"); ok {
		code = "//" + rest
	}
	for _, word := range [...]string{"import.meta", "__dirname", "__filename", "require.resolve"} {
		if strings.Contains(code, word) {
			code = "var $meta = /* @__PURE__ */ $host.meta(" + jstext.Quote(args.Path) + ");" + code
			break
		}
	}
	return api.OnLoadResult{Contents: &code, Loader: lang.Loader()}, nil
}

// checkDepth refuses nesting that would overflow esbuild's stack.
func checkDepth(file, code string, lang plugin.Lang) error {
	if _, err := plugin.Parse(&plugin.Module{ID: file, Code: code, Lang: lang}); plugin.IsLimit(err) {
		return err
	}
	return nil
}

// Errors returns esbuild's messages, whose files are named from dir, as one error.
func Errors(dir string, messages []api.Message) error {
	var all []error
	for _, m := range messages {
		err := &plugin.Error{Text: m.Text}
		if at := m.Location; at != nil && at.File != "<stdin>" {
			err.File, err.Line, err.Column = paths.Absolute(dir, at.File), at.Line, at.Column+1
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}

// Find returns the file that Node takes an import for in a folder, or "".
func Find(specifier, dir string) (file string) {
	api.Build(api.BuildOptions{AbsWorkingDir: dir, Bundle: true, Platform: api.PlatformNode, Plugins: []api.Plugin{{Name: "vuelex", Setup: func(build api.PluginBuild) {
		build.OnStart(func() (api.OnStartResult, error) {
			found := build.Resolve(specifier, api.ResolveOptions{ResolveDir: dir, Kind: api.ResolveJSImportStatement})
			if !found.External {
				file = found.Path
			}
			return api.OnStartResult{}, nil
		})
	}}}})
	return file
}

// PackageDir returns the true folder of an installed package, as seen from dir, or "".
func PackageDir(name, dir string) string {
	for {
		candidate := filepath.Join(dir, "node_modules", name)
		if _, err := os.Stat(filepath.Join(candidate, "package.json")); err == nil {
			target, _ := filepath.EvalSymlinks(candidate)
			return target
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Version returns that of an installed package, or "".
func Version(name, dir string) string {
	var about struct{ Version string }
	if found := PackageDir(name, dir); found != "" {
		text, _ := plugin.ReadText(filepath.Join(found, "package.json"))
		_ = json.Unmarshal([]byte(text), &about) // one that is broken has none
	}
	return about.Version
}

// PackageOf returns the name of the package in a specifier.
func PackageOf(specifier string) string {
	name, _ := tsconfig.SplitPackage(specifier)
	return name
}
