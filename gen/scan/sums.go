package scan

import "math/bits"

// extent counts what a part of a document has.
type extent [3]int

// The indexes of an extent.
const (
	inBytes = iota
	inTokens
	inLineBreaks
)

func (e extent) plus(other extent) extent {
	return extent{e[0] + other[0], e[1] + other[1], e[2] + other[2]}
}

func (e extent) minus(other extent) extent {
	return extent{e[0] - other[0], e[1] - other[1], e[2] - other[2]}
}

// sums is a Fenwick tree over the extents of a document's blocks, so that an edit need not move the offsets after it.
type sums []extent

// build turns a list of extents into a tree, in place.
func (s sums) build() {
	for i := range s {
		if parent := i | (i + 1); parent < len(s) {
			s[parent] = s[parent].plus(s[i])
		}
	}
}

func (s sums) add(block int, change extent) {
	for i := block; i < len(s); i |= i + 1 {
		s[i] = s[i].plus(change)
	}
}

// find returns the block that has a byte, a token or a line break, counted from 0,
// or else the last block; and the extent of all blocks before it.
func (s sums) find(unit, n int) (block int, before extent) {
	for step := 1 << bits.Len(uint(len(s))) >> 1; step > 0; step >>= 1 {
		if next := block + step; next < len(s) && before[unit]+s[next-1][unit] <= n {
			block, before = next, before.plus(s[next-1])
		}
	}
	return block, before
}
