package plugin

import (
	"strings"
	"sync"
)

// Users remembers which modules have asked for a name, so that they can be called stale when its meaning changes.
type Users struct {
	mu  sync.Mutex
	ids map[string]map[string]bool
}

// Add notes that a module has asked for a name.
func (u *Users) Add(name, id string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.ids == nil {
		u.ids = map[string]map[string]bool{}
	}
	if u.ids[name] == nil {
		u.ids[strings.Clone(name)] = map[string]bool{} // a copy, or the module's code would be kept
	}
	u.ids[name][id] = true
}

// Of returns the modules that have asked for any of the names.
func (u *Users) Of(names []string) (ids []string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, name := range names {
		for id := range u.ids[name] {
			ids = append(ids, id)
		}
	}
	return ids
}

// Differing returns the keys under which two maps differ.
func Differing[V comparable](a, b map[string]V) (keys []string) {
	for key, value := range a {
		if b[key] != value {
			keys = append(keys, key)
		}
	}
	for key := range b {
		if _, ok := a[key]; !ok {
			keys = append(keys, key)
		}
	}
	return keys
}
