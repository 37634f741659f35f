package vue2

import (
	"cmp"
	"errors"
	"slices"

	"github.com/vuelex/vuelex/lexer"
)

// Absent stands for an edge that a range from a [Locator] lacks.
const Absent = -1

// Locator gives the ranges that Vue reports, in UTF-16 units, for output that
// has to match Vue's. They are less exact than the tree's own. An attribute
// starts one unit after what comes before it, an element without an end tag
// ends after the tag that closes it, and some nodes and errors have no range.
type Locator struct {
	Lines *lexer.Lines // of the source
}

// Node returns Vue's range for a node. Both edges of a nil one are Absent.
func (l Locator) Node(n Node) Range { return l.locate(vueRangeOf(n)) }

// Part returns Vue's range for a Binding, Handler or Directive of el.
func (l Locator) Part(el *Element, part Range) Range {
	if el == nil {
		return nowhere.Range
	}
	i, found := slices.BinarySearchFunc(el.Attrs, part.Start, func(a Attribute, start int32) int {
		return cmp.Compare(a.Start, start)
	})
	if !found || part.Len() == 0 {
		return nowhere.Range
	}
	return l.Node(&el.Attrs[i])
}

// Errors returns Vue's range for each diagnostic in an error from this package.
func (l Locator) Errors(err error) []Range {
	var list *errorList
	if !errors.As(err, &list) {
		return nil
	}
	ranges := make([]Range, len(list.vueRanges))
	for i, v := range list.vueRanges {
		ranges[i] = l.locate(v)
	}
	return ranges
}

// vueRange is a range of Vue's, in bytes and before the shift of an attribute's start.
type vueRange struct {
	Range
	gap      Range // what lies before the attribute in which it starts, if any
	relative bool  // the end too is counted from the attribute's start
}

var nowhere = vueRange{Range: Range{Start: Absent, End: Absent}}

// startingAt is a range without an end.
func startingAt(start int32) vueRange { return vueRange{Range: Range{Start: start, End: Absent}} }

func vueRangeOf(n Node) vueRange {
	if isNil(n) {
		return nowhere
	}
	placed, v := true, vueRange{Range: n.Span()}
	switch n := n.(type) {
	case *Element:
		placed, v.End = n.Origin == Written, n.vueEnd
	case *Attribute:
		placed, v.gap = n.Len() > 0, Range{Start: n.follows, End: n.Start}
	case *Text:
		placed = !n.unplaced
	case *DynamicText:
		placed = !n.unplaced
	}
	if !placed {
		return nowhere
	}
	return v
}

func (l Locator) locate(v vueRange) Range {
	r := v.Range
	if r.Start != Absent {
		r.Start = l.Lines.ToUTF16(r.Start)
	}
	if r.End != Absent {
		r.End = l.Lines.ToUTF16(r.End)
	}
	if v.gap != (Range{}) {
		shift := l.Lines.ToUTF16(v.gap.Start) + 1 - l.Lines.ToUTF16(v.gap.End)
		r.Start += shift
		if v.relative {
			r.End += shift
		}
	}
	return r
}
