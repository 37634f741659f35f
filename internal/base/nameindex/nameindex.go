// Package nameindex finds the items of a growing list by name, in linear time over all.
package nameindex

import "slices"

// Few is how many names are compared one by one, before a map pays. Nearly all lists are that short.
const Few = 16

// Index serves one list, to which items may be appended between searches. The zero Index is ready, and allocates only for a long list.
type Index struct {
	positions map[string]int
	indexed   int // how many items are in positions
}

// Find returns the position of the first item that has a name.
func Find[T any](x *Index, list []T, nameOf func(*T) string, name string) (position int, found bool) {
	if len(list) <= Few {
		for i := range list {
			if nameOf(&list[i]) == name {
				return i, true
			}
		}
		return 0, false
	}
	if x.positions == nil {
		x.positions = make(map[string]int, len(list))
	}
	for ; x.indexed < len(list); x.indexed++ {
		key := nameOf(&list[x.indexed])
		if _, earlier := x.positions[key]; !earlier {
			x.positions[key] = x.indexed
		}
	}
	position, found = x.positions[name]
	return position, found
}

// Set is a set of names. The zero Set is empty.
type Set struct {
	Names []string // in the order in which they first came
	index Index
}

// Position returns where a name is in Names.
func (s *Set) Position(name string) (position int, found bool) {
	if len(s.Names) <= Few { // Find would make a call for each name
		position = slices.Index(s.Names, name)
		return max(position, 0), position >= 0
	}
	return Find(&s.index, s.Names, func(name *string) string { return *name }, name)
}

// Has reports whether s has a name.
func (s *Set) Has(name string) bool {
	_, found := s.Position(name)
	return found
}

// Add adds a name, and reports whether it is new.
func (s *Set) Add(name string) bool {
	if s.Has(name) {
		return false
	}
	s.Names = append(s.Names, name)
	return true
}

// Reset empties s, and keeps the memory of Names.
func (s *Set) Reset() { *s = Set{Names: s.Names[:0]} }
