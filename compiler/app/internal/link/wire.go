package link

import "slices"

// wire gives each chunk its imports and exports, and drops those that would be empty.
func (p *Plan) wire() {
	p.Chunks = slices.DeleteFunc(p.Chunks, (*Chunk).isEmpty)
	kept := map[*Chunk]bool{}
	for _, c := range p.Chunks {
		kept[c] = true
	}
	for _, c := range p.Chunks {
		added := map[*Chunk]bool{c: true}
		add := func(n *node) {
			if kept[n.chunk] && !added[n.chunk] {
				added[n.chunk], c.Imports = true, append(c.Imports, n.chunk)
			}
		}
		switch first := c.nodes[0]; {
		case c.Root != nil:
			walk(c.Root.node, slices.Clone(c.Root.loaded), add)
		case first.alone && first.cycle != nil:
			walk(first, newBitset(len(p.bundle.nodes)), add)
		}
		c.bindings = map[*Chunk][]string{}
		for _, n := range c.nodes {
			for _, next := range n.edges {
				if next.waits != nil {
					add(next)
				}
			}
			for _, u := range n.uses {
				if from := u.of.chunk; from != c {
					add(u.of)
					c.bindings[from], from.exports = append(c.bindings[from], u.name), append(from.exports, u.name)
				}
			}
			c.Calls = append(c.Calls, n.calls...)
			if n.name != "" && n.pieces != nil {
				c.Module = n.name
			}
		}
	}
}

// isEmpty is false for a chunk that only passes on a wait, or that is part of a cycle.
func (c *Chunk) isEmpty() bool {
	return c.Root == nil && !slices.ContainsFunc(c.nodes, func(n *node) bool {
		return n.pieces != nil || n.text != "" || n.waits != nil || n.alone
	})
}

// walk visits what n imports, in the order in which it runs. It leaves what is
// behind a member of a cycle to that member's chunk, since it depends on where the cycle is entered.
func walk(n *node, seen bitset, visit func(*node)) {
	seen.add(n.index)
	for _, next := range n.edges {
		if !seen.add(next.index) {
			continue
		}
		if !next.alone || next.cycle == nil {
			walk(next, seen, visit)
		}
		visit(next)
	}
}
