package js

import (
	"cmp"
	"slices"
	"sort"
	"sync"
)

// Parents leads from each node of some trees to the node that has it as a part.
// It takes less memory than the trees do, and is safe for concurrent use.
type Parents struct{ branches []*branch } // by their start

// A branch is a root, or a statement at the top of a module. Most are never asked about, so each is indexed on demand.
type branch struct {
	edge
	reach int32 // the farthest end of this and all earlier ones

	once  sync.Once
	edges []edge // by the child's range, outer before inner
}

type edge struct{ child, parent Node }

func compareRanges(a, b Range) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
}

// ParentsIn indexes trees of one file.
func ParentsIn(roots ...Node) *Parents {
	var branches []*branch
	for _, root := range roots {
		switch module, isModule := root.(*Module); {
		case isNil(root):
		case isModule:
			for _, stmt := range module.Body {
				branches = append(branches, &branch{edge: edge{stmt, module}})
			}
		default:
			branches = append(branches, &branch{edge: edge{child: root}})
		}
	}
	slices.SortFunc(branches, func(a, b *branch) int { return compareRanges(a.child.Span(), b.child.Span()) })
	var reach int32
	for _, b := range branches {
		reach = max(reach, b.child.Span().End)
		b.reach = reach
	}
	return &Parents{branches}
}

// Of returns a node's parent. It is nil for a root, and for a node of another tree.
func (p *Parents) Of(node Node) Node {
	if isNil(node) {
		return nil
	}
	span := node.Span()
	after := sort.Search(len(p.branches), func(i int) bool { return p.branches[i].child.Span().Start > span.Start })
	for _, b := range slices.Backward(p.branches[:after]) {
		if b.reach < span.End {
			break
		}
		b.once.Do(b.index)
		i, _ := slices.BinarySearchFunc(b.edges, span, func(e edge, span Range) int { return compareRanges(e.child.Span(), span) })
		for ; i < len(b.edges) && b.edges[i].child.Span() == span; i++ {
			if b.edges[i].child == node {
				return b.edges[i].parent
			}
		}
	}
	return nil
}

func (b *branch) index() {
	count := 0
	for range Preorder(b.child) {
		count++
	}
	b.edges = make([]edge, 0, count)
	open := append(make([]Node, 0, 32), b.parent)
	Inspect(b.child, func(n Node) bool {
		if n == nil {
			open = open[:len(open)-1]
		} else {
			b.edges, open = append(b.edges, edge{n, open[len(open)-1]}), append(open, n)
		}
		return true
	})
	slices.SortFunc(b.edges, func(a, b edge) int { return compareRanges(a.child.Span(), b.child.Span()) })
}
