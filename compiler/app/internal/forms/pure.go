package forms

import (
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// The index of a library often has a line such as "const install = everything.install". esbuild
// keeps that, since it could call a getter, and with it the whole library. Vite drops it.

// mayReadImport is a quick search for such a line in a script that is free of effects.
func mayReadImport(s Script) bool {
	if !s.Pure {
		return false
	}
	for line := range strings.Lines(s.Code) {
		keyword, rest, _ := strings.Cut(strings.TrimPrefix(line, "export "), " ")
		if keyword != "const" && keyword != "var" && keyword != "let" {
			continue
		}
		if _, value, _ := strings.Cut(rest, " = "); strings.Contains(value, ".") && !strings.ContainsAny(value, " (\"'`") {
			return true
		}
	}
	return false
}

// markReads lets esbuild drop an unused variable that only has a property of an import.
func (r *rewriter) markReads(module *js.Module) {
	imported := map[string]bool{}
	for _, statement := range module.Body {
		if export, ok := statement.(*js.Export); ok {
			statement = export.Declaration
		}
		switch s := statement.(type) {
		case *js.Import:
			for _, specifier := range s.Specifiers {
				imported[specifier.Local.Name] = specifier.Kind != js.NamespaceImport // esbuild sees through those
			}
		case *js.Declaration:
			for _, declarator := range s.List {
				if a, ok := declarator.(*js.Assign); ok && imported[owner(a.Value)] {
					r.changes.Insert(a.Value.Span().Start, "/* @__PURE__ */ (() => ")
					r.changes.Insert(a.Value.Span().End, ")()")
				}
			}
		}
	}
}

// owner returns the a of a.b.c, and "" for any other expression.
func owner(x js.Expr) string {
	for {
		member, ok := x.(*js.Member)
		if !ok || member.Computed {
			return ""
		}
		if name, ok := member.X.(*js.Ident); ok {
			return name.Name
		}
		x = member.X
	}
}
