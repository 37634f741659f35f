package vue2

import (
	"cmp"
	"strings"
)

const defaultSlot = `"default"`

// slotKey is the name under which Vue files a scoped slot.
func slotKey(slot **Element) string {
	if el := *slot; el.SlotTarget != "" || el.Origin == SlotWrapper {
		return el.SlotTarget
	}
	return defaultSlot
}

// readOldSlot reads slot, slot-scope and scope.
func (b *builder) readOldSlot(el *Element) {
	if el.Tag == "template" {
		if a := b.roles.take(roleScope); a.value() != "" {
			el.SlotScope = a.Value
			b.tip(DeprecatedScope, a.Range, `"scope" is deprecated; write v-slot`)
		} else {
			el.SlotScope = b.roles.take(roleSlotScope).value()
		}
	} else if a := b.roles.take(roleSlotScope); a.value() != "" {
		el.SlotScope = a.Value
		if b.roles.value(roleFor) != "" {
			b.tip(SlotScopeWithLoop, a.Range, "v-for on this <%s> runs outside its slot-scope; move slot-scope to a <template> around it", el.Tag)
		}
	}

	target := b.takeAnyForm(roleSlot)
	if target == "" {
		return
	}
	el.SlotTarget, el.SlotTargetDynamic = target, b.roles.isBound(roleSlot)
	if target == `""` {
		el.SlotTarget = defaultSlot
	}
	if el.Tag != "template" && el.SlotScope == "" {
		// The attribute stays, for the slots of a native shadow root.
		r := b.roles.findAnyForm(roleSlot).Range
		if el.Origin != Written {
			r.End = r.Start
		}
		el.bind(r, "slot", target)
	}
}

// readVSlot reads the first v-slot. Any other becomes a custom directive.
func (b *builder) readVSlot(el *Element) {
	a := &el.Attrs[b.roles.first[roleVSlot]]
	a.Consumed = true
	onTemplate := el.Tag == "template"
	whole := place{at: a.Range, vue: vueRangeOf(el)}
	if !onTemplate && !b.maybeComponent(traitsOf(el.Tag)) {
		b.report(MisplacedSlot, atNode(a), "<%s> is not a component, so it has no slots for v-slot to fill", el.Tag)
	}
	if el.SlotTarget != "" || el.SlotScope != "" {
		b.report(MixedSlotSyntax, whole, "v-slot replaces slot and slot-scope; remove those from this <%s>", el.Tag)
	}

	slot := el
	if !onTemplate {
		if el.ScopedSlots != nil {
			b.report(AmbiguousDefaultSlot, atNode(a), "<%s> has other scoped slots, so this v-slot needs a <template> of its own", el.Tag)
		}
		slot = b.wrapChildren(el)
	} else if el.Parent != nil && !b.open[len(b.open)-1].component {
		b.report(MisplacedSlot, whole, "<template v-slot> must be a direct child of a component, and <%s> is not one", el.Parent.Tag)
	}
	slot.SlotTarget, slot.SlotTargetDynamic = b.slotTarget(a)
	slot.SlotScope = cmp.Or(a.Value, EmptySlotScope)
	if !onTemplate {
		el.ScopedSlots = asObject(append(el.ScopedSlots, slot), slotKey)
	}
}

// wrapChildren moves el's children into a new <template>.
func (b *builder) wrapChildren(el *Element) *Element {
	wrapper := &Element{Range: el.Range, Origin: SlotWrapper, Tag: "template", Parent: el, Children: el.Children}
	el.Children = nil
	for _, n := range wrapper.Children {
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

func (b *builder) slotTarget(a *Attribute) (target string, dynamic bool) {
	name, shorthand := strings.CutPrefix(a.Name, "#")
	if !shorthand {
		if name = strings.TrimPrefix(a.Name[len("v-slot"):], ":"); name == "" {
			return defaultSlot, false
		}
	}
	if name == "" {
		b.report(MissingSlotName, atNode(a), `"#" needs a slot's name; the default slot is #default`)
	}
	if name, dynamic = unbracket(name); dynamic {
		return name, true
	}
	b.fresh().name(name)
	return b.keep(b.scratch), false
}
