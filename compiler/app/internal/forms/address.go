package forms

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// addressIn returns the first argument of new URL(address, import.meta.url), or nil.
func (r *rewriter) addressIn(x js.Expr) js.Expr {
	if c, ok := x.(*js.Call); ok && c.New && len(c.Args) == 2 && c.Callee.Span().In(r.Code) == "URL" && metaProperty(c.Args[1]) == "url" {
		return c.Args[0]
	}
	return nil
}

// workerURL has the script of new Worker(new URL(…, import.meta.url)) bundled. Its change comes first, and so prevails over that of assetURL.
// It reports whether there is more to see inside the call.
func (r *rewriter) workerURL(address js.Expr) bool {
	text, ok := constant(address)
	if _, isTemplate := js.Unwrap(address).(*js.Template); !ok && isTemplate {
		r.refuse(address.Span(), errors.New("the address of a worker must be a string that is written in place"))
		return false
	}
	if file := r.fileAt(text); ok && file != "" {
		r.replace(address.Span(), r.imported(file, "?worker&url", "default"))
	}
	return true
}

// fileAt returns the file that a URL in the script names, or "".
func (r *rewriter) fileAt(address string) string {
	file, _ := r.resolver.FindURL(address, r.Dir)
	if r.isOutput(file) || !r.mayReach(file) && !paths.IsInstalled(file) {
		return ""
	}
	return file
}

// assetURL makes the file in new URL("./a.png", import.meta.url) part of the output.
// For a template, that is each file that it could name.
func (r *rewriter) assetURL(address js.Expr) {
	text, isConstant := constant(address)
	name, rest := fileurl.Split(text)
	public, isPublic := r.resolver.Public(name)
	template, isTemplate := js.Unwrap(address).(*js.Template)
	switch {
	case fileurl.IsRemote(text) || name == "":
	case isConstant && isPublic && path.IsAbs(name):
		r.replace(address.Span(), r.imported(filepath.Join(r.resolver.PublicDir, public), "?public", "default")+" + "+jstext.Quote(rest))
	case isConstant:
		if file := r.fileAt(text); file != "" {
			r.replace(address.Span(), r.imported(file, "?url", "default")+" + "+jstext.Quote(rest))
		} else if !paths.IsInstalled(r.File) && path.Ext(name) != "" && !resolve.IsRelative(path.Base(name)) {
			r.Warn(address.Span(), fmt.Sprintf("there is no file %q, so new URL(…, import.meta.url) is left as it is", name))
		}
	case isTemplate && template.Tag == nil:
		p := r.readPattern(template)
		if p.dir == "" && resolve.IsBare(p.folder) {
			p.dir = filepath.Join(r.Dir, p.folder)
		}
		// With no file, it may name a public one.
		if table := r.table(p, func(file string) string { return r.imported(file, "?url", "default") }); table != "" {
			r.lookUp(template, p, "({ "+table+"})[", "]")
		}
	}
}

// A pattern is a template literal that names a file. Each of its expressions stands for one name, or a part of one.
type pattern struct {
	folder, dir string // what is written before the first part with an expression, and where that is
	glob        string // the rest
	query       string // unless it has an expression
	end         int32  // of the path in the template
}

var stars = lazyregexp.New(`\x00+`)

func (r *rewriter) readPattern(template *js.Template) (p pattern) {
	var parts []string
	for i, text := range template.Texts {
		value, query, hasQuery := strings.Cut(text.Value(), "?")
		parts, p.end = append(parts, value), text.End
		if hasQuery {
			p.end = text.Start + int32(max(strings.IndexByte(text.Raw, '?'), 0))
			if i == len(template.Texts)-1 {
				p.query = "?" + query
			}
			break
		}
	}
	p.folder, _ = path.Split(parts[0])
	p.glob = stars.ReplaceAllString(escapeGlob(strings.Join(parts, "\x00")[len(p.folder):]), "*")
	p.dir = r.resolver.Folder(p.folder, r.Dir)
	if p.folder == "" {
		p.dir = ""
	}
	return p
}

// table returns the properties of an object that has a value for each file of a pattern.
func (r *rewriter) table(p pattern, value func(file string) string) string {
	var properties strings.Builder
	if p.dir != "" && r.mayReach(p.dir) {
		for _, name := range r.match(p.dir, p.glob, false) {
			properties.WriteString(jstext.Quote(p.folder+name) + ": " + value(filepath.Join(p.dir, name)) + ", ")
		}
	}
	return properties.String()
}

// lookUp puts code around a template, and takes its query off.
func (r *rewriter) lookUp(template *js.Template, p pattern, before, after string) {
	r.changes.Insert(template.Start, before)
	r.replace(tree.Range{Start: p.end, End: template.End}, "`"+after)
}

// unknownImport is the function that stands for a file that a template does not match.
const unknownImport = `((table, name) => table[name]?.() ?? Promise.reject(new Error("Unknown variable dynamic import: " + name)))`

// dynamicImport reports whether there is more to see inside the call.
func (r *rewriter) dynamicImport(c *js.Call) bool {
	specifier, ok := constant(c.Args[0])
	if !ok && !r.Inline {
		specifier, ok = r.foldedPath(c.Args[0])
	}
	if ok {
		if !r.Inline && !strings.HasPrefix(specifier, "data:") && !strings.Contains(specifier, "//") {
			r.replace(c.Range, r.lazy(specifier, c.Args[0].Span()))
		}
		return false
	}
	if choice, ok := js.Unparen(c.Args[0]).(*js.Conditional); ok && r.chooseImport(c, choice) {
		return true
	}
	template, ok := js.Unwrap(c.Args[0]).(*js.Template)
	if !ok || template.Tag != nil || paths.IsInstalled(r.File) {
		r.hide(c.Args[0])
		return true
	}
	p := r.readPattern(template)
	if _, isAliased := r.resolver.Aliased(p.folder); p.dir == "" || path.IsAbs(p.folder) && !isAliased {
		r.hide(template)
		return true
	}
	if strings.Trim(path.Ext(p.glob), ".*") == "" {
		r.Warn(template.Range, "this import() is left as it is: to have its files bundled, write their extension")
		r.hide(template)
		return true
	}
	table := r.table(p, func(file string) string { return "() => " + r.lazy(Specifier(r.Dir, file)+p.query, template.Range) })
	r.replace(tree.Range{Start: c.Start, End: template.Start}, "globalThis.Object"+unknownImport+"({ "+table+"}, ")
	r.lookUp(template, p, "", "")
	r.replace(tree.Range{Start: template.End, End: c.End}, ")")
	return true
}

// chooseImport takes import(test ? "./a.js" : "./b.js") for two imports.
func (r *rewriter) chooseImport(c *js.Call, choice *js.Conditional) bool {
	first, isFirst := constant(choice.Then)
	second, isSecond := constant(choice.Else)
	if !isFirst || !isSecond {
		return false
	}
	r.replace(tree.Range{Start: c.Start, End: choice.Start}, "globalThis.Object(")
	r.replace(tree.Range{Start: choice.Test.Span().End, End: c.End}, " ? "+r.lazy(first, choice.Then.Span())+" : "+r.lazy(second, choice.Else.Span())+")")
	return true
}
