// Package folder sets up and reads the folders that tests build.
package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Files are texts by their paths, with forward slashes.
type Files map[string]string

// StandInVue lets a project be bundled where Vue is not installed. The bundle does not run.
func StandInVue() Files {
	const anyExports = "module.exports = globalThis.Vue"
	return Files{"node_modules/vue/index.js": anyExports, "node_modules/vue/server-renderer.js": anyExports, "node_modules/vue/jsx-runtime.js": anyExports}
}

// New returns a temporary folder with the files. Its name has what a careless tool trips over.
func New(t testing.TB, sets ...Files) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(parent, "mon appli été #1")
	for _, files := range sets {
		Write(t, dir, files)
	}
	return dir
}

// Write adds files to a folder.
func Write(t testing.TB, dir string, files Files) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// Read returns all files below a folder.
func Read(t testing.TB, dir string) Files {
	t.Helper()
	files, root := Files{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = fs.ReadFile(root, name)
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
