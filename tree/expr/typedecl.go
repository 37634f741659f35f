package expr

import "github.com/vuelex/vuelex/generated/js"

// typeStatement reads a statement that only TypeScript has. It returns nil,
// having read nothing, if the current word does not start one.
func (p *parser) typeStatement() Stmt {
	start := p.at.Start
	switch p.text {
	case "declare", "abstract":
		if next := p.peek(); !next.startsName() || next.newline || next.text == "as" || next.text == "satisfies" {
			return nil
		}
		if p.eatText("abstract") {
			return p.abstractClass(start)
		}
		name := p.word("")
		if next := p.peek(); next.kind == js.Semicolon && !next.newline && startsNamedDeclaration(p.text) {
			// Vue reads "declare type;" as "declare;".
			p.next()
			p.next()
			return &Evaluate{p.since(start), name}
		}
		outer := p.enter(p.context&^strict | ambient)
		s := p.ambientStatement(start)
		p.context = outer
		return s
	case "module", "namespace":
		// Vue ignores these words before a keyword, as in "module if (a) b".
		if next := p.peek(); next.startsName() && !next.newline && !next.atVariable() {
			p.next()
			return &Empty{p.since(start)}
		}
		fallthrough
	case "const", "enum", "global", "interface", "type":
		if p.typeDeclaration() {
			return p.typeSince(start)
		}
	}
	return nil
}

func startsNamedDeclaration(word string) bool {
	return word == "abstract" || word == "module" || word == "namespace" || word == "type"
}

func (p *parser) abstractClass(start int32) *Class {
	if p.text != "class" {
		p.unexpected(`"class"`)
	}
	return p.class(start, classStatement|abstractClass)
}

// ambientStatement reads what follows "declare".
func (p *parser) ambientStatement(start int32) Stmt {
	if p.text == "global" {
		p.next()
		p.moduleBody()
	} else if !p.typeDeclaration() {
		switch p.text {
		case "function":
			return p.functionStatement(start, false, inList)
		case "class":
			return p.class(start, classStatement|declaredClass)
		case "abstract":
			if p.next(); p.newline {
				p.unexpected(`"class" on the same line`)
			}
			c := p.abstractClass(start)
			c.Ambient = true
			return c
		case "var", "let", "const":
			d := p.declarationStatement(start)
			d.Ambient = true
			return d
		}
		p.unexpected("a declaration")
	}
	return p.typeSince(start)
}

// typeDeclaration reads an enum, an interface, an alias or a namespace, and reports whether one is there.
func (p *parser) typeDeclaration() bool {
	word, next := p.text, p.peek()
	named := next.startsName() && !next.newline
	switch {
	case word == "enum":
		p.enum(0)
	case word == "const" && next.text == "enum":
		p.next()
		p.enum(constEnumDeclared)
	case word == "interface" && !next.newline:
		p.typeName(typeDeclared | mergingDeclared)
		if p.optionalTypeParams(ofClass); p.eatText("extends") {
			p.heritage()
		}
		p.typeMembers()
	case word == "type" && named:
		p.typeName(typeDeclared)
		p.optionalTypeParams(ofAlias)
		if p.expect(js.Assign, `"="`); p.text != "intrinsic" || p.peek().kind == js.Dot {
			p.skipType()
		} else {
			p.next()
		}
		p.terminator()
	case word == "global" && next.kind == js.LBrace:
		p.next()
		p.moduleBody()
	case word == "module" && next.kind == js.String && !next.newline:
		p.next()
		p.constant()
		p.moduleBody()
	case (word == "module" || word == "namespace") && named:
		p.checkStrictBinding(p.typeName(0))
		for p.eat(js.Dot) {
			p.variable()
		}
		p.namespaceBody()
	default:
		return false
	}
	return true
}

// typeName reads a keyword and the name that it declares.
func (p *parser) typeName(how declaredAs) *Ident {
	if p.next(); !p.atVariable() {
		p.unexpected("a name")
	}
	name := p.variable()
	if how != 0 {
		p.declare(name, how)
	}
	return name
}

func (p *parser) enum(how declaredAs) {
	p.next()
	name := p.variable()
	p.rejectLet(name)
	p.declarePattern(name, how|letDeclared|typeDeclared|enumDeclared)
	for p.expect(js.LBrace, `"{"`); p.more(js.RBrace); p.separator(js.RBrace) {
		if p.kind == js.String {
			p.constant()
		} else {
			p.word("the name of a member")
		}
		if p.eat(js.Assign) {
			p.assignment(0)
		}
	}
}

// heritage reads the types after "extends" or "implements".
func (p *parser) heritage() {
	for more := true; more; more = p.eat(js.Comma) && p.kind != js.LBrace {
		if p.qualifiedName(); p.kind == js.Less {
			p.typeArgs()
		}
	}
}

func (p *parser) moduleBody() {
	if p.kind == js.LBrace {
		p.namespaceBody()
	} else {
		p.terminator()
	}
}

func (p *parser) namespaceBody() {
	outer := p.enter(p.context & (functionInherits | inParens | canBreak | canContinue))
	p.openScope(namespaceScope)
	p.block()
	p.closeScope()
	p.context = outer
}

// isAmbientConstant reports whether x is a literal or may be the member of an enum.
func isAmbientConstant(x Expr) bool {
	switch x := x.(type) {
	case *Literal:
		return x.Kind == Number || x.Kind == BigInt || x.Kind == String || x.Kind == Boolean
	case *Unary:
		number, ok := unparen(x.X).(*Literal)
		return x.Op == "-" && ok && (number.Kind == Number || number.Kind == BigInt)
	case *Template:
		return x.Tag == nil && len(x.Exprs) == 0
	case *Member:
		return !x.chained && (!x.Computed || isConstantString(unparen(x.Property))) && isDottedName(x.X)
	}
	return false
}

func isConstantString(x Expr) bool {
	switch x := x.(type) {
	case *Literal:
		return x.Kind == String
	case *Template:
		return isAmbientConstant(x)
	}
	return false
}

func isDottedName(x Expr) bool {
	for {
		member, ok := unparen(x).(*Member)
		if !ok || member.Computed || member.chained {
			_, named := unparen(x).(*Ident)
			return named
		}
		x = member.X
	}
}
