package nameindex

import (
	"strconv"
	"testing"
)

func TestFindGivesTheFirstOfShortAndLongLists(t *testing.T) {
	var (
		list []int
		x    Index
	)
	nameOf := func(n *int) string { return strconv.Itoa(*n) }
	for n := range 3 * Few {
		if _, found := Find(&x, list, nameOf, nameOf(&n)); found {
			t.Errorf("%d is found before it is there", n)
		}
		list = append(list, n, n)
		if at, found := Find(&x, list, nameOf, nameOf(&n)); !found || at != 2*n {
			t.Errorf("%d is found at %d: %v", n, at, found)
		}
	}
}

func TestSetForgetsAtReset(t *testing.T) {
	var s Set
	for range 2 {
		for n := range 3 * Few {
			if !s.Add(strconv.Itoa(n)) || s.Add(strconv.Itoa(n/2)) {
				t.Fatalf("at %d, with %q", n, s.Names)
			}
		}
		s.Reset()
	}
}
