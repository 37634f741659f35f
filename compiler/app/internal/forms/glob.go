package forms

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree/js"
)

// globOptions are those of import.meta.glob.
type globOptions struct {
	eager, exhaustive   bool
	export, query, base string
}

// glob replaces a call of import.meta.glob with the object that it stands for.
func (r *rewriter) glob(c *js.Call, keysOnly bool) {
	patterns, err := globPatterns(c.Args[0])
	var opts globOptions
	if err == nil && len(c.Args) > 1 {
		opts, err = readGlobOptions(c.Args[1])
	}
	var files map[string]string
	if err == nil {
		files, err = r.globFiles(patterns, opts)
	}
	if err != nil {
		r.refuse(c.Range, fmt.Errorf("import.meta.glob: %w", err))
		return
	}

	// With a call at its start, the object cannot run on from a line that lacks its semicolon.
	var object strings.Builder
	object.WriteString("/* @__PURE__ */ Object.assign({ ")
	for _, file := range slices.Sorted(maps.Keys(files)) {
		var value string
		switch {
		case keysOnly:
			value = "0"
		case opts.eager:
			value = r.imported(file, opts.query, cmp.Or(opts.export, "*"))
		default:
			value = "() => " + r.lazy(Specifier(r.Dir, file)+opts.query, c.Range)
			if opts.export != "" && opts.export != "*" {
				value += ".then(m => m[" + jstext.Quote(opts.export) + "])"
			}
		}
		object.WriteString(jstext.Quote(files[file]) + ": " + value + ", ")
	}
	r.replace(c.Range, object.String()+"})")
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
		pattern = choices.ReplaceAllStringFunc(pattern, func(list string) string {
			return strings.NewReplacer("@(", "{", "(", "{", "|", ",", ")", "}").Replace(list)
		})
		if wanted, _ := splitNegation(pattern); extendedGlob.MatchString(wanted) {
			return nil, fmt.Errorf("%q has ?(), *() or +(), or more than one plain !(), which are not built in", pattern)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

var (
	choices      = lazyregexp.New(`(^|[^!+?*\\@])(@\([^()]*\)|\([^()|]*\|[^()]*\))`)
	extendedGlob = lazyregexp.New(`[!+?*]\(`)
)

// splitNegation turns a pattern with !(a|b) into one that takes more, and one for what it should not take, or "".
// As in Vite, "!(en).json" leaves out all names that start with "en", and "!(*.d).ts" those that end so.
func splitNegation(pattern string) (wanted, unwanted string) {
	before, rest, _ := strings.Cut(pattern, "!(")
	list, after, ok := strings.Cut(rest, ")")
	if !ok || strings.HasPrefix(pattern, "!") || strings.ContainsAny(list, "(/") || strings.ContainsAny(path.Base(before+"x"), "*?") {
		return pattern, ""
	}
	open := "*" + strings.TrimLeft(after, "*")
	if after != "" && (!strings.Contains(list, "*") || path.Ext(after) != after) {
		after = open
	}
	return before + open, before + "{" + strings.ReplaceAll(list, "|", ",") + "}" + after
}

// literalFields returns an object's properties, if each has a plain name.
func literalFields(x js.Expr) (fields []*js.Property, ok bool) {
	object, ok := js.Unwrap(x).(*js.Object)
	if !ok {
		return nil, false
	}
	for _, member := range object.Properties {
		property, ok := member.(*js.Property)
		if !ok || property.Computed {
			return nil, false
		}
		fields = append(fields, property)
	}
	return fields, true
}

func readGlobOptions(x js.Expr) (opts globOptions, err error) {
	unknown := errors.New("the options are eager, import, query, as, base and exhaustive, each with a value that is written in place")
	fields, ok := literalFields(x)
	if !ok {
		return opts, unknown
	}
	for _, field := range fields {
		name, _ := field.Name()
		text, isText := constant(field.Value)
		flag := map[string]*bool{"eager": &opts.eager, "exhaustive": &opts.exhaustive}[name]
		parameters, isObject := literalFields(field.Value)
		switch literal, _ := field.Value.(*js.Literal); {
		case flag != nil && literal != nil && literal.Kind == js.Boolean:
			*flag = literal.Raw == "true"
		case name == "import" && isText:
			opts.export = text
		case name == "base" && isText:
			opts.base = text
		case name == "as" && (text == "raw" || text == "url"):
			opts.query, opts.export = "?"+text, cmp.Or(opts.export, "default")
		case (name == "query" || name == "as") && isText:
			opts.query = "?" + strings.TrimPrefix(text, "?")
		case name == "query" && isObject:
			if opts.query, ok = queryOf(parameters); !ok {
				return opts, unknown
			}
		default:
			return opts, unknown
		}
	}
	return opts, nil
}

func queryOf(parameters []*js.Property) (query string, ok bool) {
	var pairs []string
	for _, p := range parameters {
		name, _ := p.Name()
		value, ok := p.Value.(*js.Literal)
		if !ok {
			return "", false
		}
		text, isText := constant(value)
		if !isText {
			text = value.Raw
		}
		pairs = append(pairs, strings.TrimSuffix(url.QueryEscape(name)+"="+url.QueryEscape(text), "="))
	}
	return "?" + strings.Join(pairs, "&"), true
}

// globFiles returns the files that fit a pattern and none that starts with "!", with their keys.
func (r *rewriter) globFiles(patterns []string, opts globOptions) (map[string]string, error) {
	from := r.Dir
	if opts.base != "" {
		from = r.resolver.Folder(opts.base+"/", r.Dir)
	}
	files, allRelative := map[string]string{}, true
	var exclusions []string
	for _, pattern := range patterns {
		pattern, unwanted := splitNegation(pattern)
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if excludes && strings.HasPrefix(pattern, "**") {
			exclusions = append(exclusions, pattern)
			continue
		}
		if strings.HasPrefix(pattern, "**") {
			pattern = "/" + pattern
		}
		folder, rest := doublestar.SplitPattern(pattern)
		dir := r.resolver.Folder(strings.TrimSuffix(folder, "/")+"/", from)
		switch {
		case dir == "" || from == "" || folder == "." && !resolve.IsRelative(pattern):
			return nil, fmt.Errorf(`%q must start with "./", "../", "/" or an alias`, pattern)
		case !doublestar.ValidatePattern(rest):
			return nil, fmt.Errorf("%q is not a pattern", pattern)
		case excludes:
			exclusions = append(exclusions, path.Join(escapeGlob(filepath.ToSlash(dir)), rest))
			continue
		case !r.mayReach(dir):
			return nil, errOutside
		}
		allRelative = allRelative && resolve.IsRelative(pattern)
		for _, name := range r.match(dir, rest, opts.exhaustive) {
			if unwanted == "" || !doublestar.MatchUnvalidated(unwanted[len(pattern)-len(rest):], name) {
				files[filepath.Join(dir, name)] = ""
			}
		}
	}
	for file := range files {
		files[file] = fileurl.Relative(from, file)
		if !allRelative && opts.base == "" {
			files[file] = fromRoot(fileurl.Relative(r.resolver.Root, file))
		}
		if slices.ContainsFunc(exclusions, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(file)) }) {
			delete(files, file)
		}
	}
	return files, nil
}

// fromRoot turns "./a" into "/a", and leaves "../a".
func fromRoot(way string) string {
	if strings.HasPrefix(way, "./") {
		return way[1:]
	}
	return way
}

// match returns the sorted names of the files below dir that fit a pattern. It follows links, but not round in a circle.
// It leaves out the script itself and the output, and unless it is exhaustive node_modules and what is hidden and not named.
func (r *rewriter) match(dir, pattern string, exhaustive bool) (names []string) {
	parts := strings.Split(pattern, "/")
	isVisible := func(name string) bool {
		return exhaustive || name != "node_modules" && name[0] != '.' || slices.ContainsFunc(parts, func(part string) bool {
			return part != "" && part[0] == name[0] && doublestar.MatchUnvalidated(part, name)
		})
	}
	var walk func(folder string, above []fs.FileInfo)
	walk = func(folder string, above []fs.FileInfo) {
		r.Listed(filepath.Join(dir, folder))
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // one that is missing has no files
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			file := filepath.Join(dir, name)
			info, err := os.Stat(file)
			switch {
			case err != nil || !isVisible(entry.Name()) || file == r.File || r.isOutput(file):
			case !info.IsDir():
				if info.Mode().IsRegular() && doublestar.MatchUnvalidated(pattern, name) && r.mayReach(r.resolver.Real(file)) {
					names = append(names, name)
				}
			case (len(above)+1 < len(parts) || strings.Contains(pattern, "**")) &&
				!slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
				walk(name, append(above, info))
			}
		}
	}
	walk("", nil)
	slices.Sort(names)
	return names
}

func (r *rewriter) isOutput(file string) bool {
	return strings.HasPrefix(file, r.resolver.Build.OutDir) && paths.IsWithin(file, r.resolver.Build.OutDir)
}

var globSign = lazyregexp.New(`[\\*?\[\]{}]`)

func escapeGlob(text string) string { return globSign.ReplaceAllString(text, `\$0`) }
