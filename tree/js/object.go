package js

import lex "github.com/vuelex/vuelex/generated/js"

func (p *parser) object() Expr {
	start, base := p.at.Start, len(p.exprs)
	var b brackets
	setsProto := false
	for p.next(); p.more(lex.RBrace); b.trailingComma = p.separator(lex.RBrace) {
		if p.kind == lex.Ellipsis {
			spreadStart := p.at.Start
			p.next()
			x := p.assignment(0)
			p.push(p.spreads.Put(Spread{p.since(spreadStart), x}))
			continue
		}
		property := p.property()
		if property.Kind == Field && property.isNamed("__proto__") {
			if setsProto && p.cover.proto.End == 0 {
				p.cover.proto = property.Key.Span()
			}
			setsProto = true
		}
		p.push(property)
	}
	return p.objects.Put(Object{p.since(start), p.takeExprs(base), b})
}

// property reads a member of an object literal.
func (p *parser) property() *Property {
	property := p.newProperty()
	generator, async := p.eatText("*"), false
	prefix := p.text
	p.key(property)
	if p.kind != lex.Colon && !generator && (p.startsKey() || p.text == "*") {
		switch {
		case prefix == "async" && !p.newline:
			async, generator = true, p.eatText("*")
			p.key(property)
		case prefix == "get" || prefix == "set":
			property.Kind = accessorKind(prefix)
			p.key(property)
		}
	}
	typeParams := p.optionalTypeParams(ofFunction)
	switch {
	case property.Kind != Field || async || generator || p.kind == lex.LParen:
		p.method(property, Function{TypeParams: typeParams, Async: async, Generator: generator}, canSuper, 0)
	case p.eat(lex.Colon):
		property.Value = p.element(0)
	default:
		if p.kind == lex.Assign && p.cover.initializer.End == 0 {
			p.cover.initializer = p.at
		}
		p.shorthand(property)
	}
	property.Range = p.since(property.Start)
	return property
}

// newProperty starts a member of an object or a class, and reads its decorators.
func (p *parser) newProperty() *Property {
	property := p.properties.New()
	property.Range = p.at
	if p.kind == lex.Stray {
		property.Decorators = p.optionalDecorators()
	}
	return property
}

func accessorKind(word string) PropertyKind {
	if word == "get" {
		return Getter
	}
	return Setter
}

// shorthand completes a property whose key is also its value.
func (p *parser) shorthand(property *Property) {
	name, ok := property.Key.(*Ident)
	if !ok || property.Computed {
		p.unexpected(`":" and a value`)
		return
	}
	p.checkVariable(name)
	property.Kind, property.Value = Shorthand, p.withDefault(name)
}

func (t token) startsKey() bool {
	switch t.kind {
	case lex.Name, lex.EscapedName, lex.String, lex.Number, lex.BigInt, lex.LBracket:
		return true
	}
	return false
}

func (p *parser) key(property *Property) {
	switch p.kind {
	case lex.LBracket:
		p.next()
		property.Key, property.Computed = p.assignment(0), true
		p.expect(lex.RBracket, `"]"`)
	case lex.String, lex.Number, lex.BigInt:
		property.Key = p.constant()
	default:
		property.Key = p.word("a property name")
	}
}

// isNamed reports whether the key is name, as a word or as a string.
func (property *Property) isNamed(name string) bool {
	switch key := property.Key.(type) {
	case *Ident:
		return key.Name == name && !property.Computed
	case *Literal:
		if key.Kind == String && len(key.Raw) > len(name) && !property.Computed {
			value, _ := unescape(key.Raw[1 : len(key.Raw)-1])
			return value == name
		}
	}
	return false
}
