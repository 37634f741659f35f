package tree

import (
	"bufio"
	"io"
	"strings"
)

// Print writes the source of a tree. For a tree as it was parsed, that is the
// input byte for byte, valid or not.
//
// It walks the tree and writes each part from the part's own range. From between
// the parts it takes only whitespace, a tag's punctuation, and root.Skipped. So a
// node or an attribute that is removed from the tree is left out. For any other
// change Print writes nothing and returns an error: package edit makes those.
func Print(w io.Writer, root *Root) error {
	if root == nil {
		return nil
	}
	if err := checkUnchanged(root); err != nil {
		return err
	}
	p := printer{out: bufio.NewWriter(w), src: root.Source, skipped: root.Skipped}
	p.nodes(root.Children)
	p.gap(root.End, "")
	return p.out.Flush()
}

type printer struct {
	out     *bufio.Writer // keeps the first error for Flush
	src     string
	skipped []Range // those that end after at
	at      int32   // how far the source has been dealt with
}

func (p *printer) nodes(nodes []Node) {
	for _, node := range nodes {
		switch node := node.(type) {
		case *Element:
			p.element(node)
		case *Interpolation:
			p.enclosed(node.Range, node.Expression.Range)
		case *Comment:
			p.enclosed(node.Range, node.Body.Range)
		case *Text:
			p.part(node.Range, "")
		}
	}
}

func (p *printer) element(e *Element) {
	p.gap(e.StartTag.Start, "")
	p.part(e.NameRange(), "<")
	for i := range e.Attrs {
		a := &e.Attrs[i]
		p.part(a.NameRange(), p.unlessRemoved(a.Start, "/"))
		if a.Quote != NoValue {
			p.part(a.QuotedRange(), "=")
		}
	}
	if p.unlessRemoved(e.StartTag.End, "/>") == "" {
		p.part(startTagCloser(e, p.src), "")
	} else {
		p.gap(e.StartTag.End, "/>")
	}
	p.nodes(e.Children)
	p.gap(e.EndTag.Start, "")
	p.part(e.EndName, "</")
	p.gap(e.EndTag.End, ">")
}

// unlessRemoved returns the punctuation that a tag may have before end. It returns
// none if an attribute was removed from there, as its value may have the same characters.
func (p *printer) unlessRemoved(end int32, punctuation string) string {
	for _, c := range []byte(p.src[p.at:end]) {
		if !isSpace(c) && c != '/' && c != '>' {
			return ""
		}
	}
	return punctuation
}

// startTagCloser returns the range of a start tag's ">" or "/>". It is empty if "</" cut the tag short.
func startTagCloser(e *Element, src string) Range {
	r := emptyAt(e.StartTag.End)
	if e.SelfClosing {
		r.Start = e.Start + int32(strings.LastIndexByte(e.StartTag.In(src), '/'))
	} else if src[r.End-1] == '>' {
		r.Start--
	}
	return r
}

// enclosed writes the delimiters of a node and what is between them.
func (p *printer) enclosed(whole, inside Range) {
	p.part(Range{Start: whole.Start, End: inside.Start}, "")
	p.part(inside, "")
	p.part(Range{Start: inside.End, End: whole.End}, "")
}

// part writes the gap before r, and then r.
func (p *printer) part(r Range, punctuation string) {
	p.gap(r.Start, punctuation)
	p.write(r)
}

func (p *printer) write(r Range) {
	_, _ = p.out.WriteString(r.In(p.src))
	p.at = r.End
}

// gap writes the whitespace, given punctuation and skipped ranges that lie before end.
func (p *printer) gap(end int32, punctuation string) {
	for p.at < end {
		for len(p.skipped) > 0 && p.skipped[0].End <= p.at {
			p.skipped = p.skipped[1:]
		}
		if len(p.skipped) > 0 && p.skipped[0].Start <= p.at {
			p.write(Range{Start: p.at, End: min(p.skipped[0].End, end)})
			continue
		}
		if c := p.src[p.at]; isSpace(c) || strings.IndexByte(punctuation, c) >= 0 {
			_ = p.out.WriteByte(c)
		}
		p.at++
	}
}
