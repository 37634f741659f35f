package js

import (
	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// exprFlags are what an expression's place says about how it may start and end.
type exprFlags uint8

const (
	noIn     exprFlags = 1 << iota // "in" ends it: it is in the head of a for loop
	canArrow                       // no operator comes before it
	item                           // it may be followed by "?" and a type, like a parameter

	// In "a ? (b) : c => d" the colon could start an arrow's result type.
	beforeColon // it is the end of a conditional's first branch
	colonIsType // but in an arrow's body, where such a colon starts a type all the same

	tailStance = noIn | beforeColon | colonIsType // what the last operand of an expression inherits
)

// cover holds faults that are none if the expression turns out to be a pattern.
type cover struct {
	initializer Range // the "=" in {a = 1}
	proto       Range // a second __proto__ key
	optional    Range // the "?" in (a?), which only parameters may have
}

func (c *cover) merge(earlier cover) {
	if earlier.initializer.End != 0 {
		c.initializer = earlier.initializer
	}
	if earlier.proto.End != 0 {
		c.proto = earlier.proto
	}
	if earlier.optional.End != 0 {
		c.optional = earlier.optional
	}
}

func (c *cover) empty() bool { return c.initializer.End|c.proto.End|c.optional.End == 0 }

// settle reports the faults in p.cover: what has been read is no pattern.
func (p *parser) settle() {
	switch c := &p.cover; {
	case c.initializer.End != 0:
		p.fail(c.initializer, `a property takes its value after ":"; "=" belongs in a pattern`, "")
	case c.proto.End != 0:
		p.fail(c.proto, `an object can set "__proto__" only once`, "")
	case c.optional.End != 0:
		p.fail(c.optional, `this "?" lacks the two branches of a conditional`, "")
	}
}

// expression reads assignments joined by commas.
func (p *parser) expression() Expr { return p.sequence(0, (*parser).assignment) }

func (p *parser) sequence(s exprFlags, element func(*parser, exprFlags) Expr) Expr {
	start := p.at.Start
	x := element(p, s)
	if p.kind != lex.Comma {
		return x
	}
	base := len(p.exprs)
	for p.push(x); p.eat(lex.Comma); {
		p.push(element(p, s))
	}
	return p.sequences.Put(Sequence{p.since(start), p.takeExprs(base)})
}

// assignment reads an expression without commas that cannot become a pattern.
func (p *parser) assignment(s exprFlags) Expr {
	outer := p.cover
	p.cover = cover{}
	x := p.assignmentAlone(s)
	if !p.cover.empty() {
		if _, assigns := x.(*Assign); !assigns {
			p.settle()
		}
	}
	p.cover = outer
	return x
}

// element reads an expression without commas that may become part of a pattern.
func (p *parser) element(s exprFlags) Expr {
	if p.cover.empty() {
		return p.assignmentAlone(s)
	}
	earlier := p.cover
	p.cover = cover{}
	x := p.assignmentAlone(s)
	p.cover.merge(earlier)
	return x
}

// assignmentAlone expects p.cover to be empty, and leaves its own faults there.
func (p *parser) assignmentAlone(s exprFlags) Expr {
	p.descend()
	start := p.at.Start
	var x Expr
	if p.in(inGenerator) && p.text == "yield" {
		x = p.yield(s)
	} else if x = p.unary(s | canArrow); !isArrow(x) {
		if precedence[p.kind] != 0 {
			x = p.operations(x, start, 0, s)
		}
		if p.kind == lex.Question {
			x = p.conditional(x, start, s)
		}
	}
	if s&item != 0 && (p.kind == lex.Question || p.kind == lex.Colon) && p.ts {
		if f, ok := x.(*Function); ok && f.TypeParams != nil && f.Arrow && !f.Async {
			// Babel lets (a: T = b) pass for most a, but what starts with "<" must be the arrow alone.
			p.fail(p.at, `a generic arrow function cannot be followed by "%s"`, p.text)
		}
		x = p.annotation(x)
	}
	if (p.kind == lex.Assign || p.kind == lex.AssignOp) && (p.text != "/=" || !endsOpen(x)) {
		op := p.text
		p.checkAssignment(x, op)
		if op == "=" {
			p.cover.initializer, p.cover.proto = Range{}, Range{}
		}
		p.next()
		value := p.assignment(s & tailStance)
		x = p.assigns.Put(Assign{p.since(start), op, x, value})
	}
	p.depth--
	return x
}

// isArrow reports whether x is an arrow function, which no operator can follow.
func isArrow(x Expr) bool {
	f, ok := x.(*Function)
	return ok && f.Arrow
}

// endsOpen reports whether a "/" after x starts a regular expression.
func endsOpen(x Expr) bool {
	u, ok := x.(*Unary)
	return ok && u.X == nil || isArrow(x)
}

func (p *parser) yield(s exprFlags) Expr {
	u := Unary{Range: p.at, Op: "yield"}
	p.suspended = p.at
	p.next()
	switch {
	case p.newline, p.text == "in":
	case p.text == "*":
		p.next()
		u.Op, u.X = "yield*", p.assignment(s&noIn)
	default:
		switch p.kind {
		case lex.Semicolon, endOfCode, lex.RBrace, lex.RParen, lex.RBracket, lex.Colon, lex.Comma:
		default:
			u.X = p.assignment(s & noIn)
		}
	}
	u.Range = p.since(u.Start)
	return p.unaries.Put(u)
}

func (p *parser) conditional(test Expr, start int32, s exprFlags) Expr {
	if p.in(inParens) && p.ts {
		switch p.peek().kind {
		case lex.Comma, lex.Assign, lex.Colon, lex.RParen:
			p.cover.optional = p.at
			return test
		}
	}
	p.next()
	then := p.assignment(beforeColon)
	p.expect(lex.Colon, `":" and the conditional's second branch`)
	otherwise := p.assignment(s & tailStance)
	return p.conditionals.Put(Conditional{p.since(start), test, then, otherwise})
}

// The precedences of the binary operators, loosest first.
const (
	orLevel = 1 + iota
	andLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	equalityLevel
	relationLevel
	shiftLevel
	sumLevel
	productLevel
	powerLevel
)

// precedence is 0 for a token that is no binary operator. A name may be one.
var precedence = [256]uint8{
	lex.Coalesce: orLevel, lex.LogicalOr: orLevel, lex.LogicalAnd: andLevel,
	lex.Pipe: bitOrLevel, lex.Caret: bitXorLevel, lex.Ampersand: bitAndLevel,
	lex.Equality: equalityLevel,
	lex.Less:     relationLevel, lex.Greater: relationLevel, lex.OrEqual: relationLevel, lex.Name: relationLevel,
	lex.Shift: shiftLevel, lex.Sign: sumLevel, lex.Product: productLevel, lex.Power: powerLevel,
}

// operations reads the operators after x that bind more tightly than floor.
func (p *parser) operations(x Expr, start int32, floor uint8, s exprFlags) Expr {
	if isPrivate(x) && (floor >= relationLevel || s&noIn != 0) {
		p.misplacedPrivate(x)
	}
	for {
		kind, op, level := p.kind, p.text, precedence[p.kind]
		if level <= floor {
			return x
		}
		if kind == lex.Name {
			if (op == "as" || op == "satisfies") && !p.newline && p.ts {
				x = p.cast(x, start)
				continue
			}
			if op != "instanceof" && (op != "in" || s&noIn != 0) {
				return x
			}
		}
		p.next()
		switch kind {
		case lex.Coalesce:
			level = andLevel
		case lex.Power:
			level--
		}
		yStart := p.at.Start
		y := p.unary(0)
		if precedence[p.kind] > level {
			p.descend()
			y = p.operations(y, yStart, level, s)
			p.depth--
		} else if isPrivate(y) {
			p.misplacedPrivate(y)
		}
		x = p.binaries.Put(Binary{p.since(start), op, x, y})
		if kind == lex.Coalesce && (p.kind == lex.LogicalOr || p.kind == lex.LogicalAnd) || p.kind == lex.Coalesce && (kind == lex.LogicalOr || kind == lex.LogicalAnd) {
			p.fail(p.at, `"??" needs parentheses to be mixed with "||" or "&&"`, "")
		}
	}
}

func (p *parser) cast(x Expr, start int32) Expr {
	kind := As
	if p.text == "satisfies" {
		kind = Satisfies
	}
	p.next()
	t := p.castType(kind == As)
	return p.casts.Put(Cast{p.since(start), kind, x, t})
}

func (p *parser) castType(allowConst bool) *Type {
	if allowConst && p.text == "const" {
		return p.attach(p.typeReference())
	}
	return p.attach(p.typeExpr())
}

// unary reads an operand with its prefix and postfix operators.
func (p *parser) unary(s exprFlags) Expr {
	if p.kind != lex.Name || !jstext.IsOrdinary(p.text) {
		return p.anyUnary(s)
	}
	p.idents.Reserve(1)
	name := p.idents.Next()
	name.Range, name.Name = p.at, p.text
	p.next()
	switch {
	case startsSuffix[p.kind]:
		return p.postfixed(p.suffixes(name, name.Start, true), name.Start)
	case p.kind == lex.Arrow && s&canArrow != 0:
		return p.arrow(p.arrowHead(name.Start, p.onlyParam(name)), s)
	}
	return p.postfixed(name, name.Start)
}

func (p *parser) postfixed(x Expr, start int32) Expr {
	if p.kind != lex.Step {
		return x
	}
	return p.stepped(x, start)
}

func (p *parser) stepped(x Expr, start int32) Expr {
	for p.kind == lex.Step && !p.newline {
		op := p.text
		p.checkTarget(x, callTarget)
		p.next()
		x = p.unaries.Put(Unary{p.since(start), op, x, true})
	}
	return x
}

const awaitOutsideAsync = `"await" works only in an async function`

// anyUnary is unary without its shortcut for plain names.
func (p *parser) anyUnary(s exprFlags) Expr {
	awaits := false
	switch p.kind {
	case lex.Bang, lex.Tilde, lex.Sign, lex.Step:
		return p.prefixed()
	case lex.Less:
		if p.ts && !p.jsx {
			return p.angled(s)
		}
	case lex.PrivateName:
		x := p.privateUse()
		if p.text != "in" {
			p.misplacedPrivate(x)
		}
		return x
	case lex.Name:
		switch p.text {
		case "typeof", "void", "delete":
			return p.prefixed()
		case "await":
			awaits = true
			if p.in(inAsync) {
				p.suspended = p.at
				return p.prefixed()
			}
			if p.module && !p.in(ambient) {
				p.fail(p.at, awaitOutsideAsync, "")
			}
		}
	}
	first := p.at
	x := p.primary(s)
	if startsSuffix[p.kind] && !isArrow(x) {
		x = p.suffixes(x, first.Start, true)
	}
	x = p.postfixed(x, first.Start)
	if awaits && !p.newline && (p.kind == lex.Name && p.text != "of" && p.startsExpression() || p.kind == lex.String || p.kind == lex.Number) {
		p.fail(first, awaitOutsideAsync, "")
	}
	return x
}

// operand reads what follows a prefix operator.
func (p *parser) operand(s exprFlags) Expr {
	p.descend()
	x := p.unary(s)
	p.depth--
	if isPrivate(x) {
		p.misplacedPrivate(x)
	}
	return x
}

func (p *parser) prefixed() Expr {
	start, kind, op := p.at.Start, p.kind, p.text
	p.next()
	x := p.operand(0)
	switch {
	case kind == lex.Step:
		p.checkTarget(x, callTarget)
	case p.kind == lex.Power:
		p.fail(p.at, `"**" after "%s" needs parentheses to show which comes first`, op)
	case op == "delete" && p.in(strict):
		switch operand := Unparen(x).(type) {
		case *Ident:
			p.fail(operand.Range, "strict code cannot delete a variable", "")
		case *Member:
			if isPrivate(operand.Property) {
				p.fail(operand.Property.Span(), "a private member cannot be deleted", "")
			}
		}
	}
	return p.unaries.Put(Unary{p.since(start), op, x, false})
}

// angled reads what starts with "<": a generic arrow function or a type
// assertion. Only the part in angle brackets is read both ways.
func (p *parser) angled(s exprFlags) Expr {
	start, before := p.at.Start, p.checkpoint()
	generic := false
	var typeParams *TypeParams
	if s&canArrow != 0 {
		typeParams = p.typeParams(ofFunction)
		generic = !p.Failed() && p.kind != lex.Less
		p.rewind(before)
	}
	p.next()
	asserted := p.castType(true)
	p.closeAngle()
	notAssertion := p.Fault
	if !generic {
		s = 0
	} else if p.Failed() {
		p.rewind(before)
		p.typeParams(ofFunction)
	}
	x := p.operand(s)
	if isArrow(x) {
		arrow := x.(*Function)
		arrow.Start, arrow.TypeParams = start, p.attach(typeParams)
		return arrow
	}
	if notAssertion.Failed() {
		p.report(notAssertion)
	}
	return p.casts.Put(Cast{p.since(start), Assertion, x, asserted})
}
