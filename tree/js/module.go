package js

import (
	"fmt"
	"strings"
	"unicode/utf16"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/lexer/source"
	"github.com/vuelex/vuelex/tree/internal/embedded"
)

// InvalidScript is the code of the diagnostics of this package.
const InvalidScript source.Code = "invalid-script"

// ParseRange is like the function ParseRange.
func (p *Parser) ParseRange(src string, within Range, opts Options) (_ *Module, err error) {
	limits := opts.Limits.WithDefaults()
	if len(src) > limits.InputBytes {
		return nil, message.TooLarge(source.ErrLimit, len(src), limits.InputBytes)
	}
	if within.Start < 0 || within.End < within.Start || int(within.End) > len(src) {
		return nil, fmt.Errorf("js: bytes %d to %d are not within the source, which has %d", within.Start, within.End, len(src))
	}
	r := &p.parser
	stage := p.meter.Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	before := stage.Account.Spent()
	code := strings.TrimPrefix(within.In(src), "\uFEFF")
	r.code, r.frame, r.maxDepth = embedded.Verbatim(within.End-int32(len(code)), code), nil, limits.ExpressionDepth
	r.sweep(stage.Account, len(code))
	r.lenient = false
	body := r.readModule(opts.Lang)
	switch {
	case r.refusal != nil:
		return nil, r.refusal
	case r.Failed():
		d := source.Diagnostic{Code: InvalidScript, Range: r.Culprit, Message: r.Message()}
		d.Message += r.hintAtLang(opts.Lang)
		err = (&source.ErrorList{Diagnostics: []source.Diagnostic{d}})
		if !opts.Recover {
			return nil, err
		}
		r.sweep(stage.Account, len(code))
		body = r.recoverModule(opts.Lang)
		if r.Failed() {
			return nil, err
		}
	}
	p.module = Module{within, src, body, r.comments, r.idents.Len(), int(stage.Account.Spent() - before)}
	return &p.module, err
}

// recoverModule returns the statements of p.code once it is mended. If it cannot be, p has a fault.
func (p *parser) recoverModule(lang Lang) []Stmt {
	m := p.newMender(2<<20, func(trial *parser, _ bool) { trial.readModule(lang) })
	if m == nil || !m.mend(true) {
		p.fail(p.code.Range, "the code is too long to mend", "")
		return nil
	}
	code := p.code
	p.code, p.lenient = embedded.Verbatim(0, m.text), true
	body := p.readModule(lang)
	if p.Failed() {
		return nil
	}
	m.restore(&Block{List: body}, p.comments, &code)
	return body
}

// readModule reads p.code, and returns its statements.
func (p *parser) readModule(lang Lang) []Stmt {
	p.dialect = dialect{module: true, ts: lang.HasTypes(), jsx: lang == JSX || lang == TSX}
	state, allowed := lex.StateCode, strict|inAsync
	if strings.HasPrefix(p.code.Text, "#!") {
		state = lex.StateInLineComment
	}
	if lang == DTS {
		allowed |= ambient
	}
	p.begin(state, allowed, moduleScope)
	p.depth = -2 // a statement, and the expression in it
	body := p.program(atTop)
	p.checkExports()
	p.busy = false
	return body
}

// longestGuessed bounds, in bytes, the code that is read again for the sake of a hint.
const longestGuessed = 128 << 10

// hintAtLang returns the end of a message for faulty code that is valid in a
// richer language, as it is when a script lacks its lang attribute.
func (p *parser) hintAtLang(lang Lang) string {
	// An early error, such as a second export, is one that TypeScript lets pass only by chance.
	if len(p.code.Text) > longestGuessed || p.Wanted == "" && !p.ts {
		return ""
	}
	for richer := lang + 1; richer <= TSX; richer++ {
		p.sweep(nil, 0)
		p.readModule(richer)
		if !p.Failed() {
			return fmt.Sprintf("; the code is valid as %q, but is read as %q", richer, lang)
		}
	}
	return ""
}

func (p *parser) needTop(where slot) {
	if where != atTop {
		p.fail(p.at, `"%s" must stand at the top level of the module`, p.text)
	}
}

func (p *parser) importDeclaration() Stmt {
	start := p.at.Start
	p.next()
	d := p.imports.Put(Import{})
	if p.kind != lex.String {
		d.TypeOnly = p.eatTypeKeyword()
		if p.ts && p.atVariable() && p.peek().kind == lex.Assign {
			return p.importAlias(start, d.TypeOnly)
		}
		d.Specifiers = p.importSpecifiers(d.TypeOnly)
		p.expectWord("from", `"from"`)
	}
	d.Source, d.Attributes = p.moduleSource()
	d.Range = p.since(start)
	return d
}

// eatTypeKeyword reads the "type" after "import", unless it is the name that is imported.
func (p *parser) eatTypeKeyword() bool {
	if !p.ts || p.text != "type" {
		return false
	}
	next := p.peek()
	if next.kind == lex.Comma || next.kind == lex.Assign || next.text == "from" && p.peekSecond().text != "from" {
		return false
	}
	p.next()
	return true
}

func (p *parser) importSpecifiers(typeOnly bool) []*ImportSpecifier {
	base := len(p.importing)
	add := func(s ImportSpecifier) {
		p.declareImport(s.Local, s.Kind)
		s.Range = p.since(s.Start)
		p.importing = append(p.importing, p.importNames.Put(s))
	}
	more := true
	if p.atWord() {
		name := p.word("")
		add(ImportSpecifier{Range: name.Range, Kind: DefaultImport, Local: name})
		more = p.eat(lex.Comma)
	}
	switch start := p.at; {
	case !more:
	case p.eatText("*"):
		p.expectWord("as", `"as"`)
		add(ImportSpecifier{Range: start, Kind: NamespaceImport, Local: p.word("a name")})
	default:
		for p.expect(lex.LBrace, `a name, "{" or "*"`); p.more(lex.RBrace); p.separator(lex.RBrace) {
			s := ImportSpecifier{Range: p.at}
			s.TypeOnly = p.eatSpecifierType(typeOnly)
			s.Imported = p.exportName()
			if p.eatText("as") {
				s.Local = p.word("a name")
			} else if name, ok := s.Imported.(*Ident); ok {
				s.Local = name
			} else {
				s.Local = p.missing(`"as" and a name`)
			}
			add(s)
		}
	}
	list := p.importLists.Take(&p.importing, base)
	if typeOnly && len(list) > 1 && list[0].Kind == DefaultImport {
		p.fail(list[1].Range, `"import type" takes a default import or others, but not both`, "")
	}
	return list
}

func (p *parser) declareImport(name *Ident, kind ImportKind) {
	p.checkVariable(name)
	p.checkStrictBinding(name)
	if !p.ts || kind != NamedImport {
		p.declare(name, letDeclared)
		return
	}
	// In TypeScript it may be a type alone, so Babel lets it clash only with its like.
	entry := p.imported.enter(name.Name, p.innermost().home)
	if entry.how != 0 {
		p.earlyError(name.Range, declaredTwice, name.Name)
	}
	entry.how = letDeclared
}

// eatSpecifierType reads the "type" before an imported or exported name, unless it is that name.
func (p *parser) eatSpecifierType(allAreTypes bool) bool {
	if !p.ts || p.text != "type" {
		return false
	}
	next := p.peek()
	modifies := next.atWord() || next.kind == lex.String
	if next.text == "as" { // "type as" and "type as as b" are types; "type as b" and "type as as" rename
		second := p.peekSecond()
		modifies = !second.atWord() || second.text == "as" && p.ahead(3).atWord()
	}
	if modifies {
		if allAreTypes {
			p.fail(p.at, `"type" before the braces already holds for each name`, "")
		}
		p.next()
	}
	return modifies
}

// exportName reads what one module calls a thing for another: any word, or a string.
func (p *parser) exportName() Expr {
	if p.kind != lex.String {
		return p.word("a name")
	}
	name := p.constant()
	if hasLoneSurrogate(name.Raw) {
		p.fail(name.Range, "the name of an export cannot hold half a surrogate pair", "")
	}
	return name
}

func hasLoneSurrogate(text string) bool {
	for {
		_, after, found := strings.Cut(text, `\`)
		if !found {
			return false
		}
		r, size, _ := readCodePoint(after)
		if utf16.IsSurrogate(r) {
			return true
		}
		text = after[size:]
	}
}

const wantedModule = "the name of a module, in quotes"

func (p *parser) moduleName() *Literal {
	if p.kind != lex.String {
		p.unexpected(wantedModule)
	}
	return p.constant()
}

// moduleSource reads what ends an import, or an export with "from".
func (p *parser) moduleSource() (source *Literal, attributes *Object) {
	source = p.moduleName()
	if p.text == "with" && (!p.newline || p.peek().kind != lex.LParen) {
		p.next()
		attributes = p.attributes()
	} else if p.text == "assert" && !p.newline {
		p.fail(p.at, `the attributes of an import follow "with", and no longer "assert"`, "")
	}
	p.terminator()
	return source, attributes
}

func (p *parser) attributes() *Object {
	start, base, firstKey := p.at.Start, len(p.exprs), len(p.names)
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); p.separator(lex.RBrace) {
		a := p.properties.Put(Property{Range: p.at})
		if p.kind == lex.String {
			a.Key = p.constant()
		} else {
			a.Key = p.word("the name of an attribute")
		}
		p.expect(lex.Colon, `":"`)
		if p.kind != lex.String {
			p.unexpected("a string")
		}
		a.Value = p.constant()
		a.Range = p.since(a.Start)
		p.push(a)
		p.names = append(p.names, p.idents.Put(Ident{a.Key.Span(), nameOf(a.Key)}))
	}
	p.checkUnique(p.names[firstKey:])
	p.names = p.names[:firstKey]
	return p.objects.Put(Object{Range: p.since(start), Properties: p.takeExprs(base)})
}

// importAlias reads "import a = b" from the name on.
func (p *parser) importAlias(start int32, typeOnly bool) *ImportAlias {
	d := p.importAliases.Put(ImportAlias{Name: p.variable(), TypeOnly: typeOnly})
	p.declareImport(d.Name, NamedImport)
	p.expect(lex.Assign, `"="`)
	if p.text == "require" && p.peek().kind == lex.LParen {
		p.next()
		p.next()
		d.Source = p.moduleName()
		p.expect(lex.RParen, `")"`)
	} else {
		if typeOnly {
			p.unexpected(`"require" after "import type"`)
		}
		d.Target = p.dottedName(p.variable())
		for member, ok := d.Target.(*Member); ok; member, ok = member.X.(*Member) {
			p.checkVariable(member.Property.(*Ident))
		}
	}
	p.terminator()
	d.Range = p.since(start)
	return d
}

// decoratedStatement reads a class, or the export of one, from its first decorator on.
func (p *parser) decoratedStatement(where slot) Stmt {
	start := p.at.Start
	p.decorators = p.optionalDecorators()
	var s Stmt
	switch p.text {
	case "export":
		p.needTop(where)
		s = p.export(start)
	case "class":
		s = p.keywordStatement(where)
	case "abstract":
		p.next()
		s = p.abstractClass(start)
	}
	if p.decorators != nil || s == nil {
		p.fail(Range{Start: start, End: start + 1}, "these decorators are not followed by a class", "")
		s, p.decorators = p.empties.Put(Empty{p.since(start)}), nil
	}
	return s
}
