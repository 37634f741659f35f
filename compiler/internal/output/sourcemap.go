package output

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/compiler/vlq"
	"github.com/vuelex/vuelex/lexer"
)

// SourceMap returns the map from the code to src, as JSON of version 3 with columns in UTF-16 units.
func (b *Buffer) SourceMap(filename, src string) string {
	m := mapper{code: b.bytes, lines: lexer.NewLines(src)}
	m.json = make([]byte, 0, len(src)+len(src)/8+len(b.bytes)+128)
	m.json = jstext.AppendQuoted(append(m.json, `{"version":3,"sources":[`...), filename)
	m.json = jstext.AppendQuoted(append(m.json, `],"sourcesContent":[`...), src)
	m.json = append(m.json, `],"names":[],"mappings":"`...)
	for i, o := range b.origins {
		end := int32(len(b.bytes))
		if i+1 < len(b.origins) {
			end = b.origins[i+1].code
		}
		if end == o.code {
			continue // the later one is the more exact
		}
		if o.retold > 0 {
			m.retell(o, end, src)
			continue
		}
		m.segment(o.code, o.source)
		for n := int32(1); n < o.copied; n++ {
			if startsToken(b.bytes[o.code+n-1], b.bytes[o.code+n]) {
				m.segment(o.code+n, o.source+n)
			}
		}
	}
	return string(append(m.json, `"}`...))
}

// startsToken reports whether a debugger could stop at c: at a word or a sign, but not inside a word.
func startsToken(before, c byte) bool { return c > ' ' && (!inWord(c) || !inWord(before)) }

func inWord(c byte) bool { return casing.IsNameByte(c) || c >= utf8.RuneSelf }

// retell leads the words of the code, up to an offset, to the same words in the range of an origin.
func (m *mapper) retell(o origin, end int32, src string) {
	const mostMisses = 4 // each costs a pass over the range
	from, to := o.source, o.source+o.retold
	if !inWord(m.code[o.code]) {
		m.segment(o.code, o.source)
	}
	for at, misses := o.code, 0; at < end && misses < mostMisses; at++ {
		start := at
		for at < end && inWord(m.code[at]) {
			at++
		}
		if at == start {
			continue
		}
		if found := indexWord(src[from:to], m.code[start:at]); found >= 0 {
			m.segment(start, from+found)
			from += found + at - start
		} else {
			misses++
			if start == o.code {
				m.segment(o.code, o.source)
			}
		}
	}
}

// indexWord returns where text has a word as a whole, or -1.
func indexWord(text string, word []byte) int32 {
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && inWord(text[at]) {
			at++
		}
		if text[start:at] == string(word) {
			return int32(start)
		}
	}
	return -1
}

// mapper writes mappings, each relative to the one before.
type mapper struct {
	json  []byte
	code  []byte
	lines *lexer.Lines

	at         int32 // in code
	column     int   // of at
	lineBegun  bool  // the line of at has a segment
	lastColumn int
	lastSource lexer.Position // counted from 0
}

func (m *mapper) segment(code, source int32) {
	for m.at < code {
		r, size := utf8.DecodeRune(m.code[m.at:])
		m.at += int32(size)
		m.column += utf16.RuneLen(r)
		if r == '\n' {
			m.json = append(m.json, ';')
			m.column, m.lastColumn, m.lineBegun = 0, 0, false
		}
	}
	if m.lineBegun {
		m.json = append(m.json, ',')
	}
	from := m.lines.PositionUTF16(source)
	from.Line--
	from.Column--
	for _, delta := range [...]int{m.column - m.lastColumn, 0, from.Line - m.lastSource.Line, from.Column - m.lastSource.Column} {
		m.json = vlq.Append(m.json, delta)
	}
	m.lineBegun, m.lastColumn, m.lastSource = true, m.column, from
}
