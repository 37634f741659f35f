package expr

import "github.com/vuelex/vuelex/generated/js"

type classTraits uint8

const (
	classStatement classTraits = 1 << iota
	abstractClass
	declaredClass
	subclass
)

// class reads from the word "class" on.
func (p *parser) class(start int32, traits classTraits) *Class {
	p.descend()
	p.next()
	c := &Class{Ambient: traits&declaredClass != 0}
	outer := p.enter(p.context | strict)
	if traits&classStatement != 0 || p.text != "implements" {
		if traits&classStatement != 0 && !p.atVariable() {
			p.unexpected("the name of the class")
		}
		if p.atVariable() {
			c.Name = p.variable()
			p.checkStrictBinding(c.Name)
		}
		if c.Name != nil && traits&(classStatement|declaredClass) == classStatement {
			p.declare(c.Name, letDeclared|typeDeclared|mergingDeclared)
		}
		p.optionalTypeParams(ofClass)
	}
	if p.eatText("extends") {
		traits |= subclass
		earlier, baseStart := p.cover, p.at.Start
		p.cover = cover{}
		c.Extends = p.suffixes(p.primary(0), baseStart, true)
		p.settle()
		if p.cover = earlier; p.kind == js.Less || p.text == "<<" {
			p.typeArgs()
		}
	}
	if p.eatText("implements") {
		p.heritage()
	}
	firstUse := p.openClass()
	for p.expect(js.LBrace, `"{"`); p.more(js.RBrace); {
		if !p.eat(js.Semicolon) {
			c.Members = append(c.Members, p.classMember(traits))
		}
	}
	p.closeClass(firstUse)
	p.context, c.Range = outer, p.since(start)
	p.depth--
	return c
}

func (p *parser) classMember(traits classTraits) Node {
	first := p.at
	mods := p.modifiers(memberModifiers | inModifier | outModifier)
	switch {
	case mods&(inModifier|outModifier) != 0:
		p.fail(first, `only a type parameter can be marked "in" or "out"`, "")
	case p.text == "static" && p.peek().kind == js.LBrace:
		if mods != 0 {
			p.fail(first, "a static block has no modifiers", "")
		}
		return p.staticBlock()
	}
	if mods&declareModifier != 0 {
		outer := p.enter(p.context&^strict | ambient)
		defer p.enter(outer)
	}
	if p.indexSignature() {
		if mods&^(staticModifier|readonlyModifier) != 0 {
			p.fail(first, `an index signature can only be "static" or "readonly"`, "")
		}
		return p.typeSince(first.Start)
	}
	if mods&abstractModifier != 0 && traits&abstractClass == 0 {
		p.fail(first, "only an abstract class has abstract members", "")
	}
	if mods&overrideModifier != 0 && traits&subclass == 0 {
		p.fail(first, `"override" needs a class that extends another`, "")
	}

	member := put(&p.properties, Property{Range: first, Static: mods&staticModifier != 0})
	head := Function{Generator: p.eatText("*")}
	prefix := p.text
	p.memberKey(member)
	optional := p.eat(js.Question)
	switch {
	case head.Generator || p.kind == js.LParen || p.kind == js.Less:
		if p.kind == js.LParen && mods&(readonlyModifier|declareModifier) != 0 {
			p.fail(first, `a method cannot be "readonly" or "declare"`, "")
		}
	case p.kind == js.Assign || p.kind == js.Semicolon || p.kind == js.RBrace || p.kind == js.Bang || p.kind == js.Colon:
		return p.field(member, mods, optional)
	case prefix == "async" && !p.newline && !optional:
		head.Async, head.Generator = true, p.eatText("*")
		p.memberKey(member)
		if p.eat(js.Question); p.kind == js.LParen && mods&(readonlyModifier|declareModifier) != 0 {
			p.fail(first, `a method cannot be "readonly" or "declare"`, "")
		}
	case (prefix == "get" || prefix == "set") && (p.text != "*" || !p.newline):
		member.Kind = accessorKind(prefix)
		if p.memberKey(member); mods&declareModifier != 0 && !isPrivate(member.Key) {
			p.fail(first, `an accessor cannot be "declare"`, "")
		}
	default:
		if !p.newline {
			p.unexpected(`"(", "=" or ";"`)
		}
		return p.field(member, mods, optional)
	}
	return p.classMethod(member, head, mods, traits)
}

func (p *parser) memberKey(member *Property) {
	if p.kind == js.PrivateName {
		member.Key = p.privateName()
	} else {
		p.key(member)
	}
	if member.isNamed("#constructor") && isPrivate(member.Key) || member.Static && member.isNamed("prototype") {
		p.fail(member.Key.Span(), "a class cannot have a member of this name", "")
	}
}

func (p *parser) classMethod(member *Property, head Function, mods modifiers, class classTraits) Node {
	head.TypeParams = p.optionalTypeParams(ofFunction)
	allowed, traits := canSuper, mayLackBody
	if !member.Static && member.isNamed("constructor") {
		if head.Async || head.Generator || head.TypeParams != nil || member.Kind != Field || mods&overrideModifier != 0 {
			p.fail(member.Key.Span(), "a constructor must be a plain method", "")
		}
		if traits |= isConstructor; class&subclass != 0 {
			allowed |= canSuperCall
		}
	}
	if f := p.method(member, head, allowed, traits); f.Body != nil {
		if mods&abstractModifier != 0 {
			p.fail(f.Body.Span(), "an abstract method has no body", "")
		}
		if isPrivate(member.Key) {
			p.declarePrivate(member)
		}
	}
	member.Range = p.since(member.Start)
	return member
}

func (p *parser) field(member *Property, mods modifiers, optional bool) Node {
	private := isPrivate(member.Key)
	switch {
	case member.isNamed("constructor"):
		p.fail(member.Key.Span(), `a field cannot be named "constructor"`, "")
	case private && mods&(abstractModifier|accessModifiers) != 0:
		p.fail(member.Key.Span(), `a field with "#" cannot be "abstract", "public", "protected" or "private"`, "")
	case private:
		p.declarePrivate(member)
	}
	if !optional {
		p.eat(js.Bang)
	}
	if member.Type = p.optionalType(); p.kind == js.Assign {
		if !private && (mods&abstractModifier != 0 || p.in(ambient) && (mods&readonlyModifier == 0 || member.Type != nil)) {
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

// modifiers is a set of TypeScript's words before a member or a parameter.
type modifiers uint16

const (
	publicModifier modifiers = 1 << iota
	protectedModifier
	privateModifier
	declareModifier
	abstractModifier
	staticModifier
	overrideModifier
	readonlyModifier
	constModifier
	inModifier
	outModifier

	accessModifiers = publicModifier | protectedModifier | privateModifier
	memberModifiers = accessModifiers | declareModifier | abstractModifier | staticModifier | overrideModifier | readonlyModifier
)

// modifierNamed returns the modifier that word is, or 0, and the others that may not come before it.
func modifierNamed(word string) (modifier, notAfter modifiers) {
	const notBeforeAccess = accessModifiers | staticModifier | overrideModifier | readonlyModifier
	switch word {
	case "public":
		return publicModifier, notBeforeAccess
	case "protected":
		return protectedModifier, notBeforeAccess
	case "private":
		return privateModifier, notBeforeAccess
	case "declare":
		return declareModifier, overrideModifier
	case "abstract":
		return abstractModifier, staticModifier | overrideModifier
	case "static":
		return staticModifier, abstractModifier | overrideModifier | readonlyModifier
	case "override":
		return overrideModifier, declareModifier | readonlyModifier
	case "readonly":
		return readonlyModifier, 0
	case "const":
		return constModifier, 0
	case "in":
		return inModifier, outModifier
	case "out":
		return outModifier, 0
	}
	return 0, 0
}

// modifiers reads those of the known words that are not themselves the name of what is declared.
func (p *parser) modifiers(known modifiers) (found modifiers) {
	for {
		modifier, notAfter := modifierNamed(p.text)
		if modifier&known == 0 {
			return found
		}
		next := p.peek()
		if modifier == staticModifier && (found&staticModifier != 0 || next.kind == js.LBrace) || modifier != staticModifier && next.newline {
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
	return t.startsKey() || t.kind == js.LBrace || t.kind == js.Ellipsis || t.kind == js.PrivateName || t.text == "*"
}
