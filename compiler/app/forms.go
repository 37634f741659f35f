package app

import (
	"bytes"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// forms rewrites, in one module, what only Vite would understand. What it cannot
// rewrite is an error, since esbuild would let it through to fail in the browser.
type forms struct {
	*build
	file, code string
	result     *api.OnLoadResult
	changes    []change
	imports    []string // they go to the end, where they move no line
}

// mayHaveForms spares nearly all modules a parse.
func mayHaveForms(code string, lang js.Lang) bool {
	return strings.Contains(code, "import.meta") && (strings.Contains(code, "import.meta.url") || strings.Contains(code, "import.meta.glob")) ||
		strings.Contains(code, "import(") && strings.Contains(code, "${") ||
		(lang == js.JSX || lang == js.TSX) && directiveInJSX.MatchString(code)
}

var directiveInJSX = regexp.MustCompile(`(^|\s)v(-[a-z]|[A-Z])`)

// rewriteForms changes a loaded script in place.
func (b *build) rewriteForms(file string, result *api.OnLoadResult) {
	for lang, loader := range scriptLoaders() {
		if loader != result.Loader || !mayHaveForms(*result.Contents, lang) {
			continue
		}
		f := forms{build: b, file: file, code: *result.Contents, result: result}
		module, err := js.Parse(f.code, js.Options{Lang: lang, Limits: b.Compiler.Limits})
		if module == nil && !isInstalled(file) {
			result.Errors = append(result.Errors, api.Message{Text: err.Error(), Location: &api.Location{File: file}, Detail: err})
		} else if module != nil { // syntax errors are for esbuild to judge
			js.Inspect(module, f.visit)
		}
		if f.changes != nil {
			code := apply(f.code, f.changes) + "\n" + strings.Join(f.imports, "\n")
			result.Contents = &code
		}
	}
}

func (f *forms) visit(node js.Node) bool {
	switch n := node.(type) {
	case *js.Call:
		return f.call(n)
	case *js.Member:
		if name := metaProperty(n); strings.HasPrefix(name, "glob") {
			f.refuse(n.Range, fmt.Errorf("import.meta.%s needs Vite: vuelex build takes only a call of import.meta.glob", name))
		}
	case *js.JSXAttribute:
		if directiveInJSX.MatchString(n.Name.Name) {
			f.result.Errors = append(f.result.Errors, messageAt(f.file, f.code, n.Name.Range,
				fmt.Sprintf("%s in JSX needs Vue's Babel plugin: write it as props, or use a template", n.Name.Name)))
		}
	}
	return true
}

// call reports whether there is more to see inside it.
func (f *forms) call(c *js.Call) bool {
	if len(c.Args) == 0 {
		return true
	}
	switch callee := c.Callee.Span().In(f.code); {
	case metaProperty(c.Callee) == "glob":
		code, err := f.glob(c.Args)
		if err != nil {
			f.refuse(c.Range, fmt.Errorf("import.meta.glob: %w", err))
		} else {
			f.replace(c.Range, code)
		}
		return false
	case c.New && (callee == "Worker" || callee == "SharedWorker") && f.addressIn(c.Args[0]) != nil:
		f.refuse(c.Range, fmt.Errorf("new %s(new URL(…, import.meta.url)) needs Vite: bundle the worker apart, and put it into public", callee))
		return false
	case callee == "import":
		f.importByTemplate(c.Args[0])
	default:
		if address := f.addressIn(c); address != nil && !strings.Contains(c.In(f.code), "@vite-ignore") {
			f.assetURL(address)
		}
	}
	return true
}

// metaProperty returns the name in import.meta.name, or "".
func metaProperty(x js.Expr) string {
	if m, ok := x.(*js.Member); ok && !m.Computed {
		meta, isLiteral := js.Unwrap(m.X).(*js.Literal)
		if name, isName := m.Property.(*js.Ident); isLiteral && isName && meta.Raw == "import.meta" {
			return name.Name
		}
	}
	return ""
}

// addressIn returns the first argument of new URL(address, import.meta.url), or nil.
func (f *forms) addressIn(x js.Expr) js.Expr {
	if c, ok := x.(*js.Call); ok && c.New && len(c.Args) == 2 && c.Callee.Span().In(f.code) == "URL" && metaProperty(c.Args[1]) == "url" {
		return c.Args[0]
	}
	return nil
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

// locate returns the path that a specifier starts to name: from the module, the project's root or an alias.
func (f *forms) locate(specifier string) string {
	if aliased, ok := f.aliases.expand(specifier); ok && !isRelative(specifier) {
		return aliased
	}
	if path.IsAbs(specifier) {
		return filepath.Join(f.Dir, specifier)
	}
	return filepath.Join(filepath.Dir(f.file), specifier)
}

// assetURL makes the file in new URL("./a.png", import.meta.url) part of the output.
// For a template, that is each file that it could name.
func (f *forms) assetURL(address js.Expr) {
	if text, ok := constant(address); ok {
		u, err := url.Parse(text)
		if err != nil || u.Scheme != "" || u.Host != "" || path.Ext(u.Path) == "" {
			return
		}
		if name, isPublic := f.public(u.Path); isPublic && path.IsAbs(u.Path) {
			f.replace(address.Span(), quote(f.url(name)+fragmentOf(u)))
		} else if file := f.locate(u.Path); isFile(file) {
			f.replace(address.Span(), f.imported(file, "?url", "default")+" + "+quote(fragmentOf(u)))
		} else if !isInstalled(f.file) {
			f.result.Warnings = append(f.result.Warnings, messageAt(f.file, f.code, address.Span(),
				fmt.Sprintf("there is no file %q, so new URL(…, import.meta.url) is left as it is", u.Path)))
		}
		return
	}
	template, ok := js.Unwrap(address).(*js.Template)
	if !ok || template.Tag != nil || template.Texts[0].Raw == "" || remote.MatchString(template.Texts[0].Raw) {
		return
	}
	var parts []string
	for _, text := range template.Texts {
		parts = append(parts, escapeGlob(text.Value()))
	}
	folder, _ := path.Split(template.Texts[0].Value())
	dir := f.locate(folder)
	pattern := strings.TrimPrefix(strings.Join(parts, "*"), escapeGlob(folder))
	if strings.HasPrefix(pattern, "*") {
		pattern = "**/" + pattern // what is filled in may have folders
	}
	names, err := f.match(dir, pattern)
	if err != nil {
		f.refuse(template.Range, fmt.Errorf("new URL(…, import.meta.url): %w", err))
	}
	if len(names) == 0 {
		return // it may name a public file
	}
	table := ""
	for _, name := range names {
		table += quote(folder+name) + ": " + f.imported(filepath.Join(dir, name), "?url", "default") + ", "
	}
	f.replace(tree.Range{Start: template.Start, End: template.Start}, "({ "+table+"})[")
	f.replace(tree.Range{Start: template.End, End: template.End}, "]")
}

func fragmentOf(u *url.URL) string {
	return (&url.URL{RawQuery: u.RawQuery, Fragment: u.Fragment}).String()
}

// importByTemplate makes import(`@/views/${name}.vue`) relative, which is the only way in which esbuild takes it.
func (f *forms) importByTemplate(specifier js.Expr) {
	template, ok := specifier.(*js.Template)
	if !ok || len(template.Exprs) == 0 || isRelative(template.Texts[0].Raw) || isInstalled(f.file) {
		return
	}
	head := template.Texts[0]
	folder, _ := path.Split(head.Raw)
	if dir, ok := f.aliases.expand(folder); ok {
		relative := jstext.AppendTemplateText(nil, strings.TrimSuffix(importPath(filepath.Dir(f.file), dir), "/.")+"/")
		f.replace(tree.Range{Start: head.Start, End: head.Start + int32(len(folder))}, string(relative))
	}
}

// imported returns a variable that has an export of a file, or all of them for "*".
func (f *forms) imported(file, query, export string) string {
	variable := "__vuelex_import_" + strconv.Itoa(len(f.imports))
	clause := "* as " + variable
	if export != "*" {
		clause = "{ " + quote(export) + " as " + variable + " }"
	}
	f.imports = append(f.imports, "import "+clause+" from "+f.specifier(file, query)+";")
	return variable
}

func (f *forms) specifier(file, query string) string {
	return quote(importPath(filepath.Dir(f.file), file) + query)
}

// replace keeps the number of lines, so that places and source maps stay true.
func (f *forms) replace(at tree.Range, code string) {
	code += strings.Repeat("\n", strings.Count(at.In(f.code), "\n"))
	f.changes = append(f.changes, change{at, func() string { return code }})
}

// refuse fails the build. In a package it does so only if the form is not shaken out.
func (f *forms) refuse(at tree.Range, why error) {
	m := messageAt(f.file, f.code, at, why.Error())
	if isInstalled(f.file) {
		f.replace(at, f.dormant.add(m))
	} else {
		f.result.Errors = append(f.result.Errors, m)
	}
}

// dormantForms are errors, each with the global name that stands in its place.
type dormantForms struct {
	mutex  sync.Mutex
	byName map[string]api.Message
}

func (d *dormantForms) add(m api.Message) (name string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.byName == nil {
		d.byName = map[string]api.Message{}
	}
	name = "__vuelex_refused_" + hash(fmt.Append(nil, m.Location))
	d.byName[name] = m
	return name
}

func (b *build) reportSurvivors(files map[string][]byte) {
	for _, name := range slices.Sorted(maps.Keys(b.dormant.byName)) {
		for file, contents := range files {
			if path.Ext(file) == ".js" && bytes.Contains(contents, []byte(name)) {
				b.Errors = append(b.Errors, b.dormant.byName[name])
				break
			}
		}
	}
}
