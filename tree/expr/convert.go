package expr

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree/js"
)

// converter copies a tree of package js into this package's nodes, which are
// older and have less in them. Those that templates are mostly made of come from slabs.
type converter struct {
	account      *budget.Account
	idents       slab.Slab[Ident]
	literals     slab.Slab[Literal]
	templates    slab.Slab[Template]
	arrays       slab.Slab[Array]
	objects      slab.Slab[Object]
	properties   slab.Slab[Property]
	spreads      slab.Slab[Spread]
	unaries      slab.Slab[Unary]
	binaries     slab.Slab[Binary]
	assigns      slab.Slab[Assign]
	conditionals slab.Slab[Conditional]
	members      slab.Slab[Member]
	calls        slab.Slab[Call]
	parens       slab.Slab[Paren]
	params       slab.Slab[Params]
	functions    slab.Slab[Function]
	casts        slab.Slab[Cast]
	types        slab.Slab[Type]
	blocks       slab.Slab[Block]
	evaluates    slab.Slab[Evaluate]
	exprLists    slab.Slab[Expr]
	stmtLists    slab.Slab[Stmt]
}

// start takes back all nodes.
func (c *converter) start(account *budget.Account) {
	c.account = account
	for _, s := range [...]interface{ Start(*budget.Account, int) }{
		&c.idents, &c.literals, &c.templates, &c.arrays, &c.objects, &c.properties, &c.spreads, &c.unaries, &c.binaries, &c.assigns, &c.conditionals,
		&c.members, &c.calls, &c.parens, &c.params, &c.functions, &c.casts, &c.types, &c.blocks, &c.evaluates, &c.exprLists, &c.stmtLists,
	} {
		s.Start(account, 0)
	}
}

// rare returns a copy of a node that has no slab.
func rare[T any](c *converter, value T) *T {
	budget.SpendOn[T](c.account, 1)
	return &value
}

func (c *converter) node(n js.Node) Node {
	switch n := n.(type) {
	case *js.Params:
		return c.parameters(n)
	case js.Expr:
		return c.expr(n)
	case js.Stmt:
		return c.stmt(n)
	}
	return nil
}

// expr follows the first operands of a chain such as a.b(c) + d in a loop, since no limit bounds its length.
func (c *converter) expr(x js.Expr) (root Expr) {
	for place := &root; x != nil; {
		switch n := x.(type) {
		case *js.Binary:
			link := c.binaries.Put(Binary{Range: n.Range, Op: n.Op, Y: c.expr(n.Y)})
			*place, place, x = link, &link.X, n.X
		case *js.Member:
			link := c.members.Put(Member{Range: n.Range, Property: c.expr(n.Property), Computed: n.Computed, Optional: n.Optional})
			*place, place, x = link, &link.X, n.X
		case *js.Call:
			link := c.calls.Put(Call{Range: n.Range, TypeArgs: c.typ(n.TypeArgs), Args: c.exprs(n.Args), New: n.New, Optional: n.Optional})
			*place, place, x = link, &link.Callee, n.Callee
		case *js.Cast:
			link := c.casts.Put(Cast{Range: n.Range, Kind: CastKind(n.Kind), Type: c.typ(n.Type)})
			*place, place, x = link, &link.X, n.X
		case *js.Template:
			link := c.templates.Put(Template{Range: n.Range, TypeArgs: c.typ(n.TypeArgs), Exprs: c.exprs(n.Exprs)})
			*place, place, x = link, &link.Tag, n.Tag
		case *filter:
			link := rare(c, Filter{Range: n.Range, Name: c.ident(n.Name), Args: c.exprs(n.Args)})
			*place, place, x = link, &link.X, n.X
		default:
			*place, x = c.operand(x), nil
		}
	}
	return root
}

// operand converts an expression that is no link of a chain.
func (c *converter) operand(x js.Expr) Expr {
	switch n := x.(type) {
	case *js.Ident:
		return c.ident(n)
	case *js.Literal:
		return c.literals.Put(Literal{n.Range, LiteralKind(n.Kind), n.Raw})
	case *js.Array:
		return c.arrays.Put(Array{n.Range, c.exprs(n.Elements)})
	case *js.Object:
		return c.objects.Put(Object{n.Range, c.exprs(n.Properties)})
	case *js.Property:
		return c.property(n)
	case *js.Spread:
		return c.spreads.Put(Spread{n.Range, c.expr(n.X)})
	case *js.Unary:
		return c.unaries.Put(Unary{n.Range, n.Op, c.expr(n.X), n.Postfix})
	case *js.Assign:
		return c.assigns.Put(Assign{n.Range, n.Op, c.expr(n.Target), c.expr(n.Value)})
	case *js.Conditional:
		return c.conditionals.Put(Conditional{n.Range, c.expr(n.Test), c.expr(n.Then), c.expr(n.Else)})
	case *js.Sequence:
		return rare(c, Sequence{n.Range, c.exprs(n.List)})
	case *js.Paren:
		return c.parens.Put(Paren{n.Range, c.expr(n.X)})
	case *js.Function:
		return c.function(n)
	case *js.Class:
		return c.class(n)
	case *js.Typed:
		return rare(c, Typed{n.Range, c.expr(n.Target), c.typ(n.Type), n.Optional, n.Property})
	}
	return nil // the others, such as JSX, are errors in a template
}

func (c *converter) exprs(list []js.Expr) []Expr {
	if len(list) == 0 {
		return nil
	}
	converted := c.exprLists.Make(len(list))
	for i, x := range list {
		converted[i] = c.expr(x)
	}
	return converted
}

func (c *converter) ident(n *js.Ident) *Ident {
	if n == nil {
		return nil
	}
	return c.idents.Put(Ident{n.Range, n.Name})
}

func (c *converter) typ(n *js.Type) *Type {
	if n == nil {
		return nil
	}
	return c.types.Put(Type{n.Range})
}

func (c *converter) property(n *js.Property) *Property {
	p := c.properties.Put(Property{
		Range: n.Range, Type: c.typ(n.Type), Value: c.expr(n.Value), Kind: PropertyKind(n.Kind), Computed: n.Computed, Static: n.Static,
	})
	switch withDefault, ok := p.Value.(*Assign); {
	case p.Kind != Shorthand:
		p.Key = c.expr(n.Key)
	case ok:
		p.Key = withDefault.Target
	default:
		p.Key = p.Value
	}
	return p
}

func (c *converter) parameters(n *js.Params) *Params {
	return c.params.Put(Params{n.Range, c.exprs(n.List)})
}

func (c *converter) function(n *js.Function) *Function {
	return c.functions.Put(Function{
		Range: n.Range, Name: c.ident(n.Name), TypeParams: c.typ(n.TypeParams), Params: c.parameters(n.Params), Result: c.typ(n.Result),
		Body: c.node(n.Body), Arrow: n.Arrow, Async: n.Async, Generator: n.Generator,
	})
}

func (c *converter) class(n *js.Class) *Class {
	class := rare(c, Class{Range: n.Range, Name: c.ident(n.Name), Extends: c.expr(n.Extends), Ambient: n.Ambient})
	for _, member := range n.Members {
		class.Members = append(class.Members, c.node(member))
	}
	return class
}

func (c *converter) block(n *js.Block) *Block {
	if n == nil {
		return nil
	}
	return c.blocks.Put(Block{n.Range, c.stmts(n.List)})
}

func (c *converter) stmts(list []js.Stmt) []Stmt {
	if len(list) == 0 {
		return nil
	}
	converted := c.stmtLists.Make(len(list))
	for i, s := range list {
		converted[i] = c.stmt(s)
	}
	return converted
}

func (c *converter) stmt(s js.Stmt) Stmt {
	switch n := s.(type) {
	case nil:
		return nil
	case *js.Block:
		return c.block(n)
	case *js.Evaluate:
		return c.evaluates.Put(Evaluate{n.Range, c.expr(n.X)})
	case *js.Declaration:
		return rare(c, Declaration{n.Range, n.Keyword, c.exprs(n.List), n.Ambient})
	case *js.If:
		return rare(c, If{n.Range, c.expr(n.Test), c.stmt(n.Then), c.stmt(n.Else)})
	case *js.For:
		return rare(c, For{n.Range, c.node(n.Init), c.expr(n.Test), c.expr(n.Update), c.stmt(n.Body)})
	case *js.ForEach:
		return rare(c, ForEach{n.Range, c.node(n.Target), c.expr(n.Source), c.stmt(n.Body), n.Of, n.Await})
	case *js.While:
		return rare(c, While{n.Range, c.expr(n.Test), c.stmt(n.Body), n.Do})
	case *js.With:
		return rare(c, With{n.Range, c.expr(n.Object), c.stmt(n.Body)})
	case *js.Jump:
		return rare(c, Jump{n.Range, n.Keyword, c.ident(n.Label), c.expr(n.X)})
	case *js.Labeled:
		return rare(c, Labeled{n.Range, c.ident(n.Label), c.stmt(n.Body)})
	case *js.Switch:
		choice := rare(c, Switch{Range: n.Range, X: c.expr(n.X)})
		for _, clause := range n.Cases {
			choice.Cases = append(choice.Cases, rare(c, Case{clause.Range, c.expr(clause.Test), c.stmts(clause.List)}))
		}
		return choice
	case *js.Try:
		return rare(c, Try{n.Range, c.block(n.Body), c.expr(n.Param), c.block(n.Catch), c.block(n.Finally)})
	case *js.Empty:
		return rare(c, Empty{n.Range})
	case *js.Function:
		return c.function(n)
	case *js.Class:
		return c.class(n)
	}
	return c.types.Put(Type{s.Span()})
}
