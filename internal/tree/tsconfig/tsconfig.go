// Package tsconfig reads what a tsconfig.json or jsconfig.json says about finding
// modules. All paths are written with forward slashes.
package tsconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
)

// Config is one file's settings, with those that it inherits through "extends".
// Its paths are joined to the folder that they are relative to.
type Config struct {
	Path       string
	BaseURL    string // empty if there is none
	Aliases    Aliases
	Resolution Resolution
	Conditions []string // "customConditions"

	// References has the configurations that this one refers to, directly or
	// not. Only the result of Load has any.
	References []*Config

	files, include, exclude []string // nil if not stated
}

// Resolution is a way to look for packages.
type Resolution uint8

// The values of "moduleResolution".
const (
	Node10  Resolution = iota // a package's "exports" are ignored
	Classic                   // no packages but those under @types
	Node16                    // "exports", with the conditions node and require
	Bundler                   // "exports", with the condition import
)

// ReadFile returns a file's content. If there is no such file, or it is a folder,
// its error wraps fs.ErrNotExist.
type ReadFile func(name string) ([]byte, error)

// maxDepth bounds a chain of "extends" or "references", which links can make endless.
const maxDepth = 100

// Load reads the named file, and those that it extends or refers to. One of
// those that is missing is skipped, as a published package often lacks them.
func Load(name string, read ReadFile) (*Config, error) {
	l := loader{read: read, parsed: map[string]*settings{}}
	root, err := l.settings(name, 0)
	if err != nil {
		return nil, err
	}
	config := root.config(name)
	seen := map[string]bool{name: true}
	var follow func(s *settings, depth int) error
	follow = func(s *settings, depth int) error {
		for _, name := range s.references {
			if seen[name] {
				continue
			}
			seen[name] = true
			referred, err := l.settings(name, depth)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err != nil {
				return err
			}
			config.References = append(config.References, referred.config(name))
			if err := follow(referred, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	if err := follow(root, 1); err != nil {
		return nil, err
	}
	return config, nil
}

// For returns the configuration that governs a file: the last of c's references
// that includes it, or else c.
func (c *Config) For(file string) *Config {
	for _, referred := range slices.Backward(c.References) {
		if referred.includes(file) {
			return referred
		}
	}
	return c
}

// Candidates returns the paths that "paths" and "baseUrl" offer for a specifier
// that is not relative, in the order in which to try them.
func (c *Config) Candidates(specifier string) []string {
	if targets, ok := c.Aliases.Expand(specifier); ok || c.BaseURL == "" {
		return targets
	}
	return []string{path.Join(c.BaseURL, specifier)}
}

// An Alias is an entry of "paths". Its pattern and targets may each hold one *.
type Alias struct {
	Pattern string
	Targets []string
}

// Aliases is a table of patterns.
type Aliases []Alias

// ReadAliases reads a table in the form of "paths", whose targets are relative to dir.
func ReadAliases(table Object, dir string) Aliases {
	aliases := make(Aliases, len(table))
	for i, field := range table {
		aliases[i] = Alias{field.Key, joinAll(dir, field.Value.Texts())}
	}
	return aliases
}

// Expand returns the targets of the pattern that fits a specifier best: the one
// that equals it, or else the one with the most text before its *.
func (a Aliases) Expand(specifier string) (targets []string, ok bool) {
	longest, star := -1, ""
	for _, alias := range a {
		if alias.Pattern == specifier {
			return alias.Targets, true
		}
		if matched, fits := MatchStar(alias.Pattern, specifier); fits && strings.IndexByte(alias.Pattern, '*') > longest {
			longest, star, targets = strings.IndexByte(alias.Pattern, '*'), matched, alias.Targets
		}
	}
	targets = slices.Clone(targets)
	for i, target := range targets {
		if at := strings.LastIndexByte(target, '*'); at >= 0 {
			targets[i] = path.Clean(target[:at] + star + target[at+1:])
		}
	}
	return targets, longest >= 0
}

// MatchStar returns the part of text that the * in pattern stands for.
func MatchStar(pattern, text string) (star string, ok bool) {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	rest, starts := strings.CutPrefix(text, prefix)
	star, ends := strings.CutSuffix(rest, suffix)
	return star, hasStar && starts && ends
}

// SplitPackage parts "@a/b/c" into "@a/b" and "./c".
func SplitPackage(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

// Upward yields dir and each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at); at = path.Dir(at) {
			if path.Dir(at) == at || isDrive(at) {
				return
			}
		}
	}
}

func isDrive(name string) bool { return len(name) == 2 && name[1] == ':' }

// IsAbs reports whether a path starts at a root or at a Windows drive.
func IsAbs(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return path.IsAbs(name) || isDrive(first)
}

// join is path.Join, except that an absolute name stands by itself.
func join(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func joinAll(dir string, names []string) []string {
	for i, name := range names {
		names[i] = join(dir, name)
	}
	return names
}

// A setting is a value with the folder of the file that states it.
type setting struct {
	value Value
	dir   string
}

// settings is what one file states and inherits.
type settings struct {
	stated     map[string]setting
	references []string
}

type loader struct {
	read   ReadFile
	parsed map[string]*settings
}

func (l *loader) settings(name string, depth int) (*settings, error) {
	if s := l.parsed[name]; s != nil {
		return s, nil // in a cycle, it is still empty
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("%s: more than %d configuration files lead to it", name, maxDepth)
	}
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	file, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, dir := &settings{stated: map[string]setting{}}, path.Dir(name)
	l.parsed[name] = s
	for _, extended := range file.Get("extends").Texts() {
		base, err := l.base(dir, extended, depth+1)
		if err != nil {
			return nil, err
		}
		maps.Copy(s.stated, base.stated)
	}
	state := func(from Object, keys ...string) {
		for _, key := range keys {
			if value := from.Get(key); value != nil {
				s.stated[key] = setting{value, dir}
			}
		}
	}
	state(file, "files", "include", "exclude")
	state(file.Get("compilerOptions").Object(), "baseUrl", "paths", "moduleResolution", "module", "target", "customConditions")
	for _, reference := range file.Get("references").List() {
		referred := join(dir, reference.Object().Get("path").Text())
		if path.Ext(referred) != ".json" {
			referred = path.Join(referred, "tsconfig.json")
		}
		s.references = append(s.references, referred)
	}
	return s, nil
}

// base reads the file that "extends" names in dir, which may be in a package.
func (l *loader) base(dir, extended string, depth int) (*settings, error) {
	places := []string{join(dir, extended)}
	if !strings.HasPrefix(extended, ".") && !IsAbs(extended) {
		places = nil
		for above := range Upward(dir) {
			places = append(places, l.inPackage(path.Join(above, "node_modules"), extended))
		}
	}
	for _, place := range places {
		for _, ending := range []string{"", ".json", "/tsconfig.json"} {
			if s, err := l.settings(place+ending, depth); !errors.Is(err, fs.ErrNotExist) {
				return s, err
			}
		}
	}
	return &settings{}, nil
}

// inPackage returns where the package.json of an installed package says that a configuration is.
func (l *loader) inPackage(modules, specifier string) string {
	name, subpath := SplitPackage(specifier)
	data, _ := l.read(path.Join(modules, name, "package.json"))
	manifest, _ := Parse(data)
	target := manifest.Get("exports").Object().Get(subpath).Text()
	if subpath == "." {
		target = cmp.Or(manifest.Get("tsconfig").Text(), "tsconfig.json")
	}
	return path.Join(modules, name, cmp.Or(target, subpath))
}

// config interprets the settings for the named file.
func (s *settings) config(name string) *Config {
	// locate joins paths to dir, or to the file's own folder if they ask for that.
	locate := func(dir string, names []string) []string {
		for i, written := range names {
			if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
				names[i] = path.Join(path.Dir(name), rest)
			} else {
				names[i] = join(dir, written)
			}
		}
		return names
	}
	paths := func(key string) []string {
		if stated, ok := s.stated[key]; ok {
			return locate(stated.dir, stated.value.Texts())
		}
		return nil
	}
	c := &Config{
		Path: name, Resolution: s.resolution(), Conditions: s.stated["customConditions"].value.Texts(),
		files: paths("files"), include: paths("include"), exclude: paths("exclude"),
	}
	table := s.stated["paths"]
	if base := paths("baseUrl"); len(base) > 0 {
		c.BaseURL, table.dir = base[0], base[0]
	}
	for _, field := range table.value.Object() {
		c.Aliases = append(c.Aliases, Alias{field.Key, locate(table.dir, field.Value.Texts())})
	}
	return c
}

// resolution applies the defaults of TypeScript 5.
func (s *settings) resolution() Resolution {
	option := func(key string) string { return strings.ToLower(s.stated[key].value.Text()) }
	switch option("moduleResolution") {
	case "node", "node10":
		return Node10
	case "classic":
		return Classic
	case "node16", "nodenext":
		return Node16
	case "bundler":
		return Bundler
	}
	switch module, target := option("module"), option("target"); {
	case module == "preserve":
		return Bundler
	case strings.HasPrefix(module, "node"):
		return Node16
	case module == "commonjs", module == "" && (target == "" || target == "es3" || target == "es5"):
		return Node10
	}
	return Classic
}

// includes applies "files", "include" and "exclude".
func (c *Config) includes(file string) bool {
	covers := func(glob string) bool { return coveredBy(strings.Split(glob, "/"), strings.Split(file, "/")) }
	include := c.include
	if include == nil && c.files == nil {
		include = []string{path.Dir(c.Path)}
	}
	return slices.Contains(c.files, file) || slices.ContainsFunc(include, covers) && !slices.ContainsFunc(c.exclude, covers)
}

// coveredBy reports whether a glob matches a file or a folder above it. Both come in segments.
func coveredBy(glob, file []string) bool {
	if glob[0] == "." {
		return true
	}
	// After a mismatch, only the latest ** needs to take one more segment.
	retryGlob, retryFile := -1, 0
	for g, f := 0, 0; g < len(glob); {
		switch {
		case glob[g] == "**":
			g++
			retryGlob, retryFile = g, f
		case f < len(file) && matchSegment(glob[g], file[f]):
			g, f = g+1, f+1
		case retryGlob >= 0 && retryFile < len(file):
			retryFile++
			g, f = retryGlob, retryFile
		default:
			return false
		}
	}
	return true
}

// matchSegment knows * and ?. A bracket, as in a route's folder [id], is plain text.
func matchSegment(glob, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "[", `\[`), name)
	return matched
}
