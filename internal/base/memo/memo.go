// Package memo has a map that computes each of its values once, also among goroutines.
package memo

import (
	"iter"
	"maps"
	"sync"
)

// Map is ready as the zero value.
type Map[K comparable, V any] struct {
	mutex   sync.RWMutex
	entries map[K]func() V
}

// Get returns the value for key. The first to ask computes it, and others wait
// for that, so compute must not ask for the same key.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mutex.RLock()
	entry := m.entries[key]
	m.mutex.RUnlock()
	if entry == nil {
		m.mutex.Lock()
		if entry = m.entries[key]; entry == nil {
			entry = sync.OnceValue(compute)
			m.put(key, entry)
		}
		m.mutex.Unlock()
	}
	return entry()
}

// Set gives a key its value.
func (m *Map[K, V]) Set(key K, value V) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.put(key, func() V { return value })
}

func (m *Map[K, V]) put(key K, entry func() V) {
	if m.entries == nil {
		m.entries = map[K]func() V{}
	}
	m.entries[key] = entry
}

// Peek returns the value for key, if anyone has asked for it.
func (m *Map[K, V]) Peek(key K) (value V, ok bool) {
	m.mutex.RLock()
	entry := m.entries[key]
	m.mutex.RUnlock()
	if entry == nil {
		return value, false
	}
	return entry(), true
}

// Delete makes the next Get compute the key's value anew.
func (m *Map[K, V]) Delete(key K) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	delete(m.entries, key)
}

// Clear deletes all keys.
func (m *Map[K, V]) Clear() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.entries = nil
}

// All yields the entries that the map has when the loop starts.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		m.mutex.RLock()
		entries := maps.Clone(m.entries)
		m.mutex.RUnlock()
		for key, entry := range entries {
			if !yield(key, entry()) {
				return
			}
		}
	}
}
