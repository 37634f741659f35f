package vue2

import "cmp"

// wrapper is code that goes around an element's own.
type wrapper uint8

const (
	noWrapper   wrapper = iota
	hoisted             // _m(0), with the element in a static render function
	cached              // _o(element,0,key), for v-once in a loop
	uncached            // nothing, for v-once in a loop without a key
	loop                // _l((list),function(item){return element})
	chain               // (condition)?element:others, where the others are elements
	slotChain           // the same, where the others are scoped slots
	slotEntry           // {key:name,fn:function(parameters){return element}}
	slotGuard           // (condition)?content:undefined, in a scoped slot
	contentOnly         // no wrapper: in place of a slot's <template> comes its content
)

// wrappers is a list of them, a byte each, with the outermost lowest.
type wrappers uint64

// with returns the list with w around it, if wanted.
func (list wrappers) with(w wrapper, wanted bool) wrappers {
	if !wanted {
		return list
	}
	return list<<8 | wrappers(w)
}

// conditional reports whether e starts a v-if chain.
func (e *Element) conditional() bool { return len(e.Branches) > 0 && e.Branches[0].Condition != "" }

// wrappersOf lists the wrappers of an element, from the inside out. A v-if sees
// the aliases of the v-for beside it, unless v-once lies between them.
func wrappersOf(el *Element, c context) (list wrappers) {
	return list.
		with(chain, el.conditional() && !el.Once).
		with(loop, el.loops()).
		with(onceWrapper(el, c), el.Once).
		with(chain, el.conditional() && el.Once).
		with(hoisted, el.StaticRoot)
}

// wrappersOfSlot is wrappersOf for a scoped slot. Beside slot-scope, a v-if sees
// the slot's parameters. Beside v-slot, it decides whether there is a slot.
func wrappersOfSlot(el *Element, c context) (list wrappers) {
	inner := el.conditional() && el.attrValue("slot-scope") != ""
	if el.Tag == "template" {
		list = list.with(contentOnly, true).with(slotGuard, inner)
	} else {
		list = list.with(onceWrapper(el, c), el.Once).with(chain, inner).with(hoisted, el.StaticRoot)
	}
	return list.with(slotEntry, true).with(loop, el.loops()).with(slotChain, el.conditional() && !inner)
}

func onceWrapper(el *Element, c context) wrapper {
	switch {
	case !el.StaticInFor:
		return hoisted
	case c.loop == nil || c.loop.Key == "":
		return uncached
	}
	return cached
}

// wrapped writes an element inside a list of wrappers.
func (g *generator) wrapped(out code, el *Element, c context, list wrappers) code {
	outermost, rest := wrapper(list), list>>8
	switch outermost {
	case noWrapper:
		return g.vnode(out, el, c)

	case hoisted:
		if el.Pre || c.has&inPre != 0 {
			c.has |= inStaticPre
		}
		start := len(out)
		out = g.wrapped(out, el, c, rest)
		g.statics = append(g.statics.add(functionStart), out[start:]...).add(functionEnd)
		g.ends = append(g.ends, len(g.statics))
		out = out[:start].add("_m(").number(len(g.ends) - 1 - g.firstStatic)
		if el.StaticInFor {
			out = out.add(",true")
		}
		return out.add(")")

	case cached:
		if !g.repeat(el, len(c.loop.Key), repeatCost) {
			return out
		}
		out = g.wrapped(out.add("_o("), el, c, rest)
		g.onces++
		return out.add(",").number(g.onces - 1).add(",").add(c.loop.Key).add(")")

	case uncached:
		g.report(OnceInUnkeyedLoop, atAttr(el, el.Attr("v-once")), "v-once has no effect unless the v-for around it has a key")
		return g.wrapped(out, el, c, rest)

	case loop:
		if el.Key == "" && el.Tag != "slot" && isComponent(el) {
			g.warn(UnkeyedComponentLoop, tagRange(el), "<%s> is repeated without a key, so its state does not follow the items", el.Tag)
		}
		return g.wrapped(out.loopStart(el.For), el, c, rest).add("})")

	case chain, slotChain:
		out = g.wrapped(out.condition(el.Branches[0]), el, c, rest)
		return g.elseBranches(out.add(":"), el, c, outermost)

	case slotGuard:
		return g.wrapped(out.condition(el.Branches[0]), el, c, rest).add(":undefined")

	case slotEntry:
		parameters := slotParameters(el)
		out = out.add("{key:").add(cmp.Or(el.SlotTarget, defaultSlot)).add(",fn:function(").add(parameters).add("){return ")
		out = g.wrapped(out, el, c, rest).add("}")
		if parameters == "" {
			out = out.add(",proxy:true")
		}
		return out.add("}")

	default:
		inside := c.inside(el)
		inside.has &^= inPre // Vue passes v-pre down only through what it renders as an element
		return g.content(out, el, inside, "undefined")
	}
}

func (c code) condition(b Branch) code { return c.add("(").add(b.Condition).add(")?") }

func (c code) loopStart(f *For) code {
	c = c.add("_l((").add(f.Source).add("),function(").add(f.Alias)
	for _, name := range f.Iterators {
		if name != "" {
			c = c.add(",").add(name)
		}
	}
	return c.add("){return ")
}

// elseBranches writes the rest of head's chain or slotChain, up to its first v-else.
func (g *generator) elseBranches(out code, head *Element, c context, kind wrapper) code {
	if head.Parent != nil && head.Parent.Origin == SlotWrapper && c.has&parentInScope == 0 {
		c.has &^= inScope // Vue does not move else branches into the wrapper
	}
	for _, branch := range head.elseBranches() {
		if branch.Condition != "" {
			out = out.condition(branch)
		}
		if kind == slotChain {
			out = g.scopedSlot(out, branch.Element, c)
		} else {
			out = g.element(out, branch.Element, c)
		}
		if branch.Condition == "" {
			return out
		}
		out = out.add(":")
	}
	if kind == slotChain {
		return out.add("null")
	}
	return out.add("_e()")
}

func slotParameters(el *Element) string {
	switch {
	case el.SlotScope == EmptySlotScope:
		return ""
	case el.SlotScope == "" && (el.Tag != "template" || el.Attr("slot-scope") == nil):
		return "undefined" // an else branch that is no slot itself
	}
	return el.SlotScope
}
