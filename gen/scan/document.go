package scan

import (
	"fmt"
	"iter"
	"strings"
)

// Document is a text with its tokens, which it keeps current through edits. It is not safe for concurrent use.
//
// It is stored in blocks, each with the scanner's memory at its start. That memory
// is the one of a stream that has read just so far, so no later edit can affect it.
// An edit scans from the start of its block until it finds a later block's memory unchanged.
type Document[K Number, T Token[K], F Number, E Error[F]] struct {
	machine Machine[T]
	errors  *[]E // of the machine
	blocks  []*block[T, E]
	sums    sums
	total   extent

	codec       Codec // the rest is scratch memory
	scratch     []byte
	scanned     []*block[T, E]
	tokens, old []T
}

// block is a part of a document. Offsets in it are those of src.
type block[T, E any] struct {
	src    string // the text that the blocks before have left undecided, and then its own
	lead   int    // the length of the former
	memory string
	extent extent
	tokens []T
	errors []E
}

func (b *block[T, E]) own() string { return b.src[b.lead:] }

// Change says which tokens an edit has changed. Those after them have only moved with their text.
type Change[T any] struct {
	Index   int // of the first, in the list of all tokens
	Removed int // how many there were
	Added   []T // those that stand in their place
}

// NewDocument scans src with the machine of a new scanner, which keeps all its errors in the list given.
func NewDocument[K Number, T Token[K], F Number, E Error[F]](src string, m Machine[T], errors *[]E) *Document[K, T, F, E] {
	d := &Document[K, T, F, E]{machine: m, errors: errors}
	d.blocks, d.sums = []*block[T, E]{{memory: d.memory("")}}, sums{{}}
	d.replace(0, d.rescan(0, src, 1))
	d.scanned, d.tokens = nil, nil
	return d
}

// Len returns the number of tokens.
func (d *Document[K, T, F, E]) Len() int { return d.total[inTokens] }

// Size returns the length of the text in bytes.
func (d *Document[K, T, F, E]) Size() int { return d.total[inBytes] }

// All returns the tokens.
func (d *Document[K, T, F, E]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, t := range d.From(0) {
			if !yield(t) {
				return
			}
		}
	}
}

// From returns the tokens that end after an offset or start at it, each with its index. An edit must end the loop.
func (d *Document[K, T, F, E]) From(offset int) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		first, before := d.sums.find(inBytes, offset-1)
		for _, b := range d.blocks[first:] {
			for i, t := range b.tokens {
				t := token[K](shifted[K](t, before[inBytes]-b.lead))
				if (t.End > offset || t.Start == offset) && !yield(before[inTokens]+i, T(t)) {
					return
				}
			}
			before = before.plus(b.extent)
		}
	}
}

// Text returns the text of a token.
func (d *Document[K, T, F, E]) Text(t T) string { return d.slice(token[K](t).Start, token[K](t).End) }

// String returns the whole text.
func (d *Document[K, T, F, E]) String() string { return d.slice(0, d.Size()) }

func (d *Document[K, T, F, E]) slice(start, end int) string {
	start, end = max(start, 0), min(end, d.Size())
	var parts []string
	for i, before := d.sums.find(inBytes, start); start < end; i++ {
		own := d.blocks[i].own()[start-before[inBytes]:]
		parts = append(parts, own[:min(len(own), end-start)])
		start += len(own)
		before[inBytes] = start
	}
	return strings.Join(parts, "")
}

// Position returns the line and column of an offset.
func (d *Document[K, T, F, E]) Position(offset int) Position {
	offset = min(max(offset, 0), d.Size())
	i, before := d.sums.find(inBytes, offset)
	text := d.blocks[i].own()[:offset-before[inBytes]]
	lines := before[inLineBreaks] + strings.Count(text, "\n")
	if lines > 0 && lines == before[inLineBreaks] { // the line starts in an earlier block
		i, before = d.sums.find(inLineBreaks, lines-1)
		text = d.blocks[i].own()
	}
	if lines > 0 {
		offset -= before[inBytes] + strings.LastIndexByte(text, '\n') + 1
	}
	return position(lines, offset, strings.HasPrefix(d.blocks[0].src, byteOrderMark))
}

// Errors returns all faults in the text, in the order in which a scan finds them.
func (d *Document[K, T, F, E]) Errors() (list []E) {
	offset := 0
	for _, b := range d.blocks {
		for _, e := range b.errors {
			e := fault[F](e)
			start := offset - b.lead + e.Start
			at := d.Position(start)
			list = append(list, E(fault[F]{e.Fault, start, start + e.End - e.Start, at.Line, at.Column}))
		}
		offset += b.extent[inBytes]
	}
	return list
}

// Edit replaces the bytes from start up to end with text, and says which tokens that has changed.
func (d *Document[K, T, F, E]) Edit(start, end int, text string) (Change[T], error) {
	if start < 0 || start > end || end > d.Size() {
		return Change[T]{}, fmt.Errorf("cannot edit bytes %d to %d of a document of %d", start, end, d.Size())
	}
	first, before := d.sums.find(inBytes, start)
	last, beforeLast := first, before
	if end > before[inBytes]+d.blocks[first].extent[inBytes] {
		last, beforeLast = d.sums.find(inBytes, end-1)
	}
	b := d.blocks[first]
	next := d.rescan(first, b.src[:b.lead+start-before[inBytes]]+text+d.blocks[last].own()[end-beforeLast[inBytes]:], last+1)

	d.old = appendTokens[K](d.old[:0], d.blocks[first:next], before[inBytes])
	d.tokens = appendTokens[K](d.tokens[:0], d.scanned, before[inBytes])
	d.replace(first, next)
	change := difference[K](d.old, d.tokens, start, end, len(text)-(end-start))
	change.Index += before[inTokens]
	return change, nil
}

// appendTokens appends the tokens of some blocks that start at an offset.
func appendTokens[K Number, T Token[K], E any](list []T, blocks []*block[T, E], offset int) []T {
	for _, b := range blocks {
		for _, t := range b.tokens {
			t := token[K](t)
			list = append(list, T(token[K]{t.Kind, t.Start + offset - b.lead, t.End + offset - b.lead}))
		}
		offset += b.extent[inBytes]
	}
	return list
}

// difference leaves out the tokens at either end that an edit of the bytes from start up to end has not touched.
func difference[K Number, T Token[K]](old, now []T, start, end, growth int) Change[T] {
	same := 0
	for same < min(len(old), len(now)) && token[K](old[same]) == token[K](now[same]) && token[K](old[same]).End <= start {
		same++
	}
	old, now = old[same:], now[same:]
	for len(old) > 0 && len(now) > 0 {
		t := token[K](old[len(old)-1])
		if t.Start < end || token[K](now[len(now)-1]) != (token[K]{t.Kind, t.Start + growth, t.End + growth}) {
			break
		}
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return Change[T]{same, len(old), append([]T(nil), now...)}
}
