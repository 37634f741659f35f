package js

import lex "github.com/vuelex/vuelex/generated/js"

// pattern reads a name, or the brackets that take a value apart, where only these can stand.
func (p *parser) pattern() Expr {
	if p.kind != lex.LBracket && p.kind != lex.LBrace {
		if p.text == "this" && p.ts {
			return p.word("")
		}
		return p.variable()
	}
	p.descend()
	start, base, array := p.at.Start, len(p.exprs), p.kind == lex.LBracket
	var x Expr
	p.next()
	if array {
		p.arrayPatternItems()
		x = p.arrays.Put(Array{Range: p.since(start), Elements: p.takeExprs(base)})
	} else {
		p.objectPatternItems()
		x = p.objects.Put(Object{Range: p.since(start), Properties: p.takeExprs(base)})
	}
	p.depth--
	return x
}

func (p *parser) arrayPatternItems() {
	for ; p.more(lex.RBracket); p.separator(lex.RBracket) {
		switch p.kind {
		case lex.Comma:
			p.push(nil)
		case lex.Ellipsis:
			p.push(p.rest(lex.RBracket))
			p.lastInList(lex.RBracket)
		default:
			p.push(p.withDefault(p.pattern()))
		}
	}
}

func (p *parser) objectPatternItems() {
	for ; p.more(lex.RBrace); p.separator(lex.RBrace) {
		if p.kind == lex.Ellipsis {
			p.push(p.rest(lex.RBrace))
			p.lastInList(lex.RBrace)
			continue
		}
		property := p.properties.Put(Property{Range: p.at})
		p.key(property)
		p.optionalTypeParams(ofFunction)
		if p.eat(lex.Colon) {
			property.Value = p.withDefault(p.pattern())
		} else {
			p.shorthand(property)
		}
		property.Range = p.since(property.Start)
		p.push(property)
	}
}

// rest reads "..." and a pattern, in a list that ends with closer.
func (p *parser) rest(closer lex.Kind) Expr {
	start := p.at.Start
	p.next()
	var x Expr
	if closer == lex.RBrace {
		x = p.variable()
	} else {
		x = p.pattern()
	}
	return p.spreads.Put(Spread{p.since(start), x})
}

const restIsLast = `"..." takes all that is left, so no comma can follow it`

func (p *parser) lastInList(closer lex.Kind) {
	if p.kind == lex.Comma && (!p.in(ambient) || p.peek().kind != closer) {
		p.fail(p.at, restIsLast, "")
	}
}

func (p *parser) checkRestIsLast(list []Expr, trailingComma bool) {
	for i, x := range list {
		if isSpread(x) && (i < len(list)-1 || trailingComma) {
			p.fail(x.Span(), restIsLast, "")
		}
	}
}

func (p *parser) withDefault(target Expr) Expr {
	if !p.eat(lex.Assign) {
		return target
	}
	value := p.assignment(0)
	return p.assigns.Put(Assign{p.since(target.Span().Start), "=", target, value})
}

// annotation reads the "?" and the type that may follow x.
func (p *parser) annotation(x Expr) Expr {
	optional := p.ts && p.eat(lex.Question)
	t := p.optionalType()
	if !optional && t == nil {
		return x
	}
	return p.typeds.Put(Typed{Range: p.since(x.Span().Start), Target: x, Type: t, Optional: optional})
}

// withType reads the type that may follow x.
func (p *parser) withType(x Expr) Expr {
	if p.kind != lex.Colon {
		return x
	}
	return p.annotation(x)
}

func untyped(x Expr) Expr {
	for {
		typed, ok := x.(*Typed)
		if !ok {
			return x
		}
		x = typed.Target
	}
}

// targets says what may be assigned to, besides names and members.
type targets uint8

const (
	callTarget    targets = 1 << iota // an error only when it is run, unless the code is strict
	patternTarget                     // an array or an object

)

func (p *parser) checkAssignment(x Expr, op string) {
	if typed, ok := x.(*Typed); ok && typed.Type == nil {
		x = typed.Target
	}
	if cast, ok := x.(*Cast); ok && cast.Kind != NonNull {
		p.fail(cast.Range, "a cast needs parentheses to be assigned to", "")
	}
	switch op {
	case "=":
		p.checkTarget(x, callTarget|patternTarget)
	case "||=", "&&=", "??=":
		p.checkTarget(x, 0)
	default:
		p.checkTarget(x, callTarget)
	}
}

// checkTarget rejects x unless it can be assigned to.
func (p *parser) checkTarget(x Expr, allowed targets) {
	for whole, bare := x, true; !p.Failed(); {
		switch n := x.(type) {
		case *Ident:
			if p.in(strict) && (n.Name == "eval" || n.Name == "arguments") {
				p.fail(n.Range, `strict code cannot assign to "%s"`, n.Name)
			}
			return
		case *Member:
			if n.chained {
				p.fail(n.Range, `a chain with "?." cannot be assigned to`, "")
			}
			return
		case *Typed:
			return // Babel lets "a: T = 1" pass, even where it is no parameter
		case *Paren:
			x, bare = n.X, false
			continue
		case *Cast:
			if n.Kind != Instantiation {
				x, bare = n.X, true
				continue
			}
		case *Call:
			if allowed&callTarget != 0 && !p.in(strict) && !n.New && !n.chained && !isLiteral(n.Callee, "import") {
				return
			}
		case *Array:
			if allowed&patternTarget != 0 && bare {
				p.checkTargetList(n.Elements, &n.brackets, patternTarget)
				return
			}
		case *Object:
			if allowed&patternTarget != 0 && bare {
				p.checkTargetList(n.Properties, &n.brackets, 0)
				return
			}
		}
		p.fail(whole.Span(), "this cannot be assigned to", "")
	}
}

// checkTargetList checks the items of a literal that has turned out to be a pattern.
func (p *parser) checkTargetList(list []Expr, b *brackets, rest targets) {
	if b.assigned {
		return
	}
	b.assigned = true
	p.checkRestIsLast(list, b.trailingComma)
	for _, x := range list {
		if property, ok := x.(*Property); ok {
			x = property.Value
		}
		switch x := x.(type) {
		case nil:
		case *Spread:
			if _, cast := Unparen(x.X).(*Cast); cast {
				p.checkTarget(x.X, 0)
			} else {
				p.checkTarget(x.X, rest)
			}
		case *Assign:
			p.checkDefault(x)
			p.checkTarget(x.Target, patternTarget)
		default:
			p.checkTarget(x, patternTarget)
		}
	}
}

func (p *parser) checkDefault(x *Assign) {
	if x.Op != "=" {
		p.fail(x.Range, `a default is given with "=", not with "%s"`, x.Op)
	}
}

// checkParam rejects x unless it is a parameter, adds its names to p.names,
// and reports whether it is just a name.
func (p *parser) checkParam(x Expr) (simple bool) {
	bare := untyped(x)
	_, simple = bare.(*Ident)
	if typed, ok := x.(*Typed); ok && typed.Optional && !simple && !p.in(ambient) {
		p.fail(typed.Range, `only a parameter that is a plain name can be marked with "?"`, "")
	}
	p.checkBinding(bare)
	return simple
}

// checkBinding rejects x unless it is a pattern that declares names, and adds these to p.names.
func (p *parser) checkBinding(x Expr) {
	switch x := x.(type) {
	case nil:
	case *Ident:
		p.names = append(p.names, x)
	case *Array:
		p.checkRestIsLast(x.Elements, x.trailingComma)
		for _, element := range x.Elements {
			p.checkBinding(element)
		}
	case *Object:
		p.checkRestIsLast(x.Properties, x.trailingComma)
		for _, property := range x.Properties {
			if rest, ok := property.(*Spread); ok {
				if _, named := rest.X.(*Ident); !named {
					p.fail(rest.X.Span(), `"..." in an object pattern must be followed by a plain name`, "")
				}
			}
			p.checkBinding(property)
		}
	case *Property:
		p.checkBinding(x.Value)
	case *Spread:
		if _, defaults := x.X.(*Assign); defaults {
			p.fail(x.X.Span(), `what follows "..." cannot have a default`, "")
		}
		p.checkBinding(x.X)
	case *Assign:
		p.checkDefault(x)
		p.checkBinding(untyped(x.Target))
	default:
		p.fail(x.Span(), "expected a name or a destructuring pattern", "")
	}
}

// allResemblePatterns is a loose test that decides whether "(list):" may go on as an arrow function.
func allResemblePatterns(list []Expr) bool {
	for _, x := range list {
		if !resemblesPattern(x) {
			return false
		}
	}
	return true
}

func resemblesPattern(x Expr) bool {
	switch x := Unparen(untyped(x)).(type) {
	case nil, *Ident:
		return true
	case *Array:
		return x.assigned || allResemblePatterns(x.Elements)
	case *Object:
		return x.assigned || allResemblePatterns(x.Properties)
	case *Property:
		return x.Kind == Shorthand || resemblesPattern(x.Value)
	case *Spread:
		return resemblesPattern(x.X)
	case *Assign:
		return x.Op == "=" && resemblesPattern(x.Target)
	}
	return false
}
