package fuzz

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// replayer runs the lexer's tokens through a plain stack, and expects each node
// of the tree where that stack would put it. It shares no code with the parser.
type replayer struct {
	*judge
	opts   tree.Options
	list   *tree.ErrorList
	tokens []lexer.Token // those not read yet
	open   []opened      // the root comes first
	text   tree.Piece    // since the latest node
}

const htmlSpace = " \t\n\f\r"

type opened struct {
	element *tree.Element // nil for the root
	unseen  []tree.Node
}

func (j *judge) replay(tokens []lexer.Token, root *tree.Root, list *tree.ErrorList, opts tree.Options) {
	r := replayer{judge: j, opts: opts, list: list, tokens: tokens, open: []opened{{unseen: root.Children}}}
	for len(r.tokens) > 0 && j.err == nil {
		r.step()
	}
	end := tree.Range{Start: root.End, End: root.End}
	for len(r.open) > 1 && j.err == nil {
		j.reported(list, tree.MissingEndTag, r.top().element.Start)
		r.pop(end)
	}
	r.finishChildren()
}

func (r *replayer) top() *opened { return &r.open[len(r.open)-1] }

// take consumes the first token and those after it of the given kinds, up to and including one of the last kind.
func (r *replayer) take(kinds ...lexer.Kind) (tokens []lexer.Token, whole tree.Range) {
	n := 1
	for n < len(r.tokens) && slices.Contains(kinds, r.tokens[n].Kind) {
		n++
		if r.tokens[n-1].Kind == kinds[len(kinds)-1] {
			break
		}
	}
	tokens, r.tokens = r.tokens[:n], r.tokens[n:]
	return tokens, tree.Range{Start: tokens[0].Start, End: tokens[n-1].End}
}

func (r *replayer) step() {
	switch t := r.tokens[0]; t.Kind {
	case lexer.StartTag:
		r.startTag()
	case lexer.EndTag:
		r.endTag()
	case lexer.OpenDelimiter:
		_, whole := r.take(lexer.Expression, lexer.CloseDelimiter)
		if n, ok := expect[*tree.Interpolation](r, whole.Start); ok {
			r.placed(n.Range, whole, n.Parent)
		}
	case lexer.CommentOpen:
		_, whole := r.take(lexer.CommentText, lexer.CommentClose)
		if r.opts.Comments == tree.DropComments {
			return
		} else if n, ok := expect[*tree.Comment](r, whole.Start); ok {
			r.placed(n.Range, whole, n.Parent)
		}
	case lexer.Text, lexer.CharRef, lexer.CDATAText:
		r.take()
		r.addText(t)
	default:
		r.take()
	}
}

func (r *replayer) addText(t lexer.Token) {
	content, namespace := t.In(r.src), r.opts.Namespace
	if parent := r.top().element; parent != nil {
		namespace = parent.Namespace
	}
	if t.Kind == lexer.CDATAText && namespace == tree.NamespaceHTML {
		return
	} else if t.Kind == lexer.CharRef {
		content = decode(content, entity.InText)
	}
	if r.text.Content == "" {
		r.text.Start = t.Start
	}
	r.text.End, r.text.Content = t.End, r.text.Content+content
}

// finishText expects a node for the text since the latest node, unless that is blank.
func (r *replayer) finishText() {
	top, text := r.top(), r.text
	r.text = tree.Piece{}
	if len(top.unseen) > 0 {
		if n, ok := top.unseen[0].(*tree.Text); ok {
			top.unseen = top.unseen[1:]
			r.claim(withoutSpace(n.Content) == withoutSpace(text.Content), sameTokens, "the text %q has the tokens %q", n.Content, text.Content)
			// An empty CDATA section is text to Vue, and has no token.
			if !strings.Contains(r.src, "<![CDATA[]]>") {
				r.placed(n.Range, text.Range, n.Parent)
			}
			return
		}
	}
	r.claim(strings.Trim(text.Content, htmlSpace) == "", sameTokens, "the text at %v has no node", text.Range)
}

// expect takes the next child of the innermost element.
func expect[T tree.Node](r *replayer, at int32) (node T, ok bool) {
	r.finishText()
	if top := r.top(); len(top.unseen) > 0 {
		node, ok = top.unseen[0].(T)
		top.unseen = top.unseen[1:]
	}
	return node, r.claim(ok, stack, "the innermost open element has no %T for the tokens at byte %d", node, at)
}

func (r *replayer) placed(node, tokens tree.Range, parent *tree.Element) {
	r.claim(node == tokens, sameTokens, "the node at %v has its tokens at %v", node, tokens)
	r.claim(parent == r.top().element, stack, "the parent of the node at %v is not the innermost open element", node)
}

func (r *replayer) startTag() {
	n := 1 + slices.IndexFunc(r.tokens[1:], func(t lexer.Token) bool {
		return t.Kind != lexer.CharRef && (t.Kind < lexer.Space || t.Kind > lexer.Value)
	})
	if n == 0 {
		r.tokens = nil // the input ends in the tag
		return
	}
	after := r.tokens[n]
	if after.Kind == lexer.TagClose || after.Kind == lexer.SelfClose {
		n++
	} else if !strings.HasPrefix(r.src[after.Start:], "</") || endsInValue(r.tokens[:n]) { // "</" cuts a tag short, and keeps it
		r.tokens = r.tokens[n:]
		return
	}
	tokens := r.tokens[:n]
	r.tokens = r.tokens[n:]
	e, ok := expect[*tree.Element](r, tokens[0].Start)
	if !ok {
		return
	}
	r.placed(e.StartTag, tree.Range{Start: tokens[0].Start, End: tokens[n-1].End}, e.Parent)
	r.claim(e.NameRange().End == tokens[0].End && e.SelfClosing == (after.Kind == lexer.SelfClose), sameTokens, "<%s> at %v is not what its tokens say", e.Tag, e.Range)
	r.claim(e.Void == r.isVoid(e.Tag), stack, "<%s> has Void set to %t", e.Tag, e.Void)
	r.attributes(e.Attrs, tokens)
	r.open = append(r.open, opened{e, e.Children})
	if e.Void || e.SelfClosing {
		r.pop(tree.Range{Start: e.StartTag.End, End: e.StartTag.End})
	}
}

// endsInValue reports whether what follows these tokens of a start tag is part of a value.
func endsInValue(tokens []lexer.Token) bool {
	last := len(tokens) - 1
	return tokens[last].Kind == lexer.CharRef || tokens[last].Kind == lexer.Equals || tokens[last].Kind == lexer.Space && tokens[last-1].Kind == lexer.Equals
}

func (r *replayer) isVoid(tag string) bool {
	if r.opts.IsVoidTag != nil {
		return r.opts.IsVoidTag(tag)
	}
	return r.opts.Mode != tree.Base && slices.Contains([]string{
		"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr",
	}, tag)
}

// attributes claims that the tokens of a start tag are those of its attributes.
func (r *replayer) attributes(attrs []tree.Attribute, tokens []lexer.Token) {
	var names, values []tree.Range
	for _, t := range tokens {
		switch last := len(names) - 1; t.Kind {
		case lexer.AttrName, lexer.DirectiveName:
			names, values = append(names, t.Range), append(values, tree.Range{})
		case lexer.Colon, lexer.Argument, lexer.Dot, lexer.Modifier:
			names[last].End = t.End
		case lexer.Value, lexer.CharRef:
			values[last] = tree.Range{Start: cmp.Or(values[last].Start, t.Start), End: t.End}
		}
	}
	if !r.claim(len(names) == len(attrs), sameTokens, "the tag at byte %d has %d names and %d attributes", tokens[0].Start, len(names), len(attrs)) {
		return
	}
	for i := range attrs {
		a := &attrs[i]
		r.claim(a.NameRange() == names[i] && (a.QuotedRange() == values[i] || a.QuotedRange().Len()+values[i].Len() == 0),
			sameTokens, "the attribute at %v is not what its tokens say", a.Range)
	}
}

func (r *replayer) endTag() {
	tokens, whole := r.take(lexer.Space, lexer.Dropped, lexer.TagClose)
	if int(tokens[0].End) == len(r.src) {
		return // the input ends before the name does
	}
	name := strings.TrimLeft(tokens[0].In(r.src)[len("</"):], htmlSpace)
	if r.isVoid(name) {
		return
	}
	depth := len(r.open) - 1
	for depth > 0 && !jstext.EqualLower(r.open[depth].element.Tag, name) {
		depth--
	}
	if depth == 0 {
		r.reported(r.list, tree.StrayEndTag, tokens[0].End-1)
		return
	}
	if len(r.open) > depth+1 { // Vue reports the innermost alone
		r.reported(r.list, tree.MissingEndTag, r.top().element.Start)
	}
	for len(r.open) > depth+1 {
		r.pop(tree.Range{Start: whole.Start, End: whole.Start})
	}
	r.pop(whole)
}

func (r *replayer) pop(endTag tree.Range) {
	r.finishChildren()
	e := r.top().element
	r.claim(e.EndTag == endTag, stack, "<%s> at byte %d leaves the stack at %v, and its end tag is at %v", e.Tag, e.Start, endTag, e.EndTag)
	r.open = r.open[:len(r.open)-1]
}

func (r *replayer) finishChildren() {
	r.finishText()
	if len(r.top().unseen) > 0 {
		r.claim(false, stack, "the node at %v comes after its parent has left the stack", r.top().unseen[0].Span())
	}
}
