// Package slab hands out values from large blocks, so that a tree costs a few allocations.
package slab

// maxStep bounds, in values, what a block reserves on a guess.
const maxStep = 1 << 14

// Slab allocates zero values of one type. The zero Slab is ready.
type Slab[T any] struct {
	block []T
	used  int // of block
	spent int // values in earlier blocks since the last Reset
	guess int
}

// Reset takes back all values, and expects about guess of them to be asked for.
func (s *Slab[T]) Reset(guess int) {
	if s.spent > 0 {
		// One block that would have served lets a warm slab allocate nothing.
		s.block = make([]T, s.spent+len(s.block))
	} else if s.used > 0 {
		clear(s.block[:s.used])
	}
	s.used, s.spent, s.guess = 0, 0, guess
}

// New returns one value.
func (s *Slab[T]) New() *T {
	if s.used == len(s.block) {
		s.grow(1)
	}
	s.used++
	return &s.block[s.used-1]
}

// Make returns n adjacent values, as a slice without spare capacity.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.block)-s.used {
		s.grow(n)
	}
	s.used += n
	return s.block[s.used-n : s.used : s.used]
}

//go:noinline
func (s *Slab[T]) grow(n int) {
	s.spent += len(s.block)
	s.block = make([]T, max(n, min(max(s.guess-s.spent, s.spent/3, 2), maxStep)))
	s.used = 0
}

// Spare returns the values that Make can hand out without a new block. A caller
// that does not know its count yet fills some, and then takes all those with Make.
func (s *Slab[T]) Spare() []T { return s.block[s.used:] }

// Reserve makes sure that Spare has at least n values.
func (s *Slab[T]) Reserve(n int) {
	if n > len(s.block)-s.used {
		s.grow(n)
	}
}
