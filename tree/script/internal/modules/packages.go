package modules

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A manifest is what a package.json says about where its modules are.
type manifest struct {
	name     string
	entry    string           // of the types, or else of the code
	exports  tsconfig.Object  // by subpath; nil if there are none
	imports  tsconfig.Object  // the names that start with #
	versions tsconfig.Aliases // from "typesVersions"
}

// manifest returns the package.json in dir, or nil. A faulty one counts as empty.
func (s *search) manifest(dir string) *manifest {
	name := path.Join(dir, "package.json")
	m := s.manifests.Get(name, func() *manifest {
		data, err := s.readSettings(name)
		if err != nil {
			return nil
		}
		file, _ := tsconfig.Parse(data)
		return readManifest(file, dir)
	})
	if m != nil {
		s.consulted(name)
	}
	return m
}

func readManifest(file tsconfig.Object, dir string) *manifest {
	m := &manifest{name: file.Get("name").Text(), imports: file.Get("imports").Object()}
	for _, key := range []string{"typings", "types", "main"} {
		if m.entry = file.Get(key).Text(); m.entry != "" {
			break
		}
	}
	if exports := file.Get("exports"); exports != nil && string(exports) != "null" {
		if m.exports = exports.Object(); len(m.exports) == 0 || !strings.HasPrefix(m.exports[0].Key, ".") {
			m.exports = tsconfig.Object{{Key: ".", Value: exports}}
		}
	}
	for _, version := range file.Get("typesVersions").Object() {
		if fitsNewest(version.Key) {
			m.versions = tsconfig.ReadAliases(version.Value.Object(), dir)
			break
		}
	}
	return m
}

// fitsNewest reports whether a range of versions has no upper end, and so takes in the newest TypeScript.
func fitsNewest(versions string) bool {
	return versions == "*" || strings.HasPrefix(versions, ">") && !strings.Contains(versions, "<")
}

func (s *search) readsExports() bool {
	return s.config.Resolution == tsconfig.Node16 || s.config.Resolution == tsconfig.Bundler
}

// inOwnPackage resolves #name, and the name of the package that dir is part of.
func (s *search) inOwnPackage(dir, specifier string) string {
	for dir := range tsconfig.Upward(dir) {
		m := s.manifest(dir)
		if m == nil {
			continue
		}
		if strings.HasPrefix(specifier, "#") {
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
	if s.config.Resolution == tsconfig.Classic {
		names = names[1:]
	}
	for dir := range tsconfig.Upward(dir) {
		if s.config.Resolution == tsconfig.Classic {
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
		if m.exports != nil && s.readsExports() {
			return s.mapped(dir, m.exports, subpath)
		}
		if targets, ok := m.versions.Expand(path.Clean(subpath)); ok && subpath != "." {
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
		entries, _ = m.versions.Expand(entry)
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

// mapped looks a key up in the "exports" or "imports" of the package in dir.
func (s *search) mapped(dir string, table tsconfig.Object, key string) string {
	if target := table.Get(key); target != nil {
		return s.target(dir, target, "", 0)
	}
	var best tsconfig.Field
	var star string
	for _, field := range table {
		if strings.HasSuffix(field.Key, "/") { // an older way to write "./a/*": "./b/*"
			field.Key, field.Value = field.Key+"*", bytes.ReplaceAll(field.Value, []byte(`/"`), []byte(`/*"`))
		}
		matched, ok := tsconfig.MatchStar(field.Key, key)
		if further := strings.IndexByte(field.Key, '*') - strings.IndexByte(best.Key, '*'); ok && (further > 0 || further == 0 && len(field.Key) > len(best.Key)) {
			best, star = field, matched
		}
	}
	return s.target(dir, best.Value, star, 0)
}

// maxConditionDepth bounds how deep conditions nest, since each level is decoded anew.
const maxConditionDepth = 16

// target finds the first file that a path, a list or a table of conditions leads to.
func (s *search) target(dir string, target tsconfig.Value, star string, depth int) string {
	var choices []tsconfig.Value
	switch {
	case len(target) == 0 || depth > maxConditionDepth:
	case target[0] == '[':
		choices = target.List()
	case target[0] == '{':
		for _, field := range target.Object() {
			if s.meets(field.Key) {
				choices = append(choices, field.Value)
			}
		}
	case target[0] == '"':
		name := strings.ReplaceAll(target.Text(), "*", star)
		if strings.HasPrefix(name, "./") {
			return s.typesFor(path.Join(dir, name))
		}
		return s.forwarded(dir, name)
	}
	for _, choice := range choices {
		if found := s.target(dir, choice, star, depth+1); found != "" {
			return found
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
	case "types", "default":
		return true
	case "import":
		return s.config.Resolution == tsconfig.Bundler
	case "node", "require":
		if s.config.Resolution == tsconfig.Node16 {
			return true
		}
	}
	versions, versioned := strings.CutPrefix(condition, "types@")
	return versioned && fitsNewest(versions) || slices.Contains(s.config.Conditions, condition)
}
