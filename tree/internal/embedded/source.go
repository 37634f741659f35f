package embedded

import (
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Source is decoded code, and the way back from it to the file.
type Source struct {
	Range   // in the file
	Text    string
	offsets entity.Offsets

	// A source may be a slice of another, whose offsets it shares.
	origin int32 // where that starts in the file
	skip   int32 // how much of its text comes before this one's
}

// Locate returns where text[start:end] is written.
func (s *Source) Locate(start, end int) Range {
	if s.IsVerbatim() {
		return Range{Start: s.Start + int32(start), End: s.Start + int32(end)}
	}
	return s.shiftedSpan(s.skip+int32(start), s.skip+int32(end))
}

func (s *Source) shiftedSpan(start, end int32) Range {
	return Range{Start: min(s.origin+s.offsets.Start(start), s.End), End: min(s.origin+s.offsets.End(end), s.End)}
}

// Slice returns the source of text[start:end].
func (s *Source) Slice(start, end int) Source {
	return Source{s.Locate(start, end), s.Text[start:end], s.offsets, s.origin, s.skip + int32(start)}
}

// Trim returns s without the whitespace at its ends.
func (s *Source) Trim() Source {
	start := len(s.Text) - len(jstext.TrimStart(s.Text))
	return s.Slice(start, max(start, len(jstext.TrimEnd(s.Text))))
}

// Decoding says which character references were decoded.
type Decoding = entity.Context

// The ways to decode.
const (
	AllInText      = entity.InText
	AllInAttribute = entity.InAttribute
	FewInAttribute = entity.InVue2Attribute
)

// Set lines up text with the range of src that it was decoded from.
func (s *Source) Set(src string, at Range, text string, d Decoding) {
	s.Range, s.Text, s.origin, s.skip = at, text, at.Start, 0
	if written := at.In(src); written == text {
		s.offsets.Clear()
	} else {
		s.offsets.Set(written, d)
	}
}

// Verbatim returns the source of code that starts at an offset, and is as it is written.
func Verbatim(start int32, code string) Source {
	return Source{Range: Range{Start: start, End: start + int32(len(code))}, Text: code, origin: start}
}

// IsVerbatim reports whether an offset in s.Text is that far from s.Start in the file too.
func (s *Source) IsVerbatim() bool { return s.offsets.Len() == 0 }
