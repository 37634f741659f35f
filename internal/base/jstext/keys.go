package jstext

import (
	"cmp"
	"math"
	"strconv"
)

// ArrayIndex returns the number that a key spells, if JavaScript lists it ahead of an object's other keys.
func ArrayIndex(key string) (uint64, bool) {
	if key == "" || key[0]-'0' > 9 || len(key) > 10 || key[0] == '0' && len(key) > 1 {
		return 0, false
	}
	n, err := strconv.ParseUint(key, 10, 32)
	return n, err == nil && n < math.MaxUint32
}

// CompareKeys orders the keys of an object, for a stable sort: array indices by their value, and then all others.
func CompareKeys(a, b string) int {
	rank := func(key string) uint64 {
		if n, ok := ArrayIndex(key); ok {
			return n
		}
		return math.MaxUint64
	}
	return cmp.Compare(rank(a), rank(b))
}
