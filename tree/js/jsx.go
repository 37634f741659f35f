package js

import lex "github.com/vuelex/vuelex/generated/js"

// elementOrArrow reads what starts with "<" where there is JSX: an element or, failing that, a generic arrow function.
func (p *parser) elementOrArrow(s exprFlags) Expr {
	if !p.ts || s&canArrow == 0 {
		return p.topElement()
	}
	start, before := p.at.Start, p.checkpoint()
	attempt := try{start, asElement}
	var notElement fault
	if !p.ruledOut[attempt] {
		element := p.topElement()
		if !p.Failed() {
			return element
		}
		notElement = p.Fault
		p.rewind(before)
	}
	typeParams := p.typeParams(ofFunction)
	if p.kind == lex.LParen || p.atVariable() {
		if x := p.operand(s); isArrow(x) && !p.Failed() {
			arrow := x.(*Function)
			arrow.Start, arrow.TypeParams = start, p.attach(typeParams)
			p.ruleOut(attempt)
			return arrow
		}
	}
	// Of two faults, the later one is of the reading that the author meant.
	if p.refusal == nil && notElement.Failed() && (!p.Failed() || p.Culprit.Start <= notElement.Culprit.Start) {
		p.Fault = notElement
		p.report(notElement)
	}
	return p.missing("an arrow function")
}

// topElement reads an element that code stands around.
func (p *parser) topElement() *JSXElement {
	start := p.at.Start
	p.nextIn(lex.StateInTag)
	e := p.jsxElement(start, lex.StateCode)
	if p.kind == lex.Less {
		p.fail(p.at, `two elements in a row need one around them, such as "<>…</>"`, "")
	}
	return e
}

// jsxElement reads an element whose "<" has been read, and goes on in the given state.
func (p *parser) jsxElement(start int32, then lex.State) *JSXElement {
	p.descend()
	e := p.elements.New()
	if p.kind != lex.Greater {
		e.Name = p.tagName()
		if p.ts && p.kind == lex.Less {
			e.TypeArgs = p.tagTypeArgs()
		}
		base := len(p.exprs)
		for p.kind != lex.Greater && p.kind != lex.Product && !p.Failed() {
			p.push(p.jsxAttribute())
		}
		e.Attributes = p.takeExprs(base)
	}
	if p.eat(lex.Product) {
		p.endTag(then)
		e.Open, e.Close = p.since(start), p.since(p.lastEnd)
	} else {
		p.endTag(lex.StateInChildren)
		e.Open = p.since(start)
		p.children(e, then)
	}
	e.Range = p.since(start)
	p.depth--
	return e
}

func (p *parser) endTag(then lex.State) {
	if p.kind != lex.Greater {
		p.unexpected(`">"`)
	}
	p.nextIn(then)
	p.spend(0)
}

// children reads the content of e, and its end tag.
func (p *parser) children(e *JSXElement, then lex.State) {
	base := len(p.exprs)
	for closed := false; !closed && !p.Failed(); {
		switch start := p.at.Start; {
		case p.kind == lex.JSXText:
			p.push(p.jsxText())
		case p.kind == lex.LBrace:
			p.push(p.jsxExpr(lex.StateInChildren))
		case !p.eat(lex.Less):
			p.fail(e.Open, "this element is never closed", "")
		case !p.eat(lex.Product):
			p.push(p.jsxElement(start, lex.StateInChildren))
		default:
			var name Expr
			if p.kind != lex.Greater {
				name = p.tagName()
			}
			if !sameName(name, e.Name) {
				p.fail(Range{Start: start, End: p.at.End}, `this end tag does not match "%s"`, p.code.Text[e.Open.Start-p.code.Start:e.Open.End-p.code.Start])
			}
			p.endTag(then)
			e.Close, closed = p.since(start), true
		}
	}
	e.Children = p.takeExprs(base)
}

func sameName(a, b Expr) bool {
	for {
		x, dotted := a.(*Member)
		y, dottedToo := b.(*Member)
		if !dotted || !dottedToo {
			return dotted == dottedToo && nameOf(a) == nameOf(b)
		}
		if nameOf(x.Property) != nameOf(y.Property) {
			return false
		}
		a, b = x.X, y.X
	}
}

func (p *parser) tagName() Expr {
	name, prefixed := p.jsxName()
	if prefixed {
		return name
	}
	return p.dottedName(name)
}

// jsxName reads a name, which may have a prefix and a colon.
func (p *parser) jsxName() (name *Ident, prefixed bool) {
	name = p.word("a name")
	if prefixed = p.eat(lex.Colon); prefixed {
		name.Name += ":" + p.word("a name").Name
		name.Range = p.since(name.Start)
	}
	return name, prefixed
}

func (p *parser) tagTypeArgs() *Type {
	start := p.at.Start
	p.rescan(lex.StateCode)
	args := p.typeArgsUpToEnd()
	if p.kind == endOfCode {
		p.unexpected(`">"`)
	}
	p.nextIn(lex.StateInTag)
	return p.attach(p.typeArgLists.Put(TypeArgs{p.since(start), args}))
}

func (p *parser) jsxAttribute() Expr {
	start := p.at.Start
	if p.eat(lex.LBrace) {
		p.expect(lex.Ellipsis, `"..."`)
		x := p.assignment(0)
		p.closeBrace(lex.StateInTag)
		return p.spreads.Put(Spread{p.since(start), x})
	}
	a := p.jsxAttributes.New()
	a.Name, _ = p.jsxName()
	if p.eat(lex.Assign) {
		switch valueStart := p.at.Start; {
		case p.kind == lex.JSXText:
			a.Value = p.jsxText()
		case p.kind == lex.LBrace:
			value := p.jsxExpr(lex.StateInTag)
			a.Value = value
			if value.X == nil || isSpread(value.X) {
				p.fail(value.Range, "the braces of an attribute must hold an expression", "")
			}
		case p.eat(lex.Less):
			a.Value = p.jsxElement(valueStart, lex.StateInTag)
		default:
			p.unexpected(`a value in quotes or in braces`)
		}
	}
	a.Range = p.since(start)
	return a
}

func (p *parser) jsxText() Expr {
	text := p.jsxTexts.Put(JSXText{p.at, p.text})
	p.next()
	return text
}

func (p *parser) jsxExpr(then lex.State) *JSXExpr {
	e := p.jsxExprs.Put(JSXExpr{Range: p.at})
	p.next()
	start := p.at.Start
	if p.eat(lex.Ellipsis) {
		x := p.expression()
		e.X = p.spreads.Put(Spread{p.since(start), x})
	} else if p.kind != lex.RBrace {
		e.X = p.expression()
	}
	p.closeBrace(then)
	e.Range = p.since(e.Start)
	return e
}

func (p *parser) closeBrace(then lex.State) {
	if p.kind != lex.RBrace {
		p.unexpected(`"}"`)
	}
	p.nextIn(then)
}
