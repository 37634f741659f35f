package link

import "slices"

// placement is what decides a node's chunk.
type placement struct {
	root  *Root
	roots []int // those that load it, in order
	group int   // the same for nodes with the same roots

	cycle []*node // the members of its cycle, or nil
	waits []int   // the nearest nodes that await, among itself and its imports
	alone bool    // it shares its chunk with no other code

	ordered bool // it has effects, or needs a node that has and that may not have run
	chunk   *Chunk
}

// partition puts two nodes into one chunk if the same roots load them, and either their
// order does not matter or each of those roots runs one right after the other.
func (p *Plan) partition() {
	p.bundle.findCycles()
	p.findGroups()
	p.findOrdered()
	for again := true; again; {
		p.assign()
		// Chunks that import each other run in the right order only if they mirror the modules.
		again = false
		for _, n := range p.bundle.nodes {
			if n.cycle != nil && !n.alone && n.chunk != n.cycle[0].chunk && n.chunk != nil && n.cycle[0].chunk != nil {
				for _, member := range n.cycle {
					member.alone, member.ordered, again = true, true, true
				}
			}
		}
	}
}

func (p *Plan) findGroups() {
	count := 0
	for _, r := range p.Roots {
		refined := map[int]int{}
		for _, n := range r.order {
			if refined[n.group] == 0 {
				count++
				refined[n.group] = count
			}
			n.group, n.roots = refined[n.group], append(n.roots, r.index)
		}
	}
}

func (p *Plan) findOrdered() {
	importers := make([][]*node, len(p.bundle.nodes))
	var pending []*node
	for _, n := range p.bundle.nodes {
		for _, next := range n.edges {
			importers[next.index] = append(importers[next.index], n)
		}
		if n.effects && n.Package == "" || n.waits != nil || n.root != nil {
			n.ordered, pending = true, append(pending, n)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, n := range importers[pending[0].index] {
			if !n.ordered && shareRoot(n, pending[0]) {
				n.ordered, pending = true, append(pending, n)
			}
		}
	}
}

func shareRoot(a, b *node) bool {
	if len(a.roots) > len(b.roots) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.roots, func(root int) bool {
		_, found := slices.BinarySearch(b.roots, root)
		return found
	})
}

// predecessors returns, for each chosen node, the chosen one of its group that comes right before it for all its roots.
func (p *Plan) predecessors(chosen func(*node) bool) map[*node]*node {
	before := map[*node]*node{}
	for _, r := range p.Roots {
		var last *node
		for _, n := range r.order {
			if !chosen(n) {
				continue
			}
			if earlier, known := before[n]; last == nil || last.group != n.group || known && earlier != last {
				last = nil
			}
			before[n], last = last, n
		}
	}
	return before
}

func (p *Plan) assign() {
	p.Chunks = nil
	for _, n := range p.bundle.nodes {
		n.chunk = nil
	}
	before := p.predecessors(func(n *node) bool { return n.ordered })
	unordered := map[int]*Chunk{} // by group
	for _, r := range p.Roots {
		shared := sharedBy(r)
		var private []*node // they wait for the next chunk that only this root has
		for _, n := range r.order {
			switch {
			case n.chunk != nil:
			case !n.ordered && !shared[n]:
				private = append(private, n)
			case !n.ordered:
				unordered[n.group] = p.put(unordered[n.group], n)
			case len(n.roots) > 1:
				p.put(chunkBefore(n, before[n]), n)
			default:
				p.putPrivate(private, n, before[n])
				private = nil
			}
		}
		r.Chunk, r.node.chunk.Root = r.node.chunk, r
	}
}

// sharedBy returns the nodes of a root that other roots load too, and all that those import.
func sharedBy(r *Root) map[*node]bool {
	shared := map[*node]bool{}
	var mark func(*node)
	mark = func(n *node) {
		if _, loads := slices.BinarySearch(n.roots, r.index); loads && !shared[n] {
			shared[n] = true
			for _, next := range n.edges {
				mark(next)
			}
		}
	}
	for _, n := range r.order {
		if len(n.roots) > 1 {
			mark(n)
		}
	}
	return shared
}

// chunkBefore returns the chunk of n's predecessor if n can join it, or else nil.
func chunkBefore(n, before *node) *Chunk {
	switch {
	case before == nil || n.alone || !slices.Equal(n.waits, before.waits):
		return nil
	case before.alone && (n.root == nil || before.cycle != nil): // a root runs no code
		return nil
	}
	return before.chunk
}

// putPrivate places n, and ahead of it some nodes whose order does not matter. Those must not wait with it.
func (p *Plan) putPrivate(unordered []*node, n, before *node) {
	chunk := chunkBefore(n, before)
	if n.waits == nil && !n.alone {
		p.put(chunk, append(unordered, n)...)
		return
	}
	if before != nil && before.waits == nil && !before.alone {
		p.put(before.chunk, unordered...)
	} else if unordered != nil {
		p.put(nil, unordered...)
	}
	p.put(chunk, n)
}

// put adds nodes to a chunk, or to a new one if that is nil.
func (p *Plan) put(c *Chunk, nodes ...*node) *Chunk {
	if c == nil {
		c = new(Chunk)
		p.Chunks = append(p.Chunks, c)
	}
	for _, n := range nodes {
		n.chunk, c.nodes = c, append(c.nodes, n)
	}
	return c
}

func (p *Plan) groupStyles() {
	before := p.predecessors(func(n *node) bool { return n.Sheet })
	groups := map[*node]*Styles{}
	for _, r := range p.Roots {
		for _, n := range r.order {
			if !n.Sheet {
				continue
			}
			if groups[n] == nil {
				if groups[n] = groups[before[n]]; groups[n] == nil {
					groups[n] = new(Styles)
					p.Styles = append(p.Styles, groups[n])
				}
				groups[n].Sheets = append(groups[n].Sheets, n.name)
			}
			if before[n] == nil {
				r.Styles = append(r.Styles, groups[n])
			}
		}
	}
}
