// Package modules finds the file that holds the types of an imported module,
// where Vue's compiler and TypeScript would find it.
package modules

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// ErrNotFound says that no file answers to a specifier.
var ErrNotFound = errors.New("no such file or package is found")

// A Finder remembers all that it has looked for, found or not, so a change to
// the files calls for a new one. It is safe for concurrent use.
type Finder struct {
	tsconfig.System
	found     memo.Map[request, Found]
	nearest   memo.Map[request, string] // a folder and a name
	configs   memo.Map[string, *config]
	manifests memo.Map[string, *manifest]
	modes     memo.Map[string, fs.FileMode]
	reals     memo.Map[string, string]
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
		if info, err := f.Stat(name); err == nil {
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

// above returns the nearest file of that name in dir or above, or "".
func (f *Finder) above(dir, name string) string {
	return f.nearest.Get(request{dir, name}, func() string { return f.Nearest(dir, name) })
}

// nearestConfig returns the nearest configuration of that name, or nil.
func (f *Finder) nearestConfig(dir, name string) *config {
	if name = f.above(dir, name); name == "" {
		return nil
	}
	return f.configs.Get(name, func() *config {
		c := new(config)
		c.Config, c.files, c.err = f.Load(name)
		return c
	})
}
