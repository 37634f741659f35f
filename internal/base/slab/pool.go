package slab

import "sync"

// Pool lends scratch memory to calls that have no parser of the caller's to keep
// it in. Making it anew would cost a small input as much as reading it.
// No result may depend on what a borrowed value holds. The zero Pool is ready.
type Pool[T any] struct{ spare sync.Pool }

// largestInput is the size of the largest input whose scratch memory is kept, as that may still point into it.
const largestInput = 1 << 18

// Borrow returns a value that is zero, or that was returned earlier.
func (p *Pool[T]) Borrow() *T {
	if v, ok := p.spare.Get().(*T); ok {
		return v
	}
	return new(T)
}

// Return takes back a value that has worked on an input of so many bytes.
func (p *Pool[T]) Return(v *T, inputBytes int) {
	if inputBytes <= largestInput {
		p.spare.Put(v)
	}
}

// Emptied returns an empty map for the next input. It is m, unless clearing that would cost a small input the time of a large one.
func Emptied[K comparable, V any](m map[K]V) map[K]V {
	switch {
	case m == nil || len(m) > 256:
		return map[K]V{}
	case len(m) > 0:
		clear(m)
	}
	return m
}
