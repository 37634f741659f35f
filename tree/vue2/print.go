package vue2

import (
	"bufio"
	"cmp"
	"io"
)

// Print writes src again, byte for byte, from the events of [Scan]. It does not
// work from the tree, as Vue 2's tree leaves out whole elements. Its error is
// that of w, or else that of Scan.
func Print(w io.Writer, src string, opts Options) error {
	p := printer{bufio.NewWriter(w), src}
	err := Scan(src, opts, p.event)
	return cmp.Or(p.Flush(), err)
}

type printer struct {
	*bufio.Writer
	src string
}

func (p printer) write(parts ...string) {
	for _, part := range parts {
		_, _ = p.WriteString(part) // Flush returns the error
	}
}

// event writes what the event's fields hold, and takes the rest from its range.
func (p printer) event(e Event) bool {
	switch {
	case e.Kind == StartEvent && !e.Stray:
		p.write("<", e.Tag)
		at := int(e.Start) + len("<") + len(e.Tag)
		for _, a := range e.Attrs {
			p.write(p.src[at:a.Start], a.Name, a.In(p.src)[len(a.Name):])
			at = int(a.End)
		}
		p.write(p.src[at:e.End])
	case e.Kind == TextEvent:
		p.write(e.Text)
	case e.Kind == CommentEvent && e.Len() >= len("<!---->"):
		p.write("<!--", e.Text, "-->")
	default:
		p.write(e.In(p.src))
	}
	return true
}
