package setup

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/js"
)

// plainScript writes a component that has no <script setup>.
func (w *Writer) plainScript() {
	if src := w.Blocks.Script.Src; src != "" {
		quoted := jstext.Quote(src)
		w.write("import _sfc_script from ", quoted, "\nexport * from ", quoted, "\nconst "+Main+" = _sfc_script\n")
	} else {
		const imported = "__VUE_DEFAULT__"
		export := defaultExportOf(w.Script)
		if export.importFrom(w, imported) {
			export.local = imported
		}
		if !w.declareDefault(export, Main) {
			w.write("const " + Main + " = {}\n")
		}
	}
	if w.StyleVars == nil {
		return
	}
	w.write("const __injectCSSVars__ = () => {\n")
	w.useStyleVars()
	w.write("}\n",
		"const __setup__ = "+Main+".setup\n",
		Main+".setup = __setup__ ? (props, ctx) => { __injectCSSVars__(); return __setup__(props, ctx) } : __injectCSSVars__\n")
}

func (w *Writer) useStyleVars() {
	w.write(w.Helpers.Use(code.UseCSSVars), "(_ctx => ({")
	w.out.Append(w.StyleVars)
	w.write("\n}));\n")
}

// defaultExport is the statement with which a script exports its component. The zero value stands for none.
type defaultExport struct {
	statement js.Stmt
	index     int         // of the specifier, in a list
	local     string      // the variable that a list exports
	source    *js.Literal // the module that it is passed on from, or nil
}

func defaultExportOf(module *js.Module) defaultExport {
	for _, statement := range module.Body {
		switch s := statement.(type) {
		case *js.ExportDefault:
			if _, isType := s.X.(*js.Interface); !isType {
				return defaultExport{statement: s}
			}
		case *js.ExportAll:
			if s.Name() == "default" {
				return defaultExport{statement: s, source: s.Source}
			}
		case *js.ExportList:
			for i, specifier := range s.Specifiers {
				if local, exported := specifier.Names(); exported == "default" {
					return defaultExport{s, i, local, s.Source}
				}
			}
		}
	}
	return defaultExport{}
}

// importFrom imports the export under a name, if it comes from another module.
func (e defaultExport) importFrom(w *Writer, name string) bool {
	if e.source == nil {
		return false
	}
	if list, ok := e.statement.(*js.ExportList); ok {
		w.write("import { ")
		w.copy(list.Specifiers[e.index].Local.Span())
		w.write(" as ", name, " } from ")
	} else {
		w.write("import * as ", name, " from ")
	}
	w.copy(e.source.Range)
	w.write("\n")
	return true
}

// declareDefault copies the plain script with a constant in place of its default export. It reports whether there is one.
func (w *Writer) declareDefault(e defaultExport, name string) bool {
	w.unexportInterface()
	switch s := e.statement.(type) {
	case *js.ExportDefault:
		w.removeKeywords(s)
		// A class stays a declaration, for the sake of its decorators and of the code that names it.
		if class, ok := s.X.(*js.Class); ok && class.Name != nil && w.Setup == nil {
			e.local = class.Name.Name
		} else {
			w.insert(s.Start, "const "+name+" = ")
		}
	case *js.ExportAll:
		w.replaceNode(s, "")
	case *js.ExportList:
		switch {
		case len(s.Specifiers) > 1:
			removeItem(w, s.Specifiers, e.index)
		case w.Setup != nil:
			w.replaceNode(s, "")
		case s.Source != nil:
			w.replace(s.Start, s.Source.Start, "export {} from ")
		default:
			w.replaceNode(s, "export {};")
		}
	}
	w.splice(w.Script)
	if e.local != "" {
		w.write("const ", name, " = ", e.local, "\n")
	}
	return e.statement != nil
}

// unexportInterface makes way for the module's own default export.
func (w *Writer) unexportInterface() {
	for _, statement := range w.Script.Body {
		if s, ok := statement.(*js.ExportDefault); ok {
			if _, isType := s.X.(*js.Interface); isType {
				w.removeKeywords(s)
			}
		}
	}
}

// removeKeywords removes "export default", which decorators may come before.
func (w *Writer) removeKeywords(s *js.ExportDefault) {
	start := s.Start
	if class, ok := s.X.(*js.Class); ok && w.src[start] == '@' {
		start = w.skipTrivia(class.Decorators.End)
	}
	end := w.skipTrivia(start+int32(len("export"))) + int32(len("default"))
	w.replace(start, w.skipTrivia(end), "")
}

// skipTrivia returns the first offset in the plain script, from at on, that is in neither whitespace nor a comment.
func (w *Writer) skipTrivia(at int32) int32 {
	for {
		at = int32(len(w.src) - len(jstext.TrimStart(w.src[at:])))
		i, found := slices.BinarySearchFunc(w.Script.Comments, at, func(c js.Comment, at int32) int { return cmp.Compare(c.Start, at) })
		if !found {
			return at
		}
		at = w.Script.Comments[i].End
	}
}

// hasOption reports whether the default export is an object, or a call with one, that has a key written as a name.
func (e defaultExport) hasOption(key string, orMethod bool) bool {
	s, ok := e.statement.(*js.ExportDefault)
	if !ok {
		return false
	}
	x, _ := s.X.(js.Expr)
	if call, ok := js.Unparen(x).(*js.Call); ok && !call.New && len(call.Args) > 0 {
		x = call.Args[0]
	}
	options, ok := js.Unparen(x).(*js.Object)
	return ok && slices.ContainsFunc(options.Properties, func(part js.Expr) bool {
		p, ok := part.(*js.Property)
		if !ok || !orMethod && p.Kind != js.Field && p.Kind != js.Shorthand {
			return false
		}
		name, ok := p.Key.(*js.Ident)
		return ok && name.Name == key
	})
}
