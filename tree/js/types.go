package js

import lex "github.com/vuelex/vuelex/generated/js"

// attach returns the node that joins t to the JavaScript around it.
func (p *parser) attach(t TypeExpr) *Type { return p.types.Put(Type{t.Span(), t}) }

// optionalType reads ": Type", or returns nil.
func (p *parser) optionalType() *Type {
	if !p.ts || !p.eat(lex.Colon) {
		return nil
	}
	return p.attach(p.typeExpr())
}

// resultType reads a colon and what a function returns or asserts, or returns nil.
func (p *parser) resultType() *Type {
	if !p.ts || !p.eat(lex.Colon) {
		return nil
	}
	return p.attach(p.typeOrPredicate())
}

// typeAfter reads a word or a sign and the type after it, or returns nil.
func (p *parser) typeAfter(text string) TypeExpr {
	if !p.eatText(text) {
		return nil
	}
	return p.typeExpr()
}

func (p *parser) typeOrPredicate() TypeExpr {
	if !p.atWord() {
		return p.typeExpr()
	}
	start, next := p.at.Start, p.peek()
	asserts := p.text == "asserts" && (next.atVariable() || next.text == "this")
	if asserts {
		p.next()
		next = p.peek()
	}
	predicate := TypePredicate{Asserts: asserts}
	switch {
	case asserts && p.text == "this":
		predicate.Name = p.word("")
	case asserts || next.text == "is" && !next.newline && p.atVariable():
		predicate.Name = p.variable()
	default:
		if p.atVariable() {
			p.checkVariable(&Ident{p.at, p.text})
		}
		return p.typeExpr()
	}
	if !p.newline {
		predicate.Type = p.typeAfter("is")
	}
	predicate.Range = p.since(start)
	return p.predicates.Put(predicate)
}

func (p *parser) typeExpr() TypeExpr {
	p.descend()
	start := p.at.Start
	t := p.unconditionalType()
	if p.text == "extends" && !p.newline && !p.in(inExtends) {
		p.next()
		c := p.conditionalTypes.Put(ConditionalType{Check: t})
		outer := p.enter(p.context | inExtends)
		c.Extends = p.unconditionalType()
		p.context = outer
		p.expect(lex.Question, `"?"`)
		c.Then = p.typeExpr()
		p.expect(lex.Colon, `":"`)
		c.Else = p.typeExpr()
		c.Range, t = p.since(start), c
	}
	p.depth--
	return t
}

func (p *parser) unconditionalType() TypeExpr {
	start := p.at.Start
	abstract := p.text == "abstract" && p.peek().text == "new" && p.eatText("abstract")
	if constructs := p.eatText("new"); constructs || p.atAngle() || p.kind == lex.LParen && p.startsFunctionType() {
		outer := p.enter(p.context &^ inExtends)
		f := p.signature()
		p.expect(lex.Arrow, `"=>"`)
		f.New, f.Abstract, f.Result = constructs, abstract, p.typeOrPredicate()
		f.Range, p.context = p.since(start), outer
		return f
	}
	only, list := p.joinedTypes(lex.Pipe, (*parser).intersectionType)
	if list == nil {
		return only
	}
	return p.unions.Put(UnionType{p.since(start), list})
}

func (p *parser) intersectionType() TypeExpr {
	start := p.at.Start
	only, list := p.joinedTypes(lex.Ampersand, (*parser).operatorType)
	if list == nil {
		return only
	}
	return p.intersections.Put(IntersectionType{p.since(start), list})
}

// joinedTypes reads one type, or else a list with an operator before or between its types.
func (p *parser) joinedTypes(operator lex.Kind, operand func(*parser) TypeExpr) (only TypeExpr, list []TypeExpr) {
	leading := p.eat(operator)
	only = operand(p)
	if !leading && p.kind != operator {
		return only, nil
	}
	base := len(p.typeExprs)
	for p.pushType(only); p.eat(operator); {
		p.pushType(operand(p))
	}
	return nil, p.takeTypes(base)
}

func (p *parser) pushType(t TypeExpr) { p.typeExprs = append(p.typeExprs, t) }

func (p *parser) takeTypes(base int) []TypeExpr { return p.typeLists.Take(&p.typeExprs, base) }

// startsFunctionType reports whether the current "(" opens parameters rather than a type.
func (p *parser) startsFunctionType() bool {
	before := p.checkpoint()
	p.next()
	starts := p.kind == lex.RParen || p.kind == lex.Ellipsis
	if p.kind == lex.LBrace || p.kind == lex.LBracket || p.atVariable() || p.text == "this" {
		if p.atWord() {
			p.next()
		} else {
			p.pattern()
		}
		starts = p.kind == lex.Colon || p.kind == lex.Comma || p.kind == lex.Question || p.kind == lex.Assign ||
			p.kind == lex.RParen && p.peek().kind == lex.Arrow
	}
	p.rewind(before)
	return starts
}

// signature reads the type parameters and the parameters of a function type.
func (p *parser) signature() *FunctionType {
	f := p.functionTypes.Put(FunctionType{Range: p.at})
	if p.atAngle() {
		f.TypeParams = p.typeParams(ofFunction).List
	}
	f.Params = p.parameters(false)
	for _, param := range f.Params.List {
		if assign, ok := param.(*Assign); ok {
			p.fail(assign.Value.Span(), "a parameter in a type has no default", "")
		}
	}
	return f
}

// operatorType reads an operand of "&".
func (p *parser) operatorType() TypeExpr {
	start := p.at.Start
	switch operator := p.token; operator.text {
	case "keyof", "unique", "readonly":
		p.next()
		p.descend()
		x := p.operatorType()
		p.depth--
		if operator.text == "readonly" && !isListType(x) {
			p.fail(operator.at, `only an array or a tuple type can be "readonly"`, "")
		}
		return p.typeOperators.Put(TypeOperator{p.since(start), operator.text, x})
	case "infer":
		p.next()
		name, constraint := p.variable(), p.inferConstraint()
		return p.inferTypes.Put(InferType{p.since(start), name, constraint})
	}
	outer := p.enter(p.context &^ inExtends)
	t := p.primaryType()
	for !p.newline && p.eat(lex.LBracket) {
		if p.eat(lex.RBracket) {
			t = p.arrayTypes.Put(ArrayType{p.since(start), t})
			continue
		}
		index := p.typeExpr()
		p.expect(lex.RBracket, `"]"`)
		t = p.indexedTypes.Put(IndexedType{p.since(start), t, index})
	}
	p.context = outer
	return t
}

func isListType(t TypeExpr) bool {
	switch t.(type) {
	case *ArrayType, *TupleType:
		return true
	}
	return false
}

// inferConstraint reads "extends Type", unless that is the start of a conditional type.
func (p *parser) inferConstraint() TypeExpr {
	if p.text != "extends" {
		return nil
	}
	before := p.checkpoint()
	outer := p.enter(p.context | inExtends)
	t := p.typeAfter("extends")
	p.context = outer
	if p.kind == lex.Question && !p.in(inExtends) {
		p.rewind(before)
		return nil
	}
	return t
}

func (p *parser) primaryType() TypeExpr {
	start := p.at.Start
	switch p.kind {
	case lex.Sign:
		if next := p.peek().kind; p.text != "-" || next != lex.Number && next != lex.BigInt {
			p.unexpected("a type")
		}
		p.next()
		fallthrough
	case lex.String, lex.Number, lex.BigInt:
		value := p.constant()
		return p.literalTypes.Put(LiteralType{p.since(start), value, value.Start != start})
	case lex.TemplateHead, lex.TemplateTail:
		base, firstText := len(p.typeExprs), len(p.texts)
		for p.templateText(false) {
			p.pushType(p.typeExpr())
			p.resumeTemplate()
		}
		return p.templateTypes.Put(TemplateType{p.since(start), p.textLists.Take(&p.texts, firstText), p.takeTypes(base)})
	case lex.LParen:
		p.next()
		t := p.typeExpr()
		p.expect(lex.RParen, `")"`)
		return p.parenTypes.Put(ParenType{p.since(start), t})
	case lex.LBracket:
		return p.tupleType()
	case lex.LBrace:
		if p.startsMappedType() {
			return p.mappedType()
		}
		return p.objectType()
	}
	return p.namedType()
}

func (p *parser) namedType() TypeExpr {
	start := p.at.Start
	switch p.text {
	case "true", "false":
		value := p.literal(Boolean)
		return p.literalTypes.Put(LiteralType{Range: value.Range, Value: value})
	case "this":
		if next := p.peek(); next.newline || next.text != "is" {
			return p.keywordType()
		}
		name, t := p.word(""), p.typeAfter("is")
		return p.predicates.Put(TypePredicate{Range: p.since(start), Name: name, Type: t})
	case "import":
		return p.importType(start)
	case "typeof":
		p.next()
		if p.text == "import" {
			return p.importType(start)
		}
		name, args := p.qualifiedName(), p.optionalTypeArgs()
		return p.typeQueries.Put(TypeQuery{p.since(start), name, args})
	case "any", "bigint", "boolean", "never", "null", "number", "object", "string", "symbol", "undefined", "unknown", "void":
		if p.peek().kind != lex.Dot {
			return p.keywordType()
		}
	default:
		if !p.atVariable() {
			p.unexpected("a type")
		}
	}
	return p.typeReference()
}

func (p *parser) keywordType() TypeExpr {
	t := p.keywordTypes.Put(KeywordType{p.at, p.text})
	p.next()
	return t
}

func (p *parser) qualifiedName() Expr { return p.dottedName(p.word("a name")) }

// dottedName reads any further parts of a name.
func (p *parser) dottedName(first *Ident) Expr {
	var x Expr = first
	for p.eat(lex.Dot) {
		property := p.word("a name")
		x = p.members.Put(Member{Range: p.since(first.Start), X: x, Property: property})
	}
	return x
}

func (p *parser) typeReference() *TypeRef {
	start := p.at.Start
	name, args := p.qualifiedName(), p.optionalTypeArgs()
	return p.typeRefs.Put(TypeRef{p.since(start), name, args})
}

// importType reads from the word "import" on. A "typeof" may come first, at start.
func (p *parser) importType(start int32) TypeExpr {
	t := p.importTypes.Put(ImportType{Typeof: p.at.Start != start})
	p.next()
	p.expect(lex.LParen, `"("`)
	t.Source = p.moduleName()
	if p.eat(lex.Comma) {
		p.expect(lex.LBrace, `"{"`)
		p.expectWord("with", `"with"`)
		p.expect(lex.Colon, `":"`)
		t.Attributes = p.importTypeAttributes()
		p.eat(lex.Comma)
		p.expect(lex.RBrace, `"}"`)
	}
	p.expect(lex.RParen, `")"`)
	if p.eat(lex.Dot) {
		t.Name = p.qualifiedName()
	}
	if p.atAngle() {
		t.Args = p.typeArgs().List
	}
	t.Range = p.since(start)
	return t
}

func (p *parser) importTypeAttributes() *Object {
	start, base, earlier := p.at.Start, len(p.exprs), p.cover
	p.cover = cover{}
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); p.eat(lex.Comma) {
		if !p.atVariable() && p.kind != lex.String {
			p.unexpected("the name of an attribute")
		}
		p.push(p.property())
	}
	p.settle()
	p.cover = earlier
	return p.objects.Put(Object{Range: p.since(start), Properties: p.takeExprs(base)})
}

func (p *parser) tupleType() TypeExpr {
	t := p.tuples.Put(TupleType{Range: p.at})
	afterOptional := false
	for p.next(); p.more(lex.RBracket); p.separator(lex.RBracket) {
		e := p.tupleElement()
		if afterOptional && !e.Optional && !e.Rest {
			p.fail(e.Range, "an element after an optional one must be optional too", "")
		}
		t.Elements, afterOptional = append(t.Elements, e), afterOptional || e.Optional && !e.Rest
	}
	t.Range = p.since(t.Start)
	return t
}

func (p *parser) tupleElement() *TupleElement {
	e := p.tupleElements.Put(TupleElement{Range: p.at})
	e.Rest = p.eat(lex.Ellipsis)
	switch next := p.peek().kind; {
	case p.atWord() && next == lex.Colon:
		e.Label, e.Type = p.word(""), p.typeAfter(":")
	case p.atWord() && next == lex.Question:
		first := Ident{p.at, p.text}
		e.Type, e.Optional = p.primaryType(), p.eat(lex.Question)
		if p.kind == lex.Colon {
			e.Label, e.Type = p.idents.Put(first), p.typeAfter(":")
		}
	default:
		e.Type, e.Optional = p.typeExpr(), p.eat(lex.Question)
	}
	e.Range = p.since(e.Start)
	return e
}
