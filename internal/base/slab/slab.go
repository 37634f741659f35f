// Package slab hands out values from large blocks, so that a tree costs a few allocations.
package slab

import (
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/budget"
)

const (
	maxStep   = 1 << 14 // values that a block reserves on a guess
	keptSteps = 2048    // the most that Reset keeps, in steps of the budget: 32 MiB
)

// Slab allocates zero values of one type. The zero Slab is ready, and has no account.
type Slab[T any] struct {
	block []T // its length ends where the values that are paid for do
	used  int // of block
	spent int // the room in earlier blocks since the last Reset
	given int // the values handed out from those
	guess int
	grown int // how often since Start; if never, only used has changed

	account *budget.Account
	paid    int // values, past the free ones
}

// Start is Reset for a new file, whose account counts the values from then on.
func (s *Slab[T]) Start(account *budget.Account, guess int) {
	s.account = account
	s.guess = guess
	if s.used|s.grown != 0 { // in this form Go inlines it, and most slabs of a parser are unused
		s.restart()
	}
}

//go:noinline
func (s *Slab[T]) restart() {
	s.grown = 0
	s.recycle(0)
}

// Reset takes back all values, and expects about guess of them to be asked for.
// What was paid for need not be paid for again.
func (s *Slab[T]) Reset(guess int) {
	s.guess = guess
	if s.used|s.spent != 0 {
		s.recycle(s.paid)
	}
}

func (s *Slab[T]) recycle(paid int) {
	switch room := s.spent + cap(s.block); {
	case room > keptSteps*budget.PerStep[T]():
		s.block = nil
	case s.spent > 0:
		s.block = make([]T, room) // one block that would have served lets a warm slab allocate nothing
	default:
		clear(s.block[:s.used])
	}
	s.used, s.spent, s.given, s.paid = 0, 0, 0, paid
	s.open()
}

// open makes as much of the block available as is paid for.
func (s *Slab[T]) open() {
	s.block = s.block[:min(cap(s.block), budget.PerStep[T]()+s.paid-s.given)]
}

// New returns one value.
func (s *Slab[T]) New() *T {
	s.Reserve(1)
	return s.Next()
}

// Next is New for a value that Spare is known to have.
func (s *Slab[T]) Next() *T {
	s.used++
	return &s.block[s.used-1]
}

// Put returns a copy of a value.
func (s *Slab[T]) Put(value T) *T {
	s.Reserve(1)
	kept := s.Next()
	*kept = value
	return kept
}

// Keep returns a copy of a list, or nil if that is empty.
func (s *Slab[T]) Keep(list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return s.keep(list)
}

func (s *Slab[T]) keep(list []T) []T {
	s.Reserve(len(list))
	kept := s.Claim(len(list))
	for i := range list { //nolint:staticcheck // lists are short, and copy would make three calls
		kept[i] = list[i]
	}
	return kept
}

// Take moves the top of a stack, from base on, into s.
func (s *Slab[T]) Take(stack *[]T, base int) []T {
	list := (*stack)[base:]
	*stack = (*stack)[:base]
	return s.Keep(list)
}

// Make returns n adjacent values, as a slice without spare capacity.
func (s *Slab[T]) Make(n int) []T {
	s.Reserve(n)
	return s.Claim(n)
}

// Claim is Make for values that Spare is known to have.
func (s *Slab[T]) Claim(n int) []T {
	s.used += n
	return s.block[s.used-n : s.used : s.used]
}

//go:noinline
func (s *Slab[T]) grow(n int) {
	s.grown++
	step := budget.PerStep[T]()
	if due := (s.given+s.used+n-1)/step*step - s.paid; due > 0 {
		budget.SpendOn[T](s.account, due)
		s.paid += due
	}
	if n > cap(s.block)-s.used {
		s.spent, s.given = s.spent+cap(s.block), s.given+s.used
		s.block, s.used = make([]T, max(n, min(max(s.guess-s.spent, s.spent/3, 2), maxStep))), 0
	}
	s.open()
}

// Spare returns the values that can be handed out at once. A caller that does
// not know its count yet fills some, and then takes all those with Claim.
func (s *Slab[T]) Spare() []T { return s.block[s.used:] }

// Len returns how many values have been handed out.
func (s *Slab[T]) Len() int { return s.given + s.used }

// Room returns the length of Spare.
func (s *Slab[T]) Room() int { return len(s.block) - s.used }

// Reserve makes sure that Spare has at least n values.
func (s *Slab[T]) Reserve(n int) {
	if n > len(s.block)-s.used {
		s.grow(n)
	}
}

// Push appends a zero value to a stack, and returns it to be filled in.
//
// That is faster than appending a literal, as New is beside Put. Go builds a
// literal with small stores and copies it with wide loads, which must wait for those stores.
func Push[T any](stack *[]T) *T {
	var zero T
	*stack = append(*stack, zero)
	return &(*stack)[len(*stack)-1]
}

// String returns a copy of text in s. It is valid until s takes back its values.
func String(s *Slab[byte], text []byte) string {
	kept := s.Make(len(text))
	copy(kept, text)
	return unsafe.String(unsafe.SliceData(kept), len(kept))
}
