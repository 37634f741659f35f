package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/internal/text/jstext"
)

// readAttributes reads what follows the name in a start tag. Of a tag that is
// cut off it reads as much as Vue does, for the sake of the diagnostics.
func (p *Parser) readAttributes(tokens []vue3.Token) []Attribute {
	if len(p.attributes.Spare()) <= len(tokens)/2 { // two attributes have a token between them
		p.attributes.Reserve(countNames(tokens))
	}
	attrs := p.attributes.Spare()[:0]
	var seen nameSet
	for len(tokens) > 1 { // a name that is the last token is cut off, and too short to be faulty
		if tokens[0].Kind == vue3.Space {
			tokens = tokens[1:]
		}
		if !startsName(tokens[0].Kind) {
			tokens = tokens[1:]
			continue
		}
		attrs = attrs[:len(attrs)+1]
		a, earlier := &attrs[len(attrs)-1], attrs[:len(attrs)-1]
		a.Range = span(tokens[0])
		if tokens[0].Kind == vue3.AttrName {
			tokens = tokens[1:]
		} else {
			tokens = p.readDirective(a, tokens, earlier)
		}
		if isCutOff(tokens) {
			break
		}
		a.Name = a.In(p.src)
		if seen.mayHave(a.Name) {
			if twin := seen.find(a, earlier); twin != nil {
				p.report(a.End, duplicateAttribute(a, twin))
			}
		}
		tokens = p.readValue(a, tokens)
	}
	if len(attrs) == 0 {
		return nil
	}
	return p.attributes.Make(len(attrs))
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
	isShortBind := n == 2 && head.Len() == 1 && p.src[head.Start] == ':' && parts[0].Kind == vue3.Argument
	if isShortBind && p.src[head.End] != '[' && len(p.tracker.Scanner.Errors) == 0 { // most directives
		d.Name, d.Arg.Range, d.Arg.Content = "bind", span(parts[0]), p.src[head.End:a.End]
		return tokens[n:]
	}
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
	switch head[0] {
	case ':', '.':
		return "bind"
	case '@':
		return "on"
	case '#':
		return "slot"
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
		if r := span(t); t.Kind == vue3.Dot {
			modifiers = append(modifiers, Piece{Range: emptyAt(r.End)})
		} else {
			modifiers[len(modifiers)-1] = Piece{r, r.In(p.src)}
		}
	}
	d.Modifiers = p.pieces.Make(len(modifiers))
}

// readValue reads an attribute's value if it has one, and returns the tokens after it.
func (p *Parser) readValue(a *Attribute, tokens []vue3.Token) []vue3.Token {
	if isOneToken(tokens) && p.src[tokens[1].Start] == '"' { // most values
		a.End, a.Quote = int32(tokens[1].End), DoubleQuoted
		a.ValueRange = Range{Start: int32(tokens[1].Start) + 1, End: a.End - 1}
		a.Value = a.ValueRange.In(p.src)
		p.interpretValue(a)
		return tokens[2:]
	}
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
		if a.Quote = DoubleQuoted; quote == '\'' {
			a.Quote = SingleQuoted
		}
		a.ValueRange = Range{Start: value.Start + 1, End: value.End - 1}
	}
	a.End, tokens = value.End, tokens[n:]
	if a.Value = a.ValueRange.In(p.src); encoded {
		a.Value = p.decode(a.Value, entity.InAttribute)
	}
	p.interpretValue(a)
	return tokens
}

// isOneToken reports whether tokens start with "=" and a whole value that has no references.
func isOneToken(tokens []vue3.Token) bool {
	return len(tokens) > 2 && tokens[0].Kind == vue3.Equals && tokens[2].Kind != vue3.CharRef && tokens[1].Kind == vue3.Value
}

func skipSpace(tokens []vue3.Token) []vue3.Token {
	if len(tokens) > 0 && tokens[0].Kind == vue3.Space {
		return tokens[1:]
	}
	return tokens
}

func (p *Parser) interpretValue(a *Attribute) {
	d := a.Directive
	if d == nil || d.Name == "" {
		if a.Name == "class" {
			a.Value = jstext.Trim(p.condense(a.Value))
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
	if p.opts.CheckExpression == nil || p.refusal != nil || jstext.Trim(code.Content) == "" {
		return
	}
	if d, err := p.opts.CheckExpression(p.src, code, place); err != nil {
		p.refusal = err
	} else if d != nil {
		p.report(now, *d)
	}
}

// nameSet finds repeated names among the attributes of a tag, in linear time.
type nameSet struct {
	shapes  [1 << shapeBits / 64]uint64 // a Bloom filter: the bit at shapeOf each name
	index   map[string]*Attribute
	indexed int
}

// fewAttributes is how many attributes are compared one by one.
const fewAttributes = 64

const shapeBits = 9

// shapeOf hashes the length of a name, and its middle and last bytes, to shapeBits bits.
func shapeOf(name string) uint32 {
	const fibonacci = 0x9E3779B1 // 2³² over the golden ratio, which spreads a product's top bits evenly
	n := uint32(len(name))
	return (n<<16 | uint32(name[n/2])<<8 | uint32(name[n-1])) * fibonacci >> (32 - shapeBits)
}

// mayHave adds a name, and reports whether a search for it is worth while.
func (s *nameSet) mayHave(name string) bool {
	shape := shapeOf(name)
	shapes, bit := &s.shapes[shape/64], uint64(1)<<(shape%64)
	known := *shapes&bit != 0
	*shapes |= bit
	return known || name == "v-"
}

// find returns an attribute among the earlier ones that has the name of a.
func (s *nameSet) find(a *Attribute, earlier []Attribute) *Attribute {
	if len(earlier) <= fewAttributes {
		for i := range earlier {
			if comparedName(&earlier[i]) == a.Name {
				return &earlier[i]
			}
		}
		return nil
	}
	if s.index == nil {
		s.index = map[string]*Attribute{}
	}
	for ; s.indexed < len(earlier); s.indexed++ {
		if name := comparedName(&earlier[s.indexed]); s.index[name] == nil {
			s.index[name] = &earlier[s.indexed]
		}
	}
	return s.index[a.Name]
}

// comparedName returns the name under which Vue keeps an attribute.
func comparedName(a *Attribute) string {
	switch d := a.Directive; {
	case d != nil && d.Name == "pre":
		return ""
	case d != nil && d.Name == "":
		return "v-"
	}
	return a.Name
}
