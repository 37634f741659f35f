package expr

import (
	"iter"
	"reflect"
	"slices"
)

// Inspect walks the tree at node in source order, as go/ast's Inspect does. It
// calls f(node), and if that returns true, walks the node's parts and then
// calls f(nil). It does not recurse, and so is safe on a chain such as
// a+b+c+…, whose depth has no limit.
func Inspect(node Node, f func(Node) bool) {
	if node == nil || reflect.ValueOf(node).IsZero() { // such as the Name of a function that has none
		return
	}
	for stack := (nodes{}).add(node); len(stack) > 0; {
		top := len(stack) - 1
		if node, stack = stack[top], stack[:top]; f(node) && node != nil {
			stack = append(stack.addParts(node), nil)
			slices.Reverse(stack[top:])
		}
	}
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

type nodes []Node

func (s nodes) add(n Node) nodes {
	if n == nil {
		return s
	}
	return append(s, n)
}

// addSome adds n unless it is a nil pointer.
func addSome[T any, P interface {
	*T
	Node
}](s nodes, n P) nodes {
	if n == nil {
		return s
	}
	return append(s, n)
}

func addAll[T Node](s nodes, list []T) nodes {
	for _, n := range list {
		s = s.add(n)
	}
	return s
}

func (s nodes) addParts(n Node) nodes {
	switch n := n.(type) {
	case *Template:
		return addAll(addSome(s.add(n.Tag), n.TypeArgs), n.Exprs)
	case *Array:
		return addAll(s, n.Elements)
	case *Object:
		return addAll(s, n.Properties)
	case *Property:
		if n.Kind != Shorthand {
			s = s.add(n.Key)
		}
		return addSome(s, n.Type).add(n.Value)
	case *Spread:
		return s.add(n.X)
	case *Unary:
		return s.add(n.X)
	case *Binary:
		return s.add(n.X).add(n.Y)
	case *Assign:
		return s.add(n.Target).add(n.Value)
	case *Conditional:
		return s.add(n.Test).add(n.Then).add(n.Else)
	case *Member:
		return s.add(n.X).add(n.Property)
	case *Call:
		return addAll(addSome(s.add(n.Callee), n.TypeArgs), n.Args)
	case *Filter:
		return addAll(s.add(n.X).add(n.Name), n.Args)
	case *Sequence:
		return addAll(s, n.List)
	case *Paren:
		return s.add(n.X)
	case *Params:
		return addAll(s, n.List)
	case *Function:
		s = addSome(addSome(s, n.Name), n.TypeParams)
		return addSome(s.add(n.Params), n.Result).add(n.Body)
	case *Class:
		return addAll(addSome(s, n.Name).add(n.Extends), n.Members)
	case *Cast:
		if n.Kind == Assertion {
			return s.add(n.Type).add(n.X)
		}
		return addSome(s.add(n.X), n.Type)
	case *Typed:
		return addSome(s.add(n.Target), n.Type)
	}
	return s.addStatementParts(n)
}

func (s nodes) addStatementParts(n Node) nodes {
	switch n := n.(type) {
	case *Block:
		return addAll(s, n.List)
	case *Evaluate:
		return s.add(n.X)
	case *Declaration:
		return addAll(s, n.List)
	case *If:
		return s.add(n.Test).add(n.Then).add(n.Else)
	case *For:
		return s.add(n.Init).add(n.Test).add(n.Update).add(n.Body)
	case *ForEach:
		return s.add(n.Target).add(n.Source).add(n.Body)
	case *While:
		if n.Do {
			return s.add(n.Body).add(n.Test)
		}
		return s.add(n.Test).add(n.Body)
	case *With:
		return s.add(n.Object).add(n.Body)
	case *Jump:
		return addSome(s, n.Label).add(n.X)
	case *Labeled:
		return s.add(n.Label).add(n.Body)
	case *Switch:
		return addAll(s.add(n.X), n.Cases)
	case *Case:
		return addAll(s.add(n.Test), n.List)
	case *Try:
		return addSome(addSome(s.add(n.Body).add(n.Param), n.Catch), n.Finally)
	}
	return s
}
