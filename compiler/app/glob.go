package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vuelex/vuelex/tree/js"
)

// globOptions are those of import.meta.glob.
type globOptions struct {
	eager         bool
	export, query string
}

// glob returns the object that a call of import.meta.glob stands for.
func (f *forms) glob(args []js.Expr) (string, error) {
	patterns, err := globPatterns(args[0])
	if err != nil {
		return "", err
	}
	var opts globOptions
	if len(args) > 1 {
		if opts, err = readGlobOptions(args[1]); err != nil {
			return "", err
		}
	}
	files, allRelative, err := f.globFiles(patterns)
	if err != nil {
		return "", err
	}

	object := "({ "
	for _, file := range files {
		key := importPath(filepath.Dir(f.file), file)
		if !allRelative {
			key = strings.TrimPrefix(importPath(f.Dir, file), ".")
			if strings.HasPrefix(key, "./") {
				key = "." + key // it lies above the project
			}
		}
		value := "() => import(" + f.specifier(file, opts.query) + ")"
		if opts.eager {
			value = f.imported(file, opts.query, cmp.Or(opts.export, "*"))
		} else if opts.export != "" && opts.export != "*" {
			value += ".then(m => m[" + quote(opts.export) + "])"
		}
		object += quote(key) + ": " + value + ", "
	}
	// With a call at its start, the object cannot run on from a line that lacks its semicolon.
	return "/* @__PURE__ */ Object.assign" + object + "})", nil
}

func globPatterns(x js.Expr) (patterns []string, err error) {
	elements := []js.Expr{x}
	if array, ok := js.Unwrap(x).(*js.Array); ok {
		elements = array.Elements
	}
	for _, element := range elements {
		pattern, ok := constant(element)
		if !ok {
			return nil, errors.New("each pattern must be a string that is written in place")
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func readGlobOptions(x js.Expr) (opts globOptions, err error) {
	unknown := errors.New("vuelex build has the options eager, import and query, each with a value that is written in place")
	object, ok := js.Unwrap(x).(*js.Object)
	if !ok {
		return opts, unknown
	}
	for _, member := range object.Properties {
		property, ok := member.(*js.Property)
		if !ok {
			return opts, unknown
		}
		name, _ := property.Name()
		text, isText := constant(property.Value)
		switch literal, _ := property.Value.(*js.Literal); {
		case name == "eager" && literal != nil && (literal.Raw == "true" || literal.Raw == "false"):
			opts.eager = literal.Raw == "true"
		case name == "import" && isText:
			opts.export = text
		case name == "query" && isText:
			opts.query = "?" + strings.TrimPrefix(text, "?")
		default:
			return opts, unknown
		}
	}
	return opts, nil
}

// extendedGlob is a pattern such as "*.(js|ts)" or "!(a).js", which would match nothing here.
var extendedGlob = regexp.MustCompile(`[!+@?*]\(|\([^/]*\|`)

// globFiles returns the sorted files that fit a pattern and none that starts with "!".
func (f *forms) globFiles(patterns []string) (files []string, allRelative bool, err error) {
	found, allRelative := map[string]bool{}, true
	isExclusion := func(pattern string) bool { return strings.HasPrefix(pattern, "!") }
	patterns = append(slices.DeleteFunc(slices.Clone(patterns), isExclusion), slices.DeleteFunc(patterns, func(p string) bool { return !isExclusion(p) })...)
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		folder, rest := doublestar.SplitPattern(pattern)
		_, isAliased := f.aliases.expand(pattern)
		switch {
		case extendedGlob.MatchString(pattern):
			return nil, false, fmt.Errorf("%q has choices in parentheses, which need Vite: write them as {a,b}", pattern)
		case excludes && strings.HasPrefix(pattern, "**"):
			maps.DeleteFunc(found, func(file string, _ bool) bool {
				fits, _ := doublestar.Match(pattern, strings.TrimPrefix(filepath.ToSlash(file), "/"))
				return fits
			})
			continue
		case !isRelative(pattern) && !path.IsAbs(pattern) && !isAliased:
			return nil, false, fmt.Errorf(`%q must start with "./", "../", "/" or an alias`, pattern)
		}
		allRelative = allRelative && isRelative(pattern)
		dir := f.locate(strings.TrimSuffix(folder, "/") + "/")
		names, err := f.match(dir, rest)
		if err != nil {
			return nil, false, err
		}
		for _, name := range names {
			found[filepath.Join(dir, name)] = !excludes
		}
	}
	maps.DeleteFunc(found, func(file string, wanted bool) bool { return !wanted || file == f.file })
	return slices.Sorted(maps.Keys(found)), allRelative, nil
}

// match returns the files below dir that fit a pattern, but none that is hidden or installed.
func (f *forms) match(dir, pattern string) (names []string, err error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, fmt.Errorf("%q is not a pattern", pattern)
	}
	names, err = doublestar.Glob(visibleFS{os.DirFS(dir), dir, f.inputs}, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	slices.Sort(names)
	return names, err
}

// visibleFS leaves out hidden files and node_modules, and notes the folders that are listed.
type visibleFS struct {
	fs.FS
	dir    string
	inputs *inputs
}

func (v visibleFS) ReadDir(name string) ([]fs.DirEntry, error) {
	v.inputs.addDirs(filepath.Join(v.dir, name))
	entries, err := fs.ReadDir(v.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isSkipped(e.Name()) }), err
}

var globSign = regexp.MustCompile(`[\\*?\[\]{}]`)

func escapeGlob(text string) string { return globSign.ReplaceAllString(text, `\$0`) }
