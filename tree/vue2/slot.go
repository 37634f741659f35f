package vue2

import (
	"cmp"

	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// An element says in one of three ways which slot it fills:
//
//	<p slot="a" slot-scope="b">  the old attributes, on any element
//	<template v-slot:a="b">      v-slot, on a template inside a component
//	<c v-slot:a="b">             v-slot on the component, for all its children
//
// The third is turned into the second when the component ends.

const defaultSlot = `"default"`

// readScope reads slot-scope, or a template's scope, which comes first and wins.
func (b *builder) readScope(el *Element, r role) {
	onTemplate := el.Tag == "template"
	if el.SlotScope != "" || r == roleScope && !onTemplate {
		return
	}
	a := b.roles.take(r)
	el.SlotScope = a.Value
	switch {
	case a.Value == "":
	case r == roleScope:
		b.hold(oldScope, a)
	case !onTemplate && b.roles.value(roleFor) != "":
		b.hold(scopeBesideLoop, a)
	}
}

// readSlotUse reads slot, and the first v-slot. Any other v-slot is left to be a custom directive.
func (b *builder) readSlotUse(f *frame) {
	el, x := f.el, &b.roles
	onTemplate := el.Tag == "template"
	if target := b.takeAnyForm(roleSlot); target != "" {
		el.SlotTarget, el.SlotTargetDynamic = target, x.isBound(roleSlot)
		if target == `""` {
			el.SlotTarget = defaultSlot
		}
		if !onTemplate && el.SlotScope == "" {
			// The attribute stays, for the slots of a native shadow root.
			r := x.findAnyForm(roleSlot).Range
			if el.Origin != Written {
				r.End = r.Start
			}
			b.lists.bindings = append(b.lists.bindings, Binding{Range: r, Name: "slot", Value: target})
		}
	}
	if x.take(roleVSlot) == nil {
		return
	}

	a := &x.attrs[x.first[roleVSlot]]
	for _, rule := range [...]struct {
		fault
		broken bool
	}{
		{slotOnPlainTag, !onTemplate && !f.takesSlots},
		{slotOutsideComponent, onTemplate && el.Parent != nil && !b.top().takesSlots},
		{mixedSlots, el.SlotTarget != "" || el.SlotScope != ""},
		{unnamedSlot, a.Name == "#"},
	} {
		if rule.broken {
			b.hold(rule.fault, a)
		}
	}
	if onTemplate {
		b.makeSlot(el, a)
	} else {
		f.ownSlot = a
	}
}

// makeSlot makes a template the scoped slot that a v-slot names.
func (b *builder) makeSlot(template *Element, a *Attribute) {
	arg, _ := syntax2.SlotArgument(a.Name)
	name, dynamic := syntax2.Unbracket(arg)
	switch {
	case dynamic:
	case name == "" && a.Name != "#":
		name = defaultSlot
	default:
		name = b.keepCode(b.scratch[:0].name(name))
	}
	template.SlotTarget, template.SlotTargetDynamic, template.SlotScope = name, dynamic, cmp.Or(a.Value, EmptySlotScope)
}

// takeScopedSlots gives an element the scoped slots in its content, and returns the children that are left.
func (b *builder) takeScopedSlots(f *frame, content []Node) []Node {
	slots, children := b.lists.slots[:0], content[:0]
	for _, n := range content {
		if el, ok := n.(*Element); ok && el.SlotScope != "" {
			slots = append(slots, el)
		} else {
			children = append(children, n)
		}
	}
	if f.ownSlot != nil {
		if len(slots) > 0 {
			b.hold(ambiguousSlot, f.ownSlot)
		}
		slots, children = append(slots, b.wrap(children, f)), nil
	}
	b.lists.slots = slots
	f.el.ScopedSlots, f.el.Plain = store(&b.slots, asObject(slots, slotKey)), false
	return children
}

// wrap returns the template that a component's own v-slot stands for.
func (b *builder) wrap(children []Node, f *frame) *Element {
	wrapper := b.elements.New()
	*wrapper = Element{Range: f.el.Range, Origin: SlotWrapper, Tag: "template", Parent: f.el, Children: store(&b.nodes, children)}
	b.makeSlot(wrapper, f.ownSlot)
	for _, n := range children {
		switch n := n.(type) {
		case *Element:
			n.Parent = wrapper // Vue leaves the parent of an else branch as it was
		case *Text:
			n.Parent = wrapper
		case *DynamicText:
			n.Parent = wrapper
		case *Comment:
			n.Parent = wrapper
		}
	}
	return wrapper
}

// slotKey is the name under which Vue files a scoped slot.
func slotKey(slot **Element) string {
	if el := *slot; el.SlotTarget != "" || el.Origin == SlotWrapper {
		return el.SlotTarget
	}
	return defaultSlot
}
