// Package output collects compiled code, and remembers where its parts come from.
package output

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

// Buffer is code that is being written. The zero Buffer is ready, and keeps no origins.
type Buffer struct {
	bytes   []byte
	origins []origin // in the order of the code
	mapped  bool

	bytesPaid   budget.Gauge[byte]
	originsPaid budget.Gauge[origin]
}

// origin says that the code at an offset comes from the source at another.
type origin struct {
	code, source int32
	copied       int32 // how many bytes are the same in both
	retold       int32 // or else, how many bytes of the source the code up to the next origin takes its words from
}

// Reset empties b and keeps its memory. Only a mapped buffer can give a source map.
func (b *Buffer) Reset(mapped bool) {
	b.bytes, b.origins, b.mapped = b.bytes[:0], b.origins[:0], mapped
}

// Start is Reset for a buffer that counts against a limit on memory.
func (b *Buffer) Start(account *budget.Account, mapped bool) {
	b.Reset(mapped)
	b.bytesPaid.Start(account)
	b.originsPaid.Start(account)
}

// Pay counts what has been written. Past the limit it does not return. A writer calls it once a line or so.
func (b *Buffer) Pay() {
	b.bytesPaid.Reach(len(b.bytes))
	b.originsPaid.Reach(len(b.origins))
}

// Mapped reports whether b keeps origins.
func (b *Buffer) Mapped() bool { return b.mapped }

// Len returns the number of bytes written.
func (b *Buffer) Len() int { return len(b.bytes) }

// Bytes returns the code, until the next write.
func (b *Buffer) Bytes() []byte { return b.bytes }

// String returns a copy of the code.
func (b *Buffer) String() string { return string(b.bytes) }

// Truncate takes back all but the first n bytes.
func (b *Buffer) Truncate(n int) {
	b.bytes = b.bytes[:n]
	for len(b.origins) > 0 && int(b.origins[len(b.origins)-1].code) >= n {
		b.origins = b.origins[:len(b.origins)-1]
	}
	if len(b.origins) > 0 {
		last := &b.origins[len(b.origins)-1]
		last.copied = min(last.copied, int32(n)-last.code)
	}
}

// Write appends code of our own. A user's text goes through Quote, TemplateText or Copy.
func (b *Buffer) Write(code string) { b.bytes = append(b.bytes, code...) }

// Wide is how many bytes WriteStart moves at once.
const Wide = 32

// WriteStart appends the first n bytes of text. It is faster than Write if text has Wide
// bytes, since moving all of those takes no branch on n, which could not be predicted.
func (b *Buffer) WriteStart(text string, n int) {
	at := len(b.bytes)
	if n > Wide || len(text) < Wide || cap(b.bytes)-at < Wide {
		b.Write(text[:n])
		return
	}
	to := b.bytes[at : at+Wide]
	copy(to[:Wide/2], text[:Wide/2]) // Go moves so many in place, and calls a function for more
	copy(to[Wide/2:], text[Wide/2:Wide])
	b.bytes = b.bytes[:at+n]
}

// Byte appends one byte.
func (b *Buffer) Byte(c byte) { b.bytes = append(b.bytes, c) }

// Int appends a number.
func (b *Buffer) Int(n int) {
	if uint(n) < 10 {
		b.Byte('0' + byte(n))
	} else {
		b.bytes = strconv.AppendInt(b.bytes, int64(n), 10)
	}
}

// Quote appends text as a string literal.
func (b *Buffer) Quote(text string) { b.bytes = jstext.AppendQuoted(b.bytes, text) }

// Escaped appends text inside a string literal.
func (b *Buffer) Escaped(text string) { b.bytes = jstext.AppendEscaped(b.bytes, text) }

// TemplateText appends text inside a template literal.
func (b *Buffer) TemplateText(text string) { b.bytes = jstext.AppendTemplateText(b.bytes, text) }

// Mark says that what is written next comes from an offset in the source.
func (b *Buffer) Mark(source int32) {
	if b.mapped {
		b.origins = append(b.origins, origin{code: int32(len(b.bytes)), source: source})
	}
}

// mostRetold bounds the search for a word, since ranges may lie inside each other.
const mostRetold = 2048

// Retell is Mark for code that repeats words of a range in their order, as a prop
// does those of its attribute. The map leads each such word back.
func (b *Buffer) Retell(r tree.Range) {
	if b.mapped {
		b.origins = append(b.origins, origin{code: int32(len(b.bytes)), source: r.Start, retold: min(r.End-r.Start, mostRetold)})
	}
}

// Copy appends a range of the source. The map leads each of its words back.
func (b *Buffer) Copy(src string, r tree.Range) {
	if b.mapped && r.Len() > 0 {
		b.origins = append(b.origins, origin{code: int32(len(b.bytes)), source: r.Start, copied: r.End - r.Start})
	}
	b.WriteStart(src[r.Start:], r.Len())
}

// Append appends the code of another buffer, with its origins.
func (b *Buffer) Append(other *Buffer) {
	b.bytesPaid.Reach(len(b.bytes) + len(other.bytes))
	b.originsPaid.Reach(len(b.origins) + len(other.origins))
	if b.mapped {
		for _, o := range other.origins {
			o.code += int32(len(b.bytes))
			b.origins = append(b.origins, o)
		}
	}
	b.bytes = append(b.bytes, other.bytes...)
}

// Edit replaces a range of the source. With an empty range it inserts.
type Edit struct {
	tree.Range
	Text string
}

// Sort puts edits in the order that Splice needs. Insertions at one place keep
// their order, and come before a replacement that starts there.
func Sort(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(min(a.Len(), 1), min(b.Len(), 1)))
	})
}

// Splice copies a range of the source with those of the sorted edits that lie in it,
// insertions at both of its ends included. An edit that starts inside an earlier one is dropped.
func (b *Buffer) Splice(src string, r tree.Range, edits []Edit) {
	first, _ := slices.BinarySearchFunc(edits, r.Start, func(e Edit, at int32) int { return cmp.Compare(e.Start, at) })
	for _, e := range edits[first:] {
		if e.Start > r.End {
			break
		}
		if e.Start < r.Start || e.End > r.End {
			continue
		}
		b.Copy(src, tree.Range{Start: r.Start, End: e.Start})
		if e.Len() > 0 && e.Text != "" {
			b.Mark(e.Start)
		}
		b.Write(e.Text)
		r.Start = e.End
	}
	b.Copy(src, r)
}
