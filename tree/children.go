package tree

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/text/entity"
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

// childStack has the children of all open elements, outermost first. For most
// templates it needs no memory but its own, which Parse has on the stack.
type childStack struct {
	len  int
	near [48]child
	far  []child // replaces near once that is too small
}

func (s *childStack) memory() []child {
	if s.far != nil {
		return s.far
	}
	return s.near[:]
}

func (s *childStack) top() *child { return &s.memory()[s.len-1] }

func (s *childStack) push(kind childKind, r Range) *child {
	memory := s.memory()
	if s.len == len(memory) {
		s.grow()
		memory = s.far
	}
	c := &memory[s.len]
	c.kind, c.Range, c.isDecoded, c.pre, c.dropsNewline = kind, r, false, false, false
	s.len++
	return c
}

func (s *childStack) grow() {
	const longStack = 1 << 14
	size := 4 * s.len // few copies for a template of any usual size
	if s.len > longStack {
		size = s.len + s.len/2
	}
	far := make([]child, size)
	copy(far, s.memory())
	s.far = far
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
	if p.children.len > 0 && p.children.top().kind == textChild {
		return p.children.top()
	}
	return nil
}

// isDroppedIndent reports whether a text is a newline and an indent before a tag
// that lets it go. That is most texts, and they need no entry of their own.
func (p *Parser) isDroppedIndent(text Range, rest []vue3.Token) bool {
	if len(rest) == 0 || !isIndent(p.src[text.Start:], text.Len()) || p.preDepth > 0 || p.opts.Whitespace == Preserve || !p.tracker.Scanner.Yielded() {
		return false
	}
	if p.children.len > 0 && p.children.top().kind.isInline() {
		return false
	}
	if tag := &p.tracker.Tag; rest[0].Kind == vue3.EndTag {
		return tag.Closed > 0 && !tag.InRaw && (p.depth > 1 || p.opts.Mode != SFC) // it counts for a Block
	}
	return rest[0].Kind == vue3.StartTag
}

func (p *Parser) addText(r Range) {
	switch text := p.pendingText(); {
	case text == nil:
		p.children.push(textChild, r)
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
	if p.opts.DropComments {
		p.skip(whole)
		return
	}
	node := p.comments.New()
	*node = Comment{whole, Piece{inside, inside.In(p.src)}, p.parent, false}
	p.children.push(commentChild, whole).node = node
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
	*node = Interpolation{whole, code, p.parent, false}
	p.children.push(interpolationChild, whole).node = node
}

// finishChildren takes the children of p.parent off the scratch stack, and
// returns their nodes. Text is left as it is if raw.
func (p *Parser) finishChildren(raw bool) []Node {
	children := p.children.memory()[p.first:p.children.len]
	if len(children) == 0 {
		return nil
	}
	p.childGauge.Reach(p.children.len)
	p.children.len = p.first
	if raw {
		children = withIndents(children)
	}
	p.nodes.Reserve(len(children))
	nodes := p.nodes.Spare()[:0]
	for i := range children {
		if c := &children[i]; c.kind != textChild {
			nodes = append(nodes, c.node)
		} else if text := p.finishText(children, i, raw); text != nil {
			nodes = append(nodes, text)
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	return p.nodes.Make(len(nodes))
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
