// Package hoist says which parts of a <script setup> Vue moves out of setup().
package hoist

import (
	"slices"

	"github.com/vuelex/vuelex/tree/js"
)

// IsConstant reports whether a statement declares only constants that are made
// of literals. Unless there is a plain script too, they are made once for all instances.
func IsConstant(statement js.Stmt) bool {
	switch s := statement.(type) {
	case *js.Enum:
		return !s.Ambient && !slices.ContainsFunc(s.Members, func(m *js.Property) bool { return m.Value != nil && !IsLiteral(m.Value) })
	case *js.Declaration:
		return s.Keyword == "const" && !s.Ambient && !slices.ContainsFunc(s.List, isComputed)
	}
	return false
}

// isComputed reports whether a declarator is more than a name with a literal value.
func isComputed(declarator js.Expr) bool {
	assign, ok := declarator.(*js.Assign)
	if !ok {
		return true
	}
	target := assign.Target
	if typed, ok := target.(*js.Typed); ok {
		target = typed.Target
	}
	_, named := target.(*js.Ident)
	return !named || !IsLiteral(assign.Value)
}

// IsLiteral reports whether x has only operators and literals, and no regular expression.
func IsLiteral(x js.Expr) bool {
	for { // a loop down the left, since a chain of operators can be of any length
		switch e := js.Unwrap(x).(type) {
		case *js.Literal:
			return e.Kind != js.Keyword && e.Kind != js.Regexp
		case *js.Template:
			return e.Tag == nil && areLiterals(e.Exprs...)
		case *js.Sequence:
			return areLiterals(e.List...)
		case *js.Conditional:
			return areLiterals(e.Test, e.Then, e.Else)
		case *js.Unary:
			if e.Op == "await" || e.Op == "++" || e.Op == "--" {
				return false
			}
			x = e.X
		case *js.Binary:
			if !IsLiteral(e.Y) {
				return false
			}
			x = e.X
		default:
			return false
		}
	}
}

func areLiterals(list ...js.Expr) bool {
	return !slices.ContainsFunc(list, func(x js.Expr) bool { return !IsLiteral(x) })
}

// ModelOptions returns those options of a defineModel that go to its prop, which
// is all but get and set. It reports false if they cannot be told apart: Vue then gives all to both.
func ModelOptions(x js.Expr) (options []*js.Property, separable bool) {
	object, ok := x.(*js.Object)
	if !ok {
		return nil, false
	}
	for _, part := range object.Properties {
		p, ok := part.(*js.Property)
		if !ok || p.Computed {
			return nil, false
		}
		if name, _ := p.Name(); name != "get" && name != "set" {
			options = append(options, p)
		}
	}
	return options, true
}
