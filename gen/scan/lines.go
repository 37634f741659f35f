package scan

import (
	"slices"
	"strconv"
	"strings"
)

// Position is a line and a column in bytes, both from 1. A byte order mark takes no column.
type Position struct{ Line, Column int }

// String returns "line:column".
func (p Position) String() string { return strconv.Itoa(p.Line) + ":" + strconv.Itoa(p.Column) }

const byteOrderMark = "\uFEFF"

// position makes a Position from the number of lines and of bytes before it, in an input that may start with a mark.
func position(lines, bytes int, marked bool) Position {
	if marked && lines == 0 && bytes >= len(byteOrderMark) {
		bytes -= len(byteOrderMark)
	}
	return Position{lines + 1, bytes + 1}
}

// lineIndex lists the lines of an input, as far as it is asked about them.
type lineIndex struct {
	starts  []int // of each line
	indexed int   // the offset up to which starts is complete
}

// Position returns the position of any offset, through an index of the lines.
func (in *Input) Position(offset int) Position {
	if in.index == nil {
		in.index = &lineIndex{starts: []int{0}}
	}
	l := in.index
	for offset = min(max(offset, 0), len(in.Src)); l.indexed < offset; {
		if i := strings.IndexByte(in.Src[l.indexed:offset], '\n'); i >= 0 {
			l.indexed += i + 1
			l.starts = append(l.starts, l.indexed)
		} else {
			l.indexed = offset
		}
	}
	line, _ := slices.BinarySearch(l.starts, offset+1)
	return position(line-1, offset-l.starts[line-1], strings.HasPrefix(in.Src, byteOrderMark))
}

// lineCounter is the latest offset that was located. Its offsets count from the start of a stream.
type lineCounter struct {
	offset, line, lineStart int
	firstStart              int // of the line in which Src starts
	marked                  bool
}

// Locate returns the position of an offset in Src. It takes no memory, and
// time in proportion to the distance from the offset that it was last given.
func (in *Input) Locate(at int) Position {
	c := &in.lines
	if in.Base == 0 {
		c.marked = strings.HasPrefix(in.Src, byteOrderMark)
	}
	switch from := c.offset - in.Base; {
	case at > from:
		if n := strings.Count(in.Src[from:at], "\n"); n > 0 {
			c.line, c.lineStart = c.line+n, in.Base+strings.LastIndexByte(in.Src[:at], '\n')+1
		}
	case in.Base+at < c.lineStart:
		c.line, c.lineStart = c.line-strings.Count(in.Src[at:from], "\n"), c.firstStart
		if i := strings.LastIndexByte(in.Src[:at], '\n'); i >= 0 {
			c.lineStart = in.Base + i + 1
		}
	}
	c.offset = in.Base + at
	return position(c.line, c.offset-c.lineStart, c.marked)
}

// linesFrom returns the counter for an Input that starts at an offset in this one.
func (in *Input) linesFrom(at int) lineCounter {
	in.Locate(at)
	c := in.lines
	c.firstStart = c.lineStart
	return c
}
