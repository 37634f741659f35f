package tree

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/slab"
)

// child is a child of an open element. A text becomes a node only when its
// element closes, since most are whitespace that is then dropped.
type child struct {
	node Node
	Range

	// For a text that isDecoded, other is its content in Parser.decoded. For an
	// element, it is the indent before it that has no entry of its own.
	other      Range
	outerFirst int32 // of an open element: Parser.first, for when it closes

	kind              childKind
	isDecoded         bool
	pre, dropsNewline bool // of an open element
}

type childKind uint8

const (
	textChild childKind = iota
	interpolationChild
	elementChild
	commentChild
)

// isInline reports whether whitespace after a child of this kind is part of the text.
func (k childKind) isInline() bool { return k == textChild || k == interpolationChild }

// last returns the latest child of the innermost element, or else that element's own entry.
func (p *Parser) last() *child { return &p.children[len(p.children)-1] }

func (p *Parser) addChild(kind childKind, r Range, node Node) *child {
	c := slab.Push(&p.children)
	c.kind, c.Range, c.node = kind, r, node
	return c
}

func (p *Parser) namespace() Namespace {
	if p.parent != nil {
		return p.parent.Namespace
	}
	return p.opts.Namespace
}

// pendingText returns the last child if it is a text. An open element precedes
// its own children on the scratch stack, so that is never an outer element's text.
func (p *Parser) pendingText() *child {
	if len(p.children) > 0 && p.last().kind == textChild {
		return p.last()
	}
	return nil
}

// dropsIndent reports whether Vue drops a line end and an indent before the latest tag, which is of that kind.
func (p *Parser) dropsIndent(kind vue3.Kind) bool {
	if p.preDepth > 0 || p.opts.Whitespace == Preserve || len(p.children) > 0 && p.last().kind.isInline() {
		return false
	}
	tag := &p.tracker.Tag
	return kind == vue3.StartTag || tag.Closed > 0 && !tag.InRaw && (p.depth > 1 || p.opts.Mode != SFC) // it counts for a Block
}

func (p *Parser) addText(r Range) {
	switch text := p.pendingText(); {
	case text == nil:
		p.addChild(textChild, r, nil)
	case text.End == r.Start && !text.isDecoded:
		text.End = r.End
	default:
		p.startDecoding(text)
		p.decoded = append(p.decoded, r.In(p.src)...)
		text.End, text.other.End = r.End, int32(len(p.decoded))
	}
}

func (p *Parser) addCharRef(r Range) {
	if p.pendingText() == nil {
		p.addText(emptyAt(r.Start))
	}
	text := p.pendingText()
	p.startDecoding(text)
	p.decoded = entity.Append(p.decoded, r.In(p.src), entity.InText)
	text.End, text.other.End = r.End, int32(len(p.decoded))
}

// startDecoding moves a text's content to the end of p.decoded, unless it is there.
func (p *Parser) startDecoding(text *child) {
	if !text.isDecoded {
		text.isDecoded, text.other.Start = true, int32(len(p.decoded))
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
	if p.opts.Comments == DropComments {
		p.skip(whole)
		return
	}
	p.addChild(commentChild, whole, p.comments.Put(Comment{whole, Piece{inside, inside.In(p.src)}, p.parent, false}))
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
	p.addChild(interpolationChild, whole, p.interpolations.Put(Interpolation{whole, code, p.parent, false}))
}

// finishChildren takes the children of p.parent off the scratch stack, and
// returns their nodes. Text is left as it is if raw.
func (p *Parser) finishChildren(raw bool) []Node {
	children := p.children[p.first:]
	if len(children) == 0 {
		return nil
	}
	p.childGauge.Reach(len(p.children))
	p.children = p.children[:p.first]
	if raw {
		children = withIndents(children)
	}
	p.nodes.Reserve(len(children))
	nodes, count := p.nodes.Spare(), 0
	for i := range children {
		if c := &children[i]; c.kind != textChild {
			nodes[count] = c.node
			count++
		} else if text := p.finishText(children, i, raw); text != nil {
			nodes[count] = text
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return p.nodes.Claim(count)
}

// withIndents gives the indents before elements their entries after all. That is
// for an element that Vue closes while it is in raw text, as at the end of input.
func withIndents(children []child) []child {
	if !slices.ContainsFunc(children, child.hasIndent) {
		return children
	}
	all := make([]child, 0, 2*len(children))
	for _, c := range children {
		if c.hasIndent() {
			all = append(all, child{kind: textChild, Range: c.other})
		}
		all = append(all, c)
	}
	return all
}

func (c child) hasIndent() bool { return c.kind == elementChild && c.other.Len() > 0 }

// finishText returns the node for the text siblings[i], or nil if it is dropped.
func (p *Parser) finishText(siblings []child, i int, raw bool) *Text {
	c := &siblings[i]
	content := c.In(p.src)
	if c.isDecoded {
		content = p.keep(p.decoded[c.other.Start:c.other.End])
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
	*node = Text{c.Range, content, c.In(p.src), p.parent}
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
