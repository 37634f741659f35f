package expr

import (
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/internal/text/jstext"
)

// source is decoded code, and the way back from it to the file.
type source struct {
	Range  // in the file
	text   string
	shifts []shift // in order; none if text is as it is written

	// A source may be a slice of another, whose shifts it shares.
	origin int32 // where that starts in the file
	skip   int32 // how much of its text comes before this one's
}

// shift is a character reference: where it is in the decoded text, and in the file.
type shift struct{ decoded, written Range }

// span returns where text[start:end] is written.
func (s *source) span(start, end int) Range {
	if len(s.shifts) == 0 {
		return Range{Start: s.Start + int32(start), End: s.Start + int32(end)}
	}
	return s.shiftedSpan(s.skip+int32(start), s.skip+int32(end))
}

func (s *source) shiftedSpan(start, end int32) Range {
	return Range{Start: s.offset(start, false), End: s.offset(end, true)}
}

// offset maps one offset. One that is between the two characters of a reference goes to its start or its end.
func (s *source) offset(at int32, roundUp bool) int32 {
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

// slice returns the source of text[start:end].
func (s *source) slice(start, end int) source {
	return source{s.span(start, end), s.text[start:end], s.shifts, s.origin, s.skip + int32(start)}
}

func (s *source) trim() source {
	start := len(s.text) - len(jstext.TrimStart(s.text))
	return s.slice(start, max(start, len(jstext.TrimEnd(s.text))))
}

// decoding says which character references were decoded.
type decoding uint8

const (
	allInText decoding = iota
	allInAttribute
	fewInAttribute // as Vue 2 does
)

func (d decoding) match(s string) entity.Ref {
	if d == allInAttribute {
		return entity.Match(s, entity.InAttribute)
	}
	ref := entity.Match(s, entity.InText)
	switch s[:ref.Len] {
	case "&lt;", "&gt;", "&quot;", "&amp;", "&#39;":
	default:
		if d == fewInAttribute {
			return entity.Ref{}
		}
	}
	return ref
}

// set lines up text with the range of src that it was decoded from.
func (s *source) set(src string, at Range, text string, d decoding) {
	s.Range, s.text, s.shifts, s.origin, s.skip = at, text, s.shifts[:0], at.Start, 0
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
