package vue2

import (
	"cmp"
	"iter"
	"slices"
)

// Inspect walks the tree at node in source order, as go/ast's Inspect does. It
// calls f(node), and if that returns true, walks the node's attributes, children
// and scoped slots, and then calls f(nil). The else branches of an element are
// walked as its next siblings. A nil node, such as the Element of an empty Root, has nothing to walk.
func Inspect(node Node, f func(Node) bool) {
	if !isNil(node) && f(node) {
		eachBelow(node, func(n Node) bool {
			Inspect(n, f)
			return true
		})
		f(nil)
	}
}

// Preorder yields node and all nodes below it, in the order of Inspect.
func Preorder(node Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		var visit func(Node) bool
		visit = func(n Node) bool { return yield(n) && eachBelow(n, visit) }
		if !isNil(node) {
			visit(node)
		}
	}
}

// All is Preorder for the nodes of one type, as in All[*Element](root).
func All[T Node](node Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := range Preorder(node) {
			if match, ok := n.(T); ok && !yield(match) {
				return
			}
		}
	}
}

// eachBelow visits the nodes that lie directly in node, and reports whether it got through them.
func eachBelow(node Node, visit func(Node) bool) bool {
	switch n := node.(type) {
	case *Root:
		return n.Element == nil || withBranches(n.Element, visit)
	case *Element:
		for i := range n.Attrs {
			if !visit(&n.Attrs[i]) {
				return false
			}
		}
		for _, child := range content(n) {
			if !withBranches(child, visit) {
				return false
			}
		}
	}
	return true
}

// content returns an element's children and scoped slots, in source order.
func content(el *Element) []Node {
	if el.ScopedSlots == nil {
		return el.Children
	}
	nodes := slices.Clone(el.Children)
	for _, slot := range el.ScopedSlots {
		nodes = append(nodes, slot)
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Compare(a.Span().Start, b.Span().Start) })
	return nodes
}

func withBranches(node Node, visit func(Node) bool) bool {
	if !visit(node) {
		return false
	}
	if el, ok := node.(*Element); ok {
		for _, branch := range el.elseBranches() {
			if !withBranches(branch.Element, visit) {
				return false
			}
		}
	}
	return true
}

// isNil reports whether n is nil, or a nil pointer to a node.
func isNil(n Node) bool {
	switch n := n.(type) {
	case *Element:
		return n == nil
	case *Attribute:
		return n == nil
	case *Text:
		return n == nil
	case *DynamicText:
		return n == nil
	case *Comment:
		return n == nil
	case *Root:
		return n == nil
	}
	return n == nil
}
