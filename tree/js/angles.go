package js

import (
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
)

// atAngle reports whether t starts with "<". In a type, no operator does.
func (t token) atAngle() bool { return t.text != "" && t.text[0] == '<' }

// eatAngle reads the first character of the current token, if it is c.
func (p *parser) eatAngle(c byte) bool {
	if p.text == "" || p.text[0] != c {
		return false
	}
	if len(p.text) == 1 {
		p.next()
	} else {
		p.nextIn(lex.StateCode)
	}
	return true
}

func (p *parser) closeAngle() {
	if !p.eatAngle('>') {
		p.unexpected(`">"`)
	}
}

func (p *parser) atClosingAngle() bool {
	return p.kind == endOfCode || p.text != "" && p.text[0] == '>'
}

// optionalTypeArgs reads the type arguments after a name, on its line.
func (p *parser) optionalTypeArgs() []TypeExpr {
	if p.newline || !p.atAngle() {
		return nil
	}
	args := p.typeArgsUpToEnd()
	p.closeAngle()
	return args
}

func (p *parser) typeArgs() *TypeArgs {
	start := p.at.Start
	args := p.typeArgsUpToEnd()
	p.closeAngle()
	return p.typeArgLists.Put(TypeArgs{p.since(start), args})
}

// worthRemembering is how far, in bytes, an attempt must get to be dearer than a note that it fails.
const worthRemembering = 32

// typeArgsUpToEnd reads type arguments but for their ">".
func (p *parser) typeArgsUpToEnd() []TypeExpr {
	attempt, base := try{p.at.Start, asTypeArguments}, len(p.typeExprs)
	p.eatAngle('<')
	for p.pushType(p.typeExpr()); p.eat(lex.Comma) && !p.atClosingAngle(); {
		p.pushType(p.typeExpr())
	}
	if !p.atClosingAngle() {
		p.unexpected(`"," or ">"`)
	}
	if !p.Failed() {
		return p.takeTypes(base)
	}
	if p.refusal == nil && p.Culprit.Start > attempt.offset+worthRemembering {
		p.ruleOut(attempt)
	}
	p.typeExprs = p.typeExprs[:base]
	return nil
}

// reconsiderDepth is for type arguments, from before, that seem to nest too
// deeply. So does the flat list [a<b, a<b, …], until its end shows that no "<"
// in it is ever closed. Then the refusal is taken back, and they are all operators.
func (p *parser) reconsiderDepth(before checkpoint) {
	refusal := p.refusal
	p.refusal = nil
	p.rewind(before)
	unclosed := p.unclosedAngles()
	p.rewind(before)
	if len(unclosed) == 0 {
		p.refuse(refusal)
	}
	for _, offset := range unclosed {
		p.ruleOut(try{offset, asTypeArguments})
	}
}

// unclosedAngles reads from a "<" for as long as the tokens could be its type
// arguments, and returns the offset of each "<" that is still open then.
func (p *parser) unclosedAngles() (open []int32) {
	var brackets []lex.Kind
	for afterAngle := false; ; p.next() {
		switch kind := p.kind; {
		case afterAngle && (kind == lex.Number || kind == lex.String || kind == lex.Name && p.text != "extends" && p.text != "as"):
			return open
		case kind == lex.LParen || kind == lex.LBracket || kind == lex.LBrace || kind == lex.TemplateHead:
			brackets = append(brackets, kind)
		case kind == lex.RParen || kind == lex.RBracket || kind == lex.RBrace:
			if len(brackets) == 0 {
				return open
			}
			if brackets[len(brackets)-1] == lex.TemplateHead {
				p.rescan(lex.StateInTemplate)
			}
			if p.kind != lex.TemplateHead {
				brackets = brackets[:len(brackets)-1]
			}
		case neverInType[kind] || kind == lex.Semicolon && len(brackets) == 0:
			return open
		case len(brackets) > 0:
		case kind == lex.Less || p.text == "<<":
			for i := range len(p.text) {
				open = append(open, p.at.Start+int32(i))
			}
		case p.atClosingAngle():
			if open = open[:max(len(open)-strings.Count(p.text, ">"), 0)]; len(open) == 0 {
				return nil
			}
		}
		afterAngle = len(brackets) == 0 && p.kind == lex.Greater
	}
}

var neverInType = [256]bool{
	endOfCode: true, lex.Coalesce: true, lex.LogicalOr: true, lex.LogicalAnd: true, lex.Caret: true, lex.Equality: true,
	lex.Product: true, lex.Power: true, lex.Step: true, lex.Bang: true, lex.Tilde: true,
}

// What the type parameters of each kind of declaration can be marked with.
const (
	ofFunction = ConstModifier
	ofAlias    = InModifier | OutModifier
	ofClass    = ofFunction | ofAlias
)

func (p *parser) optionalTypeParams(allowed Modifiers) *Type {
	if p.kind != lex.Less || !p.ts {
		return nil
	}
	return p.attach(p.typeParams(allowed))
}

func (p *parser) typeParams(allowed Modifiers) *TypeParams {
	params := p.typeParamLists.Put(TypeParams{Range: p.at})
	known := ofClass
	if allowed != ofFunction {
		known |= memberModifiers &^ StaticModifier
	}
	p.eatAngle('<')
	for more := true; more; more = p.eat(lex.Comma) && !p.atClosingAngle() {
		param := p.typeParamNodes.Put(TypeParam{Range: p.at})
		if param.Modifiers = p.modifiers(known); param.Modifiers&^allowed != 0 {
			p.fail(param.Range, "this type parameter cannot have that modifier", "")
		}
		param.Name = p.variable()
		if p.text == ">=" && allowed != ofAlias {
			p.unexpected(`">" and a space`)
		}
		param.Constraint, param.Default = p.typeAfter("extends"), p.typeAfter("=")
		param.Range, params.List = p.since(param.Start), append(params.List, param)
	}
	p.closeAngle()
	params.Range = p.since(params.Start)
	return params
}
