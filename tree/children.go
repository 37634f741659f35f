package tree

import (
	"strings"

	"github.com/vuelex/vuelex/internal/entity"
)

// child is a child of an open element. A text becomes a node only when its
// element closes, since most are whitespace that is then dropped.
type child struct {
	node Node
	Range
	decoded Range // of a text in Parser.decoded, if isDecoded
	kind    childKind

	isDecoded bool
}

type childKind uint8

const (
	noChild childKind = iota
	textChild
	elementChild
	commentChild
	interpolationChild
)

// parent returns the innermost open element, or nil.
func (p *Parser) parent() *Element {
	if len(p.open) == 0 {
		return nil
	}
	return p.open[len(p.open)-1].element
}

func (p *Parser) namespace() Namespace {
	if parent := p.parent(); parent != nil {
		return parent.Namespace
	}
	return p.opts.Namespace
}

// pendingText returns the last child if it is a text. An open element precedes
// its own children on the scratch stack, so that is never an outer element's text.
func (p *Parser) pendingText() *child {
	if n := len(p.children); n > 0 && p.children[n-1].kind == textChild {
		return &p.children[n-1]
	}
	return nil
}

func (p *Parser) addText(r Range) {
	switch text := p.pendingText(); {
	case text == nil:
		p.children = append(p.children, child{kind: textChild, Range: r})
	case text.End == r.Start && !text.isDecoded:
		text.End = r.End
	default:
		p.startDecoding(text)
		p.decoded = append(p.decoded, r.In(p.src)...)
		text.End, text.decoded.End = r.End, int32(len(p.decoded))
	}
}

func (p *Parser) addCharRef(r Range) {
	if p.pendingText() == nil {
		p.addText(emptyAt(r.Start))
	}
	text := p.pendingText()
	p.startDecoding(text)
	p.decoded = entity.Append(p.decoded, r.In(p.src), entity.InText)
	text.End, text.decoded.End = r.End, int32(len(p.decoded))
}

// startDecoding moves a text's content to the end of p.decoded, unless it is there.
func (p *Parser) startDecoding(text *child) {
	if !text.isDecoded {
		text.isDecoded, text.decoded.Start = true, int32(len(p.decoded))
		p.decoded = append(p.decoded, text.In(p.src)...)
	}
}

func (p *Parser) addCDATA(whole, inside Range) {
	if p.namespace() == NamespaceHTML {
		p.report(whole.End, cdataInHTML(whole))
		p.skip(whole)
		return
	}
	p.skip(Range{Start: whole.Start, End: inside.Start})
	p.addText(inside)
	p.skip(Range{Start: inside.End, End: whole.End})
}

func (p *Parser) addComment(whole, inside Range) {
	if p.opts.DropComments {
		p.skip(whole)
		return
	}
	node := p.comments.New()
	*node = Comment{whole, Piece{inside, inside.In(p.src)}, p.parent()}
	p.children = append(p.children, child{node: node, kind: commentChild, Range: whole})
}

func (p *Parser) addInterpolation(whole, inside Range) {
	for inside.Start < inside.End && isSpace(p.src[inside.Start]) {
		inside.Start++
	}
	for inside.Start < inside.End && isSpace(p.src[inside.End-1]) {
		inside.End--
	}
	code := Piece{inside, inside.In(p.src)}
	if entity.Index(code.Content, entity.InText) >= 0 {
		code.Content = p.decode(code.Content, entity.InText)
	}
	p.checkExpression(whole.End, code, InInterpolation)
	node := p.interpolations.New()
	*node = Interpolation{whole, code, p.parent()}
	p.children = append(p.children, child{node: node, kind: interpolationChild, Range: whole})
}

// finishChildren takes the children from index first on off the scratch stack,
// and returns their nodes. Text is left as it is if raw.
func (p *Parser) finishChildren(first int, parent *Element, raw bool) []Node {
	children := p.children[first:]
	p.children = p.children[:first]
	kept := 0
	for i := range children {
		c := &children[i]
		if c.kind == textChild {
			c.node = p.finishText(children, i, parent, raw)
		}
		if c.node != nil {
			kept++
		}
	}
	if kept == 0 {
		return nil
	}
	nodes := p.nodes.Make(kept)[:0]
	for i := range children {
		if node := children[i].node; node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// finishText returns the node for the text siblings[i], or nil if it is dropped.
func (p *Parser) finishText(siblings []child, i int, parent *Element, raw bool) Node {
	c := &siblings[i]
	content := c.In(p.src)
	if c.isDecoded {
		content = p.keep(p.decoded[c.decoded.Start:c.decoded.End])
	}
	switch {
	case raw:
	case p.preDepth > 0:
		content = p.withoutCRLF(content)
	case !isBlank(content):
		if p.opts.Whitespace != Preserve {
			content = p.condense(content)
		}
	case i > 0 && i+1 < len(siblings) && p.keepsSpace(siblings[i-1].kind, content, siblings[i+1].kind):
		content = " "
	default:
		if c.isDecoded {
			p.skip(c.Range)
		}
		return nil
	}
	node := p.texts.New()
	*node = Text{c.Range, content, c.In(p.src), parent}
	return node
}

// keepsSpace reports whether whitespace between two siblings stays, as one space.
func (p *Parser) keepsSpace(before childKind, blank string, after childKind) bool {
	if p.opts.Whitespace == Preserve || before == interpolationChild || after == interpolationChild {
		return true
	}
	return before == elementChild && after == elementChild && !hasNewline(blank)
}

// dropFirstNewline removes the newline that may follow a start tag such as <pre>.
func dropFirstNewline(children []Node) {
	if len(children) == 0 {
		return
	}
	if text, ok := children[0].(*Text); ok && strings.HasPrefix(strings.TrimPrefix(text.Content, "\r"), "\n") {
		_, text.Content, _ = strings.Cut(text.Content, "\n")
	}
}
