package js

import (
	"slices"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// slot is where a statement stands, which decides what it may declare.
type slot uint8

const (
	inLoop  slot = iota // the body of a loop or of "with": nothing
	inIf                // a plain function, which stays within it
	inLabel             // a plain function
	inList              // anything but imports and exports
	atTop               // of a module or a namespace: anything
)

func (p *parser) program(where slot) []Stmt {
	base := len(p.stmts)
	if !p.module { // which is strict anyway
		p.prologue()
	}
	for p.kind != endOfCode {
		p.statementStart = p.at.Start
		p.pushStatement(where)
	}
	return p.stmtLists.Take(&p.stmts, base)
}

func (p *parser) pushStatement(where slot) {
	s := p.statement(where)
	p.stmts = append(p.stmts, s)
}

func (p *parser) statementsUpTo(closer lex.Kind) {
	for p.more(closer) {
		p.pushStatement(inList)
	}
}

// prologue reads the strings that open a body, and returns the one that makes it strict, if any.
func (p *parser) prologue() (useStrict *Literal) {
	var octal *Literal
	for p.kind == lex.String {
		p.pushStatement(inList)
		directive := directiveOf(p.stmts[len(p.stmts)-1])
		if directive == nil || p.Failed() {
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
	return p.eat(lex.Semicolon) || p.newline || p.kind == lex.RBrace || p.kind == endOfCode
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
	p.expect(lex.LBrace, `"{"`)
	p.statementsUpTo(lex.RBrace)
	return p.blocks.Put(Block{p.since(start), p.stmtLists.Take(&p.stmts, base)})
}

func (p *parser) statement(where slot) Stmt {
	p.descend()
	start := p.at.Start
	var s Stmt
	switch p.kind {
	case lex.LBrace:
		s = p.block()
	case lex.Semicolon:
		s = p.empties.Put(Empty{p.at})
		p.next()
	case lex.Name:
		if !jstext.IsOrdinary(p.text) {
			s = p.keywordStatement(where)
		}
		if s == nil && p.ts {
			s = p.typeStatement()
		}
	case lex.Stray:
		if p.atDecorator() {
			s = p.decoratedStatement(where)
		}
	}
	if s == nil {
		x := p.expression()
		if name, ok := x.(*Ident); ok && p.eat(lex.Colon) {
			s = p.labeled(name, where)
		} else {
			p.terminator()
			s = p.evaluates.Put(Evaluate{p.since(start), x})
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
		s := p.ifs.Put(If{Test: p.condition(), Then: p.statement(inIf)})
		if p.eatText("else") {
			s.Else = p.statement(inIf)
		}
		s.Range = p.since(start)
		return s
	case "while":
		p.next()
		test, body := p.condition(), p.loopBody()
		return p.whiles.Put(While{p.since(start), test, body, false})
	case "do":
		p.next()
		body := p.loopBody()
		p.expectWord("while", `"while"`)
		test := p.condition()
		p.eat(lex.Semicolon)
		return p.whiles.Put(While{p.since(start), test, body, true})
	case "with":
		if p.in(strict) {
			p.fail(p.at, `strict code cannot use "with"`, "")
		}
		p.next()
		object, body := p.condition(), p.statement(inLoop)
		return p.withs.Put(With{p.since(start), object, body})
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
	case "import":
		if next := p.peek().kind; p.module && next != lex.LParen && next != lex.Dot {
			p.needTop(where)
			return p.importDeclaration()
		}
	case "export":
		if p.module {
			p.needTop(where)
			return p.export(start)
		}
	case "var", "let", "const", "using", "await":
		if p.startsDeclaration(where) {
			return p.declarationStatement(start)
		}
	}
	return nil
}

func (p *parser) needList(where slot) {
	if where < inList {
		p.fail(p.at, "a declaration needs braces around it here", "")
	}
}

func (p *parser) condition() Expr {
	p.expect(lex.LParen, `"("`)
	x := p.expression()
	p.expect(lex.RParen, `")"`)
	return x
}

func (p *parser) loopBody() Stmt {
	outer := p.enter(p.context | canBreak | canContinue)
	body := p.statement(inLoop)
	p.context = outer
	return body
}

func (p *parser) functionStatement(start int32, async bool, where slot) *Function {
	if async || where == inLoop || p.in(strict) || p.peek().text == "*" {
		p.needList(where)
	}
	f := p.function(start, async, asStatement)
	if where != inIf {
		p.declareFunction(f)
	}
	return f
}

func (p *parser) declareFunction(f *Function) {
	switch {
	case f.Name == nil:
	case f.Body == nil:
		p.checkStrictBinding(f.Name)
		p.declare(f.Name, onlyExportable)
	case !p.in(strict) && !f.Async && !f.Generator:
		p.declare(f.Name, functionDeclared)
	case p.scopeKind() >= functionScope:
		p.declare(f.Name, varDeclared)
	default:
		p.declare(f.Name, letDeclared)
	}
}

func (p *parser) switchStatement() Stmt {
	start := p.at.Start
	p.next()
	s := p.switches.Put(Switch{X: p.condition()})
	p.expect(lex.LBrace, `"{"`)
	outer := p.enter(p.context | canBreak)
	p.openScope(switchScope)
	for hasDefault := false; p.more(lex.RBrace); {
		c := p.cases.Put(Case{Range: p.at})
		if hasDefault && p.text == "default" {
			p.fail(p.at, `a switch has only one "default"`, "")
		}
		if p.eatText("default") {
			hasDefault = true
		} else {
			p.expectWord("case", `"case", "default" or "}"`)
			c.Test = p.expression()
		}
		p.expect(lex.Colon, `":"`)
		base := len(p.stmts)
		for p.kind != endOfCode && p.kind != lex.RBrace && p.text != "case" && p.text != "default" {
			p.pushStatement(inList)
		}
		c.Range, c.List = p.since(c.Start), p.stmtLists.Take(&p.stmts, base)
		s.Cases = append(s.Cases, c)
	}
	p.closeScope()
	p.context, s.Range = outer, p.since(start)
	return s
}

func (p *parser) tryStatement() Stmt {
	start := p.at.Start
	p.next()
	s := p.tries.Put(Try{Body: p.block()})
	if p.eatText("catch") {
		p.openScope(blockScope)
		if p.eat(lex.LParen) {
			param, how := p.pattern(), letDeclared
			if _, named := param.(*Ident); named {
				how |= catchDeclared
			}
			p.declarePattern(param, how)
			s.Param = p.withType(param)
			p.expect(lex.RParen, `")"`)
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
	s := p.jumps.Put(Jump{Range: p.at, Keyword: p.text})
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
			s.X = p.expression()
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
	return p.labeleds.Put(Labeled{p.since(name.Start), name, body})
}
