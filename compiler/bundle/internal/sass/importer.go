package sass

import (
	"cmp"
	"errors"
	"iter"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bep/godartsass/v2"

	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// importer answers Dart Sass about the files of one input.
type importer struct {
	Input
	url string // of the input

	mutex    sync.Mutex
	stopped  bool              // the input has been given up, and Read may not be called
	loaded   map[string]string // the text of each file, as Sass got it
	dirs     []string          // of those files
	warnings []*Note
}

func (im *importer) stop() {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	im.stopped = true
}

// CanonicalizeURL is asked first with a URL from the file that has the rule, if that is
// not the input, and then with the URL as it is written.
func (im *importer) CanonicalizeURL(address string) (string, error) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	if im.stopped {
		return "", nil
	}
	var file string
	if strings.HasPrefix(address, "file:") {
		file = existing(fileurl.Path(address))
	} else if specifier, err := url.PathUnescape(address); err == nil {
		file = im.find(specifier)
	}
	if file == "" {
		return "", nil
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target // a module that is reached in two ways is still loaded once
	}
	return fileurl.Of(file), nil
}

func (im *importer) find(specifier string) string {
	home := filepath.Dir(im.File)
	name := strings.TrimPrefix(specifier, "pkg:")
	if !strings.HasPrefix(name, "~/") {
		name = strings.TrimPrefix(name, "~")
	}
	if name == specifier {
		for _, dir := range append([]string{home}, im.LoadPaths...) {
			if file := existing(filepath.Join(dir, name)); file != "" {
				return file
			}
		}
	}
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		return ""
	}
	// A package may be the dependency of another, and so be found only from one of its files.
	for _, from := range append([]string{home}, im.dirs...) {
		for dir := range packageDirs(from) {
			if file := cmp.Or(exported(dir, name), existing(filepath.Join(dir, name))); file != "" {
				return file
			}
		}
	}
	// Only the bundler knows its aliases, and what a package exports.
	for _, candidate := range append(candidates(name), name) {
		if file := im.Find(candidate, home); isSheet(file) {
			return file
		}
	}
	return ""
}

// exported returns the style sheet that a package in a folder of packages gives for a name.
func exported(dir, name string) string {
	pkg, subpath := tsconfig.SplitPackage(name)
	manifest, _ := tsconfig.System{}.ReadObject(filepath.ToSlash(filepath.Join(dir, pkg, "package.json"))) // without one, it has no fields
	var entries []string
	for _, condition := range [...]string{"sass", "style"} {
		entries = append(entries, tsconfig.Targets(tsconfig.Exports(manifest), subpath, func(c string) bool { return c == condition })...)
		if subpath == "." {
			entries = append(entries, manifest.Get(condition).Texts()...)
		}
	}
	for _, entry := range entries {
		if file := existing(filepath.Join(dir, pkg, entry)); file != "" {
			return file
		}
	}
	return ""
}

func isSheet(name string) bool {
	return slices.Contains([]string{".scss", ".sass", ".css"}, filepath.Ext(name))
}

// candidates returns the files that Sass takes a name for, in its order. The name has forward slashes.
func candidates(name string) (list []string) {
	dir, base := path.Split(name)
	if isSheet(name) {
		return []string{name, dir + "_" + base}
	}
	for _, stems := range [...][2]string{{name, dir + "_" + base}, {name + "/index", name + "/_index"}} {
		for _, extension := range [...]string{".scss", ".sass", ".css"} {
			list = append(list, stems[0]+extension, stems[1]+extension)
		}
	}
	return list
}

func existing(name string) string {
	for _, candidate := range candidates(filepath.ToSlash(name)) {
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
			return filepath.FromSlash(candidate)
		}
	}
	return ""
}

// packageDirs yields the node_modules of a folder, and of each above it.
func packageDirs(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(filepath.Join(at, "node_modules")) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

// Load reads a file that CanonicalizeURL has found.
func (im *importer) Load(address string) (godartsass.Import, error) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	if im.stopped {
		return godartsass.Import{}, errors.New("the build has gone on")
	}
	file := fileurl.Path(address)
	source, err := im.Read(file)
	if err != nil {
		return godartsass.Import{}, err
	}
	dir := filepath.Dir(file)
	if !slices.Contains(im.dirs, dir) {
		im.dirs = append(im.dirs, dir)
	}
	im.loaded[file] = fileurl.RebaseSheet(source, dir, filepath.Dir(im.File))
	syntax := map[string]godartsass.SourceSyntax{".scss": godartsass.SourceSyntaxSCSS, ".sass": godartsass.SourceSyntaxSASS, ".css": godartsass.SourceSyntaxCSS}
	return godartsass.Import{Content: im.loaded[file], SourceSyntax: syntax[filepath.Ext(file)]}, nil
}
