package embedded

import (
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/internal/text/jstext"
)

// Source is decoded code, and the way back from it to the file.
type Source struct {
	Range  // in the file
	Text   string
	shifts []shift // in order; none if text is as it is written

	// A source may be a slice of another, whose shifts it shares.
	origin int32 // where that starts in the file
	skip   int32 // how much of its text comes before this one's
}

// shift is a character reference: where it is in the decoded text, and in the file.
type shift struct{ decoded, written Range }

// Locate returns where text[start:end] is written.
func (s *Source) Locate(start, end int) Range {
	if len(s.shifts) == 0 {
		return Range{Start: s.Start + int32(start), End: s.Start + int32(end)}
	}
	return s.shiftedSpan(s.skip+int32(start), s.skip+int32(end))
}

func (s *Source) shiftedSpan(start, end int32) Range {
	return Range{Start: s.offset(start, false), End: s.offset(end, true)}
}

// offset maps one offset. One that is between the two characters of a reference goes to its start or its end.
func (s *Source) offset(at int32, roundUp bool) int32 {
	i := sort.Search(len(s.shifts), func(i int) bool { return s.shifts[i].decoded.Start >= at })
	if i == 0 {
		return min(s.origin+at, s.End)
	}
	switch last := s.shifts[i-1]; {
	case at >= last.decoded.End:
		return min(last.written.End+at-last.decoded.End, s.End)
	case roundUp:
		return last.written.End
	default:
		return last.written.Start
	}
}

// Slice returns the source of text[start:end].
func (s *Source) Slice(start, end int) Source {
	return Source{s.Locate(start, end), s.Text[start:end], s.shifts, s.origin, s.skip + int32(start)}
}

// Trim returns s without the whitespace at its ends.
func (s *Source) Trim() Source {
	start := len(s.Text) - len(jstext.TrimStart(s.Text))
	return s.Slice(start, max(start, len(jstext.TrimEnd(s.Text))))
}

// Decoding says which character references were decoded.
type Decoding uint8

// The ways to decode.
const (
	AllInText Decoding = iota
	AllInAttribute
	FewInAttribute // as Vue 2 does
)

func (d Decoding) match(s string) entity.Ref {
	if d == AllInAttribute {
		return entity.Match(s, entity.InAttribute)
	}
	ref := entity.Match(s, entity.InText)
	switch s[:ref.Len] {
	case "&lt;", "&gt;", "&quot;", "&amp;", "&#39;":
	default:
		if d == FewInAttribute {
			return entity.Ref{}
		}
	}
	return ref
}

// Set lines up text with the range of src that it was decoded from.
func (s *Source) Set(src string, at Range, text string, d Decoding) {
	s.Range, s.Text, s.shifts, s.origin, s.skip = at, text, s.shifts[:0], at.Start, 0
	written := at.In(src)
	if written == text {
		return
	}
	var buf [8]byte
	for from, lost := 0, 0; ; {
		i := strings.IndexByte(written[from:], '&')
		if i < 0 {
			return
		}
		from += i
		ref := d.match(written[from:])
		if ref.Len == 0 {
			from++
			continue
		}
		start, size := from-lost, len(ref.Append(buf[:0]))
		s.shifts = append(s.shifts, shift{
			decoded: Range{Start: int32(start), End: int32(start + size)},
			written: Range{Start: s.Start + int32(from), End: s.Start + int32(from+ref.Len)},
		})
		from, lost = from+ref.Len, lost+ref.Len-size
	}
}

// Verbatim returns the source of code that starts at an offset, and is as it is written.
func Verbatim(start int32, code string) Source {
	return Source{Range: Range{Start: start, End: start + int32(len(code))}, Text: code, origin: start}
}

// IsVerbatim reports whether an offset in s.Text is that far from s.Start in the file too.
func (s *Source) IsVerbatim() bool { return len(s.shifts) == 0 }
