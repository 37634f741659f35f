package plugin

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// Project is what a plugin is told of the project when it is made. The paths are absolute.
type Project struct {
	Dir, Root, OutDir string // Dir is the working folder
	Package           string // that the plugin stands in for
	Environ           []string
	ReadEnv           func() (map[string]string, error) // all variables of the .env files
	Define            map[string]string                 // a plugin may add to it
}

// Unescape returns the path in a URL, or the text as it is if it is none.
func Unescape(address string) string {
	if name, err := url.PathUnescape(address); err == nil {
		return name
	}
	return address
}

// ReadFile reads a regular file that is within the limit on input.
func ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("not a regular file")}
	}
	if most := (tree.Limits{}).WithDefaults().InputBytes; info.Size() > int64(most) {
		return nil, fmt.Errorf("%s: %w", name, message.TooLarge(tree.ErrLimit, int(info.Size()), most))
	}
	return os.ReadFile(name)
}

// ReadText is ReadFile for a text, which it returns without a byte order mark.
func ReadText(name string) (string, error) {
	data, err := ReadFile(name)
	return strings.TrimPrefix(string(data), "\uFEFF"), err
}

// A Pattern is a glob, split into the folder that has all its matches and the rest.
// The project's own path may so hold any character.
type Pattern struct{ Dir, Rest string }

// NewPattern returns a glob that is absolute, or starts from dir.
func NewPattern(dir, glob string) (Pattern, error) {
	glob = filepath.ToSlash(glob)
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if rest, ok := strings.CutPrefix(glob, filepath.ToSlash(above)+"/"); ok {
			dir, glob = above, rest
			break
		}
	}
	fixed, rest := doublestar.SplitPattern(path.Clean(glob))
	if !doublestar.ValidatePattern(rest) || strings.Contains(rest, "(") {
		return Pattern{}, fmt.Errorf("the glob %q is not understood: it may have *, **, ?, [a-z] and {a,b}", glob)
	}
	return Pattern{paths.Absolute(dir, fixed), rest}, nil
}

// Match reports whether the glob takes a file.
func (p Pattern) Match(file string) bool {
	rest, ok := strings.CutPrefix(filepath.ToSlash(file), strings.TrimSuffix(filepath.ToSlash(p.Dir), "/")+"/")
	return ok && doublestar.MatchUnvalidated(p.Rest, rest)
}

// Glob returns the sorted files that match any of the globs, and none that starts with "!".
// It leaves out hidden files and node_modules, and calls visit for each folder that it reads.
func Glob(dir string, globs []string, visit func(dir string)) (files []string, _ error) {
	var wanted, unwanted []Pattern
	for _, glob := range globs {
		rest, negated := strings.CutPrefix(glob, "!")
		p, err := NewPattern(dir, rest)
		if err != nil {
			return nil, err
		}
		if negated {
			unwanted = append(unwanted, p, Pattern{p.Dir, p.Rest + "/**"})
		} else {
			wanted = append(wanted, p)
		}
	}
	for _, p := range wanted {
		depth := strings.Count(p.Rest, "/")
		if strings.Contains(p.Rest, "**") {
			depth = -1
		}
		Walk(p.Dir, visit, func(file string, isDir bool) bool {
			name := filepath.Base(file)
			if name == "node_modules" || name[0] == '.' {
				return false
			}
			if !isDir && p.Match(file) && !slices.ContainsFunc(unwanted, func(p Pattern) bool { return p.Match(file) }) {
				files = append(files, file)
			}
			return depth < 0 || strings.Count(file[len(p.Dir):], string(filepath.Separator)) <= depth
		})
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// Walk calls found for all that is below a folder, and enters the folders for which that
// returns true, after it has called visit. It follows links, each at most once.
func Walk(dir string, visit func(dir string), found func(path string, isDir bool) bool) {
	followed := map[string]bool{}
	var walk func(dir string)
	walk = func(dir string) {
		visit(dir)
		entries, _ := os.ReadDir(dir) // one that is missing has no files
		for _, entry := range entries {
			name, mode := filepath.Join(dir, entry.Name()), entry.Type()
			if mode&fs.ModeSymlink != 0 {
				target, _ := filepath.EvalSymlinks(name)
				info, err := os.Stat(target)
				if err != nil || info.IsDir() && (followed[target] || strings.HasPrefix(name, target+string(filepath.Separator))) {
					continue
				}
				mode, followed[target] = info.Mode(), true
			}
			if (mode.IsDir() || mode.IsRegular()) && found(name, mode.IsDir()) && mode.IsDir() {
				walk(name)
			}
		}
	}
	walk(dir)
}

// MayMatch reports whether a file or a folder that has changed can change what Glob returns.
func MayMatch(dir string, globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		p, _ := NewPattern(dir, glob)
		return p.Match(name) || !paths.IsFile(name) && (paths.IsWithin(p.Dir, name) || paths.IsWithin(name, p.Dir))
	})
}

// Escape returns a path as part of a URL, which may stand between double quotes.
func Escape(name string) string { return (&url.URL{Path: name}).EscapedPath() }
