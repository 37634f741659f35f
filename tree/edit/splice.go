package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree"
)

// A Part is what [Editor.Splice] puts together: a [Text] or a [Source].
type Part interface{ piece(ed *Editor) piece }

// Source is a range of the original source, within one text, expression, comment,
// attribute name or value. It says the same in its new place, and is copied as it is
// written unless that place needs other escapes. Other edits of it do not reach the copy.
type Source tree.Range

// A piece is a Part that has been looked up.
type piece struct {
	meaning string
	written string // if it comes from the source
}

// A splice replaces a range within a node.
type splice struct {
	tree.Range
	pieces []piece
}

func (s splice) meaning() string {
	var text strings.Builder
	for _, p := range s.pieces {
		text.WriteString(p.meaning)
	}
	return text.String()
}

// ReplaceRange replaces a part of a text, an expression, a comment, or an attribute's
// name or value. The new text is escaped as that place requires, so it must not
// be cut from the source: for that, use Splice.
func (ed *Editor) ReplaceRange(r tree.Range, text string) {
	if n := ed.holder(r); n != nil {
		if old := ed.lookUp(n, r); old.written != old.meaning && strings.Contains(text, old.written) {
			ed.fail(ErrRefused, r.Start, "the new text repeats the source with its character references, which would be escaped twice: use Splice with edit.Source")
		}
	}
	ed.Splice(r, Text(text))
}

// Splice is ReplaceRange for new text mixed with source, which it thus wraps or moves:
//
//	editor.Splice(r, edit.Text("f("), edit.Source(r), edit.Text(")"))
func (ed *Editor) Splice(r tree.Range, parts ...Part) {
	n := ed.holder(r)
	if n == nil {
		return
	}
	s := splice{Range: r}
	for _, part := range parts {
		if part == nil {
			ed.fail(ErrRefused, r.Start, "a part is nil")
			return
		}
		s.pieces = append(s.pieces, part.piece(ed))
	}
	if p := ed.planFor(n); p != nil {
		p.splices = append(p.splices, s)
	}
}

func (t Text) piece(*Editor) piece { return piece{meaning: string(t)} }

func (s Source) piece(ed *Editor) piece {
	if n := ed.holder(tree.Range(s)); n != nil {
		return ed.lookUp(n, tree.Range(s))
	}
	return piece{}
}

// holder returns the node that a range is a part of, or fails and returns nil.
func (ed *Editor) holder(r tree.Range) tree.Node {
	for _, offset := range [...]int32{r.Start, r.Start - 1} { // an empty range may be at a node's end
		if n := ed.root.NodeAt(offset); r.Len() >= 0 && holdsPart(n, r) {
			if ed.cutsCharacter(r.Start) || ed.cutsCharacter(r.End) {
				ed.fail(ErrRefused, r.Start, "the range cuts a character in half: ranges count bytes, and Lines.FromUTF16 converts other offsets")
				return nil
			}
			return n
		}
	}
	ed.fail(ErrRefused, r.Start, "the range is not inside one text, expression, comment, attribute name or value")
	return nil
}

func holdsPart(node tree.Node, r tree.Range) bool {
	switch n := node.(type) {
	case *tree.Text:
		return within(r, n.Range)
	case *tree.Interpolation:
		return within(r, n.Expression.Range)
	case *tree.Comment:
		return within(r, n.Body.Range)
	case *tree.Attribute:
		return within(r, n.NameRange()) || n.Quote != tree.NoValue && within(r, n.ValueRange)
	}
	return false
}

func within(inner, outer tree.Range) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

// lookUp decodes a part of a node as the parser did.
func (ed *Editor) lookUp(node tree.Node, r tree.Range) piece {
	written, decoding, decodes := r.In(ed.root.Source), entity.InText, true
	switch n := node.(type) {
	case *tree.Attribute:
		decoding, decodes = entity.InAttribute, !within(r, n.NameRange())
	case *tree.Comment:
		decodes = false
	case *tree.Text:
		e := n.Parent
		decodes = e == nil || !ed.enter(context{top: e.Parent == nil}, e.Tag, langOf(e), e.Namespace).raw
	}
	if !decodes {
		return piece{written, written}
	}
	return piece{string(entity.Append(nil, written, decoding)), written}
}

// splice edits parts of the range whole, and returns what it is then meant
// to say. The escaping is nil where references are not decoded.
func (w *rewriter) splice(whole tree.Range, splices []splice, e *escaping, decoding entity.Context) string {
	splices = slices.Clone(splices)
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var meaning []byte
	from := whole.Start
	addSource := func(to int32) {
		if e == nil {
			meaning = append(meaning, w.src[from:to]...)
		} else {
			meaning = entity.Append(meaning, w.src[from:to], decoding)
		}
	}
	for _, s := range splices {
		if s.Start < from {
			w.overlap(s.Start)
			return ""
		}
		addSource(s.Start)
		meaning, from = append(meaning, s.meaning()...), s.End
		w.drop(s.Range)
		for _, p := range s.pieces {
			switch {
			case e == nil:
				w.write(p.meaning)
			case w.fits(p, *e, decoding):
				w.write(p.written)
			default:
				w.writeEscaped(p.meaning, *e)
			}
		}
	}
	addSource(whole.End)
	return string(meaning)
}

// fits reports whether a piece of the source can be written here as it is.
func (w *rewriter) fits(p piece, e escaping, decoding entity.Context) bool {
	if p.written == "" || w.continues(p.written[0], e) || string(entity.Append(nil, p.written, decoding)) != p.meaning {
		return false
	}
	for i := range len(p.written) {
		rest := p.written[i:]
		if rest[0] != '&' && strings.IndexByte(e.always, rest[0]) >= 0 || mayStart(rest, e.delimiter) {
			return false
		}
	}
	return !endsInReference(p.written)
}
