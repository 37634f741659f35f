package spec

import "github.com/vuelex/vuelex/internal/spec/engine/machine"

// Captures matches the items in sequence. If the rule fires, the text that they
// took is put into the register before the first action.
func (r Register) Captures(items ...Item) Item {
	return compound{Op: machine.Captured, Text: string(r), Sequences: [][]machine.Item{appendItems(nil, items)}}
}

// sequence returns a choice of one, which appendItems takes apart.
func sequence(first Item, rest []Item) Item {
	return compound{Op: machine.Choice, Sequences: [][]machine.Item{appendItems(appendItems(nil, []Item{first}), rest)}}
}

func choice(first Item, others []Item) compound {
	c := compound{Op: machine.Choice}
	for _, it := range append([]Item{first}, others...) {
		if item := itemOf(it); item.Op == machine.Choice {
			c.Sequences = append(c.Sequences, item.Sequences...)
		} else {
			c.Sequences = append(c.Sequences, []machine.Item{item})
		}
	}
	return c
}

func optional(it Item) Item {
	c := choice(it, nil)
	c.Sequences = append(c.Sequences, nil)
	return c
}

// Then is [Item.Then].
func (l Lit) Then(items ...Item) Item { return sequence(l, items) }

// Or is [Item.Or].
func (l Lit) Or(others ...Item) Item { return choice(l, others) }

// Optional is [Item.Optional].
func (l Lit) Optional() Item { return optional(l) }

// Then is [Item.Then].
func (f Fold) Then(items ...Item) Item { return sequence(f, items) }

// Or is [Item.Or].
func (f Fold) Or(others ...Item) Item { return choice(f, others) }

// Optional is [Item.Optional].
func (f Fold) Optional() Item { return optional(f) }

// Then is [Item.Then].
func (r Register) Then(items ...Item) Item { return sequence(r, items) }

// Or is [Item.Or].
func (r Register) Or(others ...Item) Item { return choice(r, others) }

// Optional is [Item.Optional].
func (r Register) Optional() Item { return optional(r) }

func (b builtin) Then(items ...Item) Item { return sequence(b, items) }
func (b builtin) Or(others ...Item) Item  { return choice(b, others) }
func (b builtin) Optional() Item          { return optional(b) }

func (a anyChar) Then(items ...Item) Item { return sequence(a, items) }
func (a anyChar) Or(others ...Item) Item  { return choice(a, others) }
func (a anyChar) Optional() Item          { return optional(a) }

func (c charSet) Then(items ...Item) Item { return sequence(c, items) }
func (c charSet) Or(others ...Item) Item  { return choice(c, others) }
func (c charSet) Optional() Item          { return optional(c) }

func (n namedSet) Then(items ...Item) Item { return sequence(n, items) }
func (n namedSet) Or(others ...Item) Item  { return choice(n, others) }
func (n namedSet) Optional() Item          { return optional(n) }

func (c compound) Then(items ...Item) Item { return sequence(c, items) }
func (c compound) Or(others ...Item) Item  { return choice(c, others) }
func (c compound) Optional() Item          { return optional(c) }

func (c comparedRegister) Then(items ...Item) Item { return sequence(c, items) }
func (c comparedRegister) Or(others ...Item) Item  { return choice(c, others) }
func (c comparedRegister) Optional() Item          { return optional(c) }
