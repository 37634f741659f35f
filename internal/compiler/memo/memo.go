// Package memo remembers what several goroutines may ask for.
package memo

import (
	"iter"
	"sync"
)

// A Map works out each value once. The zero value is ready.
type Map[K comparable, V any] struct{ getters sync.Map }

// Get returns the value of a key. Only the first to ask computes it, and others wait for that.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	getter, ok := m.getters.Load(key)
	if !ok {
		getter, _ = m.getters.LoadOrStore(key, sync.OnceValue(compute))
	}
	return getter.(func() V)()
}

// Set gives a key its value.
func (m *Map[K, V]) Set(key K, value V) { m.getters.Store(key, func() V { return value }) }

// Peek returns the value of a key, if it has one.
func (m *Map[K, V]) Peek(key K) (value V, ok bool) {
	getter, ok := m.getters.Load(key)
	if ok {
		value = getter.(func() V)()
	}
	return value, ok
}

// All yields the entries in no order.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		m.getters.Range(func(key, getter any) bool { return yield(key.(K), getter.(func() V)()) })
	}
}

// Clear forgets all.
func (m *Map[K, V]) Clear() { m.getters.Clear() }
