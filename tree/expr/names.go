package expr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/js"
)

// isKeyword reports whether word is never a variable.
func isKeyword(word string) bool {
	switch word {
	case "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "export",
		"extends", "false", "finally", "for", "function", "if", "import", "in", "instanceof", "new", "null", "return",
		"super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with":
		return true
	}
	return false
}

func isStrictKeyword(word string) bool {
	switch word {
	case "implements", "interface", "let", "package", "private", "protected", "public", "static", "yield":
		return true
	}
	return false
}

// specialShapes has, for each first letter, a bit for the length of each word that is not always a plain variable.
var specialShapes = func() (table [256]uint16) {
	for _, word := range strings.Fields(`arguments async await break case catch class const continue debugger default delete do
		else enum export extends false finally for function if implements import in instanceof interface let new null package
		private protected public return static super switch this throw true try typeof var void while with yield`) {
		table[word[0]] |= 1 << len(word)
	}
	return table
}()

// isOrdinary is a quick test that most variables pass, and no word with a meaning of its own.
func isOrdinary(word string) bool { return specialShapes[word[0]]>>uint(len(word))&1 == 0 }

// word reads any name, keywords included.
func (p *parser) word(wanted string) *Ident {
	name := p.text
	if p.kind == js.EscapedName {
		name = p.unescapeName(name)
	} else if p.kind != js.Name {
		return p.missing(wanted)
	}
	x := p.idents.New()
	x.Range, x.Name = p.at, name
	p.next()
	return x
}

func (t token) atWord() bool { return t.kind == js.Name || t.kind == js.EscapedName }

func (t token) atVariable() bool {
	if t.kind == js.EscapedName {
		name, _ := unescape(t.text)
		return !isKeyword(name)
	}
	return t.kind == js.Name && !isKeyword(t.text)
}

// variable reads a name that a variable can have here.
func (p *parser) variable() *Ident {
	name := p.word("a name")
	p.checkVariable(name)
	return name
}

func (p *parser) checkVariable(name *Ident) {
	reserved := false
	switch name.Name {
	case "enum":
		reserved = true
	case "await":
		reserved, p.awaitName = p.in(inAsync|inStaticBlock), name.Range
	case "yield":
		reserved = p.in(inGenerator | strict)
	case "arguments":
		reserved = p.in(inInitializer)
	default:
		reserved = isKeyword(name.Name) || p.in(strict) && isStrictKeyword(name.Name)
	}
	if reserved && !p.in(ambient) {
		p.fail(name.Range, `"%s" is a reserved word, and cannot be a name here`, name.Name)
	}
}

func (p *parser) checkStrictBinding(name *Ident) {
	if p.in(strict) && (name.Name == "eval" || name.Name == "arguments" || isStrictKeyword(name.Name) && !p.in(ambient)) {
		p.fail(name.Range, `strict code cannot declare "%s"`, name.Name)
	}
}

const declaredTwice = `"%s" is declared twice`

// checkUnique rejects a name that occurs twice. It reorders names.
func (p *parser) checkUnique(names []*Ident) {
	if len(names) < 2 {
		return
	}
	slices.SortFunc(names, func(a, b *Ident) int { return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Start, b.Start)) })
	for i, name := range names[1:] {
		if name.Name == names[i].Name {
			p.fail(name.Range, declaredTwice, name.Name)
		}
	}
}

// declarations is what the parser knows of the names around it, in order to
// reject those that clash. What a name refers to is the resolver's business.
type declarations struct {
	scopes     []scope
	scopeCount int32
	declared   map[scopedName]declaredAs
	names      []*Ident // of the patterns that are being checked

	labels     []label
	firstLabel int // of this function

	classes     []int32  // the numbers of the open classes, as scopes
	privateUses []*Ident // that the classes closed so far do not declare
}

type scope struct {
	number int32
	kind   scopeKind
}

type scopeKind uint8

const (
	blockScope scopeKind = iota
	switchScope
	namespaceScope // from here on, a scope stops "var" from rising further
	functionScope  // from here on, functions are declared as "var" is
	programScope
)

type scopedName struct {
	scope int32
	name  string
}

// declaredAs is the set of ways in which one scope declares one name.
type declaredAs uint16

const (
	varDeclared declaredAs = 1 << iota
	letDeclared
	functionDeclared
	catchDeclared // a catch clause's parameter that is a plain name
	typeDeclared
	mergingDeclared // a class or an interface
	enumDeclared
	constEnumDeclared

	// Private members.
	getterDeclared
	setterDeclared
	staticDeclared
)

type label struct {
	name string
	body int32 // the offset of the statement, past any further labels
	loop bool
}

func (d *declarations) reset() {
	d.scopeCount, d.declared, d.privateUses = 0, emptied(d.declared), d.privateUses[:0]
	d.scopes = append(d.scopes[:0], scope{kind: programScope})
}

func (d *declarations) openScope(kind scopeKind) {
	d.scopeCount++
	d.scopes = append(d.scopes, scope{d.scopeCount, kind})
}

func (d *declarations) closeScope() { d.scopes = d.scopes[:len(d.scopes)-1] }

func (d *declarations) scopeKind() scopeKind { return d.scopes[len(d.scopes)-1].kind }

// record adds to what is known of a name, and returns what was known before.
func (d *declarations) record(key scopedName, how declaredAs) declaredAs {
	if d.declared == nil {
		d.declared = map[scopedName]declaredAs{}
	}
	before := d.declared[key]
	d.declared[key] = before | how
	return before
}

func (p *parser) declare(name *Ident, how declaredAs) {
	for _, s := range slices.Backward(p.scopes) {
		if clash(p.record(scopedName{s.number, name.Name}, how), how, s.kind >= functionScope) {
			p.fail(name.Range, declaredTwice, name.Name)
		}
		if how != varDeclared || s.kind >= namespaceScope || p.spend(len(name.Name)) {
			return
		}
	}
}

func clash(old, next declaredAs, functionsAreVars bool) bool {
	switch {
	case old&enumDeclared != 0:
		return next&enumDeclared == 0 || (old^next)&constEnumDeclared != 0
	case old&next&mergingDeclared != 0:
		return old&next&letDeclared != 0
	case old&next&typeDeclared != 0:
		return true
	case next&letDeclared != 0:
		return old&(varDeclared|letDeclared|functionDeclared) != 0
	case next&functionDeclared != 0:
		return old&letDeclared != 0 || !functionsAreVars && old&varDeclared != 0
	case next&varDeclared != 0:
		return old&(letDeclared|catchDeclared) == letDeclared || !functionsAreVars && old&functionDeclared != 0
	}
	return false
}

// declarePattern declares all the names in x.
func (p *parser) declarePattern(x Expr, how declaredAs) {
	base := len(p.names)
	p.checkBinding(x)
	for _, name := range p.names[base:] {
		p.checkStrictBinding(name)
		p.declare(name, how)
	}
	p.names = p.names[:base]
}

// rejectLet rejects a pattern that declares "let", which only "var" and parameters may.
func (p *parser) rejectLet(x Expr) {
	base := len(p.names)
	p.checkBinding(x)
	for _, name := range p.names[base:] {
		if name.Name == "let" {
			p.fail(name.Range, `"let" cannot be declared in this way`, "")
		}
	}
	p.names = p.names[:base]
}

func isPrivate(x Expr) bool {
	name, ok := x.(*Ident)
	return ok && strings.HasPrefix(name.Name, "#")
}

func (p *parser) misplacedPrivate(name Expr) {
	p.fail(name.Span(), `a private name must follow "." or come before "in"`, "")
}

func (p *parser) privateName() *Ident {
	name := put(&p.idents, Ident{p.at, p.text})
	if strings.IndexByte(p.text, '\\') >= 0 {
		name.Name = "#" + p.unescapeName(p.text[1:])
	}
	p.next()
	return name
}

// privateUse reads a private name, which some class around it must declare.
func (p *parser) privateUse() *Ident {
	name := p.privateName()
	if p.privateUses = append(p.privateUses, name); len(p.classes) == 0 {
		p.undeclaredPrivate(name)
	}
	return name
}

func (p *parser) undeclaredPrivate(name *Ident) {
	p.fail(name.Range, `no class around "%s" declares it`, name.Name)
}

func (p *parser) declarePrivate(member *Property) {
	name := member.Key.(*Ident)
	how := getterDeclared | setterDeclared
	switch member.Kind {
	case Getter:
		how = getterDeclared
	case Setter:
		how = setterDeclared
	}
	if member.Static {
		how |= staticDeclared
	}
	before := p.record(scopedName{p.classes[len(p.classes)-1], name.Name}, how)
	if before != 0 && before^how != getterDeclared|setterDeclared {
		p.fail(name.Range, declaredTwice, name.Name)
	}
}

// openClass starts a scope of private names, and returns the argument for closeClass.
func (p *parser) openClass() (firstUse int) {
	p.scopeCount++
	p.classes = append(p.classes, p.scopeCount)
	return len(p.privateUses)
}

func (p *parser) closeClass(firstUse int) {
	class := p.classes[len(p.classes)-1]
	p.classes = p.classes[:len(p.classes)-1]
	left := slices.DeleteFunc(p.privateUses[firstUse:], func(name *Ident) bool { return p.declared[scopedName{class, name.Name}] != 0 })
	p.privateUses = p.privateUses[:firstUse+len(left)]
	if p.spend(len(left)); len(left) > 0 && len(p.classes) == 0 {
		p.undeclaredPrivate(left[0])
	}
}
