// Package outline writes trees for people: one indented line a node.
package outline

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// deepest is the last level that is indented. Deeper lines give their level as
// a number, which keeps the output linear in the input.
const deepest = 32

// Writer writes the outline of one source.
type Writer struct {
	out   *bufio.Writer
	lines *lexer.Lines
	mark  int32 // the length of a byte order mark, which takes no column
}

// New starts an outline with the file's name.
func New(out io.Writer, name, source string) *Writer {
	text := strings.TrimPrefix(source, "\uFEFF")
	w := &Writer{bufio.NewWriter(out), lexer.NewLines(text), int32(len(source) - len(text))}
	_, _ = fmt.Fprintln(w.out, termtext.Path(name)) // End returns the error
	return w
}

// Line writes a label and the line and column at which r starts. The top level is depth 0.
func (w *Writer) Line(depth int, label string, r tree.Range) {
	indent := strings.Repeat("  ", 1+min(depth, deepest))
	if depth > deepest {
		indent += fmt.Sprintf("[%d] ", depth)
	}
	_, _ = fmt.Fprintf(w.out, "%s%s  %v\n", indent, termtext.Line(label), w.lines.PositionUTF16(r.Start-w.mark)) // as above
}

// End writes the diagnostics, and returns the first write error.
func (w *Writer) End(list tree.ErrorList) error {
	for _, d := range list.Diagnostics {
		w.Line(0, fmt.Sprintf("error %s: %s", d.Code, d.Message), d.Range)
	}
	if list.Omitted > 0 {
		_, _ = fmt.Fprintf(w.out, "  and %d more\n", list.Omitted) // as above
	}
	return w.out.Flush()
}

// Nodes writes Vue 3 nodes and all below them.
func (w *Writer) Nodes(depth int, nodes []tree.Node) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *tree.Element:
			w.Line(depth, damaged(n.Damaged)+n.Kind.String()+" <"+n.Tag+">", n.Range)
			for i := range n.Attrs {
				w.Line(depth+1, damaged(n.Attrs[i].Damaged)+attributeLabel(&n.Attrs[i]), n.Attrs[i].Range)
			}
			w.Nodes(depth+1, n.Children)
		case *tree.Text:
			w.Line(depth, "text "+Quote(n.Content), n.Range)
		case *tree.Interpolation:
			w.Line(depth, damaged(n.Damaged)+"interpolation "+Quote(n.Expression.Content), n.Range)
		case *tree.Comment:
			w.Line(depth, damaged(n.Damaged)+"comment "+Quote(n.Body.Content), n.Range)
		}
	}
}

func damaged(is bool) string {
	if is {
		return "damaged "
	}
	return ""
}

func attributeLabel(a *tree.Attribute) string {
	label := "attribute " + a.Name
	if a.Directive != nil {
		label = "directive " + a.Name
	}
	if a.Quote != tree.NoValue {
		label += "=" + Quote(a.Value)
	}
	return label
}

// Quote quotes the start of a text that may be as long as a script.
func Quote(text string) string {
	shown := 0
	for at := range text {
		shown++
		if shown > 72 {
			return strconv.QuoteToGraphic(text[:at]) + "…"
		}
	}
	return strconv.QuoteToGraphic(text)
}
