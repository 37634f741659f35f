package app

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/tree/js"
)

const (
	ownScheme    = "vuelex-build:" // starts the name of a module as the metafile has it
	inlineSuffix = "?script="      // and the index of an entry
	ownNamespace = "import"        // of a file that is imported with a query, or from public
)

// asked is the PluginData of this package's own questions to esbuild.
type asked struct{}

// projectPlugin resolves and loads what is particular to such a project.
func (b *build) projectPlugin() api.Plugin {
	return api.Plugin{Name: "vuelex-build", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^" + ownScheme}, b.resolveOwn)
		build.OnResolve(api.OnResolveOptions{Filter: `^/|\?`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if _, own := args.PluginData.(asked); own || remote.MatchString(args.Path) {
				return api.OnResolveResult{}, nil
			}
			return b.resolve(build, args)
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: ownNamespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			result, _ := args.PluginData.(api.OnLoadResult)
			return result, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, b.load)
	}}
}

// componentPlugin is compiler/bundle, with an eye on what it reads and what it writes.
func (b *build) componentPlugin() api.Plugin {
	return api.Plugin{Name: b.plugin.Name, Setup: func(build api.PluginBuild) {
		onLoad := build.OnLoad
		build.OnLoad = func(opts api.OnLoadOptions, load func(api.OnLoadArgs) (api.OnLoadResult, error)) {
			onLoad(opts, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				result, err := load(args)
				b.inputs.addFiles(result.WatchFiles...)
				b.inputs.addDirs(result.WatchDirs...)
				if result.Contents != nil {
					b.rewriteForms(args.Path, &result)
					growStack(false)
				}
				return result, err
			})
		}
		b.plugin.Setup(build)
	}}
}

var (
	remote     = regexp.MustCompile(`^(//|https?:|data:)`)
	styleFile  = regexp.MustCompile(`(?i)\.(css|s[ac]ss|less|styl|stylus)$`)
	sourceFile = regexp.MustCompile(`(?i)\.(vue|[cm]?[jt]sx?|json|css|s[ac]ss)$`)
)

func isScriptImport(kind api.ResolveKind) bool {
	return kind == api.ResolveJSImportStatement || kind == api.ResolveJSRequireCall || kind == api.ResolveJSDynamicImport
}

func (b *build) resolveOwn(args api.OnResolveArgs) (api.OnResolveResult, error) {
	name := strings.TrimPrefix(args.Path, ownScheme)
	if sheet, ok := b.joined[name]; ok {
		return generated(name, sheet, api.LoaderCSS), nil
	}
	file, suffix := name, ""
	if i := strings.LastIndexByte(name, '?'); i >= 0 && !isFile(absolute(b.Dir, name)) {
		file, suffix = name[:i], name[i:]
	}
	return api.OnResolveResult{Path: absolute(b.Dir, file), Suffix: suffix}, nil
}

// generated resolves to a module with the given contents. Its name must tell it from all others.
func generated(name, contents string, loader api.Loader) api.OnResolveResult {
	return api.OnResolveResult{Path: name, Namespace: ownNamespace, PluginData: api.OnLoadResult{Contents: &contents, Loader: loader}}
}

// resolve takes a path from the root of the site, or one with a query.
func (b *build) resolve(build api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	specifier, rest := args.Path, ""
	if i := strings.IndexAny(specifier[1:], "?#"); i >= 0 {
		specifier, rest = specifier[:i+1], specifier[i+1:]
	}
	query, isScript := "", isScriptImport(args.Kind)
	if isScript && strings.HasPrefix(rest, "?") {
		query, _, _ = strings.Cut(rest, "#")
	}
	dir := args.ResolveDir
	if path.IsAbs(specifier) {
		if unescaped, err := url.PathUnescape(specifier); err == nil {
			specifier = unescaped
		}
		if name, ok := b.public(specifier); ok {
			return b.resolvePublic(name, rest, query, isScript)
		}
		if _, err := os.Stat(specifier); err != nil || isFile(filepath.Join(b.Dir, specifier)) {
			specifier, dir = "."+specifier, b.Dir
		}
	} else if query == "" {
		return api.OnResolveResult{}, nil
	}

	found := build.Resolve(specifier, api.ResolveOptions{ResolveDir: dir, Importer: args.Importer, Kind: args.Kind, PluginData: asked{}})
	switch {
	case len(found.Errors) > 0 && args.Kind == api.ResolveCSSURLToken:
		return api.OnResolveResult{Path: args.Path, External: true, Warnings: []api.Message{{
			Text: fmt.Sprintf("there is no file %q in the project or in its folder public, so the address is left as it is", args.Path),
		}}}, nil
	case len(found.Errors) > 0 || found.External:
		return api.OnResolveResult{}, nil // for esbuild to report
	case query == "":
		return api.OnResolveResult{Path: found.Path, Suffix: cmp.Or(found.Suffix, rest)}, nil
	}
	return b.resolveQuery(found.Path, query)
}

func (b *build) resolvePublic(name, rest, query string, isScript bool) (api.OnResolveResult, error) {
	switch {
	case !isScript:
		return api.OnResolveResult{Path: b.url(name) + rest, External: true}, nil
	case query == "" && sourceFile.MatchString(name):
		return api.OnResolveResult{}, fmt.Errorf("%q is in the folder public, whose files are copied and not bundled: move it, or import its address with ?url", name)
	case query == "" || query == "?url":
		address := b.url(name) + strings.TrimPrefix(rest, query)
		return generated(address, address, api.LoaderText), nil
	}
	return b.resolveQuery(filepath.Join(b.Dir, publicName, name), query)
}

func (b *build) resolveQuery(file, query string) (api.OnResolveResult, error) {
	loader, known := map[string]api.Loader{"?raw": api.LoaderText, "?url": api.LoaderFile, "?no-inline": api.LoaderFile, "?inline": api.LoaderDataURL}[query]
	if !known {
		return api.OnResolveResult{}, fmt.Errorf("an import with %q needs Vite or one of its plugins; vuelex build has ?raw, ?url, ?inline and ?no-inline", query)
	}
	if query != "?raw" && styleFile.MatchString(file) {
		return api.OnResolveResult{}, fmt.Errorf("an import of a style sheet with %q needs Vite: import it with no query, or with ?raw for its text as written", query)
	}
	contents, err := b.read(file)
	// The query goes first, since esbuild names an asset after the end.
	return generated(query[1:]+"/"+strings.TrimPrefix(importPath(b.Dir, file), "./"), string(contents), loader), err
}

// load notes each file. It reads a script to look for Vite's forms, and so hands that over, which spares esbuild a second reading.
func (b *build) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	b.inputs.addFiles(args.Path)
	result := api.OnLoadResult{ResolveDir: filepath.Dir(args.Path)}
	if index, ok := strings.CutPrefix(args.Suffix, inlineSuffix); ok {
		if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(b.page.entries) {
			result.Contents, result.Loader = &b.page.entries[i].inline, api.LoaderJS
			b.rewriteForms(args.Path, &result)
			return result, nil
		}
	}
	lang, isScript := js.LangOf(args.Path)
	if !isScript {
		return api.OnLoadResult{}, nil
	}
	data, err := os.ReadFile(args.Path)
	growStack(false)
	code := string(data)
	result.Contents, result.Loader = &code, scriptLoaders()[lang]
	if err != nil || result.Loader == api.LoaderNone || len(args.With) > 0 {
		return api.OnLoadResult{}, nil
	}
	b.rewriteForms(args.Path, &result)
	return result, nil
}

func scriptLoaders() map[js.Lang]api.Loader {
	return map[js.Lang]api.Loader{js.JS: api.LoaderJS, js.JSX: api.LoaderJSX, js.TS: api.LoaderTS, js.TSX: api.LoaderTSX}
}
