package virtual

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// A usage is the variable that tells the props, events, slots and instance of one tag, with any type arguments inferred.
type usage struct{ name string }

func (u *usage) context() string { return "NonNullable<(typeof " + u.name + `)["__ctx"]>` }

func (u *usage) member(name string) string { return u.context() + "[" + quote(name) + "]" }

// writeComponent checks the props in one call, whose result serves the events and the slots.
func (g *generator) writeComponent(e *element) {
	component, props := g.temporary(), g.propsOf(e)
	if head, _, _ := strings.Cut(e.Tag, "."); g.locals[head] > 0 {
		g.Write(head, ";\n") // Vue does not look there for a tag, but vue-tsc counts that as a use
	}
	keyword := "const "
	if g.isNoted(e) {
		keyword = "var " // which the end of the function can see
	}
	g.Write(keyword, component, " = ")
	at, mayBeGeneric := g.writeTag(e)
	g.Write(";\n")

	instance := ""
	if mayBeGeneric {
		instance = ", " + g.instantiate(e, component, props)
	}
	e.usage = &usage{g.temporary()}
	g.Write(keyword, e.usage.name, " = ")
	if g.isHeir(e) && g.vue.CheckRequiredFallthroughAttributes { // the rest is demanded of the parent
		g.Write("__vx.optional")
	}
	g.Write("(", g.checks(), ".component(", component, instance, "))")
	g.writeTypeArguments(e.generic)
	g.Write("(")
	g.writeProps(props, at)
	g.Write(");\n")
	if e.expect.Len() > 0 {
		g.Write(e.usage.name, ";\n")
	}
	g.writeEvents(e, e.usage.context())

	// The usage depends on the props, and those may depend on the ref, so it is the last resort.
	instance = "__vx.InstanceOf<typeof " + component + ", { context: " + e.usage.context() + " }>"
	g.noteElement(e, e.usage.member("props"), instance+" | null", "__vx.Member<"+instance+`, "$el">`)
}

// instantiate has a generic constructor infer its type arguments, and returns the instance.
func (g *generator) instantiate(e *element, component string, props []prop) string {
	name := g.temporary()
	telling := slices.DeleteFunc(slices.Clone(props), func(p prop) bool { return p.isMerged || p.name == "key" || p.name == "ref" })
	write := func(keyword string) {
		g.Write(keyword, name, " = new (__vx.constructible(", component, "))(")
		g.Unmapped(func() { g.writeProps(telling, e.NameRange()) })
		g.Write(");\n")
	}
	if e.expect.Len() == 0 {
		write("const ")
		return name
	}
	// Only after the element can its errors not meet the expectation. It is worse there, as it may depend on what the slots narrow.
	e.closers = append(e.closers, func() { write("var ") })
	return g.value("typeof " + name)
}

func (g *generator) writeTypeArguments(list tree.Piece) {
	if list.Content == "" || !g.lang.HasTypes() {
		return
	}
	// The parser sees them in a call of their own.
	isValid := false
	g.Try(func() {
		isValid = g.writeValid(&code{Piece: list}, func() { g.Write("_<", list.Content, "\n>()") }, func(s js.Stmt) bool {
			evaluate, _ := s.(*js.Evaluate)
			if evaluate == nil {
				return false
			}
			call, _ := evaluate.X.(*js.Call)
			return call != nil && call.TypeArgs != nil && call.TypeArgs.Len() == len("<\n>")+len(list.Content)
		})
	}, func([]byte) bool { return false })
	if isValid {
		g.Write("<")
		g.Map(list.Content, list.Range, mapped.AllFeatures)
		g.Write("\n>")
	}
}

// writeTag writes the component that an element names. It returns where that is
// said, and whether the component may be a constructor that infers from its props.
func (g *generator) writeTag(e *element) (at tree.Range, mayBeGeneric bool) {
	tag, at := e.Tag, e.NameRange()
	is := e.consumed()
	switch {
	case is != nil && is.Directive != nil:
		g.writeBound(is)
		return is.ValueRange, true // or a union, which only "new" sees whole
	case is != nil && strings.HasPrefix(is.Value, "vue:"):
		tag, at = is.Value[len("vue:"):], is.ValueRange
	case tag == "component" || tag == "Component":
		g.Write(anything)
		return at, false
	}
	mayBeGeneric = slices.ContainsFunc(g.propsOf(e), func(p prop) bool { return !p.isMerged && p.name != "key" && p.name != "ref" })
	parts := strings.Split(tag, ".")
	if symbol := g.variableFor(parts[0]); symbol != nil && len(tag) == at.Len() {
		part := tree.Range{Start: at.Start, End: at.Start + int32(len(parts[0]))}
		g.writeName(expr.Ref{Range: part, Name: symbol.Name})
		for _, member := range parts[1:] {
			part = tree.Range{Start: part.End + 1, End: part.End + 1 + int32(len(member))}
			g.writeMember(member, part)
		}
		return at, mayBeGeneric && !g.isFromComponentFile(symbol)
	} else if symbol != nil && len(parts) == 1 {
		g.writeName(expr.Ref{Range: at, Name: symbol.Name})
		return at, mayBeGeneric
	}
	if g.isItself(tag) {
		g.Name(exported, at)
		return at, false
	}
	g.writeRegistered(g.registry("components", "GlobalComponents"), spellings(tag), at, g.vue.CheckUnknownComponents)
	return at, mayBeGeneric
}

// isFromComponentFile reports whether a variable is the default import of a .vue file, which if generic is a function.
func (g *generator) isFromComponentFile(symbol *js.Symbol) bool {
	binding := g.Binding(symbol.Name)
	return binding != nil && binding.Import != nil && binding.Import.Imported == "default" && strings.HasSuffix(binding.Import.Source, ".vue")
}

// isItself reports whether a tag names the component that is being written.
func (g *generator) isItself(tag string) bool {
	file := path.Base(g.Filename)
	own, isStated := stringIn(cmp.Or(option(g.ownOptions, "name"), option(g.optionsNode, "name")))
	if !isStated {
		own = strings.TrimSuffix(file, path.Ext(file))
	}
	registered, _ := option(g.optionsNode, "components").(*js.Object)
	return casing.Pascal(own) == casing.Pascal(tag) &&
		!slices.ContainsFunc(spellings(tag), func(name string) bool { return option(registered, name) != nil })
}
