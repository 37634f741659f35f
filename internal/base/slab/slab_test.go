package slab

import "testing"

func TestValuesAreZeroAndDistinct(t *testing.T) {
	var s Slab[int]
	for round, n := range []int{5, 100, 3, 100, 101, 2} {
		s.Reset(4)
		for i := range n {
			if one := s.New(); *one != 0 {
				t.Fatalf("round %d: value %d is %d", round, i, *one)
			} else {
				*one = 1
			}
			several := s.Make(i % 3)
			for j := range several {
				several[j]++
				if several[j] != 1 || cap(several) != i%3 {
					t.Fatalf("round %d: slice %d is %v, with capacity %d", round, i, several, cap(several))
				}
			}
		}
	}
}
