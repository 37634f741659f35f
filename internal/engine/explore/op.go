package explore

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/engine/dfa"
	"github.com/vuelex/vuelex/internal/engine/machine"
)

type opKind uint8

const (
	opOne     opKind = iota // a character of set
	opMany                  // all the characters of set that follow
	opMaybe                 // a character of set, or else go on at other
	opMore                  // not the end of the input
	opEnd                   // the end of the input
	opUntil                 // all before text
	opPattern               // the longest match of automaton, if it is this pattern's
	opUnknown               // any text at all
)

// op is a step of a sequence of items, with the rest of that sequence. Equal
// sequences are the same pointer, and the empty one is nil.
type op struct {
	kind        opKind
	set         string // a byte for each symbol, 1 for a member
	text        string
	automaton   *dfa.DFA
	pattern     int
	next, other *op
}

func (o *op) has(symbol int) bool { return symbol != endOfInput && o.set[symbol] == 1 }

// compiler turns items into ops.
type compiler struct {
	runes []rune
	ops   map[op]*op
}

func (c *compiler) op(o op) *op {
	if c.ops[o] == nil {
		c.ops[o] = &o
	}
	return c.ops[o]
}

func (c *compiler) set(has func(rune) bool) string {
	set := make([]byte, len(c.runes))
	for i, r := range c.runes {
		if has(r) {
			set[i] = 1
		}
	}
	return string(set)
}

func (c *compiler) one(set string, next *op) *op { return c.op(op{kind: opOne, set: set, next: next}) }

// text compiles all of a text or, if part is set, as much of its start as there is.
func (c *compiler) text(text string, compare scan.Compare, part bool, after *op) *op {
	if text == "" {
		return c.one(c.set(machine.Class(nil).Has), nil)
	}
	next := after
	for i, want := range slices.Backward(strings.Split(text, "")) {
		set := c.set(func(r rune) bool { return scan.Whole(string(r), want, compare) > 0 })
		if part && i > 0 {
			next = c.op(op{kind: opMaybe, set: set, next: next, other: after})
		} else {
			next = c.one(set, next)
		}
	}
	return next
}

// opaque reports whether the item matches something that the spec alone does not fix.
func opaque(item machine.Item) bool {
	return item.ReadsRegister() || item.Op == machine.CharRef || item.Op == machine.AttrCharRef
}

// sequence compiles items. Without registers, an opaque item takes any text but the empty one.
func (c *compiler) sequence(items []machine.Item, register func(index int) string) *op {
	var next *op
	for _, item := range slices.Backward(items) {
		if register == nil && opaque(item) {
			first := item.First()
			next = c.one(c.set(func(r rune) bool { return first[string(r)[0]] }), c.op(op{kind: opUnknown, next: next}))
			continue
		}
		switch item.Op {
		case machine.Lit:
			next = c.text(item.Text, scan.Exact, false, next)
		case machine.Fold:
			next = c.text(item.Text, scan.Folded, false, next)
		case machine.Reg, machine.RegPart:
			next = c.text(register(item.Index), item.Compare, item.Op == machine.RegPart, next)
		case machine.CharRef, machine.AttrCharRef:
			next = c.text(sampleRef, scan.Exact, false, next)
		case machine.One:
			next = c.one(c.set(item.Class.Has), next)
		case machine.Many, machine.Some:
			if next = c.op(op{kind: opMany, set: c.set(item.Class.Has), next: next}); item.Op == machine.Some {
				next = c.one(next.set, next)
			}
		case machine.UntilClass:
			next = c.op(op{kind: opMany, set: c.set(item.Class.Not().Has), next: c.op(op{kind: opMore, next: next})})
		case machine.UntilLit:
			next = c.op(op{kind: opUntil, text: item.Text, next: next, other: c.text(item.Text, scan.Exact, false, nil)})
		case machine.EOF:
			next = c.op(op{kind: opEnd, next: next})
		case machine.Pattern:
			next = c.op(op{kind: opPattern, automaton: item.DFA, pattern: item.Index})
		}
	}
	return next
}

// thread is a match in progress. Items never backtrack, so it has one future for each input.
type thread struct {
	op      *op
	partial string // opUntil: the start of its text that has just been read
	state   int    // opPattern
}

func begin(o *op) thread {
	if o != nil && o.kind == opPattern {
		return thread{op: o, state: o.automaton.Start}
	}
	return thread{op: o}
}

// matched reports whether the thread has succeeded, whatever follows.
func (t thread) matched() bool { return t.op == nil || t.op.kind == opUnknown }

// step returns the thread after a symbol, or false if it fails. A pattern
// succeeds as soon as any pattern of its automaton does.
func (c *compiler) step(t thread, symbol int) (thread, bool) {
	for !t.matched() {
		switch o := t.op; {
		case o.kind == opOne:
			return begin(o.next), o.has(symbol)
		case o.kind == opMany && o.has(symbol):
			return t, true
		case o.kind == opMaybe && o.has(symbol):
			return begin(o.next), true
		case o.kind == opMaybe:
			t = begin(o.other)
		case o.kind == opMany, o.kind == opMore && symbol != endOfInput, o.kind == opEnd && symbol == endOfInput:
			t = begin(o.next)
		case o.kind == opUntil && symbol != endOfInput:
			return c.stepUntil(t, symbol)
		case o.kind == opPattern && symbol != endOfInput:
			if t.state = o.automaton.Step(t.state, c.runes[symbol]); o.automaton.Accept[t.state] >= 0 {
				return thread{}, true
			}
			return t, t.state != dfa.Dead
		default:
			return t, false
		}
	}
	return t, true
}

func (c *compiler) stepUntil(t thread, symbol int) (thread, bool) {
	text := t.op.text
	for t.partial += string(c.runes[symbol]); !strings.HasPrefix(text, t.partial); {
		t.partial = t.partial[1:]
	}
	if t.partial != text {
		return t, true
	}
	// The next item starts before the text that was found.
	t, alive := begin(t.op.next), true
	for _, r := range text {
		if t, alive = c.step(t, slices.Index(c.runes, r)); !alive {
			break
		}
	}
	return t, alive
}
