// Package fileurl converts between paths and the URLs by which source maps and style sheets name files.
package fileurl

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Of returns the URL of an absolute path.
func Of(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Path undoes Of. Any other URL comes back with its escapes undone, and a path as it is.
func Path(address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil || filepath.IsAbs(address) || u.Scheme != "file" && u.Scheme != "":
		return address
	case u.Scheme == "file" && filepath.VolumeName(strings.TrimPrefix(u.Path, "/")) != "":
		u.Path = u.Path[1:]
	}
	return filepath.FromSlash(u.Path)
}

// Rebase takes a URL that names a file from one folder, and names it from another. It leaves any other as it is.
func Rebase(address, from, to string) string {
	u, err := url.Parse(address)
	if err != nil || from == to || u.Scheme != "" || u.Path == "" || strings.HasPrefix(address, "/") {
		return address
	}
	if _, err := os.Stat(filepath.Join(from, u.Path)); err != nil {
		return address
	}
	way, err := filepath.Rel(to, from)
	if err != nil {
		return address
	}
	return "./" + filepath.ToSlash(way) + "/" + address
}
