package tree

import "iter"

// Inspect walks the tree at node in source order, as go/ast's Inspect does. It
// calls f(node), and if that returns true, walks the node's attributes and
// children and then calls f(nil).
func Inspect(node Node, f func(Node) bool) {
	if !isNil(node) {
		inspect(node, f)
	}
}

func inspect(node Node, f func(Node) bool) {
	if !f(node) {
		return
	}
	attrs, children := below(node)
	for i := range attrs {
		inspect(&attrs[i], f)
	}
	for _, child := range children {
		inspect(child, f)
	}
	f(nil)
}

// Preorder yields node and all nodes below it in source order, attributes included.
func Preorder(node Node) iter.Seq[Node] {
	return func(yield func(Node) bool) { _ = isNil(node) || preorder(node, yield) }
}

func preorder(node Node, yield func(Node) bool) bool {
	if !yield(node) {
		return false
	}
	attrs, children := below(node)
	for i := range attrs {
		if !yield(&attrs[i]) {
			return false
		}
	}
	for _, child := range children {
		if !preorder(child, yield) {
			return false
		}
	}
	return true
}

// All is Preorder for the nodes of one type, as in All[*Element](root).
func All[T Node](node Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		_ = isNil(node) || preorder(node, func(n Node) bool {
			match, ok := n.(T)
			return !ok || yield(match)
		})
	}
}

// below returns the nodes that lie directly in node.
func below(node Node) ([]Attribute, []Node) {
	switch n := node.(type) {
	case *Root:
		return nil, n.Children
	case *Element:
		return n.Attrs, n.Children
	}
	return nil, nil
}
