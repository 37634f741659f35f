package expr

import "github.com/vuelex/vuelex/tree/js"

// handler visits the statements of v-on. Vue 3 sees no scope in them: what they declare stays free.
func (r *resolver) handler(b *Block) {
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
		if first, ok := list[0].(*Evaluate); ok {
			if f, ok := js.Unparen(first.X).(*Function); ok {
				r.functionInScope(f, nil)
				list = list[1:]
			}
		}
	}
	r.statements(list)
}

func (r *resolver) statements(list []Stmt) {
	for _, s := range list {
		r.statement(s)
	}
}

func (r *resolver) statement(s Stmt) {
	mark := len(r.open)
	switch s := s.(type) {
	case *Evaluate:
		r.expr(s.X)
	case *Block:
		r.hoist(s.List)
		r.hoisted(s.List)
	case *Declaration:
		r.declaration(s)
	case *If:
		r.expr(s.Test)
		r.statement(s.Then)
		r.statement(s.Else)
	case *For:
		r.bindLoopVariables(s.Init, false)
		r.node(s.Init)
		r.expr(s.Test)
		r.expr(s.Update)
		r.statement(s.Body)
	case *ForEach:
		r.bindLoopVariables(s.Target, false)
		r.loopTarget(s.Target)
		r.expr(s.Source)
		r.statement(s.Body)
	case *While:
		r.expr(s.Test)
		r.statement(s.Body)
	case *With:
		r.expr(s.Object)
		r.statement(s.Body)
	case *Jump:
		r.expr(s.X)
	case *Labeled:
		r.statement(s.Body)
	case *Switch:
		list := []Stmt{s}
		r.hoist(list)
		r.hoisted(list)
	case *Try:
		r.try(s)
	case *Function:
		r.function(s, nil)
	case *Class:
		r.class(s)
	}
	r.leave(mark)
}

// hoisted visits statements that hoist has seen.
func (r *resolver) hoisted(list []Stmt) {
	for _, s := range list {
		choice, ok := s.(*Switch)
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

func (r *resolver) try(s *Try) {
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

func (r *resolver) declaration(d *Declaration) {
	for _, x := range d.List {
		if assign, ok := x.(*Assign); ok {
			r.pattern(assign.Target, declared, Plain)
			r.expr(assign.Value)
		} else {
			r.pattern(x, declared, Plain)
		}
	}
}

func (r *resolver) loopTarget(n Node) {
	x, ok := n.(Expr)
	if !ok {
		r.node(n)
		return
	}
	switch x.(type) {
	case *Array, *Object:
		r.pattern(x, overlooked, Plain)
	default:
		r.target(x, Write)
	}
}

// hoist brings into scope what a block declares. As in Vue, that includes what
// its switch statements declare, and of its loops the "var" in their heads.
func (r *resolver) hoist(list []Stmt) {
	for _, s := range list {
		switch s := s.(type) {
		case *Declaration:
			if !s.Ambient {
				r.bindAll(s.List, Local)
			}
		case *Function:
			if s.Body != nil {
				r.bindPattern(s.Name, Local, Plain)
			}
		case *Class:
			if !s.Ambient {
				r.bindPattern(s.Name, Local, Plain)
			}
		case *For:
			r.bindLoopVariables(s.Init, true)
		case *ForEach:
			r.bindLoopVariables(s.Target, true)
		case *Switch:
			for _, c := range s.Cases {
				r.hoist(c.List)
			}
		}
	}
}

func (r *resolver) bindLoopVariables(head Node, vars bool) {
	if d, ok := head.(*Declaration); ok && (d.Keyword == "var") == vars {
		r.bindAll(d.List, Local)
	}
}
