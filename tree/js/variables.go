package js

import (
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// startsName reports whether t is a word that cannot go on with an expression.
func (t token) startsName() bool { return t.atWord() && t.text != "in" && t.text != "instanceof" }

func (t token) startsPattern() bool {
	return t.startsName() || t.kind == lex.LBracket || t.kind == lex.LBrace
}

// startsDeclaration reports whether the current word declares variables, and rejects it if it may not.
func (p *parser) startsDeclaration(where slot) bool {
	switch p.text {
	case "var":
		return true
	case "const":
		if p.ts && p.peek().text == "enum" {
			return false
		}
	case "let":
		if next := p.peek(); next.kind != lex.LBracket && (!next.startsPattern() || next.newline && (where < inList || jstext.IsKeyword(next.text) || next.text == "enum")) {
			return false
		}
	case "using", "await":
		if !p.startsUsing() {
			return false
		}
		if kind := p.scopeKind(); kind == programScope || kind == switchScope {
			p.fail(p.at, `"using" needs a block of its own here`, "")
		}
	}
	p.needList(where)
	return true
}

func (p *parser) startsUsing() bool {
	next := p.peek()
	if p.text == "await" && next.text == "using" && !next.newline {
		next = p.peekSecond()
	} else if p.text != "using" {
		return false
	}
	return next.startsName() && !next.newline
}

func (p *parser) declarationStatement(start int32) *Declaration {
	d := p.declaration(0)
	p.terminator()
	d.Range = p.since(start)
	return d
}

// declaration reads a keyword and the variables after it. In the head of a loop, s is noIn.
func (p *parser) declaration(s exprFlags) *Declaration {
	d := p.declarationNodes.Put(Declaration{Range: p.at, Keyword: p.text})
	if p.eatText("await") {
		d.Keyword = "await using"
		if !p.in(inAsync) {
			p.fail(d.Range, awaitOutsideAsync, "")
		}
	}
	p.next()
	base := len(p.exprs)
	for more := true; more; more = p.eat(lex.Comma) {
		p.push(p.declarator(d.Keyword, s, len(p.exprs) == base))
	}
	d.Range, d.List = p.since(d.Start), p.takeExprs(base)
	return d
}

func (p *parser) declarator(keyword string, s exprFlags, first bool) Expr {
	target := p.pattern()
	_, named := target.(*Ident)
	using, inLoop := strings.HasSuffix(keyword, "using"), s&noIn != 0
	if using && (!named || p.in(ambient) && !inLoop) {
		p.fail(target.Span(), `"using" declares plain names, and not under "declare"`, "")
	}
	if keyword == "var" {
		p.declarePattern(target, varDeclared)
	} else {
		if !p.in(strict) {
			p.rejectLet(target)
		}
		p.declarePattern(target, letDeclared)
	}
	if named && !p.newline && p.ts {
		p.eat(lex.Bang)
	}
	target = p.withType(target)
	if p.eat(lex.Assign) {
		value := p.assignment(s)
		if _, typed := target.(*Typed); p.in(ambient) && !inLoop && (keyword != "const" || typed || !isAmbientConstant(value)) {
			p.earlyError(value.Span(), `under "declare", only a constant without a type has a value, which is a literal`, "")
		}
		return p.assigns.Put(Assign{p.since(target.Span().Start), "=", target, value})
	}
	excused := p.in(ambient) && !inLoop || inLoop && first && (p.text == "in" || p.text == "of")
	if !excused && (!named || using || keyword == "const") {
		p.unexpected(`"=" and a value`)
	}
	return target
}

func (p *parser) forLoop() Stmt {
	start := p.at.Start
	p.next()
	awaits := p.in(inAsync) && p.eatText("await")
	p.expect(lex.LParen, `"("`)
	p.openScope(blockScope)
	defer p.closeScope()

	init, each := p.forInit(awaits)
	if awaits && (!each || p.text != "of") {
		p.unexpected(`"of" in a loop with "await"`)
	}
	if each {
		s := p.forEaches.Put(ForEach{Target: init, Of: p.text == "of", Await: awaits})
		p.next()
		if s.Of {
			s.Source = p.assignment(0)
		} else {
			s.Source = p.expression()
		}
		p.expect(lex.RParen, `")"`)
		s.Body = p.loopBody()
		s.Range = p.since(start)
		return s
	}
	s := p.fors.Put(For{Init: init})
	p.expect(lex.Semicolon, `";"`)
	if p.kind != lex.Semicolon {
		s.Test = p.expression()
	}
	p.expect(lex.Semicolon, `";"`)
	if p.kind != lex.RParen {
		s.Update = p.expression()
	}
	p.expect(lex.RParen, `")"`)
	s.Body = p.loopBody()
	s.Range = p.since(start)
	return s
}

// forInit reads the first part of a loop's head, and reports whether "in" or "of" follows it.
func (p *parser) forInit(awaits bool) (init Node, each bool) {
	if p.kind == lex.Semicolon {
		return nil, false
	}
	if p.startsLoopDeclaration() {
		d := p.declaration(noIn)
		if each = len(d.List) == 1 && (p.text == "in" || p.text == "of"); !each {
			return d, false
		}
		if p.text == "in" && strings.HasSuffix(d.Keyword, "using") {
			p.unexpected(`"of" after "using"`)
		}
		if assign, ok := d.List[0].(*Assign); ok {
			if _, named := untyped(assign.Target).(*Ident); !named || p.text == "of" || d.Keyword != "var" || p.in(strict) {
				p.fail(assign.Value.Span(), "the variable of this loop cannot have an initial value", "")
			}
		}
		return d, true
	}
	first, earlier := p.token, p.cover
	p.cover = cover{}
	x := p.sequence(noIn, (*parser).element)
	if each = p.text == "in" || p.text == "of"; each {
		p.checkTarget(x, callTarget|patternTarget)
	} else {
		p.settle()
	}
	p.cover = earlier
	if _, named := Unparen(x).(*Ident); p.text == "of" && (first.text == "let" || first.text == "async" && named && !awaits) {
		p.fail(first.at, `a loop with "of" cannot start with "%s"`, first.text)
	}
	return x, each
}

func (p *parser) startsLoopDeclaration() bool {
	next := p.peek()
	switch {
	case p.text == "var" || p.text == "const":
		return true
	case p.text == "let":
		return next.startsPattern()
	case p.text == "using" && next.text == "of":
		kind := p.peekSecond().kind
		return !next.newline && (kind == lex.Assign || kind == lex.Colon || kind == lex.Semicolon)
	}
	return p.startsUsing()
}
