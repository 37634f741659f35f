package globals

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// reader finds and reads the files of one project.
//
// It reads more than TypeScript would. A plugin's declaration file tells what
// the application supplies even if no tsconfig includes it, and often none does.
type reader struct {
	*Index
	root   string
	limits tree.Limits
	parser js.Parser

	found    *declarations
	seen     map[string]bool // files and folders
	pending  []file
	packages []file // the entry points that the project's own files lead to
	entries  int    // of the folders that have been listed
	kept     int    // bytes
}

// A file is one that is to be read.
type file struct {
	path  string
	own   bool // the project's, and no package's
	reach int  // in a package, how many imports in a row are still followed
}

const (
	mostEntries = 500_000

	// Most packages have nothing to do with Vue, and some have thousands of files.
	shortReach, wholeReach = 2, 1 << 30
)

func (r *reader) readOwn() *declarations {
	r.found = &declarations{names: map[Name]*Declaration{}}
	system := r.Files.System
	r.walk(r.root, func(string) bool { return true })
	if manifest := system.Nearest(r.root, "package.json"); manifest != "" {
		for folder := range tsconfig.Upward(r.root) { // plugins write beside it, though a tsconfig may lie deeper
			for _, entry := range r.list(folder) {
				r.consider(path.Join(folder, entry.Name()))
			}
			if folder == path.Dir(manifest) {
				break
			}
		}
	}
	if name := system.Nearest(r.root, tsconfig.TypeScript, tsconfig.JavaScript); name != "" {
		r.configured(name)
	}
	if (r.exists(r.root, "nuxt.config.ts") || r.exists(r.root, "nuxt.config.js")) && !r.exists(r.root, ".nuxt") && !slices.ContainsFunc(r.pending, isNuxts) {
		r.found.fail(errors.New(`Nuxt has not written its declarations: run "nuxt prepare"`)) //nolint:staticcheck // a proper name
	}
	r.drain()
	return r.found
}

func isNuxts(f file) bool { return path.Base(f.path) == "nuxt.d.ts" }

// configured adds what a tsconfig includes from hidden folders and from outside the project's, and its "types".
func (r *reader) configured(name string) {
	config, _, err := r.Files.System.Load(name)
	if err != nil {
		r.found.fail(err)
		return
	}
	for _, c := range append([]*tsconfig.Config{config}, config.References...) {
		if folder := path.Dir(c.Path); folder != r.root && r.exists(folder, "package.json") && c != config {
			continue // another package of a workspace
		}
		for _, key := range []string{"files", "include"} {
			patterns, folder := c.Setting(key)
			for _, pattern := range patterns.Texts() {
				r.included(c, folder, pattern)
			}
		}
		types, _ := c.Setting("compilerOptions.types")
		for _, source := range types.Texts() {
			r.follow(file{path: c.Path, own: true}, source)
		}
	}
}

func (r *reader) included(c *tsconfig.Config, folder, pattern string) {
	if rest, ok := strings.CutPrefix(pattern, "${configDir}"); ok {
		folder, pattern = path.Dir(c.Path), "."+rest
	}
	if wildcard := strings.IndexAny(pattern, "*?"); wildcard >= 0 {
		pattern, _ = path.Split(pattern[:wildcard])
	}
	if !tsconfig.IsAbs(pattern) {
		pattern = path.Join(folder, pattern)
	}
	r.consider(path.Clean(pattern))
	r.walk(path.Clean(pattern), c.Includes)
}

// walk considers the files in a folder and below it, but not those of other packages.
func (r *reader) walk(folder string, includes func(file string) bool) {
	if r.seen[folder+"/"] {
		return
	}
	r.seen[folder+"/"] = true
	for _, entry := range r.list(folder) {
		switch base, name := entry.Name(), path.Join(folder, entry.Name()); {
		case !entry.IsDir():
			if includes(name) {
				r.consider(name)
			}
		case base == "node_modules" || base == "dist" || base[0] == '.' && base != ".nuxt":
		case !r.exists(name, "package.json"):
			r.walk(name, includes)
		}
	}
}

func (r *reader) list(folder string) (entries []fs.DirEntry) {
	if r.entries > mostEntries {
		r.found.fail(fmt.Errorf("%w: %s has more than %d files", tree.ErrLimit, r.root, mostEntries))
		return nil
	}
	if fsys := r.Files.System.FS; fsys != nil {
		entries, _ = fs.ReadDir(fsys, folder)
	} else {
		entries, _ = os.ReadDir(folder)
	}
	r.entries += len(entries)
	return entries
}

func (r *reader) exists(folder, name string) bool {
	_, err := r.Files.System.Stat(path.Join(folder, name))
	return err == nil
}

func (r *reader) consider(name string) { r.add(file{path: name, own: true}) }

func (r *reader) add(f file) {
	if lang, _ := js.LangOf(f.path); lang.HasTypes() && !r.seen[f.path] {
		r.seen[f.path], r.pending = true, append(r.pending, f)
	}
}

// follow adds the module that a file imports.
func (r *reader) follow(from file, source string) {
	found, err := r.Files.Find(from.path, source)
	switch {
	case err != nil:
	case !from.own:
		r.add(file{path: found, reach: from.reach - 1})
	case strings.HasPrefix(source, ".") && !strings.Contains(source, "node_modules/"):
		r.consider(found)
	default:
		r.packages = append(r.packages, file{path: found, reach: r.reachOf(found)})
	}
}

// reachOf says how far to follow a package from its entry point: all the way if it mentions Vue.
func (r *reader) reachOf(entry string) int {
	system := r.Files.System
	manifest, _ := system.Read(system.Nearest(path.Dir(entry), "package.json"), r.limits.InputBytes)
	if strings.Contains(string(manifest), `vue"`) || strings.Contains(string(manifest), `"nuxt"`) {
		return wholeReach
	}
	return shortReach
}

// readPackages reads the packages that the project depends on, and those that its declarations name.
func (r *reader) readPackages() *declarations {
	r.found = &declarations{names: map[Name]*Declaration{}}
	from := file{path: path.Join(r.root, "package.json"), own: true}
	for folder := range tsconfig.Upward(r.root) { // a workspace's root may list them
		manifest, _ := r.Files.System.ReadObject(path.Join(folder, "package.json"))
		for _, key := range []string{"dependencies", "devDependencies", "peerDependencies"} {
			for _, dependency := range manifest.Get(key).Object() {
				// Element Plus and others keep what app.use() installs in a module of its own.
				for _, subpath := range []string{"", "/global", "/volar"} {
					r.follow(from, dependency.Key+subpath)
				}
			}
		}
	}
	for _, entry := range r.packages {
		r.add(entry)
	}
	r.drain()
	r.parser, r.seen, r.packages = js.Parser{}, nil, nil
	return r.found
}

func (r *reader) drain() {
	for len(r.pending) > 0 {
		next := r.pending[0]
		r.pending = r.pending[1:]
		r.read(next)
	}
}
