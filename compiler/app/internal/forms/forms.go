// Package forms rewrites, in one script, what Vite adds to JavaScript: import.meta.glob, new URL() and
// import() with a template literal. It also turns each import() into a marker, for package link.
package forms

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/compiler/app/internal/splice"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// FileScheme starts a specifier that is a relative URL, and so can name any file.
const FileScheme = "vuelex-file:"

// Specifier returns one that leads from a folder to a file, whatever its name holds.
func Specifier(dir, file string) string {
	return FileScheme + fileurl.Escape(fileurl.Relative(dir, file))
}

// Host is what a build does for the forms of one script.
type Host interface {
	// Lazy returns the expression that loads a module, and a statement that the script needs for it.
	Lazy(specifier string, at tree.Range) (expression, statement string)

	// Refuse returns an expression that fails the build if it reaches the output.
	Refuse(at tree.Range, why error) string

	Warn(at tree.Range, text string)
	HasVariable(name string) bool // of import.meta.env
	Listed(dir string)            // the result depends on which files the folder has
}

// A Script is a module to rewrite.
type Script struct {
	File, Dir string // a virtual one has no File
	Code      string
	Lang      js.Lang
	Limits    tree.Limits

	Inline   bool // leave import() to esbuild, which keeps its module in the same chunk
	InWorker bool // it runs where there is no import.meta
	Pure     bool // its package says that it has no side effects
}

type rewriter struct {
	Script
	Host
	resolver *resolve.Resolver
	scopes   func() (*js.Scopes, error) // few scripts need them

	changes     splice.List
	first, last []string // statements; they share a line with others, so that none moves
	depth       int
	err         error
}

// Rewrite returns the new code. Syntax errors are for esbuild to judge, so its error is a refusal at a limit.
func Rewrite(s Script, resolver *resolve.Resolver, host Host) (string, error) {
	// esbuild's stack holds the nesting of any smaller script.
	const harmlessSize = 32 << 10
	isInstalled := paths.IsInstalled(s.File)
	if !mayHaveForms(s) && !mayReadImport(s) && (isInstalled || len(s.Code) < harmlessSize) {
		return s.Code, nil
	}
	module, err := js.Parse(s.Code, js.Options{Lang: s.Lang, Limits: s.Limits, Recover: true})
	if module == nil {
		return s.Code, err
	}
	r := &rewriter{Script: s, Host: host, resolver: resolver}
	r.scopes = sync.OnceValues(func() (*js.Scopes, error) { return (&js.Resolver{Limits: s.Limits}).Resolve(module) })
	js.Inspect(module, r.enter)
	if s.Pure {
		r.markReads(module)
	}
	if r.changes == nil || r.err != nil {
		return s.Code, r.err
	}
	start := int32(len(s.Code) - len(strings.TrimPrefix(s.Code, "\uFEFF")))
	if strings.HasPrefix(s.Code[start:], "#!") {
		start = int32(strings.IndexByte(s.Code, '\n') + 1)
	}
	r.changes.Insert(start, strings.Join(r.first, ""))
	return r.changes.Apply(s.Code) + "\n" + strings.Join(r.last, ""), nil
}

var (
	directiveInJSX = lazyregexp.New(`(^|\s)v(-[a-z]|[A-Z])`)
	importCall     = lazyregexp.New(`^import\s*\(`)
	computedPath   = lazyregexp.New("^require\\s*\\(\\s*(['\"]\\.[^'\"]*['\"]\\s*\\+|`\\.)")
)

// mayHaveForms spares nearly all modules a parse.
func mayHaveForms(s Script) bool {
	return strings.Contains(s.Code, "import.meta") || follows(s.Code, "import", importCall) || follows(s.Code, "require", computedPath) ||
		(s.Lang == js.JSX || s.Lang == js.TSX) && directiveInJSX.MatchString(s.Code)
}

// follows is a quick search for a pattern that starts with a word.
func follows(code, word string, pattern *lazyregexp.Regexp) bool {
	const reach = 300
	for i := strings.Index(code, word); i >= 0; i = strings.Index(code, word) {
		if pattern.MatchString(code[i:min(i+reach, len(code))]) {
			return true
		}
		code = code[i+len(word):]
	}
	return false
}

// enter counts how deep the tree is. The parser bounds nesting, but not a chain such as a.b.c.
func (r *rewriter) enter(node js.Node) bool {
	const chainFactor = 20
	if node == nil {
		r.depth--
		return false
	}
	if most := chainFactor * r.Limits.WithDefaults().ExpressionDepth; r.depth > most {
		r.err = fmt.Errorf("%w: an expression has a chain of more than %d parts", tree.ErrLimit, most)
	}
	if r.err != nil || !r.visit(node) {
		return false
	}
	r.depth++
	return true
}

// visit reports whether there is more to see inside a node.
func (r *rewriter) visit(node js.Node) bool {
	switch n := node.(type) {
	case *js.Call:
		return len(n.Args) == 0 || r.call(n)
	case *js.Member:
		return r.member(n)
	case *js.JSXAttribute:
		if directiveInJSX.MatchString(n.Name.Name) {
			why := fmt.Errorf("%s in JSX needs Vue's Babel plugin: write it as props, or use a template", n.Name.Name)
			r.replace(n.Range, "refused={"+r.Refuse(n.Name.Range, why)+"}")
			return false
		}
	}
	return true
}

func (r *rewriter) member(m *js.Member) bool {
	switch name := metaProperty(m); {
	case strings.HasPrefix(name, "glob"):
		r.refuse(m.Range, fmt.Errorf("import.meta.%s is not built in: write a call of import.meta.glob", name))
	case name == "url" && r.InWorker:
		r.replace(m.Range, "self.location.href")
	case metaProperty(js.Unwrap(m.X)) == "env":
		// Left alone, it would be looked up in an object that has all the others.
		if name, ok := propertyName(m); ok && !r.HasVariable(name) && !inherited.MatchString(name) {
			r.replace(m.Range, Unset)
			return false
		}
	}
	return true
}

// Unset is the global that stands for a variable of import.meta.env that is not set. Define it as undefined.
const Unset = "__vuelex_unset"

var inherited = lazyregexp.New(`^(hasOwnProperty|toString|valueOf)$`)

func (r *rewriter) call(c *js.Call) bool {
	switch callee := c.Callee.Span().In(r.Code); {
	case metaProperty(c.Callee) == "glob":
		r.glob(c, false)
		return false
	case callee == "Object.keys":
		if inner, ok := c.Args[0].(*js.Call); ok && metaProperty(inner.Callee) == "glob" && len(inner.Args) > 0 {
			r.glob(inner, true)
			return false
		}
	case strings.Contains(r.Code[c.Callee.Span().End:c.Args[0].Span().Start], "@vite-ignore"):
		if callee == "import" {
			r.hide(c.Args[0])
		}
	case c.New && (callee == "Worker" || callee == "SharedWorker") && r.addressIn(c.Args[0]) != nil:
		return r.workerURL(r.addressIn(c.Args[0]))
	case callee == "import":
		return r.dynamicImport(c)
	case callee == "require":
		r.hide(c.Args[0])
	case r.addressIn(c) != nil:
		r.assetURL(c.Args[0])
	}
	return true
}

// hide keeps esbuild from bundling every file, in all folders below, that a computed path could name.
func (r *rewriter) hide(specifier js.Expr) {
	switch js.Unwrap(specifier).(type) {
	case *js.Template, *js.Binary:
		if _, ok := constant(specifier); !ok {
			r.changes.Insert(specifier.Span().Start, "globalThis.String(")
			r.changes.Insert(specifier.Span().End, ")")
		}
	}
}

// metaProperty returns the name in import.meta.name, or "".
func metaProperty(x js.Expr) string {
	if m, ok := x.(*js.Member); ok {
		if meta, ok := js.Unwrap(m.X).(*js.Literal); ok && meta.Raw == "import.meta" {
			name, _ := propertyName(m)
			return name
		}
	}
	return ""
}

func propertyName(m *js.Member) (string, bool) {
	if name, ok := m.Property.(*js.Ident); ok && !m.Computed {
		return name.Name, true
	}
	return constant(m.Property)
}

// constant returns the value of a string, or of a template with nothing to fill in.
func constant(x js.Expr) (string, bool) {
	switch x := js.Unwrap(x).(type) {
	case *js.Literal:
		return x.Value(), x.Kind == js.String
	case *js.Template:
		return x.Texts[0].Value(), len(x.Exprs) == 0 && x.Tag == nil
	}
	return "", false
}

// imported returns a variable that has an export of a file, or all of them for "*". As in Vite, that runs before the script's own imports.
func (r *rewriter) imported(file, query, export string) string {
	variable := "__vuelex_import_" + strconv.Itoa(len(r.first))
	clause := "* as " + variable
	if export != "*" {
		clause = "{ " + jstext.Quote(export) + " as " + variable + " }"
	}
	r.first = append(r.first, "import "+clause+" from "+jstext.Quote(Specifier(r.Dir, file)+query)+";")
	return variable
}

// lazy returns the expression for import(specifier).
func (r *rewriter) lazy(specifier string, at tree.Range) string {
	if r.Inline {
		return "import(" + jstext.Quote(specifier) + ")"
	}
	expression, statement := r.Lazy(specifier, at)
	r.last = append(r.last, statement)
	return expression
}

// replace keeps the number of lines, so that places and source maps stay true.
func (r *rewriter) replace(at tree.Range, code string) {
	r.changes.Replace(at, code+strings.Repeat("\n", strings.Count(at.In(r.Code), "\n")))
}

func (r *rewriter) refuse(at tree.Range, why error) { r.replace(at, r.Refuse(at, why)) }

var errOutside = errors.New("a package may name only its own files in this way")

// mayReach keeps a package from publishing the project's files.
func (r *rewriter) mayReach(path string) bool {
	home := resolve.InstalledDir(r.File)
	return home == "" || paths.IsWithin(filepath.Clean(path), home)
}
