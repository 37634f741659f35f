package js

import (
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// primary reads an expression that no operator is part of, or an arrow function.
func (p *parser) primary(s exprFlags) Expr {
	switch p.kind {
	case lex.Name:
		if jstext.IsKeyword(p.text) {
			return p.keywordExpression()
		}
		fallthrough
	case lex.EscapedName:
		if p.text == "async" {
			return p.async(s)
		}
		name := p.variable()
		if p.kind == lex.Arrow && s&canArrow != 0 {
			return p.arrow(p.arrowHead(name.Start, p.onlyParam(name)), s)
		}
		return name
	case lex.String, lex.Number, lex.BigInt:
		return p.constant()
	case lex.LParen:
		return p.parenthesized(s)
	case lex.LBracket:
		return p.array()
	case lex.LBrace:
		return p.object()
	case lex.TemplateHead, lex.TemplateTail:
		return p.template(nil, nil, p.at.Start)
	case lex.Product, lex.AssignOp:
		if p.text[0] == '/' {
			return p.regexp()
		}
	case lex.Less:
		if p.jsx {
			return p.elementOrArrow(s)
		}
	case lex.Stray:
		if p.atDecorator() {
			return p.decoratedClass(0)
		}
	}
	return p.missing("an expression")
}

// missing reports the current token, and returns a node to stand in for what should be there.
func (p *parser) missing(wanted string) *Ident {
	p.unexpected(wanted)
	return p.idents.Put(Ident{Range: p.at})
}

func (p *parser) literal(kind LiteralKind) *Literal {
	x := p.literals.New()
	x.Range, x.Kind, x.Raw = p.at, kind, p.text
	p.next()
	return x
}

// constant reads the string or number that is the current token.
func (p *parser) constant() *Literal {
	switch p.kind {
	case lex.String:
		if strings.IndexByte(p.text, '\\') >= 0 {
			p.checkEscapes(p.in(strict))
		}
		return p.literal(String)
	case lex.BigInt:
		return p.literal(BigInt)
	}
	if p.in(strict) && len(p.text) > 1 && p.text[0] == '0' && p.text[1]-'0' < 10 {
		p.fail(p.at, "a number in strict code cannot start with 0", "")
	}
	return p.literal(Number)
}

func (p *parser) regexp() Expr {
	p.rescan(lex.StateInRegexp)
	if p.kind != lex.Regexp {
		return p.missing("a regular expression")
	}
	flags := p.text[strings.LastIndexByte(p.text, '/')+1:]
	for i, flag := range flags {
		earlier := flags[:i]
		if !strings.ContainsRune("dgimsuvy", flag) || strings.ContainsRune(earlier, flag) ||
			(flag == 'u' || flag == 'v') && strings.ContainsAny(earlier, "uv") {
			p.fail(p.at, `a regular expression cannot have the flags "%s"`, flags)
			break
		}
	}
	return p.literal(Regexp)
}

func (p *parser) keywordExpression() Expr {
	switch p.text {
	case "true", "false":
		return p.literal(Boolean)
	case "null":
		return p.literal(Null)
	case "this":
		return p.literal(Keyword)
	case "function":
		return p.function(p.at.Start, false, inExpression)
	case "class":
		return p.class(p.at.Start, 0)
	case "new":
		return p.construction()
	case "import":
		x := p.literal(Keyword)
		switch {
		case p.kind == lex.LParen:
		case p.module && p.eat(lex.Dot):
			p.expectWord("meta", `"meta"`)
			x.Range, x.Raw = p.since(x.Start), "import.meta"
		case p.module:
			p.fail(x.Range, `"import" must stand at the top level of the module, or be called`, "")
		default:
			p.fail(x.Range, `a template is no module: "import" can only be called`, "")
		}
		return x
	case "super":
		x := p.literal(Keyword)
		switch {
		case p.kind == lex.LParen && !p.in(canSuperCall):
			p.fail(x.Range, `only the constructor of a subclass can call "super"`, "")
		case !p.in(canSuper):
			p.fail(x.Range, `"super" works only in a method or a class`, "")
		case p.kind != lex.LParen && p.kind != lex.LBracket && p.kind != lex.Dot:
			p.unexpected(`a property or arguments after "super"`)
		}
		return x
	}
	return p.missing("an expression")
}

func isLiteral(x Expr, raw string) bool {
	literal, ok := x.(*Literal)
	return ok && literal.Raw == raw
}

// construction reads what starts with "new".
func (p *parser) construction() Expr {
	start := p.at.Start
	p.next()
	if p.eat(lex.Dot) {
		p.expectWord("target", `"target"`)
		if !p.in(canNewTarget) {
			p.fail(p.since(start), `"new.target" works only in a function or a class`, "")
		}
		return p.literals.Put(Literal{p.since(start), Keyword, "new.target"})
	}
	p.descend()
	calleeStart := p.at.Start
	call := Call{Callee: p.suffixes(p.primary(0), calleeStart, false), New: true}
	p.depth--
	if isLiteral(call.Callee, "import") || isLiteral(call.Callee, "super") {
		p.fail(call.Callee.Span(), `this cannot be called with "new"`, "")
	}
	if cast, ok := call.Callee.(*Cast); ok && cast.Kind == Instantiation {
		call.Callee, call.TypeArgs = cast.X, cast.Type
	}
	if p.kind == lex.LParen {
		call.Args = p.arguments(0)
	}
	call.Range = p.since(start)
	return p.calls.Put(call)
}

var startsSuffix = [256]bool{
	lex.Dot: true, lex.QuestionDot: true, lex.LBracket: true, lex.LParen: true, lex.Bang: true,
	lex.TemplateHead: true, lex.TemplateTail: true, lex.Less: true, lex.Shift: true,
}

// suffixes reads the members, calls and their like after x. The callee of "new" has no calls.
func (p *parser) suffixes(x Expr, start int32, calls bool) Expr {
	for chained := false; ; {
		if !startsSuffix[p.kind] {
			return x
		}
		optional := p.kind == lex.QuestionDot
		if optional {
			if !calls {
				if !p.ts || !strings.HasPrefix(p.peek().text, "<") {
					p.fail(p.at, `"new" cannot be used with "?."`, "")
				}
				return x
			}
			chained = true
			p.next()
		}
		var typeArgs *Type
		if p.ts && (p.kind == lex.Less || p.text == "<<") {
			if typeArgs = p.tryTypeArgs(optional, chained); typeArgs == nil {
				return x
			}
		}
		switch {
		case p.kind == lex.LParen && calls:
			x = p.call(Call{Range: Range{Start: start}, Callee: x, TypeArgs: typeArgs, Optional: optional, chained: chained})
		case (p.kind == lex.TemplateHead || p.kind == lex.TemplateTail) && !optional:
			if chained {
				p.fail(p.at, `a template cannot be tagged after "?."`, "")
			}
			x = p.template(x, typeArgs, start)
		case typeArgs != nil:
			x = p.casts.Put(Cast{p.since(start), Instantiation, x, typeArgs})
			if p.kind == lex.Dot || p.kind == lex.QuestionDot && p.peek().kind != lex.LParen {
				p.fail(p.at, "a property after type arguments needs parentheses around what comes before it", "")
			}
			if p.kind != lex.QuestionDot {
				return x
			}
		case p.kind == lex.LBracket:
			p.next()
			property := p.expression()
			p.expect(lex.RBracket, `"]"`)
			x = p.members.Put(Member{p.since(start), x, property, true, optional, chained})
		case optional && p.ts && strings.HasPrefix(p.text, "<"):
			return x // Babel accepts "a?.<=b", and ignores the "?."
		case optional || p.eat(lex.Dot):
			var property *Ident
			if p.kind == lex.PrivateName && !isLiteral(x, "super") {
				property = p.privateUse()
			} else {
				property = p.word("a property name")
			}
			m := p.members.New()
			m.Range, m.X, m.Property, m.Optional, m.chained = p.since(start), x, property, optional, chained
			x = m
		case p.kind == lex.Bang && !p.newline && p.ts:
			p.next()
			x = p.casts.Put(Cast{p.since(start), NonNull, x, nil})
		default:
			return x
		}
	}
}

// tryTypeArgs reads type arguments, unless the "<" is an operator.
func (p *parser) tryTypeArgs(optional, chained bool) *Type {
	attempt := try{p.at.Start, asTypeArguments}
	if p.ruledOut[attempt] {
		return nil
	}
	before := p.checkpoint()
	args := p.typeArgsUpToEnd()
	if p.refusal != nil && p.overflowed && !before.Failed() {
		p.reconsiderDepth(before)
		return nil
	}
	p.expect(lex.Greater, `">"`)
	fits := !p.Failed()
	switch {
	case !fits, p.kind == lex.LParen:
	case optional:
		p.unexpected(`"(" after the type arguments`)
		return nil
	case p.kind == lex.TemplateHead || p.kind == lex.TemplateTail:
		fits = !chained
	case p.kind == lex.Greater || p.kind == lex.Shift && p.text != "<<", p.kind == lex.Less && p.jsx && !p.newline:
		fits = false
	default:
		fits = p.newline || !p.startsExpression() || p.text == "as" || p.text == "satisfies"
	}
	if !fits {
		p.rewind(before)
		return nil
	}
	return p.attach(p.typeArgLists.Put(TypeArgs{p.since(attempt.offset), args}))
}

func (p *parser) startsExpression() bool {
	switch p.kind {
	case lex.Name:
		switch p.text {
		case "function", "throw", "new", "this", "super", "class", "import", "null", "true", "false", "typeof", "void", "delete":
			return true
		}
		return !jstext.IsKeyword(p.text)
	case lex.EscapedName, lex.PrivateName, lex.String, lex.Number, lex.BigInt, lex.TemplateHead, lex.TemplateTail,
		lex.LParen, lex.LBracket, lex.LBrace, lex.Step, lex.Bang, lex.Tilde, lex.Sign:
		return true
	}
	return p.text == "%"
}

// call completes c with its arguments.
func (p *parser) call(c Call) Expr {
	if c.TypeArgs == nil {
		c.Args = p.arguments(inParens)
	} else {
		c.Args = p.arguments(0)
	}
	c.Range = p.since(c.Start)
	if isLiteral(c.Callee, "import") && (len(c.Args) == 0 || len(c.Args) > 2 || isSpread(c.Args[0]) || isSpread(c.Args[len(c.Args)-1])) {
		p.fail(c.Range, `"import" takes one or two arguments, without "..."`, "")
	}
	return p.calls.Put(c)
}

func isSpread(x Expr) bool {
	_, ok := x.(*Spread)
	return ok
}

func (p *parser) arguments(c context) []Expr {
	outer := p.enter(p.context | c)
	base := len(p.exprs)
	for p.next(); p.more(lex.RParen); p.separator(lex.RParen) {
		p.push(p.plain(p.spreadOr((*parser).assignment)))
	}
	p.context = outer
	return p.takeExprs(base)
}

// spreadOr reads an item of a list, which may start with "...".
func (p *parser) spreadOr(read func(*parser, exprFlags) Expr) Expr {
	if p.kind != lex.Ellipsis {
		return read(p, item)
	}
	start := p.at.Start
	p.next()
	x := read(p, 0)
	return p.annotation(p.spreads.Put(Spread{p.since(start), x}))
}

// plain returns an item that is no parameter, and so can have no type.
func (p *parser) plain(x Expr) Expr {
	typed, ok := x.(*Typed)
	if !ok {
		return x
	}
	if typed.Type != nil {
		p.fail(Range{Start: typed.Target.Span().End, End: typed.End}, `only a parameter can be followed by ":" and a type`, "")
	}
	return typed.Target
}

func (p *parser) array() Expr {
	start, base := p.at.Start, len(p.exprs)
	var b brackets
	for p.next(); p.more(lex.RBracket); b.trailingComma = p.separator(lex.RBracket) {
		if p.kind == lex.Comma {
			p.push(nil)
		} else {
			p.push(p.plain(p.spreadOr((*parser).element)))
		}
	}
	return p.arrays.Put(Array{p.since(start), p.takeExprs(base), b})
}

func (p *parser) template(tag Expr, typeArgs *Type, start int32) Expr {
	base, firstText := len(p.exprs), len(p.texts)
	for p.templateText(tag != nil) {
		p.push(p.expression())
		p.resumeTemplate()
	}
	return p.templates.Put(Template{p.since(start), tag, typeArgs, p.takeExprs(base), p.textLists.Take(&p.texts, firstText)})
}

// templateText adds a stretch of a template's text to p.texts, and reports whether a substitution follows.
func (p *parser) templateText(tagged bool) bool {
	if !tagged && strings.IndexByte(p.text, '\\') >= 0 {
		p.checkEscapes(true)
	}
	closer := len("`")
	if p.kind == lex.TemplateHead {
		closer = len("${")
	} else if p.kind != lex.TemplateTail {
		p.unexpected("the rest of the template")
		return false
	}
	raw := p.buffer[p.index]
	p.texts = append(p.texts, TemplateText{p.code.Locate(raw.Start+1, raw.End-closer), p.text[1 : len(p.text)-closer]})
	p.next()
	return closer == len("${")
}

func (p *parser) resumeTemplate() {
	if p.kind != lex.RBrace {
		p.unexpected(`"}"`)
	}
	p.rescan(lex.StateInTemplate)
}
