package js

import lex "github.com/vuelex/vuelex/generated/js"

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
		if next := p.peek(); next.kind == lex.Semicolon && !next.newline && startsNamedDeclaration(p.text) {
			// Babel reads "declare type;" as "declare;".
			p.next()
			p.next()
			return p.evaluates.Put(Evaluate{p.since(start), name})
		}
		outer := p.enter(p.context&^strict | ambient)
		s := declared(p.ambientStatement(), start)
		p.context = outer
		return s
	case "module", "namespace":
		// Babel ignores these words before a keyword, as in "module if (a) b".
		if next := p.peek(); next.startsName() && !next.newline && !next.atVariable() {
			p.next()
			return p.empties.Put(Empty{p.since(start)})
		}
		fallthrough
	case "const", "enum", "global", "interface", "type":
		return p.typeDeclaration(start)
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
func (p *parser) ambientStatement() Stmt {
	start := p.at.Start
	if p.text == "global" {
		return p.opaque(p.namespace(start))
	}
	if p.text == "type" && !p.peek().atVariable() {
		p.unexpected("a declaration")
	}
	if s := p.typeDeclaration(start); s != nil {
		return s
	}
	switch p.text {
	case "function":
		return p.functionStatement(start, false, inList)
	case "class":
		return p.class(start, classStatement|declaredClass)
	case "abstract":
		p.next()
		if p.newline {
			p.unexpected(`"class" on the same line`)
		}
		return p.abstractClass(start)
	case "var", "let", "const":
		return p.declarationStatement(start)
	}
	p.unexpected("a declaration")
	return p.empties.Put(Empty{p.since(start)})
}

// declared marks s as written with a "declare", which is at start.
func declared(s Stmt, start int32) Stmt {
	switch s := s.(type) {
	case *Function:
		s.Start, s.Ambient = start, true
	case *Class:
		s.Start, s.Ambient = min(s.Start, start), true
	case *Declaration:
		s.Start, s.Ambient = start, true
	case *Interface:
		s.Start, s.Ambient = start, true
	case *TypeAlias:
		s.Start, s.Ambient = start, true
	case *Enum:
		s.Start, s.Ambient = start, true
	case *Namespace:
		s.Start, s.Ambient = start, true
	case *Type:
		s.Start = start
	}
	return s
}

// typeDeclaration reads an enum, an interface, an alias or a namespace, or returns nil.
func (p *parser) typeDeclaration(start int32) Stmt {
	word, next := p.text, p.peek()
	named := next.startsName() && !next.newline
	var s Stmt
	switch {
	case word == "enum" || word == "const" && next.text == "enum":
		s = p.enum(start)
	case word == "interface" && !next.newline:
		s = p.interfaceDeclaration(start)
	case word == "type" && named:
		s = p.typeAlias(start)
	case word == "global" && next.kind == lex.LBrace,
		word == "module" && next.kind == lex.String && !next.newline,
		(word == "module" || word == "namespace") && named:
		s = p.namespace(start)
	default:
		return nil
	}
	return p.opaque(s)
}

// opaque returns s in a module. In embedded code it means nothing, and becomes one node without parts.
func (p *parser) opaque(s Stmt) Stmt {
	if p.module {
		return s
	}
	return p.types.Put(Type{Range: s.Span()})
}

// typeName reads a keyword and the name that it declares.
func (p *parser) typeName(how declaredAs) *Ident {
	p.next()
	if !p.atVariable() {
		p.unexpected("a name")
	}
	name := p.variable()
	p.declare(name, how)
	return name
}

func (p *parser) interfaceDeclaration(start int32) *Interface {
	d := p.interfaces.Put(Interface{Name: p.typeName(typeDeclared | mergingDeclared)})
	d.TypeParams = p.optionalTypeParams(ofClass).Params()
	if p.eatText("extends") {
		d.Extends = p.heritage()
	}
	d.Body = p.objectType()
	d.Range = p.since(start)
	return d
}

func (p *parser) typeAlias(start int32) *TypeAlias {
	p.next()
	d := p.aliases.Put(TypeAlias{Name: p.variable()})
	p.declare(d.Name, typeDeclared)
	d.TypeParams = p.optionalTypeParams(ofAlias).Params()
	p.expect(lex.Assign, `"="`)
	if p.text != "intrinsic" || p.peek().kind == lex.Dot {
		d.Type = p.typeExpr()
	} else {
		d.Type = p.keywordType()
	}
	p.terminator()
	d.Range = p.since(start)
	return d
}

func (p *parser) enum(start int32) *Enum {
	d, how := p.enums.Put(Enum{Const: p.eatText("const")}), letDeclared|typeDeclared|enumDeclared
	if d.Const {
		how |= constEnumDeclared
	}
	p.next()
	d.Name = p.variable()
	p.rejectLet(d.Name)
	p.declarePattern(d.Name, how)
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); p.separator(lex.RBrace) {
		member := p.properties.Put(Property{Range: p.at})
		if p.kind == lex.String {
			member.Key = p.constant()
		} else {
			member.Key = p.word("the name of a member")
		}
		if p.eat(lex.Assign) {
			member.Value = p.assignment(0)
		}
		member.Range, d.Members = p.since(member.Start), append(d.Members, member)
	}
	d.Range = p.since(start)
	return d
}

// heritage reads the types after "extends" or "implements".
func (p *parser) heritage() (list []*TypeRef) {
	for more := true; more; more = p.eat(lex.Comma) && p.kind != lex.LBrace {
		t := p.typeRefs.Put(TypeRef{Range: p.at})
		t.Name = p.qualifiedName()
		if p.kind == lex.Less {
			t.Args = p.typeArgs().List
		}
		t.Range, list = p.since(t.Start), append(list, t)
	}
	return list
}

func (p *parser) namespace(start int32) *Namespace {
	d := p.namespaces.Put(Namespace{Global: p.eatText("global")})
	switch {
	case d.Global:
	case p.peek().kind == lex.String:
		p.next()
		d.Source = p.constant()
	default:
		d.Path = append(d.Path, p.typeName(onlyExportable))
		for p.checkStrictBinding(d.Path[0]); p.eat(lex.Dot); {
			d.Path = append(d.Path, p.variable())
		}
	}
	if p.kind == lex.LBrace || d.Path != nil {
		d.Body = p.namespaceBody()
	} else {
		p.terminator()
	}
	d.Range = p.since(start)
	return d
}

func (p *parser) namespaceBody() *Block {
	outer := p.enter(p.context & (functionInherits | inParens | canBreak | canContinue))
	p.openScope(namespaceScope)
	p.openScope(blockScope)
	start, base := p.at.Start, len(p.stmts)
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); {
		p.pushStatement(atTop)
	}
	p.closeScope()
	p.closeScope()
	p.context = outer
	return p.blocks.Put(Block{p.since(start), p.stmtLists.Take(&p.stmts, base)})
}

// isAmbientConstant reports whether x is a literal or may be the member of an enum.
func isAmbientConstant(x Expr) bool {
	switch x := x.(type) {
	case *Literal:
		return x.Kind == Number || x.Kind == BigInt || x.Kind == String || x.Kind == Boolean
	case *Unary:
		number, ok := Unparen(x.X).(*Literal)
		return x.Op == "-" && ok && (number.Kind == Number || number.Kind == BigInt)
	case *Template:
		return x.Tag == nil && len(x.Exprs) == 0
	case *Member:
		return !x.chained && (!x.Computed || isConstantString(Unparen(x.Property))) && isDottedName(x.X)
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
		member, ok := Unparen(x).(*Member)
		if !ok || member.Computed || member.chained {
			_, named := Unparen(x).(*Ident)
			return named
		}
		x = member.X
	}
}
