// Package resolve finds the file that an import means, where Vite would find another than esbuild does.
//
// esbuild lists a folder anew each time that a plugin asks it, so paths are looked up here.
package resolve

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A Resolver serves one build, and remembers what it has seen of the disk. It is safe for concurrent use.
type Resolver struct {
	*config.Config
	Prefixes   map[string]string // more aliases, which come first
	TypeScript *tsconfig.Config  // or nil

	// Native returns the file that esbuild finds by its own rules, or "".
	Native func(specifier, dir string, kind api.ResolveKind) string

	realDirs memo.Map[string, string]
	packages memo.Map[string, *Package] // by any folder inside
	homes    memo.Map[[2]string, string]
	unusual  memo.Map[[2]string, bool] // by a package's folder and a subpath
	found    memo.Map[question, string]
}

type question struct {
	specifier, dir string
	kind           api.ResolveKind
}

// IsRelative reports whether a specifier starts from its importer.
func IsRelative(specifier string) bool {
	return strings.HasPrefix(specifier+"/", "./") || strings.HasPrefix(specifier+"/", "../")
}

// IsBare reports whether a specifier is no path.
func IsBare(specifier string) bool {
	return !IsRelative(specifier) && !path.IsAbs(specifier) && !filepath.IsAbs(specifier)
}

// Aliased applies the first alias that fits.
func (r *Resolver) Aliased(specifier string) (string, bool) {
	longest := ""
	for name := range r.Prefixes {
		if rest, ok := strings.CutPrefix(specifier, name); ok && len(name) > len(longest) && (rest == "" || rest[0] == '/') {
			longest = name
		}
	}
	if longest != "" {
		return r.Prefixes[longest] + specifier[len(longest):], true
	}
	if r.Resolve.Alias != nil {
		if aliased, ok := r.Resolve.Alias(specifier); ok {
			return aliased, true
		}
	}
	return specifier, false
}

// Folder returns the folder that a specifier ending in a slash stands for, or "" if that is in a package.
func (r *Resolver) Folder(specifier, dir string) string {
	specifier, isAliased := r.Aliased(specifier)
	switch {
	case IsRelative(specifier):
		return filepath.Join(dir, specifier)
	case isAliased && filepath.IsAbs(specifier) && (paths.IsWithin(specifier, r.Root) || paths.Exists(specifier)):
		return filepath.Clean(specifier)
	case path.IsAbs(specifier):
		return filepath.Join(r.Root, specifier)
	case strings.HasPrefix(specifier, "#") && r.subpathImport(specifier+"x", dir) != "":
		return filepath.Dir(r.subpathImport(specifier+"x", dir))
	case r.TypeScript != nil:
		if targets, _ := r.TypeScript.Aliases.Expand(specifier + "x"); len(targets) > 0 {
			return filepath.Dir(filepath.FromSlash(targets[0]))
		}
	}
	return ""
}

// Public returns the name in the output of the public file that a path from the root stands for.
func (r *Resolver) Public(address string) (name string, ok bool) {
	name = path.Clean("/" + address)[1:]
	return name, r.PublicDir != "" && paths.IsFile(filepath.Join(r.PublicDir, name))
}

// Find returns the file that a specifier without a query means, or "". Aliases have been applied.
func (r *Resolver) Find(specifier, dir string, kind api.ResolveKind) string {
	isStyle := kind == api.ResolveCSSImportRule || kind == api.ResolveCSSComposesFrom
	switch {
	case IsRelative(specifier):
		return r.file(filepath.Join(dir, specifier), kind)
	case !IsBare(specifier):
		if file := r.file(filepath.Join(r.Root, specifier), kind); file != "" {
			return file
		}
		return r.file(filepath.Clean(specifier), kind)
	case isStyle || kind == api.ResolveCSSURLToken:
		if file := r.file(filepath.Join(dir, specifier), kind); file != "" {
			return file
		}
		if rest, ok := strings.CutPrefix(specifier, "~"); ok && !strings.HasPrefix(rest, "/") { // as webpack had it
			specifier, _ = r.Aliased(rest)
			return r.Find(specifier, dir, kind)
		}
	}
	if home := r.Home(specifier, dir); home != "" {
		dir = filepath.Dir(home) // where a tsconfig.json does not count
	}
	return r.found.Get(question{specifier, dir, kind}, func() string { return r.inPackage(specifier, dir, kind, isStyle) })
}

// FindURL is Find for a URL, which has escapes and may have an alias. It also returns the query and the fragment.
func (r *Resolver) FindURL(address, dir string) (file, rest string) {
	name, rest := fileurl.Split(address)
	if name == "" && strings.HasPrefix(rest, "#") && paths.IsFile(r.subpathImport(rest, dir)) {
		return r.Real(r.subpathImport(rest, dir)), ""
	}
	if name == "" || fileurl.IsRemote(address) {
		return "", rest
	}
	name, _ = r.Aliased(name)
	return r.Find(name, dir, api.ResolveCSSURLToken), rest
}

// file tries a path as it is, with each extension, and as a folder.
func (r *Resolver) file(name string, kind api.ResolveKind) string {
	return r.found.Get(question{specifier: name, kind: kind}, func() string { return r.tryFile(name, kind) })
}

func (r *Resolver) tryFile(name string, kind api.ResolveKind) string {
	extensions := r.Resolve.Extensions
	if kind == api.ResolveCSSImportRule || kind == api.ResolveCSSComposesFrom {
		extensions = []string{".css"}
	}
	candidates := []string{name}
	if kind != api.ResolveCSSURLToken {
		if ext := filepath.Ext(name); slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx"}, ext) {
			typed := strings.TrimSuffix(name, ext) + strings.Replace(ext, "j", "t", 1)
			candidates = append(candidates, typed, typed+"x")
		}
		for _, ext := range extensions {
			candidates = append(candidates, name+ext)
		}
	}
	if i := slices.IndexFunc(candidates, paths.IsFile); i >= 0 {
		return r.Real(candidates[i])
	}
	if kind == api.ResolveCSSURLToken {
		return ""
	}
	if paths.IsFile(filepath.Join(name, "package.json")) {
		return r.Native("./", name, kind)
	}
	for _, ext := range extensions {
		if index := filepath.Join(name, "index"+ext); paths.IsFile(index) {
			return r.Real(index)
		}
	}
	return ""
}

// Real follows the links in the path of a file, so that each has one name.
func (r *Resolver) Real(file string) string {
	if r.Resolve.PreserveSymlinks {
		return file
	}
	follow := func(path string) string {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		return path
	}
	if info, err := os.Lstat(file); err == nil && info.Mode()&os.ModeSymlink != 0 {
		return follow(file)
	}
	dir := filepath.Dir(file)
	return filepath.Join(r.realDirs.Get(dir, func() string { return follow(dir) }), filepath.Base(file))
}
