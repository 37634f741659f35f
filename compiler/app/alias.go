package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// aliases are applied by esbuild, but for those in patterns.
type aliases struct {
	given  map[string]string // each to an absolute path or a package
	config *tsconfig.Config  // the one that governs the page's scripts, or nil
}

func (b *build) readAliases() {
	b.aliases.given = map[string]string{}
	for name, target := range b.Aliases {
		if _, err := os.Stat(filepath.Join(b.Dir, target)); !filepath.IsAbs(target) && (err == nil || isRelative(target)) {
			target = filepath.Join(b.Dir, target)
		}
		b.aliases.given[strings.TrimSuffix(name, "/")] = target
	}
	for _, name := range [...]string{"tsconfig.json", "jsconfig.json"} {
		file := filepath.Join(b.Dir, name)
		b.inputs.addFiles(file)
		if !isFile(file) {
			continue
		}
		root, read, err := tsconfig.System{}.Load(filepath.ToSlash(file))
		for _, name := range read {
			b.inputs.addFiles(filepath.FromSlash(name))
		}
		if err != nil {
			b.fail(file, err)
			return
		}
		b.aliases.config = b.governing(root)
		return
	}
}

// governing picks the configuration of the page's first script. If that has no aliases, it picks one that has.
func (b *build) governing(root *tsconfig.Config) *tsconfig.Config {
	config := root
	if i := slices.IndexFunc(b.page.entries, func(e *entry) bool { return e.isScript && e.inline == "" }); i >= 0 {
		config = root.For(filepath.ToSlash(filepath.Join(b.Dir, b.page.entries[i].key)))
	}
	for _, c := range slices.Concat([]*tsconfig.Config{config, root}, root.References) {
		if len(c.Aliases) > 0 || c.BaseURL != "" {
			return c
		}
	}
	return config
}

func (a aliases) configPath() string {
	if a.config == nil {
		return ""
	}
	return filepath.FromSlash(a.config.Path)
}

// expand returns the path that an alias at the start of a specifier stands for.
func (a aliases) expand(specifier string) (path string, ok bool) {
	longest := -1
	for name, target := range a.given {
		if rest, starts := strings.CutPrefix(specifier, name+"/"); starts && len(name) > longest && filepath.IsAbs(target) {
			path, longest = filepath.Join(target, rest), len(name)
		}
	}
	if longest < 0 && a.config != nil {
		if targets, _ := a.config.Aliases.Expand(specifier); len(targets) > 0 {
			return filepath.FromSlash(targets[0]), true
		}
	}
	return path, longest >= 0
}
