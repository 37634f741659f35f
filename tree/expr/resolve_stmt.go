package expr

import (
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// handler visits the statements of v-on. Vue 3 sees no scope in them: what they declare stays free.
func (r *resolver) handler(b *js.Block) {
	if r.vue2 {
		r.statement(b)
		return
	}
	list := b.List
	for len(list) > 0 && isDirective(list[0]) {
		list = list[1:]
	}
	// Nor does it see the end of a function that is the first of them.
	if len(list) > 0 {
		if first, ok := list[0].(*js.Evaluate); ok {
			if f, ok := js.Unparen(first.X).(*js.Function); ok {
				r.functionInScope(f, nil)
				list = list[1:]
			}
		}
	}
	r.statements(list)
}

func (r *resolver) statements(list []js.Stmt) {
	for _, s := range list {
		r.statement(s)
	}
}

func (r *resolver) statement(s js.Stmt) {
	mark := len(r.open)
	switch s := s.(type) {
	case *js.Evaluate:
		r.expr(s.X)
	case *js.Block:
		r.hoist(s.List)
		r.hoisted(s.List)
	case *js.Declaration:
		r.declaration(s)
	case *js.If:
		r.expr(s.Test)
		r.statement(s.Then)
		r.statement(s.Else)
	case *js.For:
		r.bindLoopVariables(s.Init, false)
		r.node(s.Init)
		r.expr(s.Test)
		r.expr(s.Update)
		r.statement(s.Body)
	case *js.ForEach:
		r.bindLoopVariables(s.Target, false)
		r.loopTarget(s.Target)
		r.expr(s.Source)
		r.statement(s.Body)
	case *js.While:
		r.expr(s.Test)
		r.statement(s.Body)
	case *js.With:
		r.expr(s.Object)
		r.statement(s.Body)
	case *js.Jump:
		r.expr(s.X)
	case *js.Labeled:
		r.statement(s.Body)
	case *js.Switch:
		list := []js.Stmt{s}
		r.hoist(list)
		r.hoisted(list)
	case *js.Try:
		r.try(s)
	case *js.Function:
		r.function(s, nil)
	case *js.Class:
		r.class(s)
	}
	r.leave(mark)
}

// hoisted visits statements that hoist has seen.
func (r *resolver) hoisted(list []js.Stmt) {
	for _, s := range list {
		choice, ok := s.(*js.Switch)
		if !ok {
			r.statement(s)
			continue
		}
		r.expr(choice.X)
		for _, c := range choice.Cases {
			r.expr(c.Test)
			r.hoisted(c.List)
		}
	}
}

func (r *resolver) try(s *js.Try) {
	r.statement(s.Body)
	if s.Catch != nil {
		mark := len(r.open)
		r.bindPattern(s.Param, Local, Plain)
		r.pattern(s.Param, declared, Plain)
		r.statement(s.Catch)
		r.leave(mark)
	}
	if s.Finally != nil {
		r.statement(s.Finally)
	}
}

func (r *resolver) declaration(d *js.Declaration) {
	for _, x := range d.List {
		if assign, ok := x.(*js.Assign); ok {
			r.pattern(assign.Target, declared, Plain)
			r.expr(assign.Value)
		} else {
			r.pattern(x, declared, Plain)
		}
	}
}

func (r *resolver) loopTarget(n js.Node) {
	x, ok := n.(js.Expr)
	if !ok {
		r.node(n)
		return
	}
	switch x.(type) {
	case *js.Array, *js.Object:
		r.pattern(x, overlooked, Plain)
	default:
		r.target(x, Write)
	}
}

// hoist brings into scope what a block declares. As in Vue, that includes what
// its switch statements declare, and of its loops the "var" in their heads.
func (r *resolver) hoist(list []js.Stmt) {
	for _, s := range list {
		switch s := s.(type) {
		case *js.Declaration:
			if !s.Ambient {
				r.bindAll(s.List, Local)
			}
		case *js.Function:
			if s.Body != nil {
				r.bindPattern(s.Name, Local, Plain)
			}
		case *js.Class:
			if !s.Ambient {
				r.bindPattern(s.Name, Local, Plain)
			}
		case *js.For:
			r.bindLoopVariables(s.Init, true)
		case *js.ForEach:
			r.bindLoopVariables(s.Target, true)
		case *js.Switch:
			for _, c := range s.Cases {
				r.hoist(c.List)
			}
		}
	}
}

func (r *resolver) bindLoopVariables(head js.Node, vars bool) {
	if d, ok := head.(*js.Declaration); ok && (d.Keyword == "var") == vars {
		r.bindAll(d.List, Local)
	}
}

func isPrivate(name *js.Ident) bool { return strings.HasPrefix(name.Name, "#") }

// isDirective reports whether s is a string alone, as "use strict" is.
func isDirective(s js.Stmt) bool {
	if s, ok := s.(*js.Evaluate); ok {
		literal, ok := s.X.(*js.Literal)
		return ok && literal.Kind == js.String
	}
	return false
}
