package edit

import (
	"strings"

	"github.com/vuelex/vuelex/tree"
)

const (
	blanks        = " \t\n\f\r" // HTML's whitespace
	byteOrderMark = "\uFEFF"
)

// habits are how a file is written.
type habits struct {
	quote tree.Quote // of most values
	step  string     // one level of indentation
}

func observe(root *tree.Root) habits {
	h := habits{quote: tree.DoubleQuoted}
	var quotes [tree.DoubleQuoted + 1]int
	for e := range tree.All[*tree.Element](root) {
		for i := range e.Attrs {
			quotes[e.Attrs[i].Quote]++
		}
		if indent, ok := indentAt(root.Source, e.Start); ok && h.step == "" {
			h.step = indent
		}
	}
	if quotes[tree.SingleQuoted] > quotes[tree.DoubleQuoted] {
		h.quote = tree.SingleQuoted
	}
	if h.step == "" {
		h.step = "  "
	}
	return h
}

// indentAt returns what lies between the start of a line and an offset, if that is only indentation.
func indentAt(src string, at int32) (indent string, ok bool) {
	before := strings.TrimRight(src[:at], " \t")
	return src[len(before):at], before == "" || before == byteOrderMark || before[len(before)-1] == '\n'
}

// line is the place of something that is alone on its lines. The zero line is any other place.
type line struct {
	own    bool
	indent string
}

// next returns what starts another such line.
func (l line) next() string {
	if !l.own {
		return ""
	}
	return "\n" + l.indent
}

// lineOf returns the line of r. Where whitespace is content, nothing has a line of its own.
func (w *rewriter) lineOf(r tree.Range, in context) line {
	indent, starts := indentAt(w.src, r.Start)
	if !starts || in.verbatim {
		return line{}
	}
	rest := strings.TrimLeft(w.src[r.End:], " \t")
	if rest != "" && newlineLen(rest) == 0 || strings.Trim(r.In(w.src), blanks) == "" {
		return line{}
	}
	return line{true, indent}
}

// withLine widens r, if it is alone on its line, by that line's blanks and one line end.
func (w *rewriter) withLine(r tree.Range, in context) tree.Range {
	l := w.lineOf(r, in)
	if !l.own {
		return r
	}
	r.Start -= int32(len(l.indent))
	rest := strings.TrimLeft(w.src[r.End:], " \t")
	r.End = int32(len(w.src) - len(rest))
	if before, ok := strings.CutSuffix(w.src[:r.Start], "\n"); ok && int(w.at) <= len(before) {
		r.Start = int32(len(strings.TrimSuffix(before, "\r")))
	} else {
		r.End += newlineLen(rest)
	}
	return r
}

// spaceBefore returns the offset at which the whitespace before at begins.
func (w *rewriter) spaceBefore(at int32) int32 {
	return int32(len(strings.TrimRight(w.src[:at], blanks)))
}

// attrSeparator returns what goes before one more attribute: a new line, if the last has one.
func (w *rewriter) attrSeparator(e *tree.Element) string {
	if n := len(e.Attrs); n > 0 {
		if indent, ok := indentAt(w.src, e.Attrs[n-1].Start); ok {
			return "\n" + indent
		}
	}
	return " "
}

// childLine returns the line for one more child of e: its own, if the end tag starts a line.
func (w *rewriter) childLine(e *tree.Element, inside context) line {
	outer, ok := indentAt(w.src, e.EndTag.Start)
	if !ok || inside.verbatim || e.EndTag.Len() == 0 {
		return line{}
	}
	if len(e.Children) > 0 {
		if indent, ok := indentAt(w.src, w.extent(e.Children[0]).Start); ok {
			return line{true, indent}
		}
	}
	return line{true, outer + w.step}
}

// extent returns the range that an edit of a node acts on.
func (w *rewriter) extent(n tree.Node) tree.Range {
	if t, ok := n.(*tree.Text); ok {
		if r := w.root.Trimmed(t); r.Len() > 0 {
			return r
		}
	}
	return n.Span()
}
