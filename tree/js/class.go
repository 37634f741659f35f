package js

import lex "github.com/vuelex/vuelex/generated/js"

type classTraits uint8

const (
	classStatement classTraits = 1 << iota
	abstractClass
	declaredClass
	subclass
	defaultClass // after "export default", where it needs no name
	hasConstructor
)

// class reads from the word "class" on.
func (p *parser) class(start int32, traits classTraits) *Class {
	p.descend()
	p.next()
	c := p.classNodes.Put(Class{Ambient: traits&declaredClass != 0, Abstract: traits&abstractClass != 0, Decorators: p.decorators})
	p.decorators = nil
	if c.Decorators != nil {
		start = c.Decorators.Start
	}
	outer := p.enter(p.context | strict)
	if needsName := traits&(classStatement|defaultClass) == classStatement; needsName || p.text != "implements" || !p.ts {
		if needsName && !p.atVariable() {
			p.unexpected("the name of the class")
		}
		if p.atVariable() {
			c.Name = p.variable()
			p.checkStrictBinding(c.Name)
		}
		if c.Name != nil && traits&classStatement != 0 {
			if c.Ambient {
				p.declare(c.Name, onlyExportable)
			} else {
				p.declare(c.Name, letDeclared|typeDeclared|mergingDeclared)
			}
		}
		c.TypeParams = p.optionalTypeParams(ofClass)
	}
	if p.eatText("extends") {
		traits |= subclass
		earlier, baseStart := p.cover, p.at.Start
		p.cover = cover{}
		c.Extends = p.suffixes(p.primary(0), baseStart, true)
		p.settle()
		p.cover = earlier
		if p.ts && (p.kind == lex.Less || p.text == "<<") {
			c.ExtendsArgs = p.attach(p.typeArgs())
		}
	}
	if p.ts && p.eatText("implements") {
		c.Implements = p.heritage()
	}
	firstUse, base := p.openClass(), len(p.nodes)
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); {
		if !p.eat(lex.Semicolon) {
			member := p.classMember(&traits)
			p.nodes = append(p.nodes, member)
		}
	}
	p.closeClass(firstUse)
	c.Members = p.nodeLists.Take(&p.nodes, base)
	p.context, c.Range = outer, p.since(start)
	p.depth--
	return c
}

func (p *parser) classMember(class *classTraits) Node {
	member, traits, known := p.newProperty(), *class, StaticModifier
	if p.ts {
		known = memberModifiers | InModifier | OutModifier
	}
	first := p.at
	mods := p.modifiers(known)
	switch {
	case mods&(InModifier|OutModifier) != 0:
		p.fail(first, `only a type parameter can be marked "in" or "out"`, "")
	case p.text == "static" && p.peek().kind == lex.LBrace:
		if mods != 0 || member.Decorators != nil {
			p.fail(first, "a static block has no modifiers or decorators", "")
		}
		return p.staticBlock()
	}
	if mods&DeclareModifier != 0 {
		outer := p.enter(p.context&^strict | ambient)
		defer p.enter(outer)
	}
	if p.ts && p.atIndexSignature() {
		if mods&^(StaticModifier|ReadonlyModifier) != 0 {
			p.fail(first, `an index signature can only be "static" or "readonly"`, "")
		}
		return p.attach(p.indexSignature(member.Start, mods))
	}
	if mods&AbstractModifier != 0 && traits&abstractClass == 0 {
		p.fail(first, "only an abstract class has abstract members", "")
	}
	if mods&OverrideModifier != 0 && traits&subclass == 0 {
		p.fail(first, `"override" needs a class that extends another`, "")
	}

	member.Static, member.Modifiers = mods&StaticModifier != 0, mods
	head := Function{Generator: p.eatText("*")}
	prefix := p.text
	p.memberKey(member)
	member.Optional = p.ts && p.eat(lex.Question)
	switch {
	case head.Generator || p.kind == lex.LParen || p.kind == lex.Less:
		if p.kind == lex.LParen && mods&(ReadonlyModifier|DeclareModifier) != 0 {
			p.fail(first, `a method cannot be "readonly" or "declare"`, "")
		}
	case p.kind == lex.Assign || p.kind == lex.Semicolon || p.kind == lex.RBrace || p.kind == lex.Bang || p.kind == lex.Colon:
		return p.field(member)
	case prefix == "async" && !p.newline && !member.Optional:
		head.Async, head.Generator = true, p.eatText("*")
		p.memberKey(member)
		member.Optional = p.ts && p.eat(lex.Question)
		if p.kind == lex.LParen && mods&(ReadonlyModifier|DeclareModifier) != 0 {
			p.fail(first, `a method cannot be "readonly" or "declare"`, "")
		}
	case (prefix == "get" || prefix == "set") && (p.text != "*" || !p.newline):
		member.Kind = accessorKind(prefix)
		p.memberKey(member)
		if mods&DeclareModifier != 0 && !isPrivate(member.Key) {
			p.fail(first, `an accessor cannot be "declare"`, "")
		}
	default:
		if !p.newline {
			p.unexpected(`"(", "=" or ";"`)
		}
		return p.field(member)
	}
	return p.classMethod(member, head, class)
}

func (p *parser) memberKey(member *Property) {
	if p.kind == lex.PrivateName {
		member.Key = p.privateName()
	} else {
		p.key(member)
	}
	if member.isNamed("#constructor") && isPrivate(member.Key) || member.Static && member.isNamed("prototype") {
		p.fail(member.Key.Span(), "a class cannot have a member of this name", "")
	}
}

func (p *parser) classMethod(member *Property, head Function, class *classTraits) Node {
	mods := member.Modifiers
	head.TypeParams = p.optionalTypeParams(ofFunction)
	allowed, traits := canSuper, mayLackBody
	if !member.Static && member.isNamed("constructor") {
		if head.Async || head.Generator || head.TypeParams != nil || member.Kind != Field || mods&OverrideModifier != 0 {
			p.fail(member.Key.Span(), "a constructor must be a plain method", "")
		}
		if *class&hasConstructor != 0 && !p.ts {
			p.fail(member.Key.Span(), "a class has only one constructor", "")
		}
		*class |= hasConstructor
		if member.Decorators != nil {
			p.fail(member.Decorators.Range, "a constructor has no decorators; put them before the class", "")
		}
		traits |= isConstructor
		if *class&subclass != 0 {
			allowed |= canSuperCall
		}
	}
	if f := p.method(member, head, allowed, traits); f.Body != nil {
		if mods&AbstractModifier != 0 {
			p.fail(f.Body.Span(), "an abstract method has no body", "")
		}
		if isPrivate(member.Key) {
			p.declarePrivate(member)
		}
	}
	member.Range = p.since(member.Start)
	return member
}

func (p *parser) field(member *Property) Node {
	mods, private := member.Modifiers, isPrivate(member.Key)
	switch {
	case member.isNamed("constructor"):
		p.fail(member.Key.Span(), `a field cannot be named "constructor"`, "")
	case private && mods&(AbstractModifier|accessModifiers) != 0:
		p.fail(member.Key.Span(), `a field with "#" cannot be "abstract", "public", "protected" or "private"`, "")
	case private:
		p.declarePrivate(member)
	}
	if !member.Optional && p.ts {
		p.eat(lex.Bang)
	}
	member.Type = p.optionalType()
	if p.kind == lex.Assign {
		if !private && (mods&AbstractModifier != 0 || p.in(ambient) && (mods&ReadonlyModifier == 0 || member.Type != nil)) {
			p.fail(p.at, `a field that is "abstract" or under "declare" has no value`, "")
		}
		p.next()
		awaitName := p.awaitName
		outer := p.enter(p.context&(functionInherits|inParens) | inInitializer | canSuper | canNewTarget)
		member.Value = p.assignment(0)
		p.context, p.awaitName = outer, awaitName
	}
	p.terminator()
	member.Range = p.since(member.Start)
	return member
}

func (p *parser) staticBlock() Node {
	start, labels := p.at.Start, p.firstLabel
	p.next()
	outer := p.enter(p.context&(functionInherits|inParens) | inInitializer | inStaticBlock | canSuper | canNewTarget)
	p.firstLabel = len(p.labels)
	p.openScope(functionScope)
	block := p.blockInScope()
	p.closeScope()
	p.context, p.firstLabel, block.Start = outer, labels, start
	return block
}

const (
	accessModifiers = PublicModifier | ProtectedModifier | PrivateModifier
	memberModifiers = accessModifiers | DeclareModifier | AbstractModifier | StaticModifier | OverrideModifier | ReadonlyModifier
)

// modifierNamed returns the modifier that word is, or 0, and the others that may not come before it.
func modifierNamed(word string) (modifier, notAfter Modifiers) {
	const notBeforeAccess = accessModifiers | StaticModifier | OverrideModifier | ReadonlyModifier
	switch word {
	case "public":
		return PublicModifier, notBeforeAccess
	case "protected":
		return ProtectedModifier, notBeforeAccess
	case "private":
		return PrivateModifier, notBeforeAccess
	case "declare":
		return DeclareModifier, OverrideModifier
	case "abstract":
		return AbstractModifier, StaticModifier | OverrideModifier
	case "static":
		return StaticModifier, AbstractModifier | OverrideModifier | ReadonlyModifier
	case "override":
		return OverrideModifier, DeclareModifier | ReadonlyModifier
	case "readonly":
		return ReadonlyModifier, 0
	case "const":
		return ConstModifier, 0
	case "in":
		return InModifier, OutModifier
	case "out":
		return OutModifier, 0
	}
	return 0, 0
}

// modifiers reads those of the known words that are not themselves the name of what is declared.
func (p *parser) modifiers(known Modifiers) (found Modifiers) {
	for {
		word := p.text
		if p.kind == lex.EscapedName && p.ts {
			word, _ = unescape(word) // no other keyword may be written so
		}
		modifier, notAfter := modifierNamed(word)
		if modifier&known == 0 {
			return found
		}
		next := p.peek()
		if modifier == StaticModifier && (found&StaticModifier != 0 || next.kind == lex.LBrace) || modifier != StaticModifier && next.newline {
			return found
		}
		if !next.followsModifier() {
			return found
		}
		if found&(modifier|notAfter) != 0 {
			p.fail(p.at, `"%s" cannot follow the modifiers before it`, p.text)
		}
		found |= modifier
		p.next()
	}
}

func (t token) followsModifier() bool {
	return t.startsKey() || t.kind == lex.LBrace || t.kind == lex.Ellipsis || t.kind == lex.PrivateName || t.text == "*"
}

func (p *parser) atDecorator() bool { return p.kind == lex.Stray && p.text == "@" && p.ts && p.module }

// optionalDecorators reads decorators as TypeScript's experimentalDecorators has them, or returns nil.
func (p *parser) optionalDecorators() *Decorators {
	if !p.atDecorator() {
		return nil
	}
	p.descend()
	start, base, earlier := p.at.Start, len(p.exprs), p.cover
	p.cover = cover{}
	for p.atDecorator() {
		p.next()
		first := p.at.Start
		p.push(p.suffixes(p.primary(0), first, true))
	}
	p.settle()
	p.cover = earlier
	p.depth--
	return p.decoratorLists.Put(Decorators{p.since(start), p.takeExprs(base)})
}

// decoratedClass reads a class from its first decorator on.
func (p *parser) decoratedClass(traits classTraits) *Class {
	p.decorators = p.optionalDecorators()
	if p.text != "class" {
		p.unexpected(`"class" after the decorators`)
	}
	return p.class(p.at.Start, traits)
}
