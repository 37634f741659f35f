package app

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

const publicName = "public"

// public returns the name in the output of the public file that a URL's path stands for.
func (b *build) public(address string) (name string, ok bool) {
	name = path.Clean("/" + address)[1:]
	return name, isFile(filepath.Join(b.Dir, publicName, name))
}

// publicFiles follows links, but not round in a circle.
func (b *build) publicFiles() (files []File) {
	var walk func(file, name string, above []fs.FileInfo)
	walk = func(file, name string, above []fs.FileInfo) {
		info, err := os.Stat(file)
		var entries []fs.DirEntry
		switch {
		case err != nil:
		case info.Mode().IsRegular() && name != "":
			b.inputs.addFiles(file)
			files = append(files, File{Name: name, Public: file, Size: info.Size()})
		case info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			b.inputs.addDirs(file)
			entries, err = os.ReadDir(file)
		}
		if err != nil && (name != "" || !errors.Is(err, fs.ErrNotExist)) {
			b.fail(file, err)
		}
		for _, entry := range entries {
			walk(filepath.Join(file, entry.Name()), path.Join(name, entry.Name()), append(above, info))
		}
	}
	walk(filepath.Join(b.Dir, publicName), "", nil)
	return files
}
