package app

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

const relativeBase = "./"

// cleanBase returns a base that ends in a slash, with all escaped that a URL cannot have.
func cleanBase(base string) (string, error) {
	if base == "." || base == relativeBase {
		return relativeBase, nil
	}
	u, err := url.Parse(base)
	if err != nil || u.RawQuery != "" || u.Fragment != "" || u.Opaque != "" || strings.HasPrefix(base, ".") {
		return "", fmt.Errorf(`the base %q is none of a path such as "/app/", a full URL, or "./"`, base)
	}
	u.Path, u.RawPath = strings.TrimSuffix("/"+strings.Trim(u.Path, "/"), "/")+"/", ""
	return u.String(), nil
}

// url returns the address of a file of the output. It needs no escapes in an attribute or a url().
func (b *build) url(name string) string {
	return strings.NewReplacer("'", "%27", "(", "%28", ")", "%29", "&", "%26").Replace(b.Base + (&url.URL{Path: "/" + name}).EscapedPath()[1:])
}

// resolved returns an absolute path with no links, of which the last parts need not exist.
func resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		target, err = resolved(filepath.Dir(path))
		target = filepath.Join(target, filepath.Base(path))
	}
	return target, err
}

func absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isWithin reports whether path is dir, or lies below it.
func isWithin(path, dir string) bool {
	way, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(way)
}

func isInstalled(path string) bool { return strings.Contains(filepath.ToSlash(path), "/node_modules/") }

// importPath returns the relative specifier that leads from a folder to a file.
func importPath(dir, file string) string {
	way, err := filepath.Rel(dir, file)
	if err != nil {
		return filepath.ToSlash(file) // it is on another drive
	}
	if way = filepath.ToSlash(way); strings.HasPrefix(way+"/", "../") {
		return way
	}
	return "./" + way
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// hashLength is that of the hashes in esbuild's names.
const hashLength = 8

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return base32.StdEncoding.EncodeToString(sum[:])[:hashLength]
}

func quote(text string) string { return string(jstext.AppendQuoted(nil, text)) }

// inputs has the files and folders that a build has looked at.
type inputs struct {
	mutex       sync.Mutex
	files, dirs map[string]bool
}

func (in *inputs) addFiles(paths ...string) { in.add(&in.files, paths) }
func (in *inputs) addDirs(paths ...string)  { in.add(&in.dirs, paths) }

func (in *inputs) add(set *map[string]bool, paths []string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if *set == nil {
		*set = map[string]bool{}
	}
	for _, path := range paths {
		(*set)[path] = true
	}
}

func (b *build) read(path string) ([]byte, error) {
	b.inputs.addFiles(path)
	return os.ReadFile(path)
}
