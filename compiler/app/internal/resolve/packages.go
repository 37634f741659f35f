package resolve

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A Package is a folder with a package.json. One without has the zero value.
type Package struct {
	Dir      string
	IsModule bool // its type is "module"

	manifest   tsconfig.Object
	exports    tsconfig.Object
	hasEffects func(name string) bool // nil if it does not say
	disabled   map[string]bool        // the files that are empty in a browser
}

// Package returns the one that a folder lies in.
func (r *Resolver) Package(dir string) *Package {
	return r.packages.Get(dir, func() *Package {
		manifest, err := tsconfig.System{}.ReadObject(filepath.ToSlash(filepath.Join(dir, "package.json")))
		switch parent := filepath.Dir(dir); {
		case err != nil && (parent == dir || filepath.Base(dir) == "node_modules"):
			return new(Package)
		case err != nil:
			return r.Package(parent)
		}
		return &Package{
			Dir: dir, IsModule: manifest.Get("type").Text() == "module",
			manifest: manifest, exports: tsconfig.Exports(manifest), hasEffects: readSideEffects(manifest.Get("sideEffects")),
			disabled: readDisabled(dir, manifest.Get("browser")),
		}
	})
}

func readSideEffects(value tsconfig.Value) func(name string) bool {
	if string(value) != "false" && !strings.HasPrefix(string(value), "[") {
		return nil
	}
	patterns := value.Texts()
	for i, pattern := range patterns {
		patterns[i] = path.Clean(pattern)
		if !strings.Contains(pattern, "/") {
			patterns[i] = "**/" + pattern
		}
	}
	return func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
	}
}

// IsFreeOfEffects reports whether the package says so of a file. As in Vite, that never holds for a style sheet.
func (p *Package) IsFreeOfEffects(file string) bool {
	return p.hasEffects != nil && !paths.IsSheet(file) && !p.hasEffects(filepath.ToSlash(strings.TrimPrefix(file, p.Dir+string(filepath.Separator))))
}

// IsDisabled reports whether a package's field "browser" has false for a file, as esbuild has named that.
func (r *Resolver) IsDisabled(file string) bool {
	p := r.Package(filepath.Dir(file))
	if len(p.disabled) == 0 || !slices.Contains(r.Resolve.MainFields, "browser") {
		return false
	}
	return slices.ContainsFunc([]string{"", ".js", "/index", "/index.js"}, func(rest string) bool { return p.disabled[file+filepath.FromSlash(rest)] }) ||
		p.disabled[strings.TrimSuffix(file, ".js")]
}

func readDisabled(dir string, browser tsconfig.Value) map[string]bool {
	files := map[string]bool{}
	for _, field := range browser.Object() {
		if string(field.Value) == "false" && (IsRelative(field.Key) || path.Ext(field.Key) == ".js") { // the others are packages
			files[filepath.Join(dir, field.Key)] = true
		}
	}
	return files
}

// InstalledDir returns the folder in node_modules that a file lies in, or "".
func InstalledDir(file string) string {
	const modules = "/node_modules/"
	i := strings.LastIndex(filepath.ToSlash(file), modules)
	if i < 0 {
		return ""
	}
	name, _ := tsconfig.SplitPackage(filepath.ToSlash(file[i+len(modules):]))
	return filepath.Join(file[:i+len(modules)], name)
}

// Home returns the folder of the package that a bare specifier names, or "" if it is not installed.
func (r *Resolver) Home(specifier, dir string) string {
	name, _ := tsconfig.SplitPackage(specifier)
	if slices.Contains(r.Resolve.Dedupe, name) {
		if home := r.nearest(name, r.Root); home != "" {
			return home
		}
	}
	return r.nearest(name, dir)
}

func (r *Resolver) nearest(name, dir string) string {
	return r.homes.Get([2]string{name, dir}, func() string {
		if home := filepath.Join(dir, "node_modules", name); paths.Exists(home) {
			return home
		}
		if parent := filepath.Dir(dir); parent != dir {
			return r.nearest(name, parent)
		}
		return ""
	})
}

// Differs reports whether esbuild, left alone, might not find what Find does for a script's import of a package,
// or would take a style sheet to be free of effects.
func (r *Resolver) Differs(specifier, dir string) bool {
	name, subpath := tsconfig.SplitPackage(specifier)
	home := r.Home(specifier, dir)
	switch {
	case home == "":
		return false
	case home != r.nearest(name, dir):
		return true
	case r.TypeScript != nil && r.TypeScript.BaseURL != "" && !paths.IsInstalled(dir+"/"): // a package comes before a file there
		_, isAliased := r.TypeScript.Aliases.Expand(specifier)
		return !isAliased && r.file(filepath.Join(r.TypeScript.BaseURL, specifier), api.ResolveJSImportStatement) != ""
	}
	return r.unusual.Get([2]string{home, subpath}, func() bool {
		targets := r.targets(home, subpath, "import")
		if targets == nil && subpath == "." {
			return paths.IsSheet(r.Package(home).manifest.Get("main").Text())
		}
		return len(targets) > 0 && (paths.IsSheet(targets[0]) || !paths.IsFile(filepath.Join(home, targets[0])))
	})
}

func (r *Resolver) targets(home, subpath string, conditions ...string) []string {
	if p := r.Package(home); p.exports != nil {
		return tsconfig.Targets(p.exports, subpath, func(condition string) bool {
			return condition == "default" || slices.Contains(conditions, condition) || slices.Contains(r.Resolve.Conditions, condition)
		})
	}
	return nil
}

// subpathImport returns the path that the "imports" of a folder's package give for a specifier, or "".
func (r *Resolver) subpathImport(specifier, dir string) string {
	p := r.Package(dir)
	targets := tsconfig.Targets(p.manifest.Get("imports").Object(), specifier, func(condition string) bool {
		return condition == "default" || condition == "import" || slices.Contains(r.Resolve.Conditions, condition)
	})
	if len(targets) == 0 || !IsRelative(targets[0]) {
		return ""
	}
	return filepath.Join(p.Dir, targets[0])
}

// inPackage adds to esbuild's rules a package's style sheet, and the extension that a pattern of its exports leaves out.
func (r *Resolver) inPackage(specifier, dir string, kind api.ResolveKind, isStyle bool) string {
	home := r.Home(specifier, dir)
	_, subpath := tsconfig.SplitPackage(specifier)
	var targets []string
	switch {
	case home != "" && isStyle:
		if targets = r.targets(home, subpath, "style", "import"); targets == nil && subpath == "." {
			targets = r.Package(home).manifest.Get("style").Texts()
		}
	default:
		if file := r.Native(specifier, dir, kind); file != "" || home == "" {
			return file
		}
		targets = r.targets(home, subpath, "import")
	}
	for _, target := range targets {
		if file := r.file(filepath.Join(home, target), kind); file != "" {
			return file
		}
	}
	return r.Native(specifier, dir, kind)
}

// IsAbsentPeer reports whether a package imports one that it can do without, and that is not installed.
func (r *Resolver) IsAbsentPeer(specifier, dir string) bool {
	if r.Home(specifier, dir) != "" {
		return false
	}
	name, _ := tsconfig.SplitPackage(specifier)
	manifest := r.Package(dir).manifest
	if home := InstalledDir(dir + "/"); home != "" {
		manifest = r.Package(home).manifest
	}
	return string(manifest.Get("peerDependenciesMeta").Object().Get(name).Object().Get("optional")) == "true"
}

// IsBuiltIn reports whether a specifier names one of Node's own modules.
func IsBuiltIn(specifier string) bool {
	const names = " assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain" +
		" events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream" +
		" string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib "
	name, _, _ := strings.Cut(specifier, "/")
	return strings.HasPrefix(specifier, "node:") || strings.Contains(names, " "+name+" ")
}
