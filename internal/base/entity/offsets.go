package entity

import (
	"sort"
	"strings"
)

// Offsets leads from a decoded text back to the text as it is written.
// The zero value is for a text without references.
type Offsets struct{ shifts []shift }

// shift is one reference: where it is in the decoded text, and in the written one.
type shift struct{ decoded, written struct{ start, end int32 } }

// Set finds the references that Append decodes in written. It reuses o's memory.
func (o *Offsets) Set(written string, context Context) {
	o.Clear()
	var buf [8]byte
	for from, lost := 0, 0; ; {
		i := strings.IndexByte(written[from:], '&')
		if i < 0 {
			return
		}
		from += i
		ref := Match(written[from:], context)
		if ref.Len == 0 {
			from++
			continue
		}
		var s shift
		size := len(ref.Append(buf[:0]))
		s.decoded.start, s.decoded.end = int32(from-lost), int32(from-lost+size)
		s.written.start, s.written.end = int32(from), int32(from+ref.Len)
		o.shifts = append(o.shifts, s)
		from, lost = from+ref.Len, lost+ref.Len-size
	}
}

// Clear is Set for a text without references.
func (o *Offsets) Clear() { o.shifts = o.shifts[:0] }

// Len returns the number of references. Without any, offsets are the same in both texts.
func (o *Offsets) Len() int { return len(o.shifts) }

// Start returns where a range that starts at a decoded offset starts as written.
// An offset inside a reference's text goes to the start of the reference.
func (o *Offsets) Start(decoded int32) int32 { return o.written(decoded, false) }

// End is Start for the end of a range. An offset inside a reference's text goes to its end.
func (o *Offsets) End(decoded int32) int32 { return o.written(decoded, true) }

func (o *Offsets) written(at int32, roundUp bool) int32 {
	i := sort.Search(len(o.shifts), func(i int) bool { return o.shifts[i].decoded.start >= at })
	if i == 0 {
		return at
	}
	switch last := o.shifts[i-1]; {
	case at >= last.decoded.end:
		return last.written.end + at - last.decoded.end
	case roundUp:
		return last.written.end
	default:
		return last.written.start
	}
}
