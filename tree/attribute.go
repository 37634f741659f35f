package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// readAttributes reads those in the tokens of a start tag. Of a tag that is
// cut off it reads as much as Vue does, for the sake of the diagnostics.
func (p *Parser) readAttributes(tokens []vue3.Token) []Attribute {
	if len(tokens) <= 2 { // the name, and a separator at most
		return nil
	}
	p.tokenGauge.Reach(len(tokens))
	if p.attributes.Room() <= len(tokens)/2 { // two attributes have a token between them
		p.attributes.Reserve(countNames(tokens))
	}
	attrs, count := p.attributes.Spare(), 0
	p.names.startTag()
	usualEnd := p.usualEnd(tokens)
	for at := 1; at+1 < len(tokens); count++ { // a name that is the last token is cut off, and too short to be faulty
		if at < usualEnd && count < len(attrs) {
			if n := p.readUsual((*usualTokens)(tokens[at:at+len(usualTokens{})]), &attrs[count]); n > 0 {
				at += n
				continue
			}
		}
		for at+1 < len(tokens) && !startsName(tokens[at].Kind) {
			at++
		}
		if at+1 >= len(tokens) {
			break
		}
		at = len(tokens) - len(p.readAttribute(tokens[at:], &attrs[count], attrs[:count]))
		usualEnd = p.usualEnd(tokens) // the attribute may have been v-pre
	}
	if count == 0 {
		return nil
	}
	return p.attributes.Claim(count)
}

// readAttribute reads any attribute, and returns the tokens after it.
func (p *Parser) readAttribute(tokens []vue3.Token, a *Attribute, earlier []Attribute) []vue3.Token {
	a.Range = span(tokens[0])
	if tokens[0].Kind == vue3.AttrName {
		tokens = tokens[1:]
	} else {
		tokens = p.readDirective(a, tokens, earlier)
	}
	if isCutOff(tokens) {
		return nil
	}
	a.Name = a.In(p.src)
	shape := shapeOf(a.Name)
	if p.names.mayHave(shape) || a.Name == "v-" {
		if twin := p.names.find(a, earlier); twin != nil {
			p.report(a.End, duplicateAttribute(a, twin))
		}
	}
	p.names.add(shape)
	return p.readValue(a, tokens)
}

func startsName(kind vue3.Kind) bool { return kind == vue3.AttrName || kind == vue3.DirectiveName }

// continuesDirective reports whether kind is Colon, Argument, Dot or Modifier, which are numbered in a row.
func continuesDirective(kind vue3.Kind) bool { return vue3.Colon <= kind && kind <= vue3.Modifier }

func countNames(tokens []vue3.Token) int {
	n := 0
	for i := range tokens {
		if startsName(tokens[i].Kind) {
			n++
		}
	}
	return n
}

// isCutOff reports whether the input ends inside the name or value that the rest of a tag follows.
func isCutOff(rest []vue3.Token) bool {
	return len(rest) == 0 || rest[0].Kind == vue3.Dropped
}

// readDirective reads the name of a directive, and returns the tokens after it.
func (p *Parser) readDirective(a *Attribute, tokens []vue3.Token, earlier []Attribute) []vue3.Token {
	n := 1
	for n < len(tokens) && continuesDirective(tokens[n].Kind) {
		n++
	}
	a.End = int32(tokens[n-1].End)
	if p.vPre > 0 {
		return tokens[n:]
	}

	head, parts := span(tokens[0]), tokens[1:n]
	d := p.directives.New()
	a.Directive = d
	d.Name, d.Arg.Range = directiveName(p.inVueSyntax(head.In(p.src))), emptyAt(head.End)
	switch d.Name {
	case "":
		p.report(head.End, missingDirectiveName(head))
	case "pre":
		p.startVPre(earlier)
	}
	if len(parts) > 0 && parts[0].Kind == vue3.Colon {
		parts = parts[1:]
	}
	if len(parts) > 0 && parts[0].Kind == vue3.Argument {
		p.readArgument(d, span(parts[0]))
		parts = parts[1:]
	}
	if len(parts) > 0 || p.src[head.Start] == '.' {
		p.readModifiers(d, head, parts)
	}
	return tokens[n:]
}

func directiveName(head string) string {
	if head[0] == '.' {
		return "bind"
	} else if name := shorthands[head[0]]; name != "" {
		return name
	}
	return head[len("v-"):]
}

// startVPre makes the element whose attributes are being read a v-pre boundary.
func (p *Parser) startVPre(earlier []Attribute) {
	p.vPre = p.depth + 1
	for i := range earlier {
		if d := earlier[i].Directive; d != nil && d.Name != "" {
			earlier[i].Directive = nil
		}
	}
}

func (p *Parser) readArgument(d *Directive, r Range) {
	text := r.In(p.src)
	if faulty := len(p.tracker.Scanner.Errors) > 0; faulty && strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') {
		text = p.src[r.Start : r.End+1] // Vue takes in the character that ends an unclosed bracket
	}
	if d.Dynamic = text[0] == '['; d.Dynamic {
		_, last := utf8.DecodeLastRuneInString(text)
		text = text[1 : len(text)-last]
	}
	d.Arg = Piece{r, text}
	if d.Dynamic {
		p.checkExpression(r.End, d.Arg, InArgument)
	}
}

// readModifiers reads tokens that are dots, each perhaps followed by a modifier.
func (p *Parser) readModifiers(d *Directive, head Range, tokens []vue3.Token) {
	if d.Name == "slot" {
		if d.Arg.Len() > 0 {
			dotted := spanAll(tokens)
			p.scratch = append(append(p.scratch[:0], d.Arg.Content...), dotted.In(p.src)...)
			d.Arg.End, d.Arg.Content = dotted.End, p.keep(p.scratch)
		}
		return
	}
	p.pieces.Reserve(len(tokens) + 1)
	modifiers := p.pieces.Spare()[:0]
	if p.src[head.Start] == '.' {
		modifiers = append(modifiers, Piece{head, "prop"})
	}
	for _, t := range tokens {
		r := span(t)
		if t.Kind == vue3.Dot {
			modifiers = append(modifiers, Piece{Range: emptyAt(r.End)})
		} else {
			modifiers[len(modifiers)-1] = Piece{r, r.In(p.src)}
		}
	}
	d.Modifiers = p.pieces.Claim(len(modifiers))
}

// readValue reads an attribute's value if it has one, and returns the tokens after it.
func (p *Parser) readValue(a *Attribute, tokens []vue3.Token) []vue3.Token {
	a.ValueRange = emptyAt(a.End)
	if tokens = skipSpace(tokens); len(tokens) == 0 || tokens[0].Kind != vue3.Equals {
		return tokens
	}
	if tokens = skipSpace(tokens[1:]); len(tokens) == 0 {
		return nil
	}
	value, n, encoded := emptyAt(int32(tokens[0].Start)), 0, false
	for ; n < len(tokens) && (tokens[n].Kind == vue3.Value || tokens[n].Kind == vue3.CharRef); n++ {
		value.End, encoded = int32(tokens[n].End), encoded || tokens[n].Kind == vue3.CharRef
	}
	switch quote := p.src[value.Start]; {
	case quote != '"' && quote != '\'':
		if isCutOff(tokens[n:]) {
			return nil
		}
		a.Quote, a.ValueRange = Unquoted, value
	case n == 0 || tokens[n-1].Kind != vue3.Value: // the closing quote is missing
		return nil
	default:
		a.Quote = DoubleQuoted
		if quote == '\'' {
			a.Quote = SingleQuoted
		}
		a.ValueRange = Range{Start: value.Start + 1, End: value.End - 1}
	}
	a.End, tokens = value.End, tokens[n:]
	a.Value = a.ValueRange.In(p.src)
	if encoded {
		a.Value = p.decode(a.Value, entity.InAttribute)
	}
	p.interpretValue(a)
	return tokens
}

func skipSpace(tokens []vue3.Token) []vue3.Token {
	if len(tokens) > 0 && tokens[0].Kind == vue3.Space {
		return tokens[1:]
	}
	return tokens
}

func (p *Parser) condenseClass(value string) string { return jstext.Trim(p.condense(value)) }

func (p *Parser) interpretValue(a *Attribute) {
	d := a.Directive
	if d == nil || d.Name == "" {
		if a.Name == "class" {
			a.Value = p.condenseClass(a.Value)
		}
		if a.Quote == Unquoted && a.Value == "" {
			p.report(a.End, missingValue(a))
		}
		return
	}
	switch code := (Piece{a.ValueRange, a.Value}); {
	case d.Name == "for":
		d.For = p.readFor(code, a.End)
	case p.opts.CheckExpression == nil:
	case d.Name == "slot":
		p.checkExpression(a.End, code, InParameters)
	case d.Name == "on":
		p.checkExpression(a.End, code, InHandler)
	default:
		p.checkExpression(a.End, code, InValue)
	}
}

// checkExpression hands code, which was complete at offset now, to the user's check.
func (p *Parser) checkExpression(now int32, code Piece, place Place) {
	if p.opts.CheckExpression == nil || p.refusal != nil || jstext.TrimStart(code.Content) == "" {
		return
	}
	if d, err := p.opts.CheckExpression(p.src, code, place); err != nil {
		p.refusal = err
	} else if d != nil {
		p.report(now, *d)
	}
}
