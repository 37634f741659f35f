package edit

import (
	"strings"

	"github.com/vuelex/vuelex/tree"
)

// output builds the new source from left to right, and notes where it departs
// from the old. A step to an offset that is already passed does nothing, so two
// edits may both claim the whitespace between them.
type output struct {
	src     string
	newline string // as the file writes it
	at      int32  // how much of src is kept or dropped
	text    []byte
	changes []change

	// swallowed is the length of text at which a line end would be lost,
	// because it would follow the start tag of a <pre>.
	swallowed int
}

// change is a range of the source and the part of the output that stands for it.
type change struct {
	tree.Range
	from, to int
}

func newOutput(src string) output {
	o := output{src: src, newline: "\n", text: make([]byte, 0, len(src)+len(src)/8), swallowed: -1}
	if i := strings.IndexByte(src, '\n'); i > 0 && src[i-1] == '\r' {
		o.newline = "\r\n"
	}
	return o
}

// keep copies the source up to an offset.
func (o *output) keep(to int32) {
	if to > o.at {
		o.protectNewline(o.src[o.at:to])
		o.text = append(o.text, o.src[o.at:to]...)
		o.at = to
	}
}

// drop keeps the source before r, and leaves r out.
func (o *output) drop(r tree.Range) {
	o.keep(r.Start)
	if r.End > o.at {
		o.current().End = r.End
		o.at = r.End
	}
}

// write adds new text, with the file's line ends.
func (o *output) write(text string) {
	if text == "" {
		return
	}
	o.protectNewline(text)
	c := o.current()
	o.text = append(o.text, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", o.newline)...)
	c.to = len(o.text)
}

func (o *output) protectNewline(next string) {
	if len(o.text) == o.swallowed && newlineLen(next) > 0 {
		o.swallowed = -1
		o.write("\n")
	}
}

// current returns the change that ends here, and starts one if there is none.
func (o *output) current() *change {
	if n := len(o.changes); n == 0 || o.changes[n-1].End != o.at {
		o.changes = append(o.changes, change{tree.Range{Start: o.at, End: o.at}, len(o.text), len(o.text)})
	}
	return &o.changes[len(o.changes)-1]
}

// finish keeps the rest of the source.
func (o *output) finish() (string, []Edit) {
	o.keep(int32(len(o.src)))
	text := string(o.text)
	var edits []Edit
	for _, c := range o.changes {
		if c.In(o.src) != text[c.from:c.to] {
			edits = append(edits, Edit{c.Range, text[c.from:c.to]})
		}
	}
	return text, edits
}

// newlineLen returns the length of the line end that starts s, or 0.
func newlineLen(s string) int32 {
	switch {
	case strings.HasPrefix(s, "\n"):
		return 1
	case strings.HasPrefix(s, "\r\n"):
		return 2
	}
	return 0
}
