package mend

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/lexer"
)

const (
	blanks        = " \t\n\f\r" // HTML's whitespace
	byteOrderMark = "\uFEFF"
	tabWidth      = 4
)

// layout is the indentation of a source.
type layout struct {
	src     string
	lines   *lexer.Lines
	margins []margin // by line, from 0
}

// margin is the whitespace that starts a line.
type margin struct{ width, end int32 }

// place is where something stands.
type place struct {
	line   int32 // from 0
	indent int32 // of that line
	first  bool  // nothing else comes before it there
}

func newLayout(src string, account *budget.Account) layout {
	budget.SpendOn[[3]int32](account, strings.Count(src, "\n"))
	l := layout{src: src, lines: lexer.NewLines(src)}
	l.margins = make([]margin, l.lines.Count())
	for i := range l.margins {
		line := l.lines.Line(i + 1)
		text := strings.TrimPrefix(line.In(src), byteOrderMark)
		body := strings.TrimLeft(text, " \t")
		indent := text[:len(text)-len(body)]
		width := min(len(indent), 1<<20) + min(strings.Count(indent, "\t"), 1<<20)*(tabWidth-1)
		l.margins[i] = margin{int32(width), line.End - int32(len(body))}
	}
	return l
}

func (l *layout) placeOf(offset int32) place {
	line := l.lines.Position(offset).Line - 1
	return place{int32(line), l.margins[line].width, l.margins[line].end == offset}
}

// trimmed returns r without the whitespace at its ends.
func (l *layout) trimmed(r Range) Range {
	r.End = r.Start + int32(len(strings.TrimRight(r.In(l.src), blanks)))
	r.Start = r.End - int32(len(strings.TrimLeft(r.In(l.src), blanks)))
	return r
}

// likelyEnd returns where content that starts room was meant to end: before the
// first line that is not indented under its own, unless that closes a bracket.
func (l *layout) likelyEnd(room Range) int32 {
	opener, content := l.placeOf(room.Start), l.trimmed(room)
	if content.Len() == 0 {
		return room.Start
	}
	for _, next := range l.margins[l.placeOf(content.Start).line+1:] {
		if next.end >= content.End {
			break
		}
		if next.width <= opener.indent && strings.IndexByte(blanks+")]}`", l.src[next.end]) < 0 {
			return l.trimmed(Range{Start: content.Start, End: next.end}).End
		}
	}
	return content.End
}
