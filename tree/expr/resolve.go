package expr

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/tree/js/global"
	"github.com/vuelex/vuelex/tree/js"
)

// resolver finds the references in syntax trees, and what each refers to.
//
// In Vue 3 it is the compiler that decides which names are the component's,
// and its idea of scope is simpler than JavaScript's. The resolver follows it.
// Vue 2 leaves the question to the JavaScript engine.
type resolver struct {
	refs     []Ref
	bindings []*Binding
	filters  []Use
	arena    slab.Slab[Binding]
	account  *budget.Account
	lists    budget.Gauge[Ref] // counts those that grow by append
	reserved int               // refs that were paid for at once

	visible map[string]*Binding // the innermost of each name
	open    []*Binding          // in the order in which they came into scope
	spine   []js.Expr           // see chain
	vue2    bool
}

// reset takes back the bindings, also if the limit on memory has left some in scope.
func (r *resolver) reset(account *budget.Account) {
	r.leave(0)
	r.arena.Start(account, 8)
	r.lists.Start(account)
	r.account, r.spine, r.reserved = account, r.spine[:0], 0
}

func (r *resolver) weigh() { r.lists.Reach(len(r.refs) - r.reserved + len(r.bindings) + len(r.open)) }

func (r *resolver) bind(at Range, name string, kind BindingKind, spelling Spelling) {
	if name == "" { // a hole in recovered code
		return
	}
	if r.visible == nil {
		r.visible = map[string]*Binding{}
	}
	b := r.arena.Put(Binding{Range: at, Name: name, Kind: kind, Spelling: spelling, Shadows: r.visible[name]})
	r.visible[name], r.open = b, append(r.open, b)
	if kind != Event {
		r.bindings = append(r.bindings, b)
	}
	r.weigh()
}

// leave ends the scope that began when len(r.open) was mark.
func (r *resolver) leave(mark int) {
	for i := len(r.open) - 1; i >= mark; i-- {
		if b := r.open[i]; b.Shadows != nil {
			r.visible[b.Name] = b.Shadows
		} else {
			delete(r.visible, b.Name)
		}
	}
	r.open = r.open[:mark]
}

func (r *resolver) lookUp(name string) *Binding {
	if len(r.open) == 0 {
		return nil
	}
	return r.visible[name]
}

func (r *resolver) refer(at Range, name string, access Access, spelling Spelling) {
	if name == "" {
		return
	}
	b := r.lookUp(name)
	r.refs = append(r.refs, Ref{Range: at, Name: name, Binding: b, Access: access, Spelling: spelling, Global: b == nil && global.Allowed(name, r.vue2)})
	r.weigh()
}

func (r *resolver) name(x *js.Ident, access Access, spelling Spelling) {
	if x.Name != "arguments" && x.Name != "this" && !isPrivate(x) {
		r.refer(x.Range, x.Name, access, spelling)
	}
}

// bindPattern brings the names that x declares into scope.
func (r *resolver) bindPattern(x js.Expr, kind BindingKind, spelling Spelling) {
	switch x := x.(type) {
	case *js.Ident:
		r.bind(x.Range, x.Name, kind, spelling)
	case *js.Array:
		r.bindAll(x.Elements, kind)
	case *js.Object:
		r.bindAll(x.Properties, kind)
	case *js.Property:
		r.bindPattern(x.Value, kind, spellingOf(x))
	case *js.Spread:
		r.bindPattern(x.X, kind, Plain)
	case *js.Assign:
		r.bindPattern(x.Target, kind, spelling)
	case *js.Typed:
		if !x.Property || r.vue2 {
			r.bindPattern(x.Target, kind, spelling)
		}
	}
}

func (r *resolver) bindAll(list []js.Expr, kind BindingKind) {
	for _, x := range list {
		r.bindPattern(x, kind, Plain)
	}
}

func spellingOf(property *js.Property) Spelling {
	if property.Kind == js.Shorthand {
		return InShorthand
	}
	return Plain
}

// role is what becomes of the names in a pattern.
type role uint8

const (
	declared   role = iota // they are not references
	overlooked             // they are written, but Vue 3 does not see that, so they are never free
	assigned
)

// pattern visits the defaults and keys in x, and the names that it assigns to.
func (r *resolver) pattern(x js.Expr, as role, spelling Spelling) {
	switch x := x.(type) {
	case nil:
	case *js.Ident:
		if as == assigned || as == overlooked && (r.vue2 || r.lookUp(x.Name) != nil) {
			r.name(x, Write, spelling)
		}
	case *js.Array:
		r.patterns(x.Elements, as)
	case *js.Object:
		r.patterns(x.Properties, as)
	case *js.Property:
		if x.Computed {
			r.expr(x.Key)
		}
		r.pattern(x.Value, as, spellingOf(x))
	case *js.Spread:
		r.pattern(x.X, min(as, overlooked), Plain)
	case *js.Assign:
		// Vue 3 takes any name before a default for a reference, unless it is in scope.
		if name, ok := js.Unparen(x.Target).(*js.Ident); ok && (as != declared || r.lookUp(name.Name) == nil) {
			r.name(name, Write, spelling)
		} else {
			r.pattern(x.Target, as, spelling)
		}
		r.expr(x.Value)
	case *js.Typed:
		if !x.Property && (as == declared || x.Type == nil) {
			r.pattern(x.Target, as, spelling)
		}
	case *js.Paren:
		r.pattern(x.X, as, Plain)
	case *js.Cast:
		r.target(x, Write)
	default:
		r.expr(x)
	}
}

func (r *resolver) patterns(list []js.Expr, as role) {
	for _, x := range list {
		r.pattern(x, as, Plain)
	}
}

// target visits the operand of "++" or of an assignment, or the value of v-model.
func (r *resolver) target(x js.Expr, access Access) {
	for as := assigned; ; {
		switch n := x.(type) {
		case *js.Paren:
			x = n.X
		case *js.Cast:
			x, as = n.X, overlooked
		case *js.Ident:
			r.name(n, access, Plain)
			return
		case *js.Array, *js.Object, *js.Typed:
			r.pattern(x, as, Plain)
			return
		default:
			r.expr(x)
			return
		}
	}
}

func (r *resolver) exprs(list []js.Expr) {
	for _, x := range list {
		r.expr(x)
	}
}

func (r *resolver) expr(x js.Expr) {
	switch x := x.(type) {
	case nil, *js.Literal:
	case *js.Ident:
		r.name(x, Read, Plain)
	case *js.Member, *js.Call, *js.Binary, *js.Cast, *js.Template, *js.Filter:
		r.chain(x)
	case *js.Array:
		r.exprs(x.Elements)
	case *js.Object:
		r.exprs(x.Properties)
	case *js.Property:
		r.property(x)
	case *js.Spread:
		r.expr(x.X)
	case *js.Unary:
		if x.Op == "++" || x.Op == "--" {
			r.target(x.X, Read|Write)
		} else {
			r.expr(x.X)
		}
	case *js.Assign:
		if x.Op == "=" {
			r.target(x.Target, Write)
		} else {
			r.target(x.Target, Read|Write)
		}
		r.expr(x.Value)
	case *js.Conditional:
		r.expr(x.Test)
		r.expr(x.Then)
		r.expr(x.Else)
	case *js.Sequence:
		r.exprs(x.List)
	case *js.Paren:
		r.expr(x.X)
	case *js.Function:
		r.function(x, nil)
	case *js.Class:
		r.class(x)
	}
}

// stretch is how many links of a chain the resolver holds at a time.
const stretch = 1024

// chain visits an operation whose first operand may be another, and so on: a.b(c) + d.
// No limit bounds the length of that, so it is followed in a loop.
func (r *resolver) chain(x js.Expr) {
	base := len(r.spine)
	if first, more := r.descend(x); !more {
		r.expr(first)
		r.ascend(base)
		return
	}
	// Of a long chain only the top of each stretch is kept, and the way down from there is gone twice.
	var tops []js.Expr
	operands := 0
	for more := true; more; r.spine = r.spine[:base] {
		tops, r.spine = append(tops, x), r.spine[:base]
		x, more = r.descend(x)
		for _, link := range r.spine[base:] {
			if b, ok := link.(*js.Binary); ok && isName(b.Y) {
				operands++
			}
		}
	}
	budget.SpendOn[Ref](r.account, operands) // growing step by step would need the room twice
	if need := len(r.refs) + operands + stretch; need > cap(r.refs) {
		// Under the race detector, slices.Grow would allocate twice.
		r.refs = append(make([]Ref, 0, max(need, cap(r.refs)+cap(r.refs)/4)), r.refs...)
	}
	r.reserved += operands
	r.expr(x)
	for _, top := range slices.Backward(tops) {
		r.descend(top)
		r.ascend(base)
	}
}

func isName(x js.Expr) bool {
	_, ok := x.(*js.Ident)
	return ok
}

// descend adds up to a stretch of links to the spine. It returns the operand below them, and whether that may be another.
func (r *resolver) descend(x js.Expr) (below js.Expr, more bool) {
	for range stretch {
		first, ok := firstOperand(x)
		if !ok {
			return x, false
		}
		r.spine, x = append(r.spine, x), first
	}
	return x, true
}

// ascend visits the other operands of the links in the spine, from its end down to base.
func (r *resolver) ascend(base int) {
	for i := len(r.spine) - 1; i >= base; i-- {
		switch x := r.spine[i].(type) {
		case *js.Member:
			if x.Computed {
				r.expr(x.Property)
			}
		case *js.Call:
			r.exprs(x.Args)
		case *js.Binary:
			r.expr(x.Y)
		case *js.Template:
			r.exprs(x.Exprs)
		case *js.Filter:
			r.filters = append(r.filters, Use{x.Name.Range, x.Name.Name})
			r.exprs(x.Args)
		}
	}
	r.spine = r.spine[:base]
}

func firstOperand(x js.Expr) (first js.Expr, ok bool) {
	switch x := x.(type) {
	case *js.Member:
		return x.X, true
	case *js.Call:
		return x.Callee, true
	case *js.Binary:
		return x.X, true
	case *js.Cast:
		return x.X, true
	case *js.Template:
		return x.Tag, true
	case *js.Filter:
		return x.X, true
	}
	return nil, false
}

func (r *resolver) property(x *js.Property) {
	var key js.Expr
	if x.Computed {
		key = x.Key
	}
	switch name, named := x.Value.(*js.Ident); {
	case x.Kind >= js.Method && !r.vue2:
		r.function(x.Value.(*js.Function), key)
	case x.Kind == js.Shorthand && named:
		r.name(name, Read, InShorthand)
	default:
		r.expr(key)
		r.expr(x.Value)
	}
}

// function visits f, and the computed key of the method that it is, which Vue 3 takes to be inside it.
func (r *resolver) function(f *js.Function, key js.Expr) {
	mark := len(r.open)
	r.functionInScope(f, key)
	r.leave(mark)
}

// functionInScope leaves the parameters in scope.
func (r *resolver) functionInScope(f *js.Function, key js.Expr) {
	if f.Body == nil {
		return
	}
	r.bindOwnName(f.Name)
	r.bindAll(f.Params.List, Local)
	r.expr(key)
	r.patterns(f.Params.List, declared)
	r.node(f.Body)
}

// bindOwnName lets a function or a class see itself, which in Vue 3 an expression does not.
func (r *resolver) bindOwnName(name *js.Ident) {
	if name == nil || !r.vue2 {
		return
	}
	if b := r.lookUp(name.Name); b == nil || b.Range != name.Range {
		r.bind(name.Range, name.Name, Local, Plain)
	}
}

func (r *resolver) class(c *js.Class) {
	mark := len(r.open)
	r.bindOwnName(c.Name)
	r.expr(c.Extends)
	for _, member := range c.Members {
		if block, ok := member.(*js.Block); ok && !r.vue2 {
			r.statements(block.List) // Vue 3 sees no scope in a static block
		} else {
			r.node(member)
		}
	}
	r.leave(mark)
}

func (r *resolver) node(n js.Node) {
	switch n := n.(type) {
	case js.Expr:
		r.expr(n)
	case js.Stmt:
		r.statement(n)
	}
}
