package js

import (
	"cmp"
	"slices"
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// word reads any name, keywords included.
func (p *parser) word(wanted string) *Ident {
	name := p.text
	if p.kind == lex.EscapedName {
		name = p.unescapeName(name)
	} else if p.kind != lex.Name {
		return p.missing(wanted)
	}
	p.idents.Reserve(1)
	x := p.idents.Next()
	x.Range, x.Name = p.at, name
	p.next()
	return x
}

func (t token) atWord() bool { return t.kind == lex.Name || t.kind == lex.EscapedName }

func (t token) atVariable() bool {
	if t.kind == lex.EscapedName {
		name, _ := unescape(t.text)
		return !jstext.IsKeyword(name)
	}
	return t.kind == lex.Name && !jstext.IsKeyword(t.text)
}

// variable reads a name that a variable can have here.
func (p *parser) variable() *Ident {
	name := p.word("a name")
	p.checkVariable(name)
	return name
}

func (p *parser) checkVariable(name *Ident) {
	if name.Name == "" || jstext.IsOrdinary(name.Name) {
		return
	}
	reserved := false
	switch name.Name {
	case "enum":
		reserved = true
	case "await":
		reserved, p.awaitName = p.in(inAsync|inStaticBlock) || p.module, name.Range
	case "yield":
		reserved = p.in(inGenerator | strict)
	case "arguments":
		reserved = p.in(inInitializer)
	default:
		reserved = jstext.IsKeyword(name.Name) || p.in(strict) && jstext.IsStrictKeyword(name.Name)
	}
	if reserved && !p.in(ambient) {
		p.fail(name.Range, `"%s" is a reserved word, and cannot be a name here`, name.Name)
	}
}

func (p *parser) checkStrictBinding(name *Ident) {
	if p.in(strict) && name.Name != "" && !jstext.IsOrdinary(name.Name) && (name.Name == "eval" || name.Name == "arguments" || jstext.IsStrictKeyword(name.Name) && !p.in(ambient)) {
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
			p.earlyError(name.Range, declaredTwice, name.Name)
		}
	}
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
	name := p.idents.Put(Ident{p.at, p.text})
	if strings.IndexByte(p.text, '\\') >= 0 {
		name.Name = "#" + p.unescapeName(p.text[1:])
	}
	p.next()
	return name
}

// privateUse reads a private name, which some class around it must declare.
func (p *parser) privateUse() *Ident {
	name := p.privateName()
	p.privateUses = append(p.privateUses, name)
	if len(p.classes) == 0 {
		p.undeclaredPrivate(name)
	}
	return name
}

func (p *parser) undeclaredPrivate(name *Ident) {
	p.earlyError(name.Range, `no class around "%s" declares it`, name.Name)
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
	entry := p.privates.enter(name.Name, p.classes[len(p.classes)-1])
	before := entry.how
	entry.how |= how
	if before != 0 && before^how != getterDeclared|setterDeclared {
		p.earlyError(name.Range, declaredTwice, name.Name)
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
	left := slices.DeleteFunc(p.privateUses[firstUse:], func(name *Ident) bool { return p.privates.in(name.Name, class) != nil })
	p.privates.leave(class)
	p.privateUses = p.privateUses[:firstUse+len(left)]
	p.spend(len(left))
	if len(left) > 0 && len(p.classes) == 0 {
		p.undeclaredPrivate(left[0])
	}
}
