package build

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/tree/js"
)

// An outline parts a compiled component by what a change to each part needs.
type outline struct {
	script   string // all that the template is not
	template string // a module that exports the render function, with its lines where they were; "" if there is none
	wiring   string // its imports, but for the compiler's helpers, and its types, which other components may import
	isShared bool   // it exports values or does something when it is loaded, and so must not run twice
}

// outlined returns nil for code that cannot be read.
func (m *Module) outlined() *outline {
	if m.outline == nil {
		m.outline = outlineOf(m)
	}
	return m.outline
}

func outlineOf(m *Module) *outline {
	lang, _, _ := scriptLang(m.Loader)
	module, err := js.Parse(m.Code, js.Options{Lang: lang})
	if err != nil {
		return nil
	}
	o := new(outline)
	var script, wiring strings.Builder
	template, hasRender := []byte(m.Code), false
	for _, stmt := range module.Body {
		at := stmt.Span()
		text := at.In(m.Code) + "\n"
		switch name := declaredName(stmt); {
		case name == "_sfc_render" || strings.HasPrefix(name, "_hoisted_"):
			hasRender = hasRender || name == "_sfc_render"
			continue
		case isType(stmt):
			wiring.WriteString(text)
		default:
			if i, ok := stmt.(*js.Import); ok {
				if i.Source.Value() == "vue" {
					text = ownImports(i, m.Code)
				}
				wiring.WriteString(text)
				script.WriteString(ownImports(i, m.Code))
				continue
			}
			script.WriteString(text)
			o.isShared = o.isShared || !strings.HasPrefix(name, "_sfc_") && isShared(stmt)
		}
		for i := at.Start; i < at.End; i++ {
			if template[i] != '\n' {
				template[i] = ' '
			}
		}
	}
	o.script, o.wiring = script.String(), wiring.String()+usedImports(module)
	if hasRender {
		o.template = string(template)
	}
	return o
}

// ownImports leaves out what the compiler or a plugin has added for the template and the styles.
func ownImports(i *js.Import, code string) (text string) {
	source := i.Source.Value()
	if len(i.Specifiers) == 0 && !strings.HasPrefix(source, "vuelex") && !paths.IsSheet(source) {
		return source + "\n"
	}
	for _, s := range i.Specifiers {
		isAdded := slices.ContainsFunc([]string{"_imports_", "_sfc_", "__unplugin"}, func(p string) bool { return strings.HasPrefix(s.Local.Name, p) })
		if !isAdded && (source != "vue" || !strings.HasPrefix(s.Local.Name, "_")) {
			text += s.In(code) + " " + source + "\n"
		}
	}
	return text
}

func declaredName(stmt js.Stmt) string {
	switch s := stmt.(type) {
	case *js.Function:
		return s.Name.Name
	case *js.Declaration:
		if a, ok := s.List[0].(*js.Assign); ok {
			if name, ok := a.Target.(*js.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

func isType(stmt js.Stmt) bool {
	switch s := stmt.(type) {
	case *js.Interface, *js.TypeAlias:
		return true
	case *js.ExportList:
		return s.TypeOnly
	case *js.Export:
		return isType(s.Declaration)
	}
	return false
}

// isShared takes a statement at the top of a component's module.
func isShared(stmt js.Stmt) bool {
	switch stmt.(type) {
	case *js.ExportDefault, *js.Function, *js.Enum:
		return false
	case *js.Declaration:
		return declaredName(stmt) != "__default__" && mayAct(stmt) // that has the options of a plain script beside a <script setup>
	}
	return true
}

// surfaceOf returns the imports and the exported names of a script that is no component.
// It reports whether the script only declares things, and so may run again.
func surfaceOf(m *Module) (surface string, isInert bool) {
	lang, _, _ := scriptLang(m.Loader)
	module, err := js.Parse(m.Code, js.Options{Lang: lang})
	if err != nil {
		return "", false
	}
	var text strings.Builder
	for _, stmt := range module.Body {
		switch s := stmt.(type) {
		case *js.Import, *js.ExportList, *js.ExportAll:
			text.WriteString(stmt.Span().In(m.Code) + "\n")
		case *js.Export:
			text.WriteString(exportedNames(s.Declaration, m.Code) + "\n")
		case *js.ExportDefault:
			text.WriteString("default\n")
		case *js.Declaration, *js.Function, *js.Class, *js.Enum, *js.Interface, *js.TypeAlias, *js.Empty:
		default:
			return "", false
		}
		if mayAct(stmt) {
			return "", false
		}
	}
	return text.String() + usedImports(module), true
}

// usedImports lists the names that must be exported by what the module imports. TypeScript drops the others unseen.
func usedImports(module *js.Module) (names string) {
	scopes, err := js.Resolve(module)
	if err != nil {
		return module.Source
	}
	for _, stmt := range module.Body {
		if i, ok := stmt.(*js.Import); ok {
			for _, s := range i.Specifiers {
				if symbol := scopes.SymbolOf(s.Local); symbol != nil && len(symbol.Uses) > 0 && s.Local.Name[0] != '_' {
					names += s.Local.Name + ","
				}
			}
		}
	}
	return names
}

// exportedNames returns text that changes if the names do.
func exportedNames(stmt js.Stmt, code string) (names string) {
	switch s := stmt.(type) {
	case *js.Function:
		return s.Name.Name
	case *js.Class:
		return s.Name.Name
	case *js.Declaration:
		for _, x := range s.List {
			if a, ok := x.(*js.Assign); ok {
				x = a.Target
			}
			names += x.Span().In(code) + ","
		}
		return names
	}
	return stmt.Span().In(code)
}

// valueMaker fits the functions that return a value and start nothing.
var valueMaker = lazyregexp.New(`^(ref|shallowRef|reactive|shallowReactive|readonly|computed|markRaw|define(Async)?Component|(Weak)?(Map|Set)|RegExp|Symbol(\.for)?|Object\.freeze)$`)

// mayAct reports whether running a statement may do something that outlives its module.
func mayAct(stmt js.Stmt) (acts bool) {
	js.Inspect(stmt, func(n js.Node) bool {
		switch n := n.(type) {
		case *js.Function:
			return false
		case *js.Call:
			acts = acts || !valueMaker.MatchString(calleeName(n.Callee))
		case *js.Template:
			acts = acts || n.Tag != nil
		case *js.Unary:
			acts = acts || n.Op == "await" || n.Op == "delete" || n.Op == "++" || n.Op == "--"
		case *js.Assign:
			_, isMember := n.Target.(*js.Member)
			acts = acts || isMember
		case *js.Decorators:
			acts = true
		}
		return !acts
	})
	return acts
}

func calleeName(x js.Expr) string {
	switch x := x.(type) {
	case *js.Ident:
		return x.Name
	case *js.Member:
		return calleeName(x.X) + "." + calleeName(x.Property)
	}
	return ""
}
