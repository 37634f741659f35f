package batch

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// input is a file to read, or a folder that could not be listed.
type input struct {
	number int
	path   string
	err    error
}

// IsComponent reports whether a path ends in ".vue", in any letter case.
func IsComponent(path string) bool { return strings.EqualFold(filepath.Ext(path), ".vue") }

// walk yields each path, or for a folder the components in it, by name.
func walk(paths []string) iter.Seq[input] {
	return func(yield func(input) bool) {
		for _, path := range paths {
			if isFolder(path) {
				if !walkFolder(path, yield) {
					return
				}
			} else if !yield(input{path: path}) {
				return
			}
		}
	}
}

func isFolder(path string) bool {
	if path == Stdin {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func walkFolder(folder string, yield func(input) bool) bool {
	entries, err := os.ReadDir(folder)
	if err != nil && !yield(input{path: folder, err: cause(err)}) {
		return false
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.IsDir():
			if name != "node_modules" && name[0] != '.' && !walkFolder(filepath.Join(folder, name), yield) {
				return false
			}
		case IsComponent(name):
			if path := filepath.Join(folder, name); isFile(path, entry) && !yield(input{path: path}) {
				return false
			}
		}
	}
	return true
}

// isFile is false for pipes and devices, which might never end, and for links
// to folders, which might loop. A broken link counts, so that it is reported.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
