package link

import "slices"

// connect gives each node its edges: those of its imports that count, in their order.
//
// An import from a package without side effects counts only as far as it leads to a
// variable that is used. So a route gets no more of a library than it needs itself.
func (b *bundle) connect() {
	reexporters := map[*node][]*node{}
	for _, n := range b.nodes {
		if n.Package != "" && !n.isUsed {
			for _, name := range n.Imports {
				reexporters[b.byName[name]] = append(reexporters[b.byName[name]], n)
			}
		}
	}
	for _, n := range b.nodes { // not the steps that are added on the way
		b.connectNode(n, reexporters)
	}
}

func (b *bundle) connectNode(n *node, reexporters map[*node][]*node) {
	ways := map[*node]*node{} // by node, the import of n through which it is reached, or nil
	for _, name := range n.Imports {
		ways[b.byName[name]] = b.byName[name]
	}
	behind := map[*node][]*node{} // the reverse of that
	var wayTo func(*node) *node
	wayTo = func(target *node) *node {
		if way, known := ways[target]; known {
			return way
		}
		ways[target] = nil
		for _, between := range reexporters[target] {
			if way := wayTo(between); way != nil {
				ways[target], behind[way] = way, append(behind[way], target)
				break
			}
		}
		return ways[target]
	}
	used := map[*node]bool{}
	for _, u := range n.uses {
		used[u.of] = true
		wayTo(u.of)
	}

	added := map[*node]bool{nil: true, n: true}
	add := func(target *node) {
		if added[target] {
			return
		}
		added[target] = true
		if target.wrapper != nil && n.wrapper == nil && n.Static[target.name] && used[target] {
			target = b.startOf(target)
		}
		n.edges = append(n.edges, target)
	}
	if used[b.runtime] {
		add(b.runtime)
	}
	for _, name := range n.Imports {
		if target := b.byName[name]; target != nil && (b.alwaysCounts(target) || used[target] || behind[target] != nil) {
			add(target)
			for _, further := range behind[target] {
				add(further)
			}
		}
	}
	for _, u := range n.uses {
		add(u.of)
	}
}

func (b *bundle) alwaysCounts(n *node) bool {
	if component := b.byName[n.ScopedTo]; component != nil {
		return component.isUsed
	}
	return n.Sheet || n.Package == ""
}

// startOf returns the step that runs a wrapped module. Its importer does that too, but after all its other imports.
func (b *bundle) startOf(n *node) *node {
	if n.start == nil {
		n.start = b.add(n.name, &Module{Package: n.Package})
		n.start.text, n.start.effects = n.wrapper.Name+"();", true
		n.start.uses, n.start.edges = []use{{n.wrapper.Name, n}}, []*node{n}
	}
	return n.start
}

// findCycles gives each node in a cycle the list of its members, by Tarjan's method.
func (b *bundle) findCycles() {
	const finished = -1
	numbers, count := make([]int, len(b.nodes)), 0
	var stack []*node
	var visit func(*node) int
	visit = func(n *node) (lowest int) {
		count++
		own, bottom := count, len(stack)
		numbers[n.index], lowest, stack = own, own, append(stack, n)
		for _, next := range n.edges {
			switch number := numbers[next.index]; {
			case number == 0:
				lowest = min(lowest, visit(next))
			case number != finished:
				lowest = min(lowest, number)
			}
		}
		if lowest == own {
			members := slices.Clone(stack[bottom:])
			stack = stack[:bottom]
			for _, m := range members {
				numbers[m.index] = finished
				if len(members) > 1 {
					m.cycle = members
				}
			}
			findWaits(members)
		}
		return lowest
	}
	for _, n := range b.nodes {
		if numbers[n.index] == 0 {
			visit(n)
		}
	}
}

// findWaits is called for a cycle or a single node, after all that it imports.
func findWaits(members []*node) {
	var waits []int
	for _, m := range members {
		if m.awaits {
			waits = append(waits, m.index)
		}
		for _, next := range m.edges {
			waits = append(waits, next.waits...)
		}
	}
	slices.Sort(waits)
	waits = slices.Compact(waits)
	for _, m := range members {
		m.waits = waits
		if waits != nil && (m.awaits || m.cycle != nil) {
			m.waits, m.alone = []int{m.index}, true
		}
	}
}
