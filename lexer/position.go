package lexer

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/lexer/source"
)

// Range is a span of the source in bytes, from Start up to but not including End.
type Range = source.Range

// Position is a line and a column, both counted from 1. The method that gives
// or takes it says in which unit the column counts.
type Position struct {
	Line, Column int
}

// String returns "line:column".
func (p Position) String() string { return fmt.Sprintf("%d:%d", p.Line, p.Column) }

// markStep is the distance in bytes between two stored UTF-16 offsets.
const markStep = 64

// Lines converts between byte offsets, lines and columns, and UTF-16 offsets,
// each in logarithmic time. As in Vue, only "\n" ends a line, and a byte order
// mark counts like any character. Arguments outside the source are moved to its
// nearest end, and a column past its line to the end of that line, before any
// "\r\n". A Lines is safe for concurrent use.
type Lines struct {
	src    string
	starts []int32 // of each line
	marks  []mark  // nil if bytes and UTF-16 units coincide
	lsp    bool    // see NewLSPLines
}

// mark is one place in both units.
type mark struct{ offset, utf16 int32 }

// NewLines indexes src.
func NewLines(src string) *Lines {
	l := &Lines{src: src, starts: make([]int32, 1, 1+strings.Count(src, "\n"))}
	for at := 0; ; {
		i := strings.IndexByte(src[at:], '\n')
		if i < 0 {
			break
		}
		at += i + 1
		l.starts = append(l.starts, int32(at))
	}
	l.markUnits()
	return l
}

// NewLSPLines indexes src with the line ends of the Language Server Protocol:
// "\n", "\r\n" and a lone "\r". No position lies between "\r" and "\n".
func NewLSPLines(src string) *Lines {
	l := &Lines{src: src, starts: make([]int32, 1, 1+strings.Count(src, "\n")), lsp: true}
	for i := range len(src) {
		if src[i] == '\n' || src[i] == '\r' && !strings.HasPrefix(src[i:], "\r\n") {
			l.starts = append(l.starts, int32(i+1))
		}
	}
	l.markUnits()
	return l
}

func (l *Lines) markUnits() {
	src := l.src
	if utf8.RuneCountInString(src) == len(src) {
		return
	}
	l.marks = make([]mark, 0, len(src)/markStep+1)
	units := int32(0)
	for i, r := range src {
		if i >= len(l.marks)*markStep {
			l.marks = append(l.marks, mark{int32(i), units})
		}
		units += utf16Len(r)
	}
}

// Count returns the number of lines, which is at least 1.
func (l *Lines) Count() int { return len(l.starts) }

// Line returns the range of a line without its line end.
func (l *Lines) Line(line int) Range {
	r := l.upToNewline(line)
	if int(r.End) < len(l.src) && strings.HasSuffix(r.In(l.src), "\r") {
		r.End--
	}
	return r
}

func (l *Lines) upToNewline(line int) Range {
	if line = max(line, 1); line < len(l.starts) {
		return Range{Start: l.starts[line-1], End: l.starts[line] - 1}
	}
	return Range{Start: l.starts[len(l.starts)-1], End: int32(len(l.src))}
}

// Position returns the line and the byte column of an offset.
func (l *Lines) Position(offset int32) Position {
	offset = l.clamp(offset)
	line, found := slices.BinarySearch(l.starts, offset)
	if found {
		line++
	}
	if l.lsp {
		offset = min(offset, l.Line(line).End)
	}
	return Position{line, int(offset-l.starts[line-1]) + 1}
}

// Offset is the inverse of Position.
func (l *Lines) Offset(p Position) int32 {
	line := l.upToNewline(p.Line)
	return l.settle(p.Line, int64(line.Start)+int64(min(max(p.Column, 1)-1, line.Len()+1)))
}

// settle moves an offset that is meant to lie in a line to the nearest place that does.
func (l *Lines) settle(line int, offset int64) int32 {
	switch {
	case line < 1:
		return 0
	case line > len(l.starts):
		return int32(len(l.src))
	case !l.lsp && offset == int64(l.upToNewline(line).End):
		return int32(offset) // Position gives the "\n" of "\r\n" a column, as Vue does
	}
	return int32(min(offset, int64(l.Line(line).End)))
}

// PositionUTF16 returns the line of an offset and its column in UTF-16 units,
// as Vue and the Language Server Protocol count (the latter from 0).
func (l *Lines) PositionUTF16(offset int32) Position {
	p := l.Position(offset)
	start := l.starts[p.Line-1]
	p.Column = int(l.ToUTF16(start+int32(p.Column-1))-l.ToUTF16(start)) + 1
	return p
}

// OffsetUTF16 is the inverse of PositionUTF16.
func (l *Lines) OffsetUTF16(p Position) int32 {
	line := l.upToNewline(p.Line)
	units := int32(min(max(p.Column, 1)-1, line.Len()+1))
	return l.settle(p.Line, int64(l.FromUTF16(l.ToUTF16(line.Start)+units)))
}

// ToUTF16 returns the number of UTF-16 units before the character at offset.
// A byte that is not UTF-8 counts as one.
func (l *Lines) ToUTF16(offset int32) int32 {
	offset = l.clamp(offset)
	if l.marks == nil {
		return offset
	}
	i := min(int(offset)/markStep, len(l.marks)-1)
	if l.marks[i].offset > offset {
		i--
	}
	return l.advance(l.marks[i], mark{offset, offset}).utf16
}

// FromUTF16 returns the byte offset of the character that holds the given UTF-16 unit.
func (l *Lines) FromUTF16(units int32) int32 {
	units = l.clamp(units)
	if l.marks == nil {
		return units
	}
	i := sort.Search(len(l.marks), func(i int) bool { return l.marks[i].utf16 > units }) - 1
	return l.advance(l.marks[i], mark{int32(len(l.src)), units}).offset
}

// advance moves at over whole characters as far as it can without passing limit in either unit.
func (l *Lines) advance(at, limit mark) mark {
	for at.offset < limit.offset {
		r, size := utf8.DecodeRuneInString(l.src[at.offset:])
		next := mark{at.offset + int32(size), at.utf16 + utf16Len(r)}
		if next.offset > limit.offset || next.utf16 > limit.utf16 {
			break
		}
		at = next
	}
	return at
}

func (l *Lines) clamp(offset int32) int32 { return min(max(offset, 0), int32(len(l.src))) }

func utf16Len(r rune) int32 {
	if r > 0xFFFF {
		return 2
	}
	return 1
}
