// Package corpus loads real components from npm packages that ship their .vue
// sources. They belong to their authors, and so stay in a cache.
package corpus

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/vuelex/vuelex/internal/testkit/npm"
	"github.com/vuelex/vuelex/tree"
)

// File is a component.
type File struct {
	Name   string // the package, then the path in it
	Vue    int    // the major version that it is written for
	Source string
}

var packages = []struct {
	vue  int
	name string
}{
	{3, "primevue@5.0.6"}, {3, "reka-ui@2.11.0"}, {3, "@nuxt/ui@4.12.2"}, {3, "vitepress@1.6.4"}, {3, "frappe-ui@0.1.278"},
	{2, "element-ui@2.15.14"}, {2, "view-design@4.7.0"}, {2, "vue-material@1.0.0"}, {2, "uview-ui@2.0.38"},
}

// Load returns all components in a fixed order. The first call needs npm and the network.
func Load() ([]File, error) {
	var files []File
	for _, p := range packages {
		err := eachFile(p.name, func(path string) bool { return strings.HasSuffix(path, ".vue") }, func(path, source string) {
			files = append(files, File{Name: p.name + "/" + path, Vue: p.vue, Source: source})
		})
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", p.name, err)
		}
	}
	return files, nil
}

func eachFile(pkg string, wanted func(path string) bool, add func(path, source string)) error {
	path, err := npm.Pack(pkg)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeReg && wanted(header.Name) {
			source, err := io.ReadAll(archive)
			if err != nil {
				return err
			}
			add(strings.TrimPrefix(header.Name, "package/"), string(source))
		}
	}
}

// Template returns the content of the component's <template> block, if it has one in HTML.
func (f File) Template() (string, bool) {
	root, _ := tree.Parse(f.Source, tree.Options{Mode: tree.SFC, BlocksOnly: true})
	if root == nil {
		return "", false
	}
	for _, node := range root.Children {
		if e, ok := node.(*tree.Element); ok && e.Tag == "template" {
			for _, a := range e.Attrs {
				if a.Name == "lang" && a.Value != "html" {
					return "", false
				}
			}
			return e.Block.In(f.Source), true
		}
	}
	return "", false
}

// Templates returns the templates of the components written for a Vue version, or of all if vue is 0.
func Templates(files []File, vue int) []string {
	var templates []string
	for _, f := range files {
		if template, ok := f.Template(); ok && (vue == 0 || f.Vue == vue) {
			templates = append(templates, strings.Clone(template)) // as if read from a file of its own
		}
	}
	return templates
}
