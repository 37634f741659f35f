// Package modules finds the file that holds the types of an imported module,
// where Vue's compiler and TypeScript would find it.
package modules

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script/internal/once"
)

// ErrNotFound says that no file answers to a specifier.
var ErrNotFound = errors.New("no such file or package is found")

// A Finder remembers all that it has looked for, found or not, so a change to
// the files calls for a new one. It is safe for concurrent use.
type Finder struct {
	System
	found     once.Map[request, Found]
	nearest   once.Map[string, *config] // by the path that it would have in a folder
	manifests once.Map[string, *manifest]
	modes     once.Map[string, fs.FileMode]
	reals     once.Map[string, string]
}

type request struct{ from, specifier string }

// Found is the outcome of a search.
type Found struct {
	Path      string
	Err       error
	Consulted []string // the tsconfig.json and package.json files that led to it
}

// Find looks for what the file from imports.
func (f *Finder) Find(from, specifier string) Found {
	key := request{from, specifier}
	relative := strings.HasPrefix(specifier, ".")
	if relative {
		key.from = from[:strings.LastIndexByte(from, '/')+1] // all files of a folder share the answer
	}
	if found, ok := f.found.Peek(key); ok {
		return found
	}
	specifier = strings.Clone(specifier) // it is part of a component's text, whose memory may be reused
	key.specifier = specifier
	return f.found.Get(key, func() Found {
		s := search{Finder: f}
		if relative {
			s.Path = f.beside(path.Join(path.Dir(from), specifier))
		}
		if s.Path == "" {
			s.run(from, specifier)
		}
		if s.Path == "" && s.Err == nil {
			s.Err = ErrNotFound
		}
		return s.Found
	})
}

// beside completes a relative path by Vue's own rules, which come before TypeScript's.
func (f *Finder) beside(name string) string {
	plain := []string{".ts", ".tsx", ".d.ts"}
	module, common := []string{".mts", ".d.mts"}, []string{".cts", ".d.cts"}
	endings := slices.Concat(plain, module, common)
	switch path.Ext(name) {
	case ".mjs":
		endings = slices.Concat(module, plain, common)
	case ".cjs":
		endings = slices.Concat(common, plain, module)
	}
	stem := name
	if isJavaScript(name) {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	if f.isFile(stem) { // a.d.vue.ts has the types of a.vue, and likewise for any extension
		ext := path.Ext(stem)
		return f.first(strings.TrimSuffix(stem, ext), ".d"+ext+".ts", ext)
	}
	if found := f.first(stem, endings...); found != "" {
		return found
	}
	return f.first(stem+"/index", plain...)
}

func isJavaScript(name string) bool {
	ext := path.Ext(name)
	return ext == ".js" || ext == ".jsx" || ext == ".mjs" || ext == ".cjs"
}

// mode returns fs.ModeIrregular for a name that leads nowhere.
func (f *Finder) mode(name string) fs.FileMode {
	return f.modes.Get(name, func() fs.FileMode {
		if info, err := f.stat(name); err == nil {
			return info.Mode()
		}
		return fs.ModeIrregular
	})
}

func (f *Finder) isFile(name string) bool   { return f.mode(name).IsRegular() }
func (f *Finder) isFolder(name string) bool { return f.mode(name).IsDir() }

// first returns stem with the first ending that makes it the name of a file.
func (f *Finder) first(stem string, endings ...string) string {
	for _, ending := range endings {
		if f.isFile(stem + ending) {
			return path.Clean(stem + ending)
		}
	}
	return ""
}

// A config is a tsconfig.json or jsconfig.json, with the files that it is made of.
type config struct {
	*tsconfig.Config
	files []string
	err   error
}

// config returns the nearest file of that name in dir or above, or nil.
func (f *Finder) config(dir, name string) *config {
	for dir := range tsconfig.Upward(dir) {
		name := path.Join(dir, name)
		found := f.nearest.Get(name, func() *config {
			if !f.isFile(name) {
				return nil
			}
			c := new(config)
			c.Config, c.err = tsconfig.Load(name, func(name string) ([]byte, error) {
				data, err := f.readSettings(name)
				if err == nil {
					c.files = append(c.files, name)
				}
				return data, err
			})
			return c
		})
		if found != nil {
			return found
		}
	}
	return nil
}

func (f *Finder) readSettings(name string) ([]byte, error) {
	return f.Read(name, tree.Limits{}.WithDefaults().InputBytes)
}

// A search looks for a module as TypeScript does.
type search struct {
	*Finder
	Found
	config      *tsconfig.Config
	forCode     bool // no types were found, and JavaScript will do
	isForwarded bool
}

func (s *search) consulted(files ...string) {
	for _, file := range files {
		if !slices.Contains(s.Consulted, file) {
			s.Consulted = append(s.Consulted, file)
		}
	}
}

func (s *search) run(from, specifier string) {
	dir := path.Dir(from)
	var tries []*tsconfig.Config
	for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
		c := s.Finder.config(dir, name)
		if c != nil {
			s.consulted(c.files...)
		}
		switch {
		case c != nil && c.err != nil:
			s.Err = fmt.Errorf("the configuration cannot be read: %w", c.err)
		case c != nil:
			governing := c.For(from)
			tries = append(tries, governing)
			if governing != c.Config {
				// Vue misses some references that include the file, and then uses the aliases of the root.
				root := *governing
				root.BaseURL, root.Aliases = c.BaseURL, c.Aliases
				tries = append(tries, &root)
			}
		}
	}
	if s.Finder.config(dir, "tsconfig.json") == nil {
		tries = append(tries, &tsconfig.Config{Resolution: tsconfig.Node10})
		// TypeScript 5 stops here, and 6 reads "exports". A project that has
		// stated no choice gets both.
		if !strings.Contains("/"+from, "/node_modules/") {
			tries = append(tries, &tsconfig.Config{Resolution: tsconfig.Bundler})
		}
	}
	for _, s.forCode = range []bool{false, true} {
		for _, s.config = range tries {
			if found := s.module(dir, specifier); found != "" {
				s.Path, s.Err = s.reals.Get(found, func() string { return s.Real(found) }), nil
				return
			}
		}
	}
}

// module looks in one configuration's places, in TypeScript's order.
func (s *search) module(dir, specifier string) string {
	if strings.HasPrefix(specifier, ".") {
		return s.fileOrFolder(path.Join(dir, specifier))
	}
	if tsconfig.IsAbs(specifier) {
		return s.fileOrFolder(specifier)
	}
	if found := s.firstOf(s.config.Candidates(specifier)); found != "" {
		return found
	}
	if s.readsExports() {
		if found := s.inOwnPackage(dir, specifier); found != "" {
			return found
		}
	}
	return s.installed(dir, specifier)
}

func (s *search) firstOf(candidates []string) string {
	for _, candidate := range candidates {
		if found := s.fileOrFolder(candidate); found != "" {
			return found
		}
	}
	return ""
}

func (s *search) fileOrFolder(name string) string {
	if found := s.file(name); found != "" || s.config.Resolution == tsconfig.Classic {
		return found
	}
	return s.folder(name)
}

// file finds the types of a module whose name may lack its extension.
func (s *search) file(name string) string {
	if found := s.typesFor(name); found != "" {
		return found
	}
	if s.forCode {
		return s.first(name, ".js", ".jsx")
	}
	if path.Ext(name) == ".vue" && s.isFile(name) {
		return name
	}
	return s.first(name, ".ts", ".tsx", ".d.ts")
}

// typesFor finds the types of a module whose name has an extension.
func (s *search) typesFor(name string) string {
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	if (s.forCode && isJavaScript(name) || slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, ext)) && s.isFile(name) {
		return name
	}
	switch ext {
	case "":
		return ""
	case ".js", ".ts":
		return s.first(stem, ".ts", ".tsx", ".d.ts")
	case ".jsx", ".tsx":
		return s.first(stem, ".tsx", ".ts", ".d.ts")
	case ".mjs", ".mts":
		return s.first(stem, ".mts", ".d.mts")
	case ".cjs", ".cts":
		return s.first(stem, ".cts", ".d.cts")
	}
	return s.first(stem, ".d"+ext+".ts")
}
