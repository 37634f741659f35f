// Package fileurl converts between paths and the URLs by which source maps and style sheets name files.
package fileurl

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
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

// Escape returns a relative path as a URL, which needs no further escapes in an attribute or a url().
func Escape(path string) string {
	parts := strings.Split(filepath.ToSlash(path), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.QueryEscape(part), "+", "%20")
	}
	return strings.Join(parts, "/")
}

// Split parts a URL that has no scheme into the name of a file, and its query and fragment.
// A "%" that starts no escape stands for itself.
func Split(address string) (name, rest string) {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		address, rest = address[:i], address[i:]
	}
	if name, err := url.PathUnescape(address); err == nil {
		return name, rest
	}
	return address, rest
}

var remote = lazyregexp.New(`^(//|[a-zA-Z][a-zA-Z\d+.-]+:)`)

// IsRemote reports whether a URL has a scheme or a host.
func IsRemote(address string) bool { return remote.MatchString(address) }

// Relative returns the path from a folder to a file, which starts with "./" or "../" and has forward slashes.
func Relative(dir, file string) string {
	way, err := filepath.Rel(dir, file)
	if err != nil {
		return filepath.ToSlash(file) // it is on another drive
	}
	if way = filepath.ToSlash(way); strings.HasPrefix(way+"/", "../") {
		return way
	}
	return "./" + way
}

// Rebase takes a URL that names a file from one folder, and names it from another. It leaves any other as it is.
func Rebase(address, from, to string) string {
	name, _ := Split(address)
	if from == to || name == "" || name[0] == '/' || IsRemote(address) {
		return address
	}
	if _, err := os.Stat(filepath.Join(from, name)); err != nil {
		return address
	}
	return Escape(Relative(to, from)) + "/" + address
}

// RebaseSheet keeps each url() true in a sheet that moves to another folder.
func RebaseSheet(sheet, from, to string) string {
	if from == to {
		return sheet
	}
	return cssref.Replace(sheet, func(ref cssref.Ref, address string) string {
		if ref.Import || ref.Quoted && strings.HasPrefix(strings.TrimLeft(sheet[ref.End+1:], " "), "+") { // Sass goes on to compute it
			return address
		}
		return Rebase(address, from, to)
	})
}
