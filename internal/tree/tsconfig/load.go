package tsconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// The names of a configuration.
const (
	TypeScript = "tsconfig.json"
	JavaScript = "jsconfig.json"
)

// Nearest returns the first file in dir or above that has one of the names, or "".
func (s System) Nearest(dir string, names ...string) string {
	for dir := range Upward(dir) {
		for _, name := range names {
			name = path.Join(dir, name)
			if info, err := s.Stat(name); err == nil && info.Mode().IsRegular() {
				return name
			}
		}
	}
	return ""
}

// maxDepth bounds a chain of "extends" or "references", which links can make endless.
const maxDepth = 100

// Load reads the named file, and those that it extends or refers to. One of those that
// is missing is skipped, as a published package often lacks them. It lists
// the files that it has read, even with an error.
func (s System) Load(name string) (config *Config, read []string, err error) {
	l := loader{System: s, parsed: map[string]*file{}, seen: map[string]bool{name: true}}
	root, err := l.file(name, 0)
	if err == nil {
		config = root.config(name)
		err = l.follow(config, root, 1)
	}
	if err != nil {
		return nil, l.read, err
	}
	config.Missing = l.missing
	return config, l.read, nil
}

// A setting is a value with the folder of the file that states it.
type setting struct {
	value Value
	dir   string
}

// settings has the keys that Config.Setting takes.
type settings map[string]setting

const compilerOptions = "compilerOptions."

// A file is what one configuration states and inherits.
type file struct {
	stated     settings
	references []string
}

type loader struct {
	System
	parsed  map[string]*file
	seen    map[string]bool // of the references
	read    []string
	missing []string
}

// follow adds the references of f to those of root.
func (l *loader) follow(root *Config, f *file, depth int) error {
	for _, name := range f.references {
		if l.seen[name] {
			continue
		}
		l.seen[name] = true
		referred, err := l.file(name, depth)
		if errors.Is(err, fs.ErrNotExist) {
			l.missing = append(l.missing, name)
			continue
		}
		if err != nil {
			return err
		}
		root.References = append(root.References, referred.config(name))
		if err := l.follow(root, referred, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) object(name string) (Object, error) {
	object, err := l.ReadObject(name)
	if !errors.Is(err, fs.ErrNotExist) && !slices.Contains(l.read, name) {
		l.read = append(l.read, name)
	}
	return object, err
}

func (l *loader) file(name string, depth int) (*file, error) {
	if f := l.parsed[name]; f != nil {
		return f, nil // in a cycle, it is still empty
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("%s: more than %d configuration files lead to it", name, maxDepth)
	}
	object, err := l.object(name)
	if err != nil {
		return nil, err
	}
	f, dir := &file{stated: settings{}}, path.Dir(name)
	l.parsed[name] = f
	for _, extended := range object.Get("extends").Texts() {
		base, err := l.base(dir, extended, depth+1)
		if err != nil {
			return nil, err
		}
		maps.Copy(f.stated, base.stated)
	}
	for _, field := range object {
		f.state(field.Key, field.Value, dir)
		for _, inner := range field.Value.Object() {
			f.state(field.Key+"."+inner.Key, inner.Value, dir)
		}
	}
	for _, reference := range object.Get("references").List() {
		referred := join(dir, reference.Object().Get("path").Text())
		if path.Ext(referred) != ".json" {
			referred = path.Join(referred, TypeScript)
		}
		f.references = append(f.references, referred)
	}
	return f, nil
}

func (f *file) state(key string, value Value, dir string) {
	if value.isNull() { // which takes back what is inherited
		delete(f.stated, key)
	} else {
		f.stated[key] = setting{value, dir}
	}
}

// base reads the file that "extends" names in dir, which may be in a package.
func (l *loader) base(dir, extended string, depth int) (*file, error) {
	inPackage := !strings.HasPrefix(extended, ".") && !IsAbs(extended)
	places := []string{join(dir, extended)}
	if inPackage {
		places = l.inPackages(dir, extended)
	}
	for _, place := range places {
		for _, ending := range []string{"", ".json", "/" + TypeScript} {
			name := place + ending
			if inPackage {
				// What a linked package names is relative to where it really is.
				name = l.Real(name)
			}
			if f, err := l.file(name, depth); !errors.Is(err, fs.ErrNotExist) {
				return f, err
			}
		}
	}
	l.missing = append(l.missing, extended)
	return &file{}, nil
}

// inPackages returns where the package.json files above dir say that a configuration is.
func (l *loader) inPackages(dir, specifier string) (places []string) {
	add := func(dir string, table Object, key string) {
		for _, target := range Targets(table, key, func(c string) bool { return c == "require" || c == "types" || c == "node" }) {
			places = append(places, path.Join(dir, target))
		}
	}
	name, subpath := SplitPackage(specifier)
	if own := l.Nearest(dir, "package.json"); own != "" {
		manifest, _ := l.ReadObject(own)
		if strings.HasPrefix(specifier, "#") {
			add(path.Dir(own), manifest.Get("imports").Object(), specifier)
		} else if manifest.Get("name").Text() == name {
			add(path.Dir(own), Exports(manifest), subpath)
		}
	}
	for above := range Upward(dir) {
		root := path.Join(above, "node_modules", name)
		manifest, _ := l.object(path.Join(root, "package.json"))
		add(root, Exports(manifest), subpath)
		if subpath == "." {
			places = append(places, path.Join(root, cmp.Or(manifest.Get("tsconfig").Text(), TypeScript)))
		} else {
			places = append(places, path.Join(root, subpath))
		}
	}
	return places
}

// config interprets the settings for the named file.
func (f *file) config(name string) *Config {
	c := &Config{Path: name, stated: f.stated, Referred: f.references}
	c.files, c.include, c.exclude = c.Paths("files"), c.Paths("include"), c.Paths("exclude")
	c.RootDirs, c.RootDir = c.Paths(compilerOptions+"rootDirs"), cmp.Or(c.Paths(compilerOptions+"rootDir")...)
	c.OutDirs = append(c.Paths(compilerOptions+"declarationDir"), c.Paths(compilerOptions+"outDir")...)
	c.BaseURL = cmp.Or(c.Paths(compilerOptions + "baseUrl")...)
	c.Conditions = c.option("customConditions").Texts()
	c.IgnoresExports = string(c.option("resolvePackageJsonExports")) == "false"
	c.IgnoresImports = string(c.option("resolvePackageJsonImports")) == "false"
	c.PreservesLinks = string(c.option("preserveSymlinks")) == "true"
	for _, suffix := range c.option("moduleSuffixes").List() { // an empty one counts
		c.Suffixes = append(c.Suffixes, suffix.Text())
	}
	table := f.stated[compilerOptions+"paths"]
	for _, field := range table.value.Object() {
		c.Aliases = append(c.Aliases, Alias{field.Key, c.locate(cmp.Or(c.BaseURL, table.dir), field.Value.Texts())})
	}
	return c
}
