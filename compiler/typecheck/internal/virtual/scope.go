package virtual

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// setupFunction holds <script setup> where that cannot stand at the top level.
const setupFunction = "__vx_setup"

// generic returns the attribute that gives the component type parameters, or nil.
func (g *generator) generic() *tree.Attribute {
	if g.blocks.ScriptSetup == nil || !g.lang.HasTypes() || g.NamesOnly {
		return nil
	}
	return g.blocks.ScriptSetup.Element.Attr("generic")
}

// needsScope reports whether <script setup> has type parameters, awaits, or has a variable whose name the plain script uses too.
func (g *generator) needsScope() bool {
	if g.generic() != nil || g.setupAwaits() {
		return true
	}
	if g.Script == nil || g.Setup == nil {
		return false
	}
	isIn := func(m *js.Module, name *js.Ident) bool { return m.Start <= name.Start && name.Start < m.End }
	for _, symbol := range g.top {
		if symbol.Kind == js.ImportSymbol || !isIn(g.Setup, symbol.Ident) {
			continue
		}
		for _, use := range symbol.Uses {
			if isIn(g.Script, use.Ident) {
				return true
			}
		}
	}
	for _, statement := range g.Setup.Body {
		for _, name := range declaredBy(statement) {
			if symbol := g.top[name.Name]; symbol != nil && isIn(g.Script, symbol.Ident) {
				return true
			}
		}
	}
	return false
}

// setupAwaits reports whether <script setup> does so at its top level, which not every target allows a module.
func (g *generator) setupAwaits() (awaits bool) {
	if g.Setup == nil || !strings.Contains(g.Setup.In(g.src), "await") {
		return false
	}
	js.Inspect(g.Setup, func(node js.Node) bool {
		switch node := node.(type) {
		case *js.Function:
			return false
		case *js.Unary:
			awaits = awaits || node.Op == "await"
		case *js.ForEach:
			awaits = awaits || node.Await
		}
		return !awaits
	})
	return awaits
}

// declaredBy returns the variables that a statement other than an import declares.
func declaredBy(statement js.Stmt) (names []*js.Ident) {
	switch s := statement.(type) {
	case *js.Declaration:
		for _, declarator := range s.List {
			names = append(names, script.PatternNames(declarator)...)
		}
	case *js.Function:
		names = append(names, s.Name)
	case *js.Class:
		names = append(names, s.Name)
	case *js.Enum:
		names = append(names, s.Name)
	}
	return slices.DeleteFunc(names, func(name *js.Ident) bool { return name == nil })
}

// typeParameters returns the names in the generic attribute. There are none if it is blank or faulty.
func (g *generator) typeParameters() (names []string) {
	a := g.generic()
	if a == nil || strings.TrimSpace(a.Value) == "" {
		return nil
	}
	module, err := g.parser.Parse("function _<"+a.Value+"\n>() {}", js.Options{Lang: g.lang, Limits: g.Limits})
	if err == nil && len(module.Body) == 1 {
		if f, ok := module.Body[0].(*js.Function); ok && int(f.TypeParams.End) == len("function _<\n>")+len(a.Value) {
			for _, param := range f.TypeParams.Params() {
				names = append(names, param.Name.Name)
			}
			return names
		}
	}
	if errors.Is(err, tree.ErrLimit) {
		g.err = err
	}
	g.module.Errors.Add(tree.Diagnostic{Code: js.InvalidScript, Range: a.ValueRange, Message: "the generic attribute needs a list of type parameters"}, g.Limits)
	return nil
}

// writeScopedSetup writes <script setup> as a function, whose result describes the component.
func (g *generator) writeScopedSetup() {
	names := g.typeParameters()
	writeParameters := func() {
		a := g.generic()
		if len(names) > 0 {
			g.Write("<")
			g.Map(a.Value, a.ValueRange, mapped.AllFeatures)
			g.Write("\n>")
		}
	}
	var outside map[js.Stmt]bool
	if g.Setup != nil {
		outside = g.movable(names)
		g.copyScript(g.Setup, func(s js.Stmt) bool { return outside[s] })
	}
	g.Write("async function ", setupFunction)
	writeParameters()
	g.Write("() {\n")
	if g.Setup != nil {
		g.copyScript(g.Setup, func(s js.Stmt) bool { return !outside[s] })
	}
	g.writeAfterSetup()
	if g.generic() == nil {
		g.writeReturn(g.componentType())
		g.writeExport("Awaited<ReturnType<typeof " + setupFunction + ">>")
		return
	}
	g.writeReturn(g.contextType())

	// This is the shape in which published libraries have their generic components, and tools expect them.
	arguments := ""
	if len(names) > 0 {
		arguments = "<" + strings.Join(names, ", ") + ">"
	}
	context := "Awaited<ReturnType<typeof " + setupFunction + arguments + ">>"
	g.Write("const ", exported, ": ")
	g.Unmapped(writeParameters)
	g.Write("(props: ", context, `["props"], ctx?: Pick<`, context, `, "attrs" | "emit"> & { slots: Partial<`, context, `["slots"]> }, `,
		"expose?: ", context, `["expose"], setup?: Promise<`, context, ">) => ", g.fromVue("VNode"), " & { __ctx?: ", context, " } = ", anything, ";\n")
	g.writeExport("")
}

// movable returns the statements of <script setup> that go before its function: those that
// can stand only at the top level, and the types that depend on nothing inside.
func (g *generator) movable(typeParameters []string) map[js.Stmt]bool {
	body := g.Setup.Body
	holder := func(name *js.Ident) js.Stmt {
		i := sort.Search(len(body), func(i int) bool { return body[i].Span().End > name.Start })
		if i == len(body) || name.Start < body[i].Span().Start {
			return nil
		}
		return body[i]
	}
	outside := map[js.Stmt]bool{}
	for _, s := range body {
		outside[s] = isTopLevelOnly(s) || isType(s)
	}
	var inside []*js.Symbol // whose uses are yet to be followed
	declared := map[js.Stmt][]*js.Symbol{}
	for _, symbol := range g.scopes.Top.Symbols {
		if s := holder(symbol.Ident); outside[s] {
			declared[s] = append(declared[s], symbol)
		} else if s != nil {
			inside = append(inside, symbol)
		}
	}
	keep := func(use *js.Ref) {
		if s := holder(use.Ident); outside[s] && !isTopLevelOnly(s) {
			outside[s], inside = false, append(inside, declared[s]...)
		}
	}
	isParameter := map[string]bool{}
	for _, name := range typeParameters {
		isParameter[name] = true
	}
	for i := range g.scopes.Refs {
		if ref := &g.scopes.Refs[i]; isParameter[ref.Ident.Name] && (ref.Symbol == nil || ref.Symbol.Scope == g.scopes.Top) {
			keep(ref)
		}
	}
	for len(inside) > 0 {
		symbol := inside[len(inside)-1]
		inside = inside[:len(inside)-1]
		for _, use := range symbol.Uses {
			keep(use)
		}
	}
	for _, s := range body {
		if export, ok := s.(*js.Export); ok && !outside[s] {
			g.dropExport(export)
		}
	}
	return outside
}

// dropExport makes a type local that cannot leave the function.
func (g *generator) dropExport(s *js.Export) {
	g.edit(tree.Range{Start: s.Start, End: s.Declaration.Span().Start}, func() {})
}

func isType(s js.Stmt) bool {
	if export, ok := s.(*js.Export); ok {
		s = export.Declaration
	}
	switch s.(type) {
	case *js.Interface, *js.TypeAlias:
		return true
	}
	return false
}

func isTopLevelOnly(s js.Stmt) bool {
	switch s := s.(type) {
	case *js.Import, *js.ImportAlias, *js.ExportList, *js.ExportAll, *js.ExportDefault, *js.ExportAssign, *js.ExportGlobal, *js.Namespace:
		return true
	case *js.Export:
		return !isType(s)
	case *js.Declaration:
		return s.Ambient
	case *js.Function:
		return s.Ambient
	case *js.Class:
		return s.Ambient
	case *js.Enum:
		return s.Ambient
	}
	return false
}
