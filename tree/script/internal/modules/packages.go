package modules

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A manifest is what a package.json says about where its modules are.
type manifest struct {
	name         string
	entry        string          // of the types, or else of the code
	exports      tsconfig.Object // by subpath; nil if there are none
	imports      tsconfig.Object // the names that start with #
	version      tsconfig.Version
	byTypeScript tsconfig.Object // "typesVersions"
}

// manifest returns the package.json in dir, or nil. A faulty one counts as empty.
func (s *search) manifest(dir string) *manifest {
	name := path.Join(dir, "package.json")
	m := s.manifests.Get(name, func() *manifest {
		file, err := s.ReadObject(name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return readManifest(file)
	})
	if m != nil {
		s.consulted(name)
	}
	return m
}

func readManifest(file tsconfig.Object) *manifest {
	m := &manifest{
		name: file.Get("name").Text(), entry: cmp.Or(file.Get("typings").Text(), file.Get("types").Text(), file.Get("main").Text()),
		exports: tsconfig.Exports(file), imports: file.Get("imports").Object(), byTypeScript: file.Get("typesVersions").Object(),
	}
	m.version, _ = tsconfig.ParseVersion(file.Get("version").Text())
	return m
}

// redirects returns the entry of "typesVersions" for the TypeScript at hand.
func (s *search) redirects(m *manifest, dir string) tsconfig.Aliases {
	for _, entry := range m.byTypeScript {
		if s.typescript.In(entry.Key) {
			return tsconfig.ReadAliases(entry.Value.Object(), dir)
		}
	}
	return nil
}

func (s *search) readsExports() bool {
	return s.resolution == tsconfig.Node16 || s.resolution == tsconfig.Bundler
}

// inOwnPackage resolves #name, and the name of the package that dir is part of.
func (s *search) inOwnPackage(dir, specifier string) string {
	for dir := range tsconfig.Upward(dir) {
		m := s.manifest(dir)
		if m == nil {
			continue
		}
		if strings.HasPrefix(specifier, "#") && !s.config.IgnoresImports {
			return s.mapped(dir, m.imports, specifier)
		}
		if name, subpath := tsconfig.SplitPackage(specifier); name == m.name {
			return s.mapped(dir, m.exports, subpath)
		}
		break
	}
	return ""
}

// installed looks in each node_modules from dir upward.
func (s *search) installed(dir, specifier string) string {
	name, subpath := tsconfig.SplitPackage(specifier)
	names := []string{name, "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)}
	if s.resolution == tsconfig.Classic {
		names = names[1:]
	}
	for dir := range tsconfig.Upward(dir) {
		if s.resolution == tsconfig.Classic {
			if found := s.file(path.Join(dir, specifier)); found != "" {
				return found
			}
		}
		if modules := path.Join(dir, "node_modules"); path.Base(dir) != "node_modules" && s.isFolder(modules) {
			for _, name := range names {
				if found := s.inPackage(path.Join(modules, name), subpath); found != "" {
					return found
				}
			}
		}
	}
	return ""
}

func (s *search) inPackage(dir, subpath string) string {
	if m := s.manifest(dir); m != nil {
		if m.exports != nil && s.readsExports() && !s.config.IgnoresExports {
			return s.mapped(dir, m.exports, subpath)
		}
		if targets, ok := s.redirects(m, dir).Expand(path.Clean(subpath)); ok && subpath != "." {
			return s.firstOf(targets)
		}
	}
	name := path.Join(dir, subpath)
	if found := s.file(name); found != "" {
		return found
	}
	return s.folder(name)
}

// folder finds the module that a folder stands for.
func (s *search) folder(dir string) string {
	var entries []string
	if m := s.manifest(dir); m != nil {
		entry := "index"
		if m.entry != "" {
			entry = path.Clean(m.entry)
		}
		entries, _ = s.redirects(m, dir).Expand(entry)
		entries = append(slices.Clip(entries), path.Join(dir, entry))
	}
	for _, entry := range append(entries, dir) {
		if entry != dir {
			if found := s.file(entry); found != "" {
				return found
			}
		}
		if found := s.file(path.Join(entry, "index")); found != "" {
			return found
		}
	}
	return ""
}

// mapped finds the first file that a key leads to in the "exports" or "imports" of the package in dir.
func (s *search) mapped(dir string, table tsconfig.Object, key string) string {
	for _, target := range tsconfig.Targets(table, key, s.meets) {
		var found string
		if !strings.HasPrefix(target, "./") {
			found = s.forwarded(dir, target)
		} else if found = s.sourceOf(dir, path.Join(dir, target)); found == "" {
			found = s.typesFor(path.Join(dir, target))
		}
		if found != "" {
			return found
		}
	}
	return ""
}

// sourceOf finds what a file in the project's "outDir" is compiled from, if the package in dir is the project's own.
func (s *search) sourceOf(dir, output string) string {
	if _, own := tsconfig.Within(dir, s.config.Path); !own || strings.Contains("/"+output, "/node_modules/") {
		return ""
	}
	roots := []string{s.config.RootDir}
	if s.config.RootDir == "" {
		roots = []string{dir, path.Dir(s.config.Path)} // which of them it is depends on TypeScript's version
	}
	for _, root := range roots {
		for _, outDir := range s.config.OutDirs {
			rest, ok := tsconfig.Within(outDir, output)
			if !ok {
				continue
			}
			ext := path.Ext(rest)
			if stem, declares := strings.CutSuffix(rest, ".d"+ext); declares {
				rest = stem + ext
			}
			if found := s.typesFor(path.Join(root, rest)); found != "" {
				return found
			}
		}
	}
	return ""
}

// forwarded follows an entry of "imports" to another package, and no further.
func (s *search) forwarded(dir, specifier string) string {
	if s.isForwarded || strings.HasPrefix(specifier, ".") {
		return ""
	}
	s.isForwarded = true
	defer func() { s.isForwarded = false }()
	return s.installed(dir, specifier)
}

func (s *search) meets(condition string) bool {
	switch condition {
	case "types":
		return true
	case "import":
		return s.resolution == tsconfig.Bundler
	case "node", "require":
		if s.resolution == tsconfig.Node16 {
			return true
		}
	}
	versions, versioned := strings.CutPrefix(condition, "types@")
	return versioned && s.typescript.In(versions) || slices.Contains(s.config.Conditions, condition)
}
