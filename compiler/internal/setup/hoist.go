package setup

import (
	"github.com/vuelex/vuelex/internal/tree/js/hoist"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// hoistImports copies the imports of <script setup>, without the names that package script has left out.
func (w *Writer) hoistImports() {
	for list := w.Imports; len(list) > 0; {
		declaration, n := list[0].Declaration, 1
		for n < len(list) && list[n].Declaration == declaration {
			n++
		}
		switch {
		case declaration.Start < w.Setup.Start || declaration.Start >= w.Setup.End:
		case n >= len(declaration.Specifiers):
			w.copyLine(declaration.Range)
		default:
			w.importOnly(declaration, list[:n])
		}
		list = list[n:]
	}
}

func (w *Writer) importOnly(declaration *js.Import, kept []script.Import) {
	w.write(pick(declaration.TypeOnly, "import type ", "import "))
	inBraces := false
	for i := range kept {
		s := kept[i].Specifier
		w.write(pick(i > 0, ", ", ""))
		if s.Kind == js.NamedImport && !inBraces {
			inBraces = true
			w.write("{ ")
		}
		w.copy(s.Range)
	}
	w.write(pick(inBraces, " } from ", " from "))
	w.copyLine(tree.Range{Start: declaration.Source.Start, End: declaration.End})
}

func (w *Writer) copyLine(r tree.Range) {
	w.copy(r)
	w.out.Byte('\n')
}

func (w *Writer) hoistDeclarations() {
	for _, statement := range w.Setup.Body {
		if w.isHoisted(statement) {
			w.copyLine(statement.Span())
		}
	}
}

// isHoisted reports whether a declaration leaves setup(): types and their like must,
// and constants that are made of literals need not be made anew for each instance.
func (w *Writer) isHoisted(statement js.Stmt) bool {
	switch s := statement.(type) {
	case *js.Interface, *js.TypeAlias, *js.Namespace, *js.ImportAlias,
		*js.Export, *js.ExportList, *js.ExportAll, *js.ExportAssign, *js.ExportGlobal:
		return true
	case *js.Function:
		return s.Body == nil
	case *js.Declaration:
		if s.Ambient {
			return true
		}
	}
	return w.Blocks.Script == nil && hoist.IsConstant(statement)
}

// bindingOf takes nil.
func (w *Writer) bindingOf(name *js.Ident) *script.Binding {
	if name == nil {
		return nil
	}
	return w.Binding(name.Name)
}

// variableOf returns the name that a declarator declares, or nil if it has a pattern.
func variableOf(declarator js.Expr) *js.Ident {
	if assign, ok := declarator.(*js.Assign); ok {
		declarator = assign.Target
	}
	if typed, ok := declarator.(*js.Typed); ok {
		declarator = typed.Target
	}
	name, _ := declarator.(*js.Ident)
	return name
}
