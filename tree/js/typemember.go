package js

import lex "github.com/vuelex/vuelex/generated/js"

func (p *parser) startsMappedType() bool {
	if next := p.peek(); next.kind != lex.Sign && next.kind != lex.LBracket && next.text != "readonly" {
		return false
	}
	before := p.checkpoint()
	p.next()
	starts := p.eat(lex.Sign)
	p.eatText("readonly")
	if !starts && p.eat(lex.LBracket) && p.atVariable() {
		starts = p.peek().text == "in"
	}
	p.rewind(before)
	return starts
}

func (p *parser) mappedType() TypeExpr {
	t := p.mappedTypes.Put(MappedType{Range: p.at})
	p.next()
	t.Readonly = p.change("readonly", `"readonly"`)
	p.expect(lex.LBracket, `"["`)
	t.Key = p.variable()
	p.expectWord("in", `"in"`)
	t.Keys, t.As = p.typeExpr(), p.typeAfter("as")
	p.expect(lex.RBracket, `"]"`)
	t.Optional, t.Value = p.change("?", `"?"`), p.typeAfter(":")
	p.eat(lex.Semicolon)
	p.expect(lex.RBrace, `"}"`)
	t.Range = p.since(t.Start)
	return t
}

// change reads a mapped type's modifier, with any sign before it.
func (p *parser) change(modifier, wanted string) MappedModifier {
	switch sign := p.text; {
	case p.eat(lex.Sign):
		p.expectWord(modifier, wanted)
		if sign == "-" {
			return ModifierRemoved
		}
	case !p.eatText(modifier):
		return ModifierKept
	}
	return ModifierAdded
}

func (p *parser) objectType() *ObjectType {
	start, base := p.at.Start, len(p.typeMemberStack)
	for p.expect(lex.LBrace, `"{"`); p.more(lex.RBrace); {
		m := p.typeMember()
		p.typeMemberStack = append(p.typeMemberStack, m)
	}
	return p.objectTypes.Put(ObjectType{p.since(start), p.memberLists.Take(&p.typeMemberStack, base)})
}

func (p *parser) typeMember() *TypeMember {
	first := p.at
	m := TypeMember{Kind: CallSignature}
	var key Property
	if p.text == "new" {
		if next := p.peek(); next.kind == lex.LParen || next.atAngle() {
			m.Kind = ConstructSignature
			p.next()
		}
	}
	if p.kind != lex.LParen && !p.atAngle() {
		mods := p.modifiers(memberModifiers)
		if mods&^ReadonlyModifier != 0 {
			p.fail(first, `a member of a type can only be "readonly"`, "")
		}
		if p.atIndexSignature() {
			return p.indexSignature(first.Start, mods)
		}
		m.Kind, m.Readonly = MethodSignature, mods != 0
		prefix := p.text
		p.key(&key)
		if (prefix == "get" || prefix == "set") && p.followsModifier() {
			key.Kind, m.Kind = accessorKind(prefix), GetterSignature
			if key.Kind == Setter {
				m.Kind = SetterSignature
			}
			p.key(&key)
			if p.kind != lex.LParen {
				p.unexpected(`"("`)
			}
		}
		m.Key, m.Computed, m.Optional = key.Key, key.Computed, p.eat(lex.Question)
	}
	if p.kind != lex.LParen && !p.atAngle() {
		m.Kind, m.Type = PropertySignature, p.typeAfter(":")
	} else {
		m.Type = p.methodSignature(key.Kind)
		if m.Readonly {
			p.fail(first, `a method cannot be "readonly"`, "")
		}
	}
	p.memberSeparator()
	m.Range = p.since(first.Start)
	return p.typeMemberNodes.Put(m)
}

func (p *parser) methodSignature(kind PropertyKind) *FunctionType {
	f := p.signature()
	if p.eat(lex.Colon) {
		f.Result = p.typeOrPredicate()
	}
	f.Range = p.since(f.Start)
	params := f.Params.List
	p.checkAccessor(kind, params, f.Params.Range)
	if kind == Setter && !p.Failed() {
		if typed, ok := params[0].(*Typed); f.Result != nil || isThis(params[0]) || ok && typed.Optional && plainlyParams(params) {
			p.fail(f.Range, "a setter takes one required value, and has no result type", "")
		}
	}
	return f
}

func (p *parser) memberSeparator() {
	if !p.eat(lex.Comma) {
		p.terminator()
	}
}

func (p *parser) atIndexSignature() bool {
	return p.kind == lex.LBracket && p.peek().atVariable() && p.peekSecond().kind == lex.Colon
}

// indexSignature reads "[name: Type]: Type". Its modifiers have been read, from start.
func (p *parser) indexSignature(start int32, mods Modifiers) *TypeMember {
	p.next()
	m := p.typeMemberNodes.Put(TypeMember{Kind: IndexSignature, Readonly: mods&ReadonlyModifier != 0})
	m.Key = p.withType(p.variable())
	p.expect(lex.RBracket, `"]"`)
	m.Type = p.typeAfter(":")
	p.memberSeparator()
	m.Range = p.since(start)
	return m
}
