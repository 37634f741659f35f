package tree

import (
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/htmltag"
	"github.com/vuelex/vuelex/internal/message"
)

// frame is an open element.
type frame struct {
	element      *Element
	first        int32 // of its children in Parser.children; the element itself is just before
	pre          bool
	dropsNewline bool
}

// startTag reads the tokens of a start tag, which the end of input may have cut off.
func (p *Parser) startTag(tokens []vue3.Token) {
	whole := spanAll(tokens)
	var attrs []Attribute
	if len(tokens) > 2 {
		attrs = p.readAttributes(tokens[2:])
	}
	if !p.tracker.Scanner.Yielded() {
		p.cutOff(tokens)
		return
	}

	tag, name := p.tracker.Tag, span(tokens[1]).In(p.src)
	e := p.elements.New()
	e.Range, e.Tag, e.Attrs, e.Children, e.Parent = whole, name, attrs, nil, p.parent()
	e.StartTag, e.EndTag, e.EndName, e.Block = whole, emptyAt(whole.End), emptyAt(whole.End), Range{}
	e.Namespace, e.SelfClosing = Namespace(tag.Namespace), tokens[len(tokens)-1].Kind == vue3.SelfClose
	e.Void = tag.Void
	if e.Kind = PlainElement; p.vPre == 0 {
		e.Kind = p.kind(e, tag.Traits)
	}
	if len(p.open) == 0 && p.opts.Mode == SFC {
		e.Block = emptyAt(whole.End)
		if tag.Pushed && tokens[len(tokens)-1].Kind != vue3.TagClose {
			e.Block = emptyAt(whole.End + 1) // Vue takes the "<" that cut the tag short for its ">"
		}
	}
	p.children = append(p.children, child{node: e, kind: elementChild, Range: whole})

	if len(p.open) >= p.opts.Limits.ElementDepth {
		p.refuseDepth(whole)
	} else if tag.Pushed {
		p.push(e, tag.Traits)
	} else if p.vPre > len(p.open) {
		p.vPre = 0
	}
}

func (p *Parser) refuseDepth(tag Range) {
	p.refusal = message.TooDeep(ErrLimit, "elements", tag.Start, p.opts.Limits.ElementDepth)
}

// cutOff skips a tag in which the input ends.
func (p *Parser) cutOff(tokens []vue3.Token) {
	p.unclosed = spanAll(tokens[:min(2, len(tokens))])
	p.skip(spanAll(tokens))
	if p.vPre > len(p.open) {
		// Its v-pre never ends, and Vue decides an element's kind when it closes.
		for _, f := range p.open {
			f.element.Kind = PlainElement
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
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Name == "is" && strings.HasPrefix(a.Value, "vue:") {
			return Component
		}
	}
	return PlainElement
}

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

func (p *Parser) push(e *Element, traits htmltag.Traits) {
	f := frame{element: e, first: int32(len(p.children))}
	if e.Namespace == NamespaceHTML {
		f.pre = p.is(p.opts.IsPreTag, e.Tag, traits&htmltag.Pre != 0)
		f.dropsNewline = p.is(p.opts.IsIgnoreNewlineTag, e.Tag, traits&htmltag.DropsNewline != 0)
	}
	if f.pre {
		p.preDepth++
	}
	p.open = append(p.open, f)
}

// endTag reads the tokens of an end tag, which the end of input may have cut off.
func (p *Parser) endTag(tokens []vue3.Token) {
	if !p.tracker.Scanner.Yielded() {
		p.cutOff(tokens)
		return
	}
	tag, whole, name := p.tracker.Tag, spanAll(tokens), span(tokens[1])
	if tag.Closed == 0 {
		if !tag.Void {
			p.report(name.End, p.strayEndTag(whole, name))
		}
		p.skip(whole)
		return
	}
	if tag.Closed > 1 {
		p.report(name.End, missingEndTag(p.parent(), whole))
	}
	for range tag.Closed - 1 {
		p.pop(emptyAt(whole.Start), emptyAt(whole.Start), tag.InRaw)
	}
	if f := &p.open[len(p.open)-1]; len(p.open) == 1 && p.opts.Mode == SFC && len(p.children) > int(f.first) {
		f.element.Block.End = p.children[len(p.children)-1].End
	}
	p.pop(whole, name, tag.InRaw)
	p.skipEndTagFaults(tokens)
}

// skipEndTagFaults lists what an end tag has beside its name, punctuation and whitespace.
func (p *Parser) skipEndTagFaults(tokens []vue3.Token) {
	if opening := span(tokens[0]); p.src[opening.Start] != '<' || p.src[opening.Start+1] != '/' {
		p.skip(opening) // raw text also ends at control characters that resemble these
	}
	for _, t := range tokens[2:] {
		if t.Kind == vue3.Dropped {
			p.skip(span(t))
		}
	}
}

// pop closes the innermost element. Its text keeps its whitespace if raw.
func (p *Parser) pop(endTag, endName Range, raw bool) {
	f := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	e := f.element
	e.End, e.EndTag, e.EndName = endTag.End, endTag, endName
	e.Children = p.finishChildren(int(f.first), e, raw)
	p.children[f.first-1].End = e.End
	if f.dropsNewline {
		dropFirstNewline(e.Children)
	}
	if f.pre {
		p.preDepth--
	}
	if p.vPre > len(p.open) {
		p.vPre = 0
	}
}

// closeAll ends the parse: it reports and closes the elements that are still open.
func (p *Parser) closeAll() {
	end := emptyAt(int32(len(p.src)))
	p.takeScannerErrors(end.End + 1)
	p.errors.Omitted += p.tracker.Scanner.Omitted
	for len(p.open) > 0 {
		e := p.parent()
		p.errors.Add(missingEndTag(e, end), p.opts.Limits)
		e.Block.End = e.Block.Start
		p.pop(end, end, p.tracker.Scanner.Flags&vue3.FlagRaw != 0)
	}
}
