package vue2

import "github.com/vuelex/vuelex/tree"

// Optimize marks the parts of a tree that never change, so that Generate can
// have them rendered once. It sets Static, StaticRoot and StaticInFor.
func Optimize(root *Root) {
	if root != nil && root.Element != nil {
		mark(root.Element, 0)
	}
}

// setting is what the elements around one mean for its marks.
type setting uint8

const (
	looped   setting = 1 << iota // there is a v-for above
	repeated                     // only <template> elements lie between it and a <template v-for>
	inSlot                       // it is given to a component, which has to be free to change it
)

// mark sets the marks of el and of all below it, in one walk, and returns el.Static.
//
// An element is taken for a static root until its parent turns out to be static
// too. The parent then takes the marks of its children, which have done the same for theirs.
func mark(el *Element, around setting) bool {
	native := around&inSlot == 0 && isReserved(el.Tag)
	static := around&inSlot == 0 && el.Pre || native && around&repeated == 0 && isInert(el)
	if !native && !keepsContent(el) {
		around |= inSlot // Vue passes over a component's else branches too
	}

	inside := around &^ repeated
	if el.loops() {
		inside |= looped
	}
	if el.Tag == "template" && (el.loops() || around&repeated != 0) {
		inside |= repeated
	}
	fixed, elements := true, 0
	for _, child := range el.Children {
		switch child := child.(type) {
		case *Element:
			fixed = mark(child, inside) && fixed
			elements++
		case *Text:
			child.Static = around&inSlot == 0
		case *Comment:
			child.Static = around&inSlot == 0
		default:
			fixed = false
		}
	}
	for _, branch := range el.elseBranches() {
		fixed = mark(branch.Element, around) && fixed
	}

	el.Static = static && (fixed || around&inSlot != 0)
	el.StaticInFor = around&looped != 0 && (el.Static || el.Once)
	el.StaticRoot = el.Static && (elements > 0 || len(el.Children) > 1) // one text is not worth a function
	if el.StaticRoot {
		for _, child := range el.Children {
			if child, ok := child.(*Element); ok {
				child.StaticRoot, child.StaticInFor = false, false
			}
		}
	}
	return el.Static
}

// keepsContent reports whether an element that is not native renders its content itself.
func keepsContent(el *Element) bool {
	return el.Tag == "slot" || el.InlineTemplate || el.Verbatim && el.Attr("inline-template") != nil
}

// isInert reports whether an element has nothing but fixed attributes. Vue asks
// which fields its node has, and so also rules out SVG and <template>.
func isInert(el *Element) bool {
	if el.HasBindings || el.For != nil || el.Branches != nil || el.Else || el.Once || el.Forbidden ||
		el.Namespace != tree.NamespaceHTML || el.InlineTemplate || el.ScopedSlots != nil || el.Tag == "template" && !el.Verbatim {
		return false
	}
	for i := range el.Bindings {
		if el.Bindings[i].Prop {
			return false
		}
	}
	return len(el.ElseIf)+len(el.Key)+len(el.Ref)+len(el.Component)+
		len(el.ClassBinding)+len(el.StyleBinding)+len(el.SlotTarget)+len(el.SlotScope) == 0
}
