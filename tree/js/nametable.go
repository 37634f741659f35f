package js

import "hash/maphash"

// nameTable is a hash table of the names in nested scopes. Its entries form a
// stack, so leaving a scope costs a step for each name, and nothing is allocated
// once it is warm. A scope must have a higher number than those around it.
type nameTable[V any] struct {
	entries []nameEntry[V]
	buckets []int32 // one more than the index of the newest entry, or 0
	seed    maphash.Seed
}

type nameEntry[V any] struct {
	name  string
	hash  uint32
	older int32 // in the same bucket, numbered as there
	scope int32
	value V
}

func (t *nameTable[V]) hash(name string) uint32 { return uint32(maphash.String(t.seed, name)) }

func (t *nameTable[V]) bucket(hash uint32) *int32 { return &t.buckets[hash&uint32(len(t.buckets)-1)] }

func (t *nameTable[V]) search(from int32, name string, hash uint32) *nameEntry[V] {
	for from != 0 {
		e := &t.entries[from-1]
		if e.hash == hash && e.name == name {
			return e
		}
		from = e.older
	}
	return nil
}

// find returns the innermost entry of a name, or nil.
func (t *nameTable[V]) find(name string) *nameEntry[V] {
	if len(t.entries) == 0 {
		return nil
	}
	hash := t.hash(name)
	return t.search(*t.bucket(hash), name, hash)
}

// hiddenBy returns the next entry of the same name as e, further out, or nil.
func (t *nameTable[V]) hiddenBy(e *nameEntry[V]) *nameEntry[V] {
	return t.search(e.older, e.name, e.hash)
}

// in returns what the innermost scope, which has the given number, holds for a name, or nil.
func (t *nameTable[V]) in(name string, scope int32) *V {
	if n := len(t.entries); n == 0 || t.entries[n-1].scope != scope {
		return nil
	}
	if e := t.find(name); e != nil && e.scope == scope {
		return &e.value
	}
	return nil
}

// enter is like in, but adds a zero value if there is none.
func (t *nameTable[V]) enter(name string, scope int32) *V {
	t.reserve()
	hash := t.hash(name)
	if e := t.search(*t.bucket(hash), name, hash); e != nil && e.scope == scope {
		return &e.value
	}
	return t.add(name, hash, scope)
}

func (t *nameTable[V]) add(name string, hash uint32, scope int32) *V {
	head := t.bucket(hash)
	t.entries = append(t.entries, nameEntry[V]{name: name, hash: hash, older: *head, scope: scope})
	*head = int32(len(t.entries))
	return &t.entries[len(t.entries)-1].value
}

// reserve makes room for one more entry.
func (t *nameTable[V]) reserve() {
	if 2*len(t.entries) < len(t.buckets) {
		return
	}
	if t.buckets == nil {
		t.seed = maphash.MakeSeed()
	}
	t.buckets = make([]int32, max(2*len(t.buckets), 32))
	t.entries = append(make([]nameEntry[V], 0, len(t.buckets)/2), t.entries...)
	for i := range t.entries {
		head := t.bucket(t.entries[i].hash)
		t.entries[i].older, *head = *head, int32(i+1)
	}
}

// leave drops the names of a scope, and of those inside it.
func (t *nameTable[V]) leave(scope int32) {
	for n := len(t.entries); n > 0 && t.entries[n-1].scope >= scope; n-- {
		e := &t.entries[n-1]
		*t.bucket(e.hash), t.entries = e.older, t.entries[:n-1]
	}
}
