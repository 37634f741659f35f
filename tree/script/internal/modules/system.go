package modules

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/tree"
)

// System is where files come from: a caller's file system, or the disk if FS is nil.
// It takes paths in the form that Name gives.
type System struct{ FS fs.FS }

// Name turns a caller's path into the one spelling by which the file is known:
// clean, with forward slashes, and on disk absolute.
func (s System) Name(name string) string {
	if s.FS != nil {
		return path.Clean(strings.TrimLeft(filepath.ToSlash(name), "/"))
	}
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return filepath.ToSlash(name)
}

func (s System) stat(name string) (fs.FileInfo, error) {
	if s.FS != nil {
		return fs.Stat(s.FS, s.Name(name))
	}
	return os.Stat(name)
}

// Read returns the content of a regular file of at most limit bytes.
func (s System) Read(name string, limit int) ([]byte, error) {
	switch info, err := s.stat(name); {
	case err != nil || !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("%w: %s has more than %d bytes", tree.ErrLimit, name, limit)
	case s.FS != nil:
		return fs.ReadFile(s.FS, s.Name(name))
	}
	return os.ReadFile(name)
}

// maxLinks ends a cycle of links.
const maxLinks = 255

// Real follows the links in a path. A package that pnpm has linked finds its own
// dependencies only from where it really is.
func (s System) Real(name string) string {
	if s.FS == nil {
		if target, err := filepath.EvalSymlinks(name); err == nil {
			return filepath.ToSlash(target)
		}
		return name
	}
	links, ok := s.FS.(interface {
		ReadLink(name string) (string, error)
	})
	if !ok {
		return s.Name(name)
	}
	done, rest := ".", s.Name(name)
	for followed := 0; rest != "" && followed < maxLinks; {
		var segment string
		segment, rest, _ = strings.Cut(rest, "/")
		next := path.Join(done, segment)
		if target, err := links.ReadLink(next); err != nil {
			done = next
		} else {
			followed++
			if path.IsAbs(target) || filepath.IsAbs(target) {
				return s.Name(name) // the file system does not say where its own root is
			} else {
				rest = filepath.ToSlash(target) + "/" + rest
			}
		}
	}
	return path.Join(done, rest)
}
