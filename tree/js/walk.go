package js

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
	if isNil(node) {
		return
	}
	var room [64]Node // enough for most trees
	for stack := nodes(room[:0]).add(node); len(stack) > 0; {
		top := len(stack) - 1
		node, stack = stack[top], stack[:top]
		if f(node) && node != nil {
			stack = append(stack.addParts(node), nil)
			slices.Reverse(stack[top:])
		}
	}
}

// isNil reports whether a node is absent, as the name of a function may be.
func isNil(node Node) bool {
	v := reflect.ValueOf(node)
	return node == nil || v.Kind() == reflect.Pointer && v.IsNil()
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

// All yields the nodes of type T at or below node in source order, as tree.All does.
func All[T Node](node Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := range Preorder(node) {
			if match, ok := n.(T); ok && !yield(match) {
				return
			}
		}
	}
}

// Unparen returns x without any parentheses around it. It takes nil.
func Unparen(x Expr) Expr {
	for paren, ok := x.(*Paren); ok; paren, ok = x.(*Paren) {
		x = paren.X
	}
	return x
}

// Unwrap returns x without the parentheses and TypeScript casts around it,
// none of which changes its value. It takes nil.
func Unwrap(x Expr) Expr {
	x = Unparen(x)
	for cast, ok := x.(*Cast); ok; cast, ok = x.(*Cast) {
		x = Unparen(cast.X)
	}
	return x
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
	s = slices.Grow(s, len(list)) // a list may be most of the file
	for _, n := range list {
		s = s.add(n)
	}
	return s
}

func (s nodes) addParts(n Node) nodes {
	switch n := n.(type) {
	case *Ident, *Literal:
		return s
	case *Template:
		return addAll(addSome(s.add(n.Tag), n.TypeArgs), n.Exprs)
	case *Array:
		return addAll(s, n.Elements)
	case *Object:
		return addAll(s, n.Properties)
	case *Property:
		s = addSome(s, n.Decorators)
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
		s = addSome(addSome(addSome(s, n.Decorators), n.Name), n.TypeParams)
		return addAll(addAll(addSome(s.add(n.Extends), n.ExtendsArgs), n.Implements), n.Members)
	case *Cast:
		if n.Kind == Assertion {
			return s.add(n.Type).add(n.X)
		}
		return addSome(s.add(n.X), n.Type)
	case *Typed:
		return addSome(addSome(s, n.Decorators).add(n.Target), n.Type)
	case *Decorators:
		return addAll(s, n.List)
	case *JSXElement:
		return addAll(addAll(addSome(s.add(n.Name), n.TypeArgs), n.Attributes), n.Children)
	case *JSXAttribute:
		return s.add(n.Name).add(n.Value)
	case *JSXExpr:
		return s.add(n.X)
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
	return s.addModuleParts(n)
}

func (s nodes) addModuleParts(n Node) nodes {
	switch n := n.(type) {
	case *Module:
		return addAll(s, n.Body)
	case *Import:
		return addSome(addAll(s, n.Specifiers).add(n.Source), n.Attributes)
	case *ImportSpecifier:
		if n.Imported != Expr(n.Local) {
			s = s.add(n.Imported)
		}
		return s.add(n.Local)
	case *ImportAlias:
		return addSome(s.add(n.Name).add(n.Target), n.Source)
	case *Export:
		return s.add(n.Declaration)
	case *ExportDefault:
		return s.add(n.X)
	case *ExportList:
		return addSome(addSome(addAll(s, n.Specifiers), n.Source), n.Attributes)
	case *ExportSpecifier:
		if n.Local != n.Exported {
			s = s.add(n.Local)
		}
		return s.add(n.Exported)
	case *ExportAll:
		return addSome(s.add(n.As).add(n.Source), n.Attributes)
	case *ExportAssign:
		return s.add(n.X)
	case *ExportGlobal:
		return s.add(n.Name)
	case *Interface:
		return addAll(addAll(s.add(n.Name), n.TypeParams), n.Extends).add(n.Body)
	case *TypeAlias:
		return addAll(s.add(n.Name), n.TypeParams).add(n.Type)
	case *Enum:
		return addAll(s.add(n.Name), n.Members)
	case *Namespace:
		return addSome(addSome(addAll(s, n.Path), n.Source), n.Body)
	}
	return s.addTypeParts(n)
}

func (s nodes) addTypeParts(n Node) nodes {
	switch n := n.(type) {
	case *Type:
		return s.add(n.X)
	case *TypeArgs:
		return addAll(s, n.List)
	case *TypeParams:
		return addAll(s, n.List)
	case *TypeParam:
		return s.add(n.Name).add(n.Constraint).add(n.Default)
	case *LiteralType:
		return s.add(n.Value)
	case *TemplateType:
		return addAll(s, n.Types)
	case *TypeRef:
		return addAll(s.add(n.Name), n.Args)
	case *TypeQuery:
		return addAll(s.add(n.Name), n.Args)
	case *ImportType:
		return addAll(addSome(s.add(n.Source), n.Attributes).add(n.Name), n.Args)
	case *ArrayType:
		return s.add(n.Element)
	case *IndexedType:
		return s.add(n.X).add(n.Index)
	case *TupleType:
		return addAll(s, n.Elements)
	case *TupleElement:
		return addSome(s, n.Label).add(n.Type)
	case *UnionType:
		return addAll(s, n.List)
	case *IntersectionType:
		return addAll(s, n.List)
	case *FunctionType:
		return addAll(s, n.TypeParams).add(n.Params).add(n.Result)
	case *ObjectType:
		return addAll(s, n.Members)
	case *TypeMember:
		return s.add(n.Key).add(n.Type)
	case *MappedType:
		return s.add(n.Key).add(n.Keys).add(n.As).add(n.Value)
	case *ConditionalType:
		return s.add(n.Check).add(n.Extends).add(n.Then).add(n.Else)
	case *InferType:
		return s.add(n.Name).add(n.Constraint)
	case *TypeOperator:
		return s.add(n.X)
	case *ParenType:
		return s.add(n.X)
	case *TypePredicate:
		return s.add(n.Name).add(n.Type)
	}
	return s
}
