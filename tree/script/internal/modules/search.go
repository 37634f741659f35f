package modules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A search looks for a module as TypeScript does.
type search struct {
	*Finder
	Found
	attempt
	typescript  tsconfig.Version
	forCode     bool // no types were found, and JavaScript will do
	isForwarded bool
}

// An attempt is one set of rules to look by.
type attempt struct {
	config     *tsconfig.Config
	resolution tsconfig.Resolution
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
	attempts := s.attempts(from)
	for _, s.forCode = range []bool{false, true} {
		for _, s.attempt = range attempts {
			found := s.module(dir, specifier)
			if found == "" {
				continue
			}
			s.Path, s.Err = found, nil
			if !s.config.PreservesLinks {
				s.Path = s.reals.Get(found, func() string { return s.Real(found) })
			}
			return
		}
	}
}

// attempts returns the rules for a file's imports. Vue asks the TypeScript that is installed, so its version counts.
func (s *search) attempts(from string) (attempts []attempt) {
	dir := path.Dir(from)
	s.typescript = tsconfig.Version{5, 9, 3} // if there is none
	installed := s.above(dir, "node_modules/typescript/package.json")
	if installed != "" {
		if m := s.manifest(path.Dir(installed)); m != nil {
			s.typescript = m.version
		}
	}
	configs := s.configsOf(from)
	for _, c := range configs {
		attempts = append(attempts, attempt{c, c.Resolution(s.typescript)})
	}
	if installed == "" && !strings.Contains("/"+from, "/node_modules/") { // the project may mean either
		for _, c := range configs {
			if newer := c.Resolution(tsconfig.Version{6}); newer != c.Resolution(s.typescript) {
				attempts = append(attempts, attempt{c, newer})
			}
		}
	}
	return attempts
}

// configsOf returns the configurations that may govern a file. Without a tsconfig.json, the last is empty.
func (s *search) configsOf(from string) (configs []*tsconfig.Config) {
	dir := path.Dir(from)
	for _, name := range []string{tsconfig.TypeScript, tsconfig.JavaScript} {
		c := s.nearestConfig(dir, name)
		if c == nil {
			continue
		}
		s.consulted(c.files...)
		if c.err != nil {
			s.Err = fmt.Errorf("the configuration cannot be read: %w", c.err)
			continue
		}
		governing := c.For(from)
		configs = append(configs, governing)
		if governing != c.Config {
			// Vue misses some references that include the file, and then uses the aliases of the root.
			root := *governing
			root.BaseURL, root.Aliases = c.BaseURL, c.Aliases
			configs = append(configs, &root)
		}
	}
	if s.above(dir, tsconfig.TypeScript) == "" {
		configs = append(configs, new(tsconfig.Config))
	}
	return configs
}

// module looks in one configuration's places, in TypeScript's order.
func (s *search) module(dir, specifier string) string {
	if name := specifier; strings.HasPrefix(name, ".") || tsconfig.IsAbs(name) {
		if !tsconfig.IsAbs(name) {
			name = path.Join(dir, name)
		}
		return s.firstOf(append([]string{name}, s.config.Mirrors(name)...))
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
	if found := s.file(name); found != "" || s.resolution == tsconfig.Classic {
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
		return s.suffixed(name, ".js", ".jsx")
	}
	if path.Ext(name) == ".vue" && s.isFile(name) {
		return name
	}
	return s.suffixed(name, ".ts", ".tsx", ".d.ts")
}

// typesFor finds the types of a module whose name has an extension.
func (s *search) typesFor(name string) string {
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	if s.forCode && isJavaScript(name) || slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, ext) {
		stem, declares := strings.CutSuffix(stem, ".d")
		ending := ext
		if declares {
			ending = ".d" + ext
		}
		if found := s.suffixed(stem, ending); found != "" {
			return found
		}
	}
	switch ext {
	case "":
		return ""
	case ".js", ".ts":
		return s.suffixed(stem, ".ts", ".tsx", ".d.ts")
	case ".jsx", ".tsx":
		return s.suffixed(stem, ".tsx", ".ts", ".d.ts")
	case ".mjs", ".mts":
		return s.suffixed(stem, ".mts", ".d.mts")
	case ".cjs", ".cts":
		return s.suffixed(stem, ".cts", ".d.cts")
	}
	return s.suffixed(stem, ".d"+ext+".ts")
}

// suffixed is first, with each of the "moduleSuffixes" before an ending.
func (s *search) suffixed(stem string, endings ...string) string {
	if s.config.Suffixes == nil {
		return s.first(stem, endings...)
	}
	for _, ending := range endings {
		for _, suffix := range s.config.Suffixes {
			if found := s.first(stem+suffix, ending); found != "" {
				return found
			}
		}
	}
	return ""
}
