package tree

import (
	"sort"
	"sync"
)

// nearby is how many levels, or branches, a query walks before it turns to the index.
const nearby = 64

// index keeps the queries on a very deep or very long tree fast, so that a loop
// that asks about every node is not quadratic. Its parts are built on first use,
// which for a real template never comes.
type index struct {
	mu     sync.Mutex
	edges  []edge
	chains map[*Element][]*Element
}

// edge says which element is the innermost from an offset up to the next edge.
type edge struct {
	from    int32
	element *Element
}

// elementAt returns the innermost element at an offset, or nil.
func (x *index) elementAt(r *Root, offset int32) *Element {
	if x == nil {
		return nil
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.edges == nil {
		x.addEdges(r.Children, nil)
	}
	if i := sort.Search(len(x.edges), func(i int) bool { return x.edges[i].from > offset }); i > 0 {
		return x.edges[i-1].element
	}
	return nil
}

func (x *index) addEdges(children []Node, parent *Element) {
	for _, child := range children {
		if e, ok := child.(*Element); ok {
			x.edges = append(x.edges, edge{e.Start, e})
			x.addEdges(e.Children, e)
			x.edges = append(x.edges, edge{e.End, parent})
		}
	}
}

func (x *index) chainOf(e *Element) (chain []*Element, known bool) {
	if x == nil {
		return nil, false
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	chain, known = x.chains[e]
	return chain, known
}

func (x *index) keepChain(branches, chain []*Element) {
	if x == nil {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.chains == nil {
		x.chains = make(map[*Element][]*Element, len(branches))
	}
	for _, e := range branches {
		x.chains[e] = chain
	}
}
