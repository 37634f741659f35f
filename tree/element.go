package tree

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
)

// startTag reads the tokens of a complete start tag.
func (p *Parser) startTag(tokens []vue3.Token, indent Range) {
	attrs := p.readAttributes(tokens)
	p.elements.Reserve(1)
	e, tag, whole, closer := p.elements.Next(), &p.tracker.Tag, spanAll(tokens), tokens[len(tokens)-1].Kind
	e.Tag, e.Attrs, e.Parent = tag.Name, attrs, p.parent
	e.Range, e.StartTag, e.EndTag, e.EndName = whole, whole, emptyAt(whole.End), emptyAt(whole.End)
	e.Namespace, e.SelfClosing, e.Void = tag.Namespace, closer == vue3.SelfClose, tag.Void
	if p.depth == 0 && p.opts.Mode == SFC {
		e.Block = emptyAt(whole.End)
		if tag.Pushed && closer != vue3.TagClose {
			e.Block = emptyAt(whole.End + 1) // Vue takes the "<" that cut the tag short for its ">"
		}
	}
	c := p.addChild(elementChild, whole, e)
	c.other, c.outerFirst = indent, int32(p.first)
	if p.vPre == 0 {
		e.Kind = p.kind(e, tag.Traits)
	}

	switch {
	case p.depth >= p.opts.Limits.ElementDepth:
		p.refuseDepth(e.StartTag)
	case tag.Pushed:
		if tag.Traits&(htmltag.Pre|htmltag.DropsNewline) != 0 || p.opts.IsPreTag != nil || p.opts.IsIgnoreNewlineTag != nil {
			p.noteWhitespaceRules(e, tag.Traits)
		}
		p.parent, p.depth, p.first = e, p.depth+1, len(p.children)
	case p.vPre > p.depth:
		p.vPre = 0
	}
}

func (p *Parser) refuseDepth(tag Range) {
	p.refusal = message.TooDeep(ErrLimit, "elements", tag.Start, p.opts.Limits.ElementDepth)
}

// cutOff skips a tag in which the input ends.
func (p *Parser) cutOff(tokens []vue3.Token) {
	if tokens[0].Kind == vue3.StartTag {
		p.readAttributes(tokens) // for their diagnostics
	}
	p.unclosed = span(tokens[0])
	p.skip(spanAll(tokens))
	if p.vPre > p.depth {
		// Its v-pre never ends, and Vue decides an element's kind when it closes.
		for e := p.parent; e != nil; e = e.Parent {
			e.Kind = PlainElement
		}
	}
}

// is applies a tag predicate or, if that is nil, the browser's answer.
func (p *Parser) is(predicate func(string) bool, tag string, inBrowser bool) bool {
	if predicate != nil {
		return predicate(tag)
	}
	return inBrowser && p.opts.Mode != Base
}

func (p *Parser) kind(e *Element, traits htmltag.Traits) ElementKind {
	opts := &p.opts
	switch {
	case traits&htmltag.Slot != 0:
		return Slot
	case traits&htmltag.Template != 0 && hasStructuralDirective(e.Attrs):
		return Template
	case opts.IsCustomElement != nil && opts.IsCustomElement(e.Tag):
		return PlainElement
	case 'A' <= e.Tag[0] && e.Tag[0] <= 'Z', traits&htmltag.CoreComponent != 0,
		p.is(opts.IsBuiltInComponent, e.Tag, traits&htmltag.DOMComponent != 0),
		opts.IsNativeTag != nil && !opts.IsNativeTag(e.Tag),
		opts.IsNativeTag == nil && opts.Mode != Base && traits&htmltag.Native == 0:
		return Component
	}
	if p.names.mayHave(shapeOf("is")) && slices.ContainsFunc(e.Attrs, namesComponent) {
		return Component
	}
	return PlainElement
}

func namesComponent(a Attribute) bool { return a.Name == "is" && strings.HasPrefix(a.Value, "vue:") }

func hasStructuralDirective(attrs []Attribute) bool {
	for i := range attrs {
		if d := attrs[i].Directive; d != nil {
			switch d.Name {
			case "if", "else-if", "else", "for", "slot":
				return true
			}
		}
	}
	return false
}

// noteWhitespaceRules sees whether the latest element, which has content, is like <pre>.
func (p *Parser) noteWhitespaceRules(e *Element, traits htmltag.Traits) {
	f := p.last()
	if e.Namespace == NamespaceHTML {
		f.pre = p.is(p.opts.IsPreTag, e.Tag, traits&htmltag.Pre != 0)
		f.dropsNewline = p.is(p.opts.IsIgnoreNewlineTag, e.Tag, traits&htmltag.DropsNewline != 0)
	}
	if f.pre {
		p.preDepth++
	}
}

// endTag reads the tokens of a complete end tag.
func (p *Parser) endTag(tokens []vue3.Token) {
	tag, whole, name := &p.tracker.Tag, spanAll(tokens), p.endName(tokens)
	if tag.Closed == 0 {
		if !tag.Void {
			p.report(name.End, p.strayEndTag(whole, name))
		}
		p.skip(whole)
		return
	}
	if tag.Closed > 1 {
		p.report(name.End, unclosedElement(p.parent, whole))
	}
	for range tag.Closed - 1 {
		p.pop(emptyAt(whole.Start), emptyAt(whole.Start), tag.InRaw)
	}
	if p.depth == 1 && p.opts.Mode == SFC && len(p.children) > p.first {
		p.parent.Block.End = p.last().End
	}
	p.pop(whole, name, tag.InRaw)
	if tag.InRaw || len(tokens) != 2 || tokens[1].Kind != vue3.TagClose {
		p.skipEndTagFaults(tokens)
	}
}

// endName returns the range of the name in the latest end tag.
func (p *Parser) endName(tokens []vue3.Token) Range {
	return Range{Start: int32(tokens[0].End - len(p.tracker.Tag.Name)), End: int32(tokens[0].End)}
}

// skipEndTagFaults lists what an end tag has beside its name, punctuation and whitespace.
func (p *Parser) skipEndTagFaults(tokens []vue3.Token) {
	if start := int32(tokens[0].Start); p.src[start:start+2] != "</" {
		p.skip(Range{Start: start, End: start + 2}) // raw text also ends at control characters that resemble these
	}
	for _, t := range tokens[1:] {
		if t.Kind == vue3.Dropped {
			p.skip(span(t))
		}
	}
}

// pop closes the innermost element. Its text keeps its whitespace if raw.
func (p *Parser) pop(endTag, endName Range, raw bool) {
	e := p.parent
	e.End, e.EndTag, e.EndName = endTag.End, endTag, endName
	e.Children = p.finishChildren(raw)
	f := p.last()
	f.End = e.End
	p.parent, p.depth, p.first = e.Parent, p.depth-1, int(f.outerFirst)
	if f.dropsNewline {
		dropFirstNewline(e.Children)
	}
	if f.pre {
		p.preDepth--
	}
	if p.vPre > p.depth {
		p.vPre = 0
	}
}

// closeAll ends the parse: it reports and closes the elements that are still open.
func (p *Parser) closeAll() {
	end := emptyAt(int32(len(p.src)))
	p.takeScannerErrors(end.End + 1)
	p.errors.Omitted += p.tracker.Scanner.Omitted
	for p.depth > 0 {
		e := p.parent
		p.errors.Add(unclosedElement(e, end), p.opts.Limits)
		e.Block.End = e.Block.Start
		p.pop(end, end, p.tracker.Scanner.Flags&vue3.FlagRaw != 0)
	}
}
