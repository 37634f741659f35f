// Package splice changes ranges of a text.
package splice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree"
)

// A List has changes in any order. One that starts inside another is dropped.
type List []change

type change struct {
	tree.Range
	text string
}

// Replace puts a text in the place of a range.
func (l *List) Replace(at tree.Range, text string) { *l = append(*l, change{at, text}) }

// Insert puts a text before whatever replaces a range that starts at the offset.
func (l *List) Insert(at int32, text string) { l.Replace(tree.Range{Start: at, End: at}, text) }

// Apply returns the changed text.
func (l List) Apply(source string) string {
	slices.SortStableFunc(l, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(min(a.Len(), 1), min(b.Len(), 1)))
	})
	var changed strings.Builder
	copied := int32(0)
	for _, c := range l {
		if c.Start >= copied {
			changed.WriteString(source[copied:c.Start])
			changed.WriteString(c.text)
			copied = c.End
		}
	}
	return changed.String() + source[copied:]
}
