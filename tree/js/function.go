package js

import lex "github.com/vuelex/vuelex/generated/js"

// parenthesized reads what starts with "(": an expression, or an arrow function.
func (p *parser) parenthesized(s exprFlags) Expr {
	start, base, earlier := p.at.Start, len(p.exprs), p.cover
	p.cover = cover{}
	outer := p.enter(p.context | inParens)
	notExpression, onlyParams := token{}, false // a token that only parameters allow
	p.next()
	if p.kind == lex.RParen {
		notExpression, onlyParams = p.token, true
	}
	for p.more(lex.RParen) {
		if p.kind == lex.Ellipsis {
			notExpression, onlyParams = p.token, true
			p.push(p.annotation(p.rest(lex.RParen)))
			p.lastInList(lex.RParen)
		} else {
			p.push(p.element(item))
		}
		if p.separator(lex.RParen) && p.kind == lex.RParen {
			notExpression, onlyParams = p.token, true
		}
	}
	p.context = outer
	brackets := p.since(start)

	if s&canArrow != 0 && p.mayBeArrow() {
		if arrow := p.tryArrow(start, brackets, base, s, false); arrow != nil {
			p.cover = earlier
			return arrow
		}
	}
	if onlyParams {
		p.unexpectedToken(notExpression, "an expression")
	}
	p.settle()
	p.cover = earlier
	var x Expr
	if items := p.exprs[base:]; len(items) == 1 {
		x, p.exprs = p.plain(items[0]), p.exprs[:base]
	} else {
		x = p.plainSequence(p.takeExprs(base))
	}
	return p.parens.Put(Paren{brackets, x})
}

// mayBeArrow reports whether the current token can follow the parameters of an arrow function.
func (p *parser) mayBeArrow() bool { return p.kind == lex.Arrow || p.kind == lex.Colon && p.ts }

func (p *parser) plainSequence(items []Expr) *Sequence {
	sequence := p.sequences.Put(Sequence{List: items})
	if len(items) > 0 {
		sequence.Range = Range{Start: items[0].Span().Start, End: items[len(items)-1].Span().End}
	}
	for i, x := range items {
		items[i] = p.plain(x)
	}
	return sequence
}

// async reads what starts with that word, which may be a plain name.
func (p *parser) async(s exprFlags) Expr {
	name := p.word("")
	switch {
	case p.newline:
	case p.text == "function":
		return p.function(name.Start, true, inExpression)
	case s&canArrow == 0:
	case p.kind == lex.Arrow:
		return p.arrow(p.arrowHead(name.Start, p.onlyParam(name)), s)
	case p.kind == lex.LParen:
		return p.asyncCall(name, s)
	case p.kind == lex.Less && p.ts:
		if arrow := p.tryGenericAsyncArrow(name.Start, s); arrow != nil {
			return arrow
		}
	case p.atVariable() && p.peek().kind == lex.Arrow:
		outer := p.enter(p.context | inAsync)
		head := p.arrowHead(name.Start, p.onlyParam(p.variable()))
		p.context, head.Async = outer, true
		return p.arrow(head, s)
	}
	return name
}

// asyncCall reads the parentheses after "async", which hold arguments or parameters.
func (p *parser) asyncCall(name *Ident, s exprFlags) Expr {
	start, base, earlier := p.at.Start, len(p.exprs), p.cover
	p.cover = cover{}
	outer := p.enter(p.context | inParens)
	trailingComma := false
	for p.next(); p.more(lex.RParen); trailingComma = p.separator(lex.RParen) {
		p.push(p.spreadOr((*parser).element))
	}
	p.context = outer
	if p.mayBeArrow() {
		if arrow := p.tryArrow(name.Start, p.since(start), base, s, true); arrow != nil {
			p.checkRestIsLast(arrow.Params.List, trailingComma)
			p.cover = earlier
			return arrow
		}
	}
	p.settle()
	p.cover = earlier
	return p.calls.Put(Call{Range: p.since(name.Start), Callee: name, Args: p.plainSequence(p.takeExprs(base)).List})
}

func (p *parser) onlyParam(name *Ident) *Params {
	list := p.exprLists.Make(1)
	list[0] = name
	return p.params.Put(Params{name.Range, list})
}

func (p *parser) arrowHead(start int32, params *Params) *Function {
	return p.functions.Put(Function{Range: Range{Start: start}, Params: params, Arrow: true})
}

// tryArrow reads the rest of an arrow function whose parameters are p.exprs[base:].
// It returns nil, having read nothing, if a colon after them is not the start of its result type.
func (p *parser) tryArrow(start int32, brackets Range, base int, s exprFlags, async bool) *Function {
	before := p.checkpoint()
	attempt := try{p.at.Start, asResultType}
	var result *Type
	if p.kind == lex.Colon {
		if p.ruledOut[attempt] || !async && !allResemblePatterns(p.exprs[base:]) {
			return nil
		}
		if async {
			result = p.optionalType()
		} else {
			result = p.resultType()
		}
		if p.kind != lex.Arrow || p.newline && !async {
			p.rewind(before)
			return nil
		}
		p.newline = false
	}
	p.checkSuspensions(start, async)
	arrow := p.arrowHead(start, p.params.Put(Params{brackets, p.takeExprs(base)}))
	arrow.Result, arrow.Async = result, async
	params := arrow.Params.List
	if s&beforeColon != 0 && plainlyParams(params) {
		s |= colonIsType
	}
	p.arrow(arrow, s)
	if p.colonWasConditional(arrow, s) {
		p.rewind(before)
		p.ruleOut(attempt)
		p.exprs = append(p.exprs, params...)
		return nil
	}
	return arrow
}

// colonWasConditional reports whether arrow has taken for its result type the
// colon that a conditional is waiting for.
func (p *parser) colonWasConditional(arrow *Function, s exprFlags) bool {
	return arrow.Result != nil && s&beforeColon != 0 && (p.Failed() || s&colonIsType == 0 && p.kind != lex.Colon)
}

// plainlyParams reports whether the start of a list shows that it is no expression.
func plainlyParams(list []Expr) bool {
	if len(list) == 0 {
		return true
	}
	first := list[0]
	if assign, ok := first.(*Assign); ok {
		first = assign.Target
	}
	if typed, ok := first.(*Typed); ok {
		_, named := typed.Target.(*Ident)
		return named || isSpread(typed.Target)
	}
	return isSpread(first)
}

// tryGenericAsyncArrow reads "<T>(…) => …" after "async", or returns nil and reads nothing.
func (p *parser) tryGenericAsyncArrow(start int32, s exprFlags) *Function {
	attempt := try{start, asGenericArrow}
	if p.ruledOut[attempt] {
		return nil
	}
	before := p.checkpoint()
	typeParams := p.optionalTypeParams(ofFunction)
	outer := p.enter(p.context | inParens)
	arrow := p.arrowHead(start, p.parameters(false))
	p.context = outer
	arrow.Async, arrow.TypeParams, arrow.Result = true, typeParams, p.resultType()
	if p.kind == lex.Arrow {
		p.newline = false
		p.arrow(arrow, s)
		if !p.colonWasConditional(arrow, s) {
			return arrow
		}
	}
	p.rewind(before)
	p.ruleOut(attempt)
	return nil
}

// checkSuspensions rejects what the parameters that began at start cannot hold.
func (p *parser) checkSuspensions(start int32, async bool) {
	if p.suspended.Start >= start {
		p.fail(p.suspended, "parameters cannot await or yield", "")
	}
	if async && p.awaitName.Start >= start {
		p.fail(p.awaitName, `"await" cannot be a name in the parameters of an async function`, "")
	}
}

// arrow completes f from its "=>" on.
func (p *parser) arrow(f *Function, s exprFlags) *Function {
	if p.newline {
		p.fail(p.at, `"=>" must be on the same line as its parameters`, "")
	}
	p.next()
	outer := p.enter(p.context&arrowInherits | f.allows())
	p.body(f, s&tailStance, true)
	p.context = outer
	return f
}

// allows returns what f lets its own code do.
func (f *Function) allows() context {
	c := canReturn
	if !f.Arrow {
		c |= canNewTarget
	}
	if f.Async {
		c |= inAsync
	}
	if f.Generator {
		c |= inGenerator
	}
	return c
}

// role is where a function or a class stands.
type role uint8

const (
	inExpression role = iota
	asDefault         // a statement that needs no name
	asStatement
)

// function reads from the word "function" on.
func (p *parser) function(start int32, async bool, as role) *Function {
	statement := as != inExpression
	p.next()
	f := p.functions.Put(Function{Range: Range{Start: start}, Async: async, Generator: p.eatText("*")})
	if as == asStatement || as == asDefault && p.atVariable() {
		f.Name = p.variable()
	}
	awaitName := p.awaitName
	outer := p.enter(p.context&functionInherits | f.allows())
	if !statement && p.atVariable() {
		f.Name = p.variable()
	}
	f.TypeParams = p.optionalTypeParams(ofFunction)
	f.Params, f.Result = p.parameters(false), p.resultType()
	if statement && p.kind != lex.LBrace && p.ts && p.eatTerminator() {
		f.Range = p.since(start)
	} else {
		if statement && p.in(ambient) {
			p.fail(p.at, `a function under "declare" has no body`, "")
		}
		p.body(f, 0, false)
	}
	p.context, p.awaitName = outer, awaitName
	return f
}

// methodTraits are what sets a class's methods apart from an object's.
type methodTraits uint8

const (
	mayLackBody methodTraits = 1 << iota
	isConstructor
)

// method reads from the parameters on, and makes the result property's value.
func (p *parser) method(property *Property, head Function, allowed context, traits methodTraits) *Function {
	f := p.functions.Put(head)
	f.Start = p.at.Start
	if f.TypeParams != nil {
		f.Start = f.TypeParams.Start
	}
	outer := p.enter(p.context&functionInherits | f.allows() | allowed)
	f.Params, f.Result = p.parameters(traits&isConstructor != 0), p.resultType()
	if traits&mayLackBody != 0 && p.kind != lex.LBrace && p.ts && p.eatTerminator() {
		f.Range = p.since(f.Start)
	} else {
		p.body(f, 0, true)
	}
	p.context, property.Value = outer, f
	if property.Kind == Field {
		property.Kind = Method
		return f
	}
	params := f.Params.List
	if len(params) > 0 && isThis(params[0]) {
		params = params[1:]
	}
	p.checkAccessor(property.Kind, params, f.Params.Range)
	return f
}

func (p *parser) checkAccessor(kind PropertyKind, params []Expr, at Range) {
	if kind == Getter && len(params) != 0 {
		p.fail(at, "a getter has no parameters", "")
	}
	if kind == Setter && (len(params) != 1 || isSpread(untyped(params[0]))) {
		p.fail(at, `a setter has one parameter, without "..."`, "")
	}
}

func isThis(param Expr) bool {
	name, ok := untyped(param).(*Ident)
	return ok && name.Name == "this"
}

// parameters reads a list in parentheses that can be nothing else.
func (p *parser) parameters(constructor bool) *Params {
	start, base, awaitName := p.at.Start, len(p.exprs), p.awaitName
	for p.expect(lex.LParen, `"("`); p.more(lex.RParen); p.separator(lex.RParen) {
		if p.kind == lex.Ellipsis {
			p.push(p.annotation(p.rest(lex.RParen)))
			p.lastInList(lex.RParen)
		} else {
			p.push(p.parameter(constructor))
		}
	}
	p.checkSuspensions(start, false)
	p.awaitName = awaitName
	return p.params.Put(Params{p.since(start), p.takeExprs(base)})
}

func (p *parser) parameter(constructor bool) Expr {
	first := p.at
	var decorators *Decorators
	var mods Modifiers
	if p.ts {
		decorators, mods = p.optionalDecorators(), p.modifiers(accessModifiers|OverrideModifier|ReadonlyModifier)
	}
	if mods != 0 && !constructor {
		p.fail(first, "only a constructor's parameters can have modifiers", "")
	}
	x := p.pattern()
	if p.kind != lex.Assign {
		x = p.annotation(x)
	}
	x = p.withDefault(x)
	if mods == 0 && decorators == nil {
		return x
	}
	switch untyped(x).(type) {
	case *Array, *Object:
		if mods != 0 {
			p.fail(x.Span(), "a parameter with a modifier must be a plain name", "")
		}
	}
	return p.typeds.Put(Typed{Range: p.since(first.Start), Target: x, Property: mods != 0, Modifiers: mods, Decorators: decorators})
}

// body checks f's parameters and reads its body. The context is already f's own.
func (p *parser) body(f *Function, s exprFlags, uniqueParams bool) {
	suspended, awaitName := p.suspended, p.awaitName
	base, simple := len(p.names), true
	for _, param := range f.Params.List {
		simple = p.checkParam(param) && simple
	}
	if f.Arrow && p.kind != lex.LBrace {
		f.Body = p.assignment(s)
	} else {
		f.Body = p.functionBlock(p.names[base:], simple)
	}
	if uniqueParams || !simple || p.in(strict) {
		p.checkUnique(p.names[base:])
	}
	if f.Name != nil {
		p.names = append(p.names, f.Name)
	}
	for _, name := range p.names[base:] {
		p.checkStrictBinding(name)
	}
	p.names, p.suspended, p.awaitName = p.names[:base], suspended, awaitName
	f.Range = p.since(f.Start)
}

// functionBlock reads a function's statements. It leaves the context strict if they ask for that.
func (p *parser) functionBlock(params []*Ident, simpleParams bool) *Block {
	start := p.at.Start
	p.expect(lex.LBrace, `"{"`)
	if p.eat(lex.RBrace) {
		return p.blocks.Put(Block{Range: p.since(start)})
	}
	labels := p.firstLabel
	p.firstLabel = len(p.labels)
	p.openScope(functionScope)
	for _, name := range params {
		p.declare(name, varDeclared)
	}
	base := len(p.stmts)
	if useStrict := p.prologue(); useStrict != nil && !simpleParams {
		p.fail(useStrict.Range, `"use strict" needs parameters that are plain names`, "")
	}
	p.statementsUpTo(lex.RBrace)
	p.closeScope()
	p.firstLabel = labels
	return p.blocks.Put(Block{p.since(start), p.stmtLists.Take(&p.stmts, base)})
}
