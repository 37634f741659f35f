package vue2

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// slotOutlet writes a <slot>: its name, its fallback, and the props that it passes.
func (g *generator) slotOutlet(el *Element) {
	g.join("_t(", cmp.Or(el.SlotName, defaultSlot))
	hasProps := slices.ContainsFunc(el.Bindings, func(b Binding) bool { return !b.Prop })
	object := el.attrValue("v-bind")
	if len(el.Children) > 0 {
		g.add(",function(){return ")
		g.children(el)
		g.add("}")
	} else if hasProps || object != "" {
		g.add(",null")
	}
	if hasProps {
		g.add(",")
		g.object(el.Bindings, slotProps)
	} else if object != "" {
		g.add(",null")
	}
	if object != "" {
		g.join(",", object)
	}
	g.add(")")
}

// scopedSlots writes the slots of el, which has been entered, and tells the
// runtime when they may differ from those of the last render.
func (g *generator) scopedSlots(el *Element) {
	outer := g.outer(el)
	unstable := outer.scoped || el.loops() || slices.ContainsFunc(el.ScopedSlots, func(slot *Element) bool {
		return slot.SlotTargetDynamic || slot.Branches != nil || slot.loops() || hasOutlet(slot)
	})
	g.add("scopedSlots:_u([")
	start := len(g.code)
	for i, slot := range el.ScopedSlots {
		if i > 0 {
			g.add(",")
		}
		g.scopedSlot(slot, 0)
	}
	slots := g.code[start:]
	g.add("]")
	if unstable {
		g.add(",null,true")
	} else if (outer.conditional || el.Branches != nil) && g.spend(el, len(slots), 1) {
		// Another branch may reuse the component with other slots, which the hash tells apart.
		g.add(",null,false,")
		g.code = strconv.AppendUint(g.code, uint64(contentHash(slots)), 10)
	}
	g.add("),")
}

func hasOutlet(n Node) bool {
	el, ok := n.(*Element)
	return ok && (el.Tag == "slot" || slices.ContainsFunc(el.Children, hasOutlet))
}

// contentHash is Bernstein's hash, with xor, over UTF-16 units from last to first.
func contentHash(text []byte) uint32 {
	hash := uint32(5381)
	for end := len(text); end > 0; {
		r, size := rune(text[end-1]), 1
		if r >= utf8.RuneSelf {
			if r, size = utf8.DecodeLastRune(text[:end]); r > 0xFFFF {
				high, low := utf16.EncodeRune(r)
				hash, r = hash*33^uint32(low), high
			}
		}
		hash, end = hash*33^uint32(r), end-size
	}
	return hash
}

func (g *generator) scopedSlot(el *Element, done wrapping) {
	// With slot-scope, v-if sees the slot's parameters. With v-slot, it decides whether there is a slot.
	oldScope := el.Attr("slot-scope")
	ifInside := oldScope.value() != ""
	if el.Branches != nil && done&inIf == 0 && !ifInside {
		g.chain(el, done, (*generator).scopedSlot, "null")
		return
	}
	if el.loops() && done&inFor == 0 {
		g.openLoop(el)
		g.scopedSlot(el, done|inFor)
		g.add("})")
		return
	}

	parameters := el.SlotScope
	if parameters == EmptySlotScope {
		parameters = ""
	} else if parameters == "" && (el.Tag != "template" || oldScope == nil) {
		parameters = "undefined" // an else branch that is no slot itself
	}
	g.join("{key:", cmp.Or(el.SlotTarget, defaultSlot), ",fn:function(", parameters, "){return ")
	if el.Tag == "template" {
		g.slotContent(el, ifInside && el.Branches != nil)
	} else {
		g.element(el, done)
	}
	g.add("}")
	if parameters == "" {
		g.add(",proxy:true")
	}
	g.add("}")
}

func (g *generator) slotContent(template *Element, conditional bool) {
	if conditional {
		g.join("(", template.Branches[0].Condition, ")?")
	}
	g.enter(template)
	g.around[len(g.around)-1].pre = false // Vue passes v-pre down only through what it renders as an element
	g.childrenOr(template, "undefined")
	g.leave()
	if conditional {
		g.add(":undefined")
	}
}
