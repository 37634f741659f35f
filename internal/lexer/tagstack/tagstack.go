// Package tagstack is the stack of open elements, for both Vue versions.
package tagstack

import "github.com/vuelex/vuelex/internal/base/jstext"

// near is how many entries need no allocation, and how far Find looks before it builds an index.
const near = 32

// Entry is an open element.
type Entry[T any] struct {
	Name string
	Data T
}

// Stack holds open elements and finds the one that an end tag closes, in
// amortised constant time however deep it is. The zero Stack is empty.
type Stack[T any] struct {
	len  int
	near [near]Entry[T]
	far  []Entry[T]

	// counts has the lowered names of the first indexed entries.
	counts  map[string]int
	indexed int
}

// Reset empties the stack and keeps its memory.
func (s *Stack[T]) Reset() {
	s.len, s.indexed, s.counts = 0, 0, nil
}

// Len returns the number of open elements.
func (s *Stack[T]) Len() int { return s.len }

// At returns the element at depth i, where 0 is the outermost.
func (s *Stack[T]) At(i int) *Entry[T] {
	if uint(i) < near {
		return &s.near[i]
	}
	return &s.far[i-near]
}

// Top returns the innermost element. The stack must not be empty.
func (s *Stack[T]) Top() *Entry[T] { return s.At(s.len - 1) }

// Push opens an element.
func (s *Stack[T]) Push(name string, data T) {
	if i := uint(s.len); i < near {
		s.near[i] = Entry[T]{name, data}
	} else {
		s.far = append(s.far[:i-near], Entry[T]{name, data})
	}
	s.len++
}

// Pop closes the innermost element.
func (s *Stack[T]) Pop() {
	s.len--
	if s.len < s.indexed {
		s.unindex()
	}
}

func (s *Stack[T]) unindex() {
	s.indexed--
	s.counts[jstext.Lower(s.At(s.indexed).Name)]--
}

// Find returns the depth of the innermost element with this name in any letter
// case, or -1. The time is amortised against the Pops that the caller then makes.
func (s *Stack[T]) Find(name string) int {
	for i := s.len - 1; i >= 0; i-- {
		if open := s.At(i).Name; open == name || jstext.EqualLower(open, name) {
			return i
		}
		if i == s.len-near && !s.contains(name) {
			break
		}
	}
	return -1
}

func (s *Stack[T]) contains(name string) bool {
	if s.counts == nil {
		s.counts = map[string]int{}
	}
	for ; s.indexed < s.len; s.indexed++ {
		s.counts[jstext.Lower(s.At(s.indexed).Name)]++
	}
	return s.counts[jstext.Lower(name)] > 0
}
