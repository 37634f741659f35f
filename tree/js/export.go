package js

import lex "github.com/vuelex/vuelex/generated/js"

// export reads from that word on. Any decorators come first, from start.
func (p *parser) export(start int32) Stmt {
	p.next()
	if p.decorators != nil && p.text != "default" && p.text != "class" && p.text != "abstract" && p.text != "declare" {
		p.unexpected(`"class" after the decorators`)
	}
	typeOnly := false
	if p.ts {
		if s := p.typeScriptExport(start); s != nil {
			return s
		}
		if p.text == "type" {
			next := p.peek()
			typeOnly = (next.kind == lex.LBrace || next.text == "*") && p.eatText("type")
		}
	}
	switch {
	case p.text == "default":
		p.exports("default", p.at)
		p.next()
		x := p.defaultExport()
		return p.defaultExports.Put(ExportDefault{p.since(start), x})
	case p.eatText("*"):
		d := p.starExports.Put(ExportAll{TypeOnly: typeOnly})
		if p.eatText("as") {
			d.As = p.exportName()
			p.exports(nameOf(d.As), d.As.Span())
		}
		p.expectWord("from", `"from"`)
		d.Source, d.Attributes = p.moduleSource()
		d.Range = p.since(start)
		return d
	case p.kind == lex.LBrace:
		return p.exportList(start, typeOnly)
	}
	d := p.exportedDeclaration()
	return p.exportNodes.Put(Export{p.since(start), d})
}

// typeScriptExport reads what follows "export" in the forms that only TypeScript has, or returns nil.
func (p *parser) typeScriptExport(start int32) Stmt {
	switch first := p.at.Start; {
	case p.eatText("import"):
		alias := p.importAlias(first, p.eatTypeKeyword())
		return p.exportNodes.Put(Export{p.since(start), alias})
	case p.eat(lex.Assign):
		x := p.expression()
		p.terminator()
		return p.assignExports.Put(ExportAssign{p.since(start), x})
	case p.eatText("as"):
		p.expectWord("namespace", `"namespace"`)
		name := p.variable()
		p.terminator()
		return p.globalExports.Put(ExportGlobal{p.since(start), name})
	}
	return nil
}

func (p *parser) exportedDeclaration() Stmt {
	first := p.token
	var s Stmt
	switch first.text {
	case "var", "let", "const", "function", "class", "async":
		s = p.keywordStatement(inList)
	}
	if s == nil && p.ts {
		s = p.exportedType()
	}
	switch s := s.(type) {
	case nil:
		p.unexpectedToken(first, `a declaration, "default", "{" or "*"`)
		return p.empties.Put(Empty{first.at})
	case *Function:
		p.exports(s.Name.Name, s.Name.Range)
	case *Class:
		if s.Name != nil {
			p.exports(s.Name.Name, s.Name.Range)
		}
	case *Declaration:
		for i := 0; i < len(s.List) && !p.ts; i++ {
			base := len(p.names)
			p.checkBinding(s.List[i])
			for _, name := range p.names[base:] {
				p.exports(name.Name, name.Range)
			}
			p.names = p.names[:base]
		}
	}
	return s
}

// exportedType reads an exported declaration that only TypeScript has, or returns nil.
// Where none follows a word such as "type", Babel takes any statement in its place.
func (p *parser) exportedType() Stmt {
	start, next := p.at.Start, p.peek()
	if next.newline && (startsNamedDeclaration(p.text) || p.text == "interface") {
		return p.statement(inList)
	}
	switch p.text {
	case "declare":
		p.next()
		if p.text == "declare" || p.text == "global" {
			return nil
		}
		outer := p.enter(p.context&^strict | ambient)
		s := p.exportedDeclaration()
		p.context = outer
		return declared(s, start)
	case "const", "enum", "interface":
		return p.typeDeclaration(start)
	case "abstract":
		p.next()
		if p.text == "class" || p.atVariable() {
			return p.abstractClass(start)
		}
	case "type":
		if next.atVariable() {
			return p.typeAlias(start)
		}
		p.next()
	case "module", "namespace":
		if next.atVariable() || p.text == "module" && next.kind == lex.String {
			return p.namespace(start)
		}
		p.next()
	default:
		return nil
	}
	return p.statement(inList)
}

func (p *parser) defaultExport() Node {
	start, next := p.at.Start, p.peek()
	async := p.text == "async" && next.text == "function" && !next.newline
	switch {
	case p.text == "class":
		return p.class(start, classStatement|defaultClass)
	case p.ts && p.text == "abstract" && next.text == "class":
		p.next()
		return p.class(start, classStatement|defaultClass|abstractClass)
	case p.decorators != nil:
		p.unexpected(`"class" after the decorators`)
	case p.atDecorator():
		return p.decoratedClass(classStatement | defaultClass)
	case p.text == "function" || async && p.eatText("async"):
		f := p.function(start, async, asDefault)
		p.declareFunction(f)
		return f
	case p.ts && p.text == "interface" && !next.newline:
		return p.interfaceDeclaration(start)
	}
	x := p.assignment(0)
	p.terminator()
	return x
}

func (p *parser) exportList(start int32, typeOnly bool) Stmt {
	d, base := p.listExports.Put(ExportList{TypeOnly: typeOnly}), len(p.exporting)
	for p.next(); p.more(lex.RBrace); p.separator(lex.RBrace) {
		s := p.exportNames.Put(ExportSpecifier{Range: p.at})
		s.TypeOnly = p.eatSpecifierType(typeOnly)
		s.Local = p.exportName()
		s.Exported = s.Local
		if p.eatText("as") {
			s.Exported = p.exportName()
		}
		s.Range = p.since(s.Start)
		p.exports(nameOf(s.Exported), s.Exported.Span())
		p.exporting = append(p.exporting, s)
	}
	d.Specifiers = p.exportLists.Take(&p.exporting, base)
	if p.eatText("from") {
		d.Source, d.Attributes = p.moduleSource()
	} else {
		p.exportLocals(d.Specifiers)
		p.terminator()
	}
	d.Range = p.since(start)
	return d
}

func (p *parser) exportLocals(list []*ExportSpecifier) {
	for _, s := range list {
		name, ok := s.Local.(*Ident)
		if !ok {
			p.fail(s.Local.Span(), `a name in quotes can only be exported with "from"`, "")
			return
		}
		p.checkVariable(name)
		if !p.canExport(name.Name) {
			p.exportedLocals = append(p.exportedLocals, name)
		}
	}
}

// exports rejects a name that is exported twice. In TypeScript a type and a value may share it.
func (p *parser) exports(name string, at Range) {
	if p.ts {
		return
	}
	entry := p.exported.enter(name, 0)
	if entry.how != 0 {
		p.earlyError(at, `"%s" is exported twice`, name)
	}
	entry.how = letDeclared
}

// checkExports rejects, at the end of the module, an export that nothing has declared.
func (p *parser) checkExports() {
	for _, name := range p.exportedLocals {
		if !p.canExport(name.Name) {
			p.earlyError(name.Range, `"%s" is exported, but the module does not declare it`, name.Name)
		}
	}
}
