// Package layers states which packages may import which.
package layers

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "github.com/vuelex/vuelex/"

// layers lists folders from the bottom up. A package belongs to the longest
// folder that holds it, and may import only its own layer and those below.
// A package under the top internal folder belongs to the layer that the rest of its path names.
var layers = [][]string{
	{"base", "lexer/source", "gen/scan"},
	{"spec"},
	{"gen"},
	{"generated"},
	{"lexer"},
	{"tree"},
	{"compiler"},
	{"compiler/bundle", "compiler/typecheck"},
	{"compiler/app"},
	{"cmd"},
	{"bench", "docs", "examples", "fuzz", "testkit", "compiler/app/internal/config/configtest"},
}

// mayLink says whether a package may have another one in its build, by any way.
func mayLink(pkg, other string) bool {
	if own, ok := strings.CutPrefix(other, module); ok {
		return !within(pkg, "tree/js") || !strings.HasPrefix(own, "generated/vue")
	}
	switch layer := layerOf(pkg); {
	case layer >= layerOf("lexer") && layer <= layerOf("compiler"):
		return other == "golang.org/x/sys/cpu"
	case within(other, "github.com/evanw/esbuild"):
		return layer >= layerOf("compiler/app") || within(pkg, "compiler/bundle")
	case within(other, "github.com/dop251/goja"):
		return layer >= layerOf("compiler/app")
	}
	return true
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func layerOf(pkg string) int {
	pkg = strings.TrimPrefix(pkg, "internal/")
	layer, longest := -1, 0
	for i, folders := range layers {
		for _, folder := range folders {
			if within(pkg, folder) && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

// importsOf returns the imports of each package, outside its tests and its generators.
func importsOf(t *testing.T, files fs.FS) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "node_modules" || name == ".git"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(files, name)
		if err != nil || strings.HasPrefix(string(text), "//go:build ignore") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(name)
		imports[pkg] = slices.Clip(imports[pkg]) // a package counts even without imports
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if host, _, _ := strings.Cut(imported, "/"); strings.Contains(host, ".") && !slices.Contains(imports[pkg], imported) {
				imports[pkg] = append(imports[pkg], imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func faults(imports map[string][]string) (list []string) {
	for _, pkg := range slices.Sorted(maps.Keys(imports)) {
		if layerOf(pkg) < 0 {
			list = append(list, pkg+" is in no layer")
			continue
		}
		for _, imported := range imports[pkg] {
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) > layerOf(pkg) {
				list = append(list, fmt.Sprintf("%s imports %s, which is above it", pkg, own))
			}
		}
		linked := slices.Clone(imports[pkg])
		for i := 0; i < len(linked); i++ {
			own := strings.TrimPrefix(linked[i], module)
			if !mayLink(pkg, linked[i]) {
				list = append(list, fmt.Sprintf("%s links %s", pkg, own))
			}
			for _, next := range imports[own] {
				if !slices.Contains(linked, next) {
					linked = append(linked, next)
				}
			}
		}
	}
	return list
}

func TestImportsRunDownward(t *testing.T) {
	imports := importsOf(t, os.DirFS("../../.."))
	if !slices.Contains(imports["tree"], module+"lexer") {
		t.Fatal("the project's packages were not found")
	}
	for _, fault := range faults(imports) {
		t.Error(fault)
	}
}

func TestPlantedFaultsAreFound(t *testing.T) {
	importing := func(pkg string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("package p\nimport _ " + strconv.Quote(pkg))}
	}
	got := faults(importsOf(t, fstest.MapFS{
		"compiler/a.go":        importing("github.com/evanw/esbuild/pkg/api"),
		"compiler/bundle/a.go": importing("github.com/evanw/esbuild/pkg/api"),
		"gen/a.go":             importing("github.com/dave/jennifer/jen"),
		"internal/odd/a.go":    importing("fmt"),
		"internal/lexer/a.go":  importing(module + "internal/tree/tsconfig"),
		"lexer/a.go":           importing(module + "tree/sfc"),
		"tree/js/a.go":         importing(module + "generated/vue3"),
		"lexer/a_test.go":      importing(module + "compiler"),
		"tree/a.go":            importing(module + "gen"),
	}))
	want := []string{
		"compiler links github.com/evanw/esbuild/pkg/api",
		"internal/lexer imports internal/tree/tsconfig, which is above it",
		"internal/odd is in no layer",
		"lexer imports tree/sfc, which is above it",
		"tree links github.com/dave/jennifer/jen",
		"tree/js links generated/vue3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
