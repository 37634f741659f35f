package scan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"
)

// Snapshot is all that decides how a scan goes on: the offset, the state, the
// stacks, the flags, the registers, and any token that is scanned but not yet given.
// It shares nothing with its scanner, and can be compared with == and be a map's key.
type Snapshot[T any] struct {
	// Offset is where the scan goes on. If the text before it grows or shrinks, add the difference.
	Offset int

	memory string // with offsets as distances from Offset
}

// Same reports whether two snapshots differ in Offset at most, so that on the same text they give the same tokens.
func (s Snapshot[T]) Same(other Snapshot[T]) bool { return s.memory == other.memory }

// Save returns the Snapshot of a scanner.
func Save[K Number, T Token[K]](m Machine[T], q *Queue[T]) Snapshot[T] {
	in, c := m.Input, Codec{data: make([]byte, 0, 32)}
	p := progress[K, T]{in.Pos - in.Start, in.Done, q.Tokens[q.Head:]}
	p.visit(&c, in.Pos)
	m.Memory(&c)
	return Snapshot[T]{in.Pos, string(c.data)}
}

// Restore makes a scanner go on from a Snapshot, or leaves it as it is and says why.
func Restore[K Number, T Token[K]](m Machine[T], q *Queue[T], s Snapshot[T]) error {
	if s.memory == "" {
		return errors.New("the snapshot is empty: take one from Save")
	}
	var p progress[K, T]
	in, c := m.Input, decoder(s.memory)
	p.visit(&c, s.Offset)
	first := s.Offset - p.section
	if len(p.tokens) > 0 {
		first = token[K](p.tokens[0]).Start
	}
	if first < 0 || s.Offset > len(in.Src) {
		return fmt.Errorf("the snapshot needs bytes %d to %d, and the input has %d", first, s.Offset, len(in.Src))
	}
	in.Pos, in.Start, in.Done, in.Yielded = s.Offset, s.Offset-p.section, p.done, false
	in.Held, in.HeldStart = 0, in.Start
	q.Tokens = append(q.Room(true), p.tokens...)
	m.Memory(&c)
	m.resume()
	return nil
}

// progress is the part of a Snapshot that all scanners have.
type progress[K Number, T Token[K]] struct {
	section int // its length
	done    bool
	tokens  []T
}

func (p *progress[K, T]) visit(c *Codec, pos int) {
	Int(c, &p.section)
	Bool(c, &p.done)
	for i := range length(c, &p.tokens) {
		t := token[K](p.tokens[i])
		start, end := pos-t.Start, pos-t.End
		Int(c, &t.Kind)
		Int(c, &start)
		Int(c, &end)
		p.tokens[i] = T(token[K]{t.Kind, pos - start, pos - end})
	}
}

// Codec writes the variables that it is shown, or reads them back, so that a scanner lists them only once.
type Codec struct {
	data    []byte
	reading bool
}

func decoder(memory string) Codec {
	return Codec{unsafe.Slice(unsafe.StringData(memory), len(memory)), true}
}

type integer interface{ Number | ~uint32 | ~int }

// Int visits a number.
func Int[N integer](c *Codec, n *N) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	*n, c.data = N(value), c.data[size:]
}

// Bool visits a truth value.
func Bool(c *Codec, b *bool) {
	n := 0
	if *b {
		n = 1
	}
	Int(c, &n)
	*b = n == 1
}

// Blocks visits an Indentation.
func Blocks(c *Codec, d *Indentation) {
	Int(c, &d.Width)
	Ints(c, &d.Levels)
}

// Ints visits a stack.
func Ints[N integer](c *Codec, list *[]N) {
	for i := range length(c, list) {
		Int(c, &(*list)[i])
	}
}

// Text visits a register.
func Text(c *Codec, text *string) {
	n := len(*text)
	Int(c, &n)
	if c.reading {
		*text, c.data = String(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *text...)
	}
}

// Texts visits a queue.
func Texts(c *Codec, list *[]string) {
	for i := range length(c, list) {
		Text(c, &(*list)[i])
	}
}

// length visits the length of a list.
func length[E any](c *Codec, list *[]E) int {
	n := len(*list)
	Int(c, &n)
	if c.reading {
		*list = append((*list)[:0], make([]E, n)...)
	}
	return n
}
