package vue2

import "github.com/vuelex/vuelex/tree"

// Optimize marks the parts of a tree that never change, so that Generate can
// have them rendered once. It sets Static, StaticRoot and StaticInFor.
func Optimize(root *Root) {
	if root != nil && root.Element != nil {
		markStatic(root.Element, false)
		markRoots(root.Element, false)
	}
}

// markStatic sets Static. An element is repeated if only <template> elements lie between it and a <template v-for>.
func markStatic(el *Element, repeated bool) {
	reserved := isReserved(el.Tag)
	el.Static = el.Pre || reserved && !repeated && isInert(el)
	// A component has to be free to change the nodes in its slots.
	if !reserved && el.Tag != "slot" && !el.InlineTemplate && (!el.Verbatim || el.Attr("inline-template") == nil) {
		return
	}
	repeatsChildren := el.Tag == "template" && (repeated || el.loops())
	for _, child := range el.Children {
		switch child := child.(type) {
		case *Element:
			markStatic(child, repeatsChildren)
			el.Static = el.Static && child.Static
		case *Text:
			child.Static = true
		case *Comment:
			child.Static = true
		default:
			el.Static = false
		}
	}
	for _, branch := range el.elseBranches() {
		markStatic(branch.Element, repeated)
		el.Static = el.Static && branch.Element.Static
	}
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

func markRoots(el *Element, inLoop bool) {
	el.StaticInFor = inLoop && (el.Static || el.Once)
	if el.StaticRoot = el.Static && isWorthHoisting(el.Children); el.StaticRoot {
		return
	}
	for _, child := range el.Children {
		if child, ok := child.(*Element); ok {
			markRoots(child, inLoop || el.loops())
		}
	}
	for _, branch := range el.elseBranches() {
		markRoots(branch.Element, inLoop)
	}
}

// isWorthHoisting reports whether static children are more than one text or comment.
func isWorthHoisting(children []Node) bool {
	if len(children) != 1 {
		return len(children) > 1
	}
	_, isElement := children[0].(*Element)
	return isElement
}
