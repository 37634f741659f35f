package virtual

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// An element is one that is being written.
type element struct {
	*tree.Element
	remarks
	parent *usage // the component whose slots it may fill, or nil
	usage  *usage // if it is a component itself

	closers   []func() // for the blocks that its code has opened, from the outside in
	isUnbound bool     // it fails to declare names that its content uses
}

// writeElement reports whether an else may follow. A v-if is an if and a v-slot a block,
// with no function anywhere, so that what a condition narrows stays narrowed.
func (g *generator) writeElement(e *element, afterIf bool) (isIf bool) {
	loops := g.loops
	g.heeding(e.remarks, func() {
		isIf = g.openBranch(e, afterIf)
		g.openLoop(e)
		own := func() {
			switch e.Kind {
			case tree.Component:
				g.writeComponent(e)
			case tree.Slot:
				g.writeOutlet(e)
			default:
				g.writeNative(e)
			}
			g.writeDirectives(e)
			g.openSlot(e)
		}
		if e.isUnbound {
			g.Muted(own)
		} else {
			own()
		}
	})
	parent := e.usage
	if e.Kind == tree.Template && directive(e.Element, "slot") == nil {
		parent = e.parent
	}
	if e.skip || e.isUnbound {
		g.Muted(func() { g.writeNodes(e.Children, parent) })
	} else {
		g.writeNodes(e.Children, parent)
	}
	for _, end := range slices.Backward(e.closers) {
		end()
	}
	g.loops = loops
	return isIf
}

// open starts a block that lasts to the end of the element.
func (g *generator) open(e *element) {
	g.Write("{\n")
	e.closers = append(e.closers, func() { g.Write("}\n") })
}

func (g *generator) openBranch(e *element, afterIf bool) (isIf bool) {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		if a.Directive == nil || !slices.Contains([]string{"if", "else-if", "else"}, a.Directive.Name) {
			continue
		}
		if a.Directive.Name != "if" && afterIf {
			g.Write("else ")
		}
		if isIf = a.Directive.Name != "else"; isIf {
			g.Write("if (")
			g.writeCondition(g.valueOf(a))
			g.Write(") ")
		}
		g.open(e)
		break
	}
	return isIf
}

func (g *generator) openLoop(e *element) {
	a := directive(e.Element, "for")
	if a == nil {
		return
	}
	g.loops++
	loop := a.Directive.For
	if loop == nil {
		e.isUnbound = true
		g.module.Errors.Add(tree.Diagnostic{Code: tree.InvalidExpression, Range: a.Range, Message: `v-for needs a value of the form "item in items"`}, g.Limits)
		return
	}
	entry := g.temporary() // the aliases are declared inside, since the source may use their names
	entries := "entries"
	if g.generic() != nil {
		entries = "genericEntries"
	}
	g.Write("for (const ", entry, " of __vx.", entries, "(")
	g.writeExpression(g.codeAt(loop.Source, entity.InAttribute))
	g.Write(")) ")
	g.open(e)
	var aliases []parameter
	for _, piece := range []tree.Piece{loop.Value, loop.Key, loop.Index} {
		var list []parameter
		if piece.Content != "" {
			var ok bool
			list, ok = parametersOf(g.codeAt(piece, entity.InAttribute))
			e.isUnbound = e.isUnbound || !ok
		}
		if len(list) == 0 {
			list = []parameter{{}}
		}
		aliases = append(aliases, list...)
	}
	for len(aliases) > 0 && aliases[len(aliases)-1].node == nil {
		aliases = aliases[:len(aliases)-1]
	}
	e.isUnbound = e.isUnbound || !g.writeParameters(aliases, entry)
	g.noteLocals(e, aliases)
}

// noteLocals records the names that an element declares, until its end.
func (g *generator) noteLocals(e *element, list []parameter) {
	for _, p := range list {
		if p.node == nil || e.isUnbound {
			continue
		}
		for _, name := range script.PatternNames(p.node) {
			g.locals[name.Name]++
			e.closers = append(e.closers, func() { g.locals[name.Name]-- })
		}
	}
}

func (g *generator) nativeAttributes() string {
	return "import(" + quote(g.vue.Lib+"/jsx-runtime") + ").JSX.IntrinsicElements"
}

// extraProps returns the type of what may be passed beyond the declared props.
func (g *generator) extraProps() string {
	if g.vue.CheckUnknownProps {
		return "unknown"
	}
	return "Record<string, unknown>"
}

// checks returns the helpers that treat unknown props as the options ask.
func (g *generator) checks() string {
	if g.vue.CheckUnknownProps {
		return "__vx.strict"
	}
	return "__vx.lenient"
}

func (g *generator) writeNative(e *element) {
	attributes := g.nativeAttributes() + "[" + quote(e.Tag) + "]"
	if props := g.propsOf(e); len(props) > 0 {
		g.Write("void ", g.value("__vx.Element<"+attributes+", "+g.extraProps()+">"), "(") // a call that is a statement would cost a step in each narrowing
		g.writeProps(props, e.NameRange())
		g.Write(");\n")
	}
	g.writeEvents(e, "{ props: "+attributes+"; emit: unknown }")
	if e.Kind != tree.Template {
		typ := "__vx.ElementOf<" + quote(e.Tag) + ">"
		g.noteElement(e, attributes, typ, typ)
	}
}

// isNoted reports whether anything outside the template needs an element's types.
func (g *generator) isNoted(e *element) bool {
	return g.refName(e) != "" || g.isHeir(e) || g.isRoot[e.Element] && (g.vue.InferComponentDollarEl || g.vue.InferTemplateDollarEl)
}

func (g *generator) refName(e *element) string {
	if a := e.Attr("ref"); a != nil && g.wantsRefs {
		return a.Value
	}
	return ""
}

// isHeir reports whether an element gets the attributes that the component does not declare.
func (g *generator) isHeir(e *element) bool {
	return g.vue.FallthroughAttributes && (g.isRoot[e.Element] && g.inheritsAttributes() || slices.ContainsFunc(e.Attrs, func(a tree.Attribute) bool {
		return a.Name == "v-bind" && strings.TrimSpace(a.Value) == "$attrs"
	}))
}

// noteElement records what an element adds to the component's types.
func (g *generator) noteElement(e *element, props, ref, node string) {
	if name := g.refName(e); name != "" {
		if g.templateRefs[name] == nil {
			g.refNames = append(g.refNames, name)
		}
		if g.loops > 0 {
			ref = "(" + ref + ")[]"
		}
		g.templateRefs[name] = append(g.templateRefs[name], ref)
	}
	if g.isRoot[e.Element] && (g.vue.InferComponentDollarEl || g.vue.InferTemplateDollarEl) {
		g.rootElements = append(g.rootElements, node)
	}
	if !g.isHeir(e) {
		return
	}
	props = "__vx.Known<" + props + ">"
	if !g.vue.CheckRequiredFallthroughAttributes {
		g.heirs = append(g.heirs, "Partial<"+props+">")
		return
	}
	given := []string{"never"}
	for _, p := range g.propsOf(e) {
		given = append(given, quote(p.name))
	}
	g.heirs = append(g.heirs, "Omit<"+props+", "+strings.Join(given, " | ")+">")
}
