package expr

import (
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/entity"
)

// source is decoded code, and the way back from it to the file.
type source struct {
	Range  // in the file
	text   string
	shifts []shift // in order; none if text is as it is written
}

// shift is a character reference: where it is in the decoded text, and in the file.
type shift struct{ decoded, written Range }

// span returns where text[start:end] is written.
func (s *source) span(start, end int) Range {
	if len(s.shifts) == 0 {
		return Range{Start: s.Start + int32(start), End: s.Start + int32(end)}
	}
	return s.shiftedSpan(int32(start), int32(end))
}

func (s *source) shiftedSpan(start, end int32) Range {
	return Range{Start: s.offset(start, false), End: s.offset(end, true)}
}

// offset maps one offset. One that is between the two characters of a reference goes to its start or its end.
func (s *source) offset(at int32, roundUp bool) int32 {
	i := sort.Search(len(s.shifts), func(i int) bool { return s.shifts[i].decoded.Start >= at })
	if i == 0 {
		return min(s.Start+at, s.End)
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

// align finds the references that were decoded to make s.text of what src has at s.Range.
func (s *source) align(src string, context entity.Context) {
	written := s.In(src)
	if written == s.text {
		return
	}
	var buf [8]byte
	for from, lost := 0, 0; ; {
		i := strings.IndexByte(written[from:], '&')
		if i < 0 {
			return
		}
		from += i
		ref := entity.Match(written[from:], context)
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
