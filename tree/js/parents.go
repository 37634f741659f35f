package js

import (
	"cmp"
	"slices"
)

// Parents leads from each node of some trees to the node that has it as a part.
// It takes less memory than the trees do, and is safe for concurrent use.
type Parents struct{ edges []edge } // by the child's range, outer before inner

type edge struct{ child, parent Node }

func compareRanges(a, b Range) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
}

// ParentsIn indexes trees of one file.
func ParentsIn(roots ...Node) *Parents {
	count := 0
	for _, root := range roots {
		for range Preorder(root) {
			count++
		}
	}
	edges, open := make([]edge, 0, count), []Node{nil}
	for _, root := range roots {
		Inspect(root, func(n Node) bool {
			if n == nil {
				open = open[:len(open)-1]
			} else {
				edges, open = append(edges, edge{n, open[len(open)-1]}), append(open, n)
			}
			return true
		})
	}
	slices.SortFunc(edges, func(a, b edge) int { return compareRanges(a.child.Span(), b.child.Span()) })
	return &Parents{edges}
}

// Of returns a node's parent. It is nil for a root, and for a node of another tree.
func (p *Parents) Of(node Node) Node {
	if isNil(node) {
		return nil
	}
	span := node.Span()
	i, _ := slices.BinarySearchFunc(p.edges, span, func(e edge, span Range) int { return compareRanges(e.child.Span(), span) })
	for ; i < len(p.edges) && p.edges[i].child.Span() == span; i++ {
		if p.edges[i].child == node {
			return p.edges[i].parent
		}
	}
	return nil
}
