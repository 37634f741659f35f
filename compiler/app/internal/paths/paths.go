// Package paths answers the questions about a path that all parts of a build have.
package paths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Absolute returns the path that a name means in a folder.
func Absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Exists follows links.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsWithin reports whether path is dir, or lies below it.
func IsWithin(path, dir string) bool {
	way, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(way)
}

// IsInstalled reports whether a file belongs to an installed package.
func IsInstalled(file string) bool { return strings.Contains(filepath.ToSlash(file), "/node_modules/") }

// IsSheet reports whether a name is that of a style sheet, in any language.
func IsSheet(name string) bool {
	return slices.Contains([]string{".css", ".pcss", ".postcss", ".sass", ".scss", ".less", ".styl", ".stylus"}, strings.ToLower(filepath.Ext(name)))
}
