package edit

import (
	"fmt"
	"sort"

	"github.com/vuelex/vuelex/tree"
)

// verify parses the new source, and fails unless it is the tree that was meant
// and has no new faults. This catches all that escaping cannot mend: a "{" that
// meets another when the node between them goes, or tags that come to lie
// inside a <textarea>.
func (w *rewriter) verify(text string) {
	c := newChecker(w.opts)
	root, err := c.parse(text)
	if root == nil {
		w.err = fmt.Errorf("the edited source: %w", err)
		return
	}
	got := sketch{loose: w.want.loose}
	got.gauge.Start(c.account())
	got.addNodes(root.Children, 0)
	for i := range max(len(w.want.marks), len(got.marks)) {
		if meant, read := w.want.mark(i), got.mark(i); !meant.allows(read) {
			at := w.root.End
			if i < len(w.want.marks) {
				at = w.want.marks[i].at
			}
			w.fail(ErrRefused, at, "Vue would read %v where %v is meant", read, meant)
			return
		}
	}
	w.refuseNewFaults(c)
}

// refuseNewFaults takes the checker that has parsed the new source.
func (w *rewriter) refuseNewFaults(c *checker) {
	found, err := c.finish(w.touches)
	if err != nil {
		w.err = fmt.Errorf("the edited source: %w", err)
	}
	if len(found) == 0 {
		return
	}
	type key struct {
		code  tree.Code
		owner int32
	}
	known := map[key]int{}
	if old, _ := c.parse(w.src); old != nil {
		before, _ := c.finish(func(tree.Range) bool { return true }) // past a limit, no fault is known
		for _, f := range before {
			known[key{f.Code, f.owner}]++
		}
	}
	for _, f := range found {
		k := key{f.Code, f.owner}
		if f.owner != noOwner {
			k.owner = w.origin(int(f.owner))
		}
		known[k]--
		if known[k] < 0 {
			w.fail(ErrRefused, w.origin(int(f.Start)), "the result would have an error: %s", f.Message)
			return
		}
	}
}

// touches reports whether a change lies in a range of the new source, or at one of its ends.
func (o *output) touches(r tree.Range) bool {
	i := sort.Search(len(o.changes), func(i int) bool { return o.changes[i].to >= int(r.Start) })
	return i < len(o.changes) && o.changes[i].from <= int(r.End)
}

// origin maps an offset in the new source to the old.
func (o *output) origin(offset int) int32 {
	i := sort.Search(len(o.changes), func(i int) bool { return o.changes[i].from > offset })
	if i == 0 {
		return int32(offset)
	}
	c := o.changes[i-1]
	if offset < c.to {
		return c.Start
	}
	return c.End + int32(offset-c.to)
}
