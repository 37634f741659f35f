package vue2

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// outlet writes a <slot> as _t(name, fallback, props, object), without the last arguments that it lacks.
func (g *generator) outlet(out code, el *Element, inside context) code {
	out = out.add("_t(").add(cmp.Or(el.SlotName, defaultSlot))
	needed := len(out)
	if len(el.Children) == 0 {
		out = out.add(",null")
	} else {
		out = g.content(out.add(",function(){return "), el, inside, "").add("}")
		needed = len(out)
	}
	if sorts := sortsOf(el.Bindings) &^ props; sorts == 0 {
		out = out.add(",null")
	} else {
		out = out.add(",").object(el.Bindings, sorts, true)
		needed = len(out)
	}
	if object := el.attrValue("v-bind"); object != "" {
		return out.add(",").add(object).add(")")
	}
	return out[:needed].add(")")
}

// scopedSlots writes the slots of el, and tells the runtime when they may differ from those of the last render.
func (g *generator) scopedSlots(out code, el *Element, inside context) code {
	out = out.add("scopedSlots:_u([")
	start, unstable := len(out), inside.has&parentInScope != 0 || el.loops()
	for i, slot := range el.ScopedSlots {
		if i > 0 {
			out = out.add(",")
		}
		out = g.scopedSlot(out, slot, inside)
		unstable = unstable || slot.SlotTargetDynamic || slot.Branches != nil || slot.loops() || hasOutlet(slot)
	}
	switch slots := out[start:]; {
	case unstable:
		return out.add("],null,true),")
	case inside.has&inCondition != 0 && g.repeat(el, len(slots), 1):
		// Another branch may reuse the component with other slots, which the hash tells apart.
		hash := uint64(contentHash(slots))
		return code(strconv.AppendUint(out.add("],null,false,"), hash, 10)).add("),")
	}
	return out.add("]),")
}

func (g *generator) scopedSlot(out code, el *Element, c context) code {
	if g.refusal != nil {
		return out
	}
	return g.wrapped(g.roomFor(out, el.Start), el, c, wrappersOfSlot(el, c))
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
