package output

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

// SourceMap returns the map from the code to a file, as JSON.
func (b *Buffer) SourceMap(file *sourcemap.File) string {
	var content string
	if !file.OmitText {
		content = file.Text
	}
	text := make([]byte, 0, len(content)+len(content)/8+len(b.bytes)+128)
	text = jstext.AppendQuoted(append(text, `{"version":3,"sources":[`...), file.Name)
	text = append(text, `],"sourcesContent":[`...)
	if file.OmitText {
		text = append(text, "null"...)
	} else {
		text = jstext.AppendQuoted(text, content)
	}
	text = append(text, `],"names":[],"mappings":"`...)
	m := mapper{Encoder: sourcemap.Encoder{Text: text}, code: b.bytes, file: file}
	for i, o := range b.origins {
		end := int32(len(b.bytes))
		if i+1 < len(b.origins) {
			end = b.origins[i+1].code
		}
		if end == o.code {
			continue // the later one is the more exact
		}
		if o.retold > 0 {
			m.retell(o, end, file.Text)
			continue
		}
		m.copy(o)
	}
	return string(append(m.Text, `"}`...))
}

// copy leads each token of copied text to its source. Both places move alike, so only the first is looked up.
func (m *mapper) copy(o origin) {
	original := m.segment(o.code, o.source)
	text, last := m.code[o.code:o.code+o.copied], 0
	for n := 1; n < len(text); n++ {
		if before := text[n-1]; before >= utf8.RuneSelf || before == '\n' {
			last = -1 // the way from there is not counted in bytes
		}
		switch {
		case !startsToken(text[n-1], text[n]):
		case last < 0:
			original, last = m.segment(o.code+int32(n), o.source+int32(n)), n
		default:
			m.at, m.place.Column, original.Column, last = o.code+int32(n), m.place.Column+n-last, original.Column+n-last, n
			m.Add(sourcemap.Segment{Code: m.place, Original: original})
		}
	}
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

// mapper turns offsets into segments.
type mapper struct {
	sourcemap.Encoder
	code []byte
	file *sourcemap.File

	at    int32 // in code
	place sourcemap.Place
}

// segment returns the place in the source.
func (m *mapper) segment(code, source int32) sourcemap.Place {
	for m.at < code {
		r, size := utf8.DecodeRune(m.code[m.at:])
		m.at += int32(size)
		m.place.Column += utf16.RuneLen(r)
		if r == '\n' {
			m.place = sourcemap.Place{Line: m.place.Line + 1}
		}
	}
	original := m.file.Place(source)
	m.Add(sourcemap.Segment{Code: m.place, Original: original})
	return original
}
