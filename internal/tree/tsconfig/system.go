package tsconfig

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/lexer/source"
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

// Stat describes a file or a folder.
func (s System) Stat(name string) (fs.FileInfo, error) {
	if s.FS != nil {
		return fs.Stat(s.FS, s.Name(name))
	}
	return os.Stat(name)
}

// Read returns the content of a regular file of at most limit bytes.
func (s System) Read(name string, limit int) ([]byte, error) {
	switch info, err := s.Stat(name); {
	case err != nil || !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("%w: %s has more than %d bytes", source.ErrLimit, name, limit)
	case s.FS != nil:
		return fs.ReadFile(s.FS, s.Name(name))
	}
	return os.ReadFile(name)
}

// ReadObject reads a file of settings, such as a package.json.
func (s System) ReadObject(name string) (Object, error) {
	data, err := s.Read(name, source.Limits{}.WithDefaults().InputBytes)
	if err != nil {
		return nil, err
	}
	object, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return object, nil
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
		switch target, err := links.ReadLink(next); {
		case err != nil:
			done = next
		case path.IsAbs(target) || filepath.IsAbs(target):
			return s.Name(name) // the file system does not say where its own root is
		default:
			rest = filepath.ToSlash(target) + "/" + rest
			followed++
		}
	}
	return path.Join(done, rest)
}
