package virtual

import (
	"github.com/vuelex/vuelex/tree"
)

// writeSlot declares a constant for one of some slots, and returns its name. The slot has
// a static name, or else dynamic writes its name. A pattern reports an unknown one under any options.
func (g *generator) writeSlot(slots, name string, at tree.Range, dynamic func()) string {
	slot := g.temporary()
	g.Write("const { ")
	if dynamic == nil {
		g.writeKey(name, at)
	} else {
		g.Write("[__vx.literal(")
		dynamic()
		g.Write(")]")
	}
	g.Write(": ", slot, " } = ", slots, ";\n")
	return slot
}

// openSlot declares the parameters of a v-slot.
func (g *generator) openSlot(e *element) {
	a := directive(e.Element, "slot")
	if a == nil {
		return
	}
	owner, slots := e.usage, anything
	if owner == nil {
		owner = e.parent
	}
	if owner != nil {
		slots = g.value(owner.member("slots"))
	}
	var slot string
	switch d := a.Directive; {
	case d.Dynamic:
		slot = g.writeSlot(slots, "", d.Arg.Range, func() { g.writeExpression(g.argumentOf(d)) })
	case d.Arg.Content != "":
		slot = g.writeSlot(slots, d.Arg.Content, d.Arg.Range, nil)
	default:
		slot = g.writeSlot(slots, "default", a.NameRange(), nil)
	}
	g.open(e)
	params, ok := parametersOf(g.valueOf(a))
	if len(params) > 0 {
		slot = "__vx.slotArguments(" + slot + ")"
	}
	e.isUnbound = e.isUnbound || !ok || !g.writeParameters(params, slot)
	g.noteLocals(e, params)
}

// writeOutlet checks a <slot> against defineSlots, or without that declares the slot.
func (g *generator) writeOutlet(e *element) {
	name, at := "default", e.NameRange()
	var dynamic func()
	if a := e.consumed(); a != nil && a.Directive != nil {
		dynamic = func() { g.writeBound(a) }
	} else if a != nil && a.Value != "" {
		name, at = a.Value, a.ValueRange
	}
	if g.slots.Macro != nil {
		slot := g.writeSlot(g.value(g.slots.result()), name, at, dynamic)
		g.Write("void ", g.checks(), ".outlet(", slot, ")(")
		g.writeProps(g.propsOf(e), e.NameRange())
		g.Write(");\n")
	} else {
		g.inferSlot(e, name, dynamic)
	}
	g.writeEvents(e, "{ props: any; emit: any }")
}

// inferSlot keeps the name and the props in variables that the end of the function can see.
func (g *generator) inferSlot(e *element, name string, dynamic func()) {
	member := key(name)
	if dynamic != nil {
		variable := g.temporary()
		member = "[_ in NonNullable<(typeof " + variable + ")[0]> & PropertyKey]"
		g.Write("var ", variable, " = __vx.literal([") // in a tuple, a literal is not widened
		dynamic()
		g.Write("]);\n")
	}
	props := g.temporary()
	g.Write("var ", props, " = ")
	g.writeProps(g.propsOf(e), e.NameRange())
	g.Write(";\n")
	g.outlets = append(g.outlets, "{ "+member+"?: (props: typeof "+props+") => any }")
}
