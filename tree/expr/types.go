package expr

import "github.com/vuelex/vuelex/generated/js"

// Types are checked and skipped: only their ranges enter the tree.

func (p *parser) typeSince(start int32) *Type { return put(&p.types, Type{p.since(start)}) }

// optionalType reads ": Type", or returns nil.
func (p *parser) optionalType() *Type {
	if !p.eat(js.Colon) {
		return nil
	}
	start := p.at.Start
	p.skipType()
	return p.typeSince(start)
}

// resultType reads a colon and what a function returns or asserts, or returns nil.
func (p *parser) resultType() *Type {
	if !p.eat(js.Colon) {
		return nil
	}
	start := p.at.Start
	p.typeOrPredicate()
	return p.typeSince(start)
}

func (p *parser) typeOrPredicate() {
	next := p.peek()
	asserts := p.text == "asserts" && (next.atVariable() || next.text == "this")
	if asserts {
		p.next()
		next = p.peek()
	}
	switch {
	case asserts && p.text == "this":
		p.primaryType()
	case p.atVariable() && next.text == "is" && !next.newline:
		p.variable()
		p.next()
		p.skipType()
	case asserts:
		p.variable()
	default:
		if p.atVariable() {
			p.checkVariable(&Ident{p.at, p.text})
		}
		p.skipType()
	}
}

func (p *parser) skipType() {
	p.descend()
	p.unconditionalType()
	if p.text == "extends" && !p.newline && !p.in(inExtends) {
		p.next()
		outer := p.enter(p.context | inExtends)
		p.unconditionalType()
		p.context = outer
		p.expect(js.Question, `"?"`)
		p.skipType()
		p.expect(js.Colon, `":"`)
		p.skipType()
	}
	p.depth--
}

func (p *parser) unconditionalType() {
	if p.text == "abstract" && p.peek().text == "new" {
		p.next()
	}
	if p.eatText("new") || p.atAngle() || p.kind == js.LParen && p.startsFunctionType() {
		outer := p.enter(p.context &^ inExtends)
		p.signature()
		p.expect(js.Arrow, `"=>"`)
		p.typeOrPredicate()
		p.context = outer
		return
	}
	for p.eat(js.Pipe); ; {
		p.eat(js.Ampersand)
		for p.operatorType(); p.eat(js.Ampersand); {
			p.operatorType()
		}
		if !p.eat(js.Pipe) {
			return
		}
	}
}

// startsFunctionType reports whether the current "(" opens parameters rather than a type.
func (p *parser) startsFunctionType() bool {
	before := p.checkpoint()
	p.next()
	starts := p.kind == js.RParen || p.kind == js.Ellipsis
	if p.kind == js.LBrace || p.kind == js.LBracket || p.atVariable() || p.text == "this" {
		if p.atWord() {
			p.next()
		} else {
			p.pattern()
		}
		starts = p.kind == js.Colon || p.kind == js.Comma || p.kind == js.Question || p.kind == js.Assign ||
			p.kind == js.RParen && p.peek().kind == js.Arrow
	}
	p.rewind(before)
	return starts
}

// signature reads the type parameters and the parameters of a function type.
func (p *parser) signature() *Params {
	if p.atAngle() {
		p.typeParams(ofFunction)
	}
	params := p.parameters(false)
	for _, param := range params.List {
		if assign, ok := param.(*Assign); ok {
			p.fail(assign.Value.Span(), "a parameter in a type has no default", "")
		}
	}
	return params
}

// operatorType reads an operand of "&", and reports whether it is an array or a tuple.
func (p *parser) operatorType() (list bool) {
	switch operator := p.token; operator.text {
	case "keyof", "unique", "readonly":
		p.next()
		p.descend()
		if !p.operatorType() && operator.text == "readonly" {
			p.fail(operator.at, `only an array or a tuple type can be "readonly"`, "")
		}
		p.depth--
		return false
	case "infer":
		p.next()
		if p.variable(); p.text == "extends" {
			p.inferConstraint()
		}
		return false
	}
	outer := p.enter(p.context &^ inExtends)
	list = p.kind == js.LBracket
	for p.primaryType(); !p.newline && p.eat(js.LBracket); p.expect(js.RBracket, `"]"`) {
		if list = p.kind == js.RBracket; !list {
			p.skipType()
		}
	}
	p.context = outer
	return list
}

// inferConstraint reads "extends Type", unless that is the start of a conditional type.
func (p *parser) inferConstraint() {
	before := p.checkpoint()
	p.next()
	outer := p.enter(p.context | inExtends)
	p.skipType()
	if p.context = outer; p.kind == js.Question && !p.in(inExtends) {
		p.rewind(before)
	}
}

func (p *parser) primaryType() {
	switch p.kind {
	case js.String, js.Number, js.BigInt:
		p.constant()
	case js.Sign:
		if next := p.peek().kind; p.text != "-" || next != js.Number && next != js.BigInt {
			p.unexpected("a type")
		}
		p.next()
		p.constant()
	case js.TemplateHead, js.TemplateTail:
		for p.templateText(false) {
			p.skipType()
			p.resumeTemplate()
		}
	case js.LParen:
		p.next()
		p.skipType()
		p.expect(js.RParen, `")"`)
	case js.LBracket:
		p.tupleType()
	case js.LBrace:
		if p.startsMappedType() {
			p.mappedType()
		} else {
			p.typeMembers()
		}
	default:
		p.namedType()
	}
}

func (p *parser) namedType() {
	switch p.text {
	case "true", "false":
		p.next()
	case "this":
		if p.next(); !p.newline && p.eatText("is") {
			p.skipType()
		}
	case "import":
		p.importType()
	case "typeof":
		if p.next(); p.text == "import" {
			p.importType()
		} else {
			p.qualifiedName()
		}
		if !p.newline && p.atAngle() {
			p.typeArgs()
		}
	case "any", "bigint", "boolean", "never", "null", "number", "object", "string", "symbol", "undefined", "unknown", "void":
		if p.peek().kind == js.Dot {
			p.typeReference()
		} else {
			p.next()
		}
	default:
		if !p.atVariable() {
			p.unexpected("a type")
		}
		p.typeReference()
	}
}

func (p *parser) qualifiedName() {
	for p.word("a name"); p.eat(js.Dot); {
		p.word("a name")
	}
}

func (p *parser) typeReference() {
	if p.qualifiedName(); !p.newline && p.atAngle() {
		p.typeArgs()
	}
}

func (p *parser) importType() {
	p.next()
	if p.expect(js.LParen, `"("`); p.kind != js.String {
		p.unexpected("the name of a module, in quotes")
	}
	if p.constant(); p.eat(js.Comma) {
		p.expect(js.LBrace, `"{"`)
		p.expectWord("with", `"with"`)
		p.expect(js.Colon, `":"`)
		earlier := p.cover
		p.cover = cover{}
		for p.expect(js.LBrace, `"{"`); p.more(js.RBrace); p.eat(js.Comma) {
			if !p.atVariable() && p.kind != js.String {
				p.unexpected("the name of an attribute")
			}
			p.property()
		}
		p.settle()
		p.cover = earlier
		p.eat(js.Comma)
		p.expect(js.RBrace, `"}"`)
	}
	if p.expect(js.RParen, `")"`); p.eat(js.Dot) {
		p.qualifiedName()
	}
	if p.atAngle() {
		p.typeArgs()
	}
}

func (p *parser) tupleType() {
	afterOptional := false
	for p.next(); p.more(js.RBracket); p.separator(js.RBracket) {
		start, rest := p.at.Start, p.eat(js.Ellipsis)
		var optional bool
		switch next := p.peek().kind; {
		case p.atWord() && next == js.Colon:
			p.next()
			p.next()
			p.skipType()
		case p.atWord() && next == js.Question:
			p.primaryType()
			if optional = p.eat(js.Question); p.eat(js.Colon) {
				p.skipType()
			}
		default:
			p.skipType()
			optional = p.eat(js.Question)
		}
		if afterOptional && !optional && !rest {
			p.fail(p.since(start), "an element after an optional one must be optional too", "")
		}
		afterOptional = afterOptional || optional && !rest
	}
}

func (p *parser) startsMappedType() bool {
	before := p.checkpoint()
	p.next()
	starts := p.eat(js.Sign)
	if p.eatText("readonly"); !starts && p.eat(js.LBracket) && p.atVariable() {
		starts = p.peek().text == "in"
	}
	p.rewind(before)
	return starts
}

func (p *parser) mappedType() {
	if p.next(); p.eat(js.Sign) {
		p.expectWord("readonly", `"readonly"`)
	} else {
		p.eatText("readonly")
	}
	p.expect(js.LBracket, `"["`)
	p.variable()
	p.expectWord("in", `"in"`)
	if p.skipType(); p.eatText("as") {
		p.skipType()
	}
	if p.expect(js.RBracket, `"]"`); p.eat(js.Sign) {
		p.expect(js.Question, `"?"`)
	} else {
		p.eat(js.Question)
	}
	p.optionalType()
	p.eat(js.Semicolon)
	p.expect(js.RBrace, `"}"`)
}

func (p *parser) typeMembers() {
	for p.expect(js.LBrace, `"{"`); p.more(js.RBrace); {
		p.typeMember()
	}
}

func (p *parser) typeMember() {
	first := p.at
	var member Property
	var mods modifiers
	if p.kind != js.LParen && !p.atAngle() && !p.eatText("new") {
		if mods = p.modifiers(memberModifiers); mods&^readonlyModifier != 0 {
			p.fail(first, `a member of a type can only be "readonly"`, "")
		}
		if p.indexSignature() {
			return
		}
		prefix := p.text
		if p.key(&member); (prefix == "get" || prefix == "set") && p.followsModifier() {
			member.Kind = accessorKind(prefix)
			if p.key(&member); p.kind != js.LParen {
				p.unexpected(`"("`)
			}
		}
	}
	if p.eat(js.Question); p.kind != js.LParen && !p.atAngle() {
		p.optionalType()
	} else {
		params, result := p.signature(), p.resultType()
		p.checkAccessor(member.Kind, params.List, params.Range)
		if mods != 0 {
			p.fail(first, `a method cannot be "readonly"`, "")
		}
		if member.Kind == Setter && !p.failed() {
			if typed, ok := params.List[0].(*Typed); result != nil || isThis(params.List[0]) || ok && typed.Optional && plainlyParams(params.List) {
				p.fail(p.since(params.Start), "a setter takes one required value, and has no result type", "")
			}
		}
	}
	p.memberSeparator()
}

func (p *parser) memberSeparator() {
	if !p.eat(js.Comma) {
		p.terminator()
	}
}

// indexSignature reads "[name: Type]: Type" and reports whether it is there.
func (p *parser) indexSignature() bool {
	if p.kind != js.LBracket {
		return false
	}
	if next := p.peek(); !next.atVariable() || p.peekSecond().kind != js.Colon {
		return false
	}
	p.next()
	p.variable()
	p.optionalType()
	p.expect(js.RBracket, `"]"`)
	p.optionalType()
	p.memberSeparator()
	return true
}

// atAngle reports whether the current token starts with "<". In a type, no operator does.
func (p *parser) atAngle() bool { return p.text != "" && p.text[0] == '<' }

// eatAngle reads the first character of the current token, if it is c.
func (p *parser) eatAngle(c byte) bool {
	if p.text == "" || p.text[0] != c {
		return false
	}
	if len(p.text) == 1 {
		p.next()
	} else {
		p.split()
	}
	return true
}

func (p *parser) closeAngle() {
	if !p.eatAngle('>') {
		p.unexpected(`">"`)
	}
}

func (p *parser) atClosingAngle() bool {
	return p.kind == endOfCode || p.text != "" && p.text[0] == '>'
}

func (p *parser) typeArgs() {
	p.typeArgsUpToEnd()
	p.closeAngle()
}

// worthRemembering is how far, in bytes, an attempt must get to be dearer than a note that it fails.
const worthRemembering = 32

// typeArgsUpToEnd reads type arguments but for their ">".
func (p *parser) typeArgsUpToEnd() {
	attempt := try{p.at.Start, asTypeArguments}
	p.eatAngle('<')
	for p.skipType(); p.eat(js.Comma) && !p.atClosingAngle(); {
		p.skipType()
	}
	if !p.atClosingAngle() {
		p.unexpected(`"," or ">"`)
	}
	if p.failed() && p.culprit.Start > attempt.offset+worthRemembering {
		p.ruleOut(attempt)
	}
}

// What the type parameters of each kind of declaration can be marked with.
const (
	ofFunction = constModifier
	ofAlias    = inModifier | outModifier
	ofClass    = ofFunction | ofAlias
)

func (p *parser) optionalTypeParams(allowed modifiers) *Type {
	if p.kind != js.Less {
		return nil
	}
	start := p.at.Start
	p.typeParams(allowed)
	return p.typeSince(start)
}

func (p *parser) typeParams(allowed modifiers) {
	p.eatAngle('<')
	for more := true; more; more = p.eat(js.Comma) && !p.atClosingAngle() {
		if first := p.at; p.modifiers(ofClass|memberModifiers&^staticModifier)&^allowed != 0 {
			p.fail(first, "this type parameter cannot have that modifier", "")
		}
		if p.variable(); p.text == ">=" && allowed != ofAlias {
			p.unexpected(`">" and a space`)
		}
		if p.eatText("extends") {
			p.skipType()
		}
		if p.eat(js.Assign) {
			p.skipType()
		}
	}
	p.closeAngle()
}
