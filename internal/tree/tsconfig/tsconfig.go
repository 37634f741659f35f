// Package tsconfig reads what a tsconfig.json or jsconfig.json says about finding
// modules. All paths are written with forward slashes.
package tsconfig

import (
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
	Conditions []string // "customConditions"
	RootDirs   []string // folders that a relative import takes for one
	Suffixes   []string // "moduleSuffixes"; nil if there are none
	RootDir    string   // empty if there is none
	OutDirs    []string // "declarationDir" and "outDir"

	IgnoresExports, IgnoresImports bool // of a package.json, whatever the Resolution
	PreservesLinks                 bool

	// References has the configurations that this one refers to, directly or
	// not. Only the result of Load has any.
	References []*Config
	Referred   []string // the paths of those that it refers to directly

	// Missing has what any of them extends or refers to and does not exist. Only the result of Load has any.
	Missing []string

	files, include, exclude []string // nil if not stated
	stated                  settings
}

// Setting returns a value at the top of the file, such as "include", or in one of its objects, such as
// "compilerOptions.strict". With it comes the folder of the file that states it.
func (c *Config) Setting(key string) (value Value, dir string) {
	return c.stated[key].value, c.stated[key].dir
}

// Keys returns, sorted, the keys of an object at the top of the file, such as "compilerOptions".
func (c *Config) Keys(object string) (keys []string) {
	for key := range c.stated {
		if inner, ok := strings.CutPrefix(key, object+"."); ok {
			keys = append(keys, inner)
		}
	}
	slices.Sort(keys)
	return keys
}

// Paths returns a Setting that is a path or a list of them. It is nil if the setting is not stated.
func (c *Config) Paths(key string) []string {
	if stated, ok := c.stated[key]; ok {
		return c.locate(stated.dir, stated.value.Texts())
	}
	return nil
}

// locate joins paths to dir, or to the file's own folder if they ask for that.
func (c *Config) locate(dir string, names []string) []string {
	for i, written := range names {
		if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
			names[i] = path.Join(path.Dir(c.Path), rest)
		} else {
			names[i] = join(dir, written)
		}
	}
	return names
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

// Resolution returns the "moduleResolution", whose default depends on TypeScript's version.
func (c *Config) Resolution(typescript Version) Resolution {
	option := func(key string) string { return strings.ToLower(c.option(key).Text()) }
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
	case slices.Contains([]string{"none", "amd", "umd", "system"}, module):
		return Classic
	case typescript[0] >= 6:
		return Bundler
	case module == "commonjs", module == "" && (target == "" || target == "es3" || target == "es5"):
		return Node10
	}
	return Classic
}

func (c *Config) option(key string) Value { return c.stated[compilerOptions+key].value }

// For returns the configuration that governs a file: the last of c's references
// that includes it, or else c.
func (c *Config) For(file string) *Config {
	for _, referred := range slices.Backward(c.References) {
		if referred.Includes(file) {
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

// Mirrors returns the paths that stand for the same file as name does, by "rootDirs".
func (c *Config) Mirrors(name string) (mirrors []string) {
	own, rest := "", ""
	for _, dir := range c.RootDirs {
		if below, ok := Within(dir, name); ok && (own == "" || len(below) < len(rest)) {
			own, rest = dir, below
		}
	}
	for _, dir := range c.RootDirs {
		if own != "" && dir != own {
			mirrors = append(mirrors, path.Join(dir, rest))
		}
	}
	return mirrors
}
