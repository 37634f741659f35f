package link

import "slices"

// findRoots works out what each root adds to the modules that have run when it is asked for.
// Those are the ones that all the roots that may ask for it have, so the sets shrink until they hold.
func (p *Plan) findRoots() {
	b := p.bundle
	for _, name := range b.Entries {
		start := b.add(name, new(Module))
		start.edges = []*node{b.byName[name]}
		p.addRoot(start, false, nil)
	}
	for _, r := range p.Roots {
		r.loaded = newBitset(len(b.nodes))
	}
	pending, isPending := slices.Clone(p.Roots), map[*Root]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		r := pending[0]
		isPending[r] = false
		loaded := slices.Clone(r.loaded)
		r.order = postorder(nil, r.node, loaded)
		for _, n := range r.order {
			for _, call := range n.calls {
				if next, changed := p.reach(call, loaded); changed && !isPending[next] {
					isPending[next], pending = true, append(pending, next)
				}
			}
		}
	}
}

// reach notes that a call may be made when the given nodes have run.
func (p *Plan) reach(call Call, loaded bitset) (r *Root, changed bool) {
	if call.Marker != Import {
		return nil, false
	}
	if r = p.Lazy(call.Key); r != nil {
		return r, r.loaded.intersect(loaded)
	}
	n := p.bundle.byName[p.bundle.Lazy[call.Key]]
	if n == nil {
		return nil, false
	}
	p.lazy[n.name] = p.addRoot(n, true, slices.Clone(loaded))
	return p.lazy[n.name], true
}

func (p *Plan) addRoot(n *node, isLazy bool, loaded bitset) *Root {
	n.root = &Root{Module: n.name, IsLazy: isLazy, index: len(p.Roots), node: n, loaded: loaded}
	if isLazy && len(n.Imports) > 0 {
		n.root.Module = n.Imports[0]
	}
	p.Roots = append(p.Roots, n.root)
	return n.root
}

// postorder appends the nodes that n reaches in the order in which they run, and adds them to seen.
func postorder(order []*node, n *node, seen bitset) []*node {
	if !seen.add(n.index) {
		return order
	}
	for _, next := range n.edges {
		order = postorder(order, next, seen)
	}
	return append(order, n)
}

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (s bitset) add(i int) (isNew bool) {
	bit := uint64(1) << (i % 64)
	isNew = s[i/64]&bit == 0
	s[i/64] |= bit
	return isNew
}

func (s bitset) intersect(other bitset) (changed bool) {
	for i, word := range other {
		changed = changed || s[i]&word != s[i]
		s[i] &= word
	}
	return changed
}
