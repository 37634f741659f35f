package expr

import (
	"slices"

	"github.com/vuelex/vuelex/generated/js"
)

// slot is where a statement stands, which decides what it may declare.
type slot uint8

const (
	inLoop  slot = iota // the body of a loop or of "with": nothing
	inIf                // a plain function, which stays within it
	inLabel             // a plain function
	inList              // anything
)

func (p *parser) program() *Block {
	base := len(p.stmts)
	p.prologue()
	for p.kind != endOfCode {
		p.pushStatement()
	}
	return put(&p.blocks, Block{p.code.Range, take(&p.stmtLists, &p.stmts, base)})
}

func (p *parser) pushStatement() {
	s := p.statement(inList)
	p.stmts = append(p.stmts, s)
}

func (p *parser) statementsUpTo(closer js.Kind) {
	for p.more(closer) {
		p.pushStatement()
	}
}

// prologue reads the strings that open a body, and returns the one that makes it strict, if any.
func (p *parser) prologue() (useStrict *Literal) {
	var octal *Literal
	for p.kind == js.String {
		p.pushStatement()
		directive := directiveOf(p.stmts[len(p.stmts)-1])
		if directive == nil || p.failed() {
			break
		}
		text := directive.Raw[1 : len(directive.Raw)-1]
		if _, worst := unescape(text); worst == octalEscape {
			octal = directive
		}
		if text == "use strict" {
			useStrict, p.context = directive, p.context|strict
		}
	}
	if useStrict != nil && octal != nil {
		p.fail(octal.Range, noOctalEscapes, "")
	}
	return useStrict
}

func directiveOf(s Stmt) *Literal {
	if s, ok := s.(*Evaluate); ok {
		if literal, ok := s.X.(*Literal); ok && literal.Kind == String {
			return literal
		}
	}
	return nil
}

// eatTerminator reads a semicolon, or reports whether one may be left out here.
func (p *parser) eatTerminator() bool {
	return p.eat(js.Semicolon) || p.newline || p.kind == js.RBrace || p.kind == endOfCode
}

func (p *parser) terminator() {
	if !p.eatTerminator() {
		p.unexpected(`";"`)
	}
}

func (p *parser) block() *Block {
	p.openScope(blockScope)
	b := p.blockInScope()
	p.closeScope()
	return b
}

func (p *parser) blockInScope() *Block {
	start, base := p.at.Start, len(p.stmts)
	p.expect(js.LBrace, `"{"`)
	p.statementsUpTo(js.RBrace)
	return put(&p.blocks, Block{p.since(start), take(&p.stmtLists, &p.stmts, base)})
}

func (p *parser) statement(where slot) Stmt {
	p.descend()
	start := p.at.Start
	var s Stmt
	switch p.kind {
	case js.LBrace:
		s = p.block()
	case js.Semicolon:
		s = &Empty{p.at}
		p.next()
	case js.Name:
		if s = p.typeStatement(); s == nil {
			s = p.keywordStatement(where)
		}
	}
	if s == nil {
		x := p.expression(0)
		if name, ok := x.(*Ident); ok && p.eat(js.Colon) {
			s = p.labeled(name, where)
		} else {
			p.terminator()
			s = put(&p.evaluates, Evaluate{p.since(start), x})
		}
	}
	p.depth--
	return s
}

// keywordStatement returns nil, having read nothing, if the current word starts an expression.
func (p *parser) keywordStatement(where slot) Stmt {
	start := p.at.Start
	switch p.text {
	case "if":
		p.next()
		s := &If{Test: p.condition(), Then: p.statement(inIf)}
		if p.eatText("else") {
			s.Else = p.statement(inIf)
		}
		s.Range = p.since(start)
		return s
	case "while":
		p.next()
		test, body := p.condition(), p.loopBody()
		return &While{p.since(start), test, body, false}
	case "do":
		p.next()
		body := p.loopBody()
		p.expectWord("while", `"while"`)
		test := p.condition()
		p.eat(js.Semicolon)
		return &While{p.since(start), test, body, true}
	case "with":
		if p.in(strict) {
			p.fail(p.at, `strict code cannot use "with"`, "")
		}
		p.next()
		object, body := p.condition(), p.statement(inLoop)
		return &With{p.since(start), object, body}
	case "for":
		return p.forLoop()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	case "return", "throw", "break", "continue", "debugger":
		return p.jump()
	case "function":
		return p.functionStatement(start, false, where)
	case "async":
		if next := p.peek(); next.text == "function" && !next.newline {
			p.next()
			return p.functionStatement(start, true, where)
		}
	case "class":
		p.needList(where)
		return p.class(start, classStatement)
	case "var", "let", "const", "using", "await":
		if p.startsDeclaration(where) {
			return p.declarationStatement(start)
		}
	}
	return nil
}

func (p *parser) needList(where slot) {
	if where != inList {
		p.fail(p.at, "a declaration needs braces around it here", "")
	}
}

func (p *parser) condition() Expr {
	p.expect(js.LParen, `"("`)
	x := p.expression(0)
	p.expect(js.RParen, `")"`)
	return x
}

func (p *parser) loopBody() Stmt {
	outer := p.enter(p.context | canBreak | canContinue)
	body := p.statement(inLoop)
	p.context = outer
	return body
}

func (p *parser) functionStatement(start int32, async bool, where slot) Stmt {
	if async || where == inLoop || p.in(strict) || p.peek().text == "*" {
		p.needList(where)
	}
	f := p.function(start, async, true)
	switch {
	case where == inIf:
	case f.Body == nil:
		p.checkStrictBinding(f.Name)
	case !p.in(strict) && !f.Async && !f.Generator:
		p.declare(f.Name, functionDeclared)
	case p.scopeKind() >= functionScope:
		p.declare(f.Name, varDeclared)
	default:
		p.declare(f.Name, letDeclared)
	}
	return f
}

func (p *parser) switchStatement() Stmt {
	start := p.at.Start
	p.next()
	s := &Switch{X: p.condition()}
	p.expect(js.LBrace, `"{"`)
	outer := p.enter(p.context | canBreak)
	p.openScope(switchScope)
	for hasDefault := false; p.more(js.RBrace); {
		c := &Case{Range: p.at}
		if hasDefault && p.text == "default" {
			p.fail(p.at, `a switch has only one "default"`, "")
		}
		if p.eatText("default") {
			hasDefault = true
		} else {
			p.expectWord("case", `"case", "default" or "}"`)
			c.Test = p.expression(0)
		}
		p.expect(js.Colon, `":"`)
		base := len(p.stmts)
		for p.kind != endOfCode && p.kind != js.RBrace && p.text != "case" && p.text != "default" {
			p.pushStatement()
		}
		c.Range, c.List = p.since(c.Start), take(&p.stmtLists, &p.stmts, base)
		s.Cases = append(s.Cases, c)
	}
	p.closeScope()
	p.context, s.Range = outer, p.since(start)
	return s
}

func (p *parser) tryStatement() Stmt {
	start := p.at.Start
	p.next()
	s := &Try{Body: p.block()}
	if p.eatText("catch") {
		if p.openScope(blockScope); p.eat(js.LParen) {
			param, how := p.pattern(), letDeclared
			if _, named := param.(*Ident); named {
				how |= catchDeclared
			}
			p.declarePattern(param, how)
			s.Param = p.withType(param)
			p.expect(js.RParen, `")"`)
		}
		s.Catch = p.blockInScope()
		p.closeScope()
	}
	if p.eatText("finally") {
		s.Finally = p.block()
	} else if s.Catch == nil {
		p.unexpected(`"catch" or "finally"`)
	}
	s.Range = p.since(start)
	return s
}

func (p *parser) jump() Stmt {
	s := &Jump{Range: p.at, Keyword: p.text}
	if s.Keyword == "return" && !p.in(canReturn) {
		p.fail(p.at, `"return" works only in a function`, "")
	}
	p.next()
	if s.Keyword == "throw" && p.newline {
		p.fail(s.Range, `what is thrown must start on the same line as "throw"`, "")
	}
	if s.Keyword == "throw" || !p.eatTerminator() {
		switch s.Keyword {
		case "return", "throw":
			s.X = p.expression(0)
		case "break", "continue":
			s.Label = p.variable()
		}
		p.terminator()
	}
	switch {
	case s.Label != nil:
		if target := p.findLabel(s.Label.Name); target == nil || s.Keyword == "continue" && !target.loop {
			p.fail(s.Label.Range, `no statement that this can go to has the label "%s"`, s.Label.Name)
		}
	case s.Keyword == "break" && !p.in(canBreak), s.Keyword == "continue" && !p.in(canContinue):
		p.fail(s.Range, `"%s" is not in a loop`, s.Keyword)
	}
	s.Range = p.since(s.Start)
	return s
}

func (p *parser) findLabel(name string) *label {
	labels := p.labels[p.firstLabel:]
	if i := slices.IndexFunc(labels, func(l label) bool { return l.name == name }); i >= 0 {
		return &labels[i]
	}
	return nil
}

func (p *parser) labeled(name *Ident, where slot) Stmt {
	if p.findLabel(name.Name) != nil {
		p.fail(name.Range, `the label "%s" is already in use`, name.Name)
	}
	p.labels = append(p.labels, label{name: name.Name, body: name.Start})
	for i := len(p.labels) - 1; i >= p.firstLabel && p.labels[i].body == name.Start; i-- {
		p.labels[i].body, p.labels[i].loop = p.at.Start, p.text == "for" || p.text == "while" || p.text == "do"
	}
	inner := inLoop
	if where >= inLabel {
		inner = inLabel
	}
	body := p.statement(inner)
	p.labels = p.labels[:len(p.labels)-1]
	return &Labeled{p.since(name.Start), name, body}
}
