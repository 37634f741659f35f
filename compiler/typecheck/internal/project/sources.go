package project

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

var sourceExtensions = []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".json"}

// Sources lists the files that the project could include or reach through an alias, and those of the
// packages that are linked into it. A new one can change a verdict although no file that was read has changed.
func (p *Project) Sources(componentExtensions []string) []string {
	w := walker{extensions: slices.Concat(sourceExtensions, componentExtensions), seen: map[string]bool{}}
	patterns := slices.Concat(p.Include(), p.Paths("files"), p.RootDirs, p.Paths("compilerOptions.typeRoots"))
	for _, alias := range p.Aliases {
		patterns = append(patterns, alias.Targets...)
	}
	if p.BaseURL != "" {
		patterns = append(patterns, p.BaseURL)
	}
	for _, modules := range p.PackageFolders() {
		patterns = append(patterns, linkedPackages(modules)...)
	}
	w.hidden = slices.ContainsFunc(patterns, func(pattern string) bool { return strings.Contains(pattern[len(folderOf(pattern)):], "/.") })
	for _, pattern := range patterns {
		if name := folderOf(pattern); !w.walk(name) {
			for _, ending := range append([]string{"", ".d.ts"}, w.extensions...) { // an alias may leave that out
				if _, err := os.Stat(name + ending); err == nil {
					w.files = append(w.files, name+ending)
				}
			}
		}
	}
	return w.files
}

// folderOf returns the part of a pattern before the first segment that has a wildcard.
func folderOf(pattern string) string {
	if i := strings.IndexAny(pattern, "*?"); i >= 0 {
		return path.Dir(pattern[:i] + "_")
	}
	return pattern
}

// linkedPackages returns the real folders of those that a workspace has linked into a node_modules.
func linkedPackages(modules string) (folders []string) {
	entries, _ := os.ReadDir(modules)
	for _, entry := range entries {
		name := path.Join(modules, entry.Name())
		if entry.Name()[0] == '@' && entry.IsDir() {
			folders = append(folders, linkedPackages(name)...)
		} else if isLink(entry) {
			if target := (tsconfig.System{}).Real(name); !strings.Contains(target, "/node_modules/") {
				folders = append(folders, target)
			}
		}
	}
	return folders
}

func isLink(entry fs.DirEntry) bool { return entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

type walker struct {
	extensions []string
	hidden     bool // a pattern asks for what starts with a dot
	seen       map[string]bool
	files      []string
}

// walk reports whether dir is a folder.
func (w *walker) walk(dir string) bool {
	if w.seen[dir] {
		return true
	}
	entries, err := os.ReadDir(dir)
	w.seen[dir] = err == nil
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name() == "node_modules", entry.Name() == ".git", entry.IsDir() && entry.Name()[0] == '.' && !w.hidden:
		case entry.IsDir():
			w.walk(name)
		case isLink(entry):
			target := tsconfig.System{}.Real(name)
			w.files = append(w.files, name, target)
			w.walk(target)
		case slices.ContainsFunc(w.extensions, func(ending string) bool { return strings.HasSuffix(name, ending) }):
			w.files = append(w.files, name)
		}
	}
	return err == nil
}
