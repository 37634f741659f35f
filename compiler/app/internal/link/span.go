package link

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/tree"
)

// A span is a part of the code that is not copied as other code is.
type span struct {
	tree.Range
	kind spanKind
	call Call   // for a marker
	text string // for a replacement
}

type spanKind uint8

const (
	literal spanKind = iota // its white space counts
	comment
	blank // it counts as white space
	marker
	replacement
)

func compareSpans(x, y span) int {
	return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(y.End, x.End))
}

// sortTail sorts spans of which the first are sorted already.
func sortTail(spans []span, sorted int) {
	tail := slices.SortedFunc(slices.Values(spans[sorted:]), compareSpans)
	for i, s := range slices.Backward(tail) {
		at, _ := slices.BinarySearchFunc(spans[:sorted], s, compareSpans)
		copy(spans[at+i+1:], spans[at:sorted])
		spans[at+i], sorted = s, at
	}
}
