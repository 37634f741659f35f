package expr

import (
	"iter"

	"github.com/vuelex/vuelex/tree/js"
)

// Inspect walks the tree at node in source order, as go/ast's Inspect does. It
// calls f(node), and if that returns true, walks the node's parts and then
// calls f(nil). It does not recurse, and so is safe on a chain such as
// a+b+c+…, whose depth has no limit.
//
// It knows filters, and does not go into a *Type, as js.Inspect does.
func Inspect(node Node, f func(Node) bool) {
	var open []*Filter
	for filter, ok := node.(*Filter); ok; filter, ok = node.(*Filter) {
		if node = nil; filter != nil && f(filter) {
			open, node = append(open, filter), filter.X
		}
	}
	inspectCode(node, f)
	for i := len(open) - 1; i >= 0; i-- {
		inspectCode(open[i].Name, f)
		for _, arg := range open[i].Args {
			inspectCode(arg, f)
		}
		f(nil)
	}
}

func inspectCode(node Node, f func(Node) bool) {
	var parents []Node
	js.Inspect(node, func(n Node) bool {
		if n == nil {
			parents = parents[:len(parents)-1]
			return f(nil)
		}
		if len(parents) > 0 && inClassHead(n, parents[len(parents)-1]) || !f(n) {
			return false
		}
		if _, isType := n.(*Type); isType {
			f(nil)
			return false
		}
		parents = append(parents, n)
		return true
	})
}

// inClassHead reports whether n is one of the types before the body of a class.
func inClassHead(n, parent Node) bool {
	c, ok := parent.(*Class)
	if !ok {
		return false
	}
	_, implemented := n.(*js.TypeRef)
	return implemented || n == Node(c.TypeParams) || n == Node(c.ExtendsArgs)
}

// Preorder yields node and all nodes below it in source order.
func Preorder(node Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		more := true
		Inspect(node, func(n Node) bool {
			more = more && (n == nil || yield(n))
			return more
		})
	}
}
