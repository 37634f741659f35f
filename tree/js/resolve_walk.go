package js

import "strings"

func visitAll[T Node](r *Resolver, list []T) {
	for _, n := range list {
		r.visit(n)
	}
}

// visitParts visits the parts of n, in the order of the source.
func (r *Resolver) visitParts(n Node) {
	base := len(r.stack)
	r.stack = r.stack.addParts(n)
	for i, end := base, len(r.stack); i < end; i++ {
		r.visit(r.stack[i])
	}
	r.stack = r.stack[:base]
}

func (r *Resolver) visitInScope(n Node) {
	r.open(n)
	r.visitParts(n)
	r.close()
}

func (r *Resolver) visit(n Node) {
	switch n := n.(type) {
	case nil, *Literal:
	case *Ident:
		r.refer(n, Ref{Read: true})
	case *Member, *Call, *Binary, *Cast, *Template, *ArrayType, *IndexedType:
		r.chain(n)
	case *Property:
		r.property(n)
	case *Unary:
		if n.Op == "++" || n.Op == "--" {
			r.pattern(n.X, binder{ref: Ref{Read: true, Write: true}})
		} else {
			r.visit(n.X)
		}
	case *Assign:
		r.pattern(n.Target, binder{ref: Ref{Read: n.Op != "=", Write: true}})
		r.visit(n.Value)
	case *Function:
		r.function(n, false)
	case *Class:
		r.class(n, false)
	case *Block:
		r.open(n)
		r.statements(n.List)
		r.close()
	case *Type:
		r.visitType(n.X)
	case *JSXElement:
		if name, ok := n.Name.(*Ident); !ok || name.Name != "" && name.Name[0]-'a' >= 26 && !strings.ContainsAny(name.Name, "-:") {
			r.visit(n.Name)
		}
		r.attached(n.TypeArgs)
		visitAll(r, n.Attributes)
		visitAll(r, n.Children)
	case *JSXAttribute:
		r.visit(n.Value)
	case TypeExpr:
		r.typeExpr(n)
	case Stmt:
		r.statement(n)
	default:
		r.visitParts(n)
	}
}

// chain visits an operation whose first operand may be another, and so on: a.b(c) + d.
// No limit bounds the length of that, so it is followed in a loop.
func (r *Resolver) chain(n Node) {
	base := len(r.stack)
	for first, ok := firstOperand(n); ok; first, ok = firstOperand(n) {
		if cast, ok := n.(*Cast); ok && cast.Kind == Assertion {
			r.attached(cast.Type)
		} else {
			r.stack = append(r.stack, n)
		}
		n = first
	}
	r.visit(n)
	for i := len(r.stack) - 1; i >= base; i-- {
		switch n := r.stack[i].(type) {
		case *Member:
			if n.Computed {
				r.visit(n.Property)
			}
		case *Call:
			r.attached(n.TypeArgs)
			visitAll(r, n.Args)
		case *Binary:
			r.visit(n.Y)
		case *Cast:
			r.attached(n.Type)
		case *Template:
			r.attached(n.TypeArgs)
			visitAll(r, n.Exprs)
		case *IndexedType:
			r.visit(n.Index)
		}
	}
	r.stack = r.stack[:base]
}

func firstOperand(n Node) (first Node, ok bool) {
	switch n := n.(type) {
	case *Member:
		return n.X, true
	case *Call:
		return n.Callee, true
	case *Binary:
		return n.X, true
	case *Cast:
		return n.X, true
	case *Template:
		return n.Tag, true
	case *ArrayType:
		return n.Element, true
	case *IndexedType:
		return n.X, true
	}
	return nil, false
}

func (r *Resolver) decorators(d *Decorators) {
	if d != nil {
		visitAll(r, d.List)
	}
}

func (r *Resolver) property(p *Property) {
	r.decorators(p.Decorators)
	if p.Computed {
		r.visit(p.Key)
	}
	r.attached(p.Type)
	if name, ok := p.Value.(*Ident); ok && p.Kind == Shorthand {
		r.refer(name, Ref{Read: true, Shorthand: true})
	} else {
		r.visit(p.Value)
	}
}

// binder says what becomes of the names in a pattern: by declares them or, if that is nil, each is used like ref.
type binder struct {
	by   Node
	kind SymbolKind
	ref  Ref
}

func (r *Resolver) pattern(x Expr, b binder) {
	switch x := x.(type) {
	case *Ident:
		if b.by != nil {
			r.declare(x, b.kind, b.by)
		} else {
			r.refer(x, b.ref)
		}
	case *Array:
		r.patterns(x.Elements, b)
	case *Object:
		r.patterns(x.Properties, b)
	case *Property:
		b.ref.Shorthand = x.Kind == Shorthand
		if x.Computed {
			r.visit(x.Key)
		}
		r.pattern(x.Value, b)
	case *Spread:
		r.pattern(x.X, b)
	case *Paren:
		r.pattern(x.X, b)
	case *Assign:
		r.pattern(x.Target, b)
		r.visit(x.Value)
	case *Typed:
		r.decorators(x.Decorators)
		r.pattern(x.Target, b)
		r.attached(x.Type)
	case *Cast:
		first := len(r.result.Refs)
		r.chain(x)
		r.markWritten(x, first, b.ref)
	default:
		r.visit(x)
	}
}

// markWritten corrects the use of the name that casts are around, if there is one. It is among the refs from first on.
func (r *Resolver) markWritten(x Expr, first int, like Ref) {
	x = Unwrap(x)
	for i := range r.result.Refs[first:] {
		if ref := &r.result.Refs[first+i]; Expr(ref.Ident) == x {
			ref.Read, ref.Write = like.Read, true
			return
		}
	}
}

func (r *Resolver) patterns(list []Expr, b binder) {
	for _, x := range list {
		r.pattern(x, b)
	}
}

// ownName declares the name of a function or a class. That of an expression is seen only within it.
func (r *Resolver) ownName(name *Ident, kind SymbolKind, n Node, statement bool) {
	if name != nil && !statement {
		r.open(n)
	}
	r.declare(name, kind, n)
}

func (r *Resolver) function(f *Function, statement bool) {
	outer := r.here
	r.ownName(f.Name, FunctionSymbol, f, statement)
	r.open(f)
	r.here.inFunction = r.here.inFunction || !f.Arrow
	r.typeParams(f.TypeParams.Params())
	r.patterns(f.Params.List, binder{by: f, kind: ParamSymbol})
	r.attached(f.Result)
	if body, ok := f.Body.(*Block); ok {
		r.body(body)
	} else {
		r.visit(f.Body)
	}
	r.here = outer
}

// body visits a block that no "var" leaves.
func (r *Resolver) body(b *Block) {
	r.openHome(b)
	r.statements(b.List)
	r.close()
}

func (r *Resolver) class(c *Class, statement bool) {
	outer := r.here
	r.decorators(c.Decorators)
	r.ownName(c.Name, ClassSymbol, c, statement)
	if c.TypeParams != nil {
		r.open(c)
		r.typeParams(c.TypeParams.Params())
	}
	r.visit(c.Extends)
	r.attached(c.ExtendsArgs)
	for _, t := range c.Implements {
		r.visitType(t)
	}
	for _, member := range c.Members {
		if block, ok := member.(*Block); ok {
			r.body(block)
		} else {
			r.visit(member)
		}
	}
	r.here = outer
}
