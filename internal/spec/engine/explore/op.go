package explore

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

type opKind uint8

const (
	opOne      opKind = iota // a character of set
	opMany                   // all the characters of set that follow
	opBranch                 // nothing; go on at next if the test holds, or else at other
	opUntil                  // all before text
	opPatterns               // the longest match of the competitors
	opFrom                   // nothing; a capture starts
	opCapture                // nothing; the capture ends, and goes into register
	opUnknown                // any text at all
)

// op is a step of a sequence of items, with the rest of that sequence. Equal
// sequences are the same pointer, and the empty one is nil.
type op struct {
	kind        opKind
	set         string // a byte for each symbol, 1 for a member
	text        string
	test        claim // for opUntil, that text follows
	register    int
	competitors *competitors
	next, other *op
}

func (o *op) has(symbol int) bool { return symbol != endOfInput && o.set[symbol] == 1 }

func (cs *claims) op(o op) *op {
	known := cs.ops[o]
	if known == nil {
		cs.spend(2 * nodeCost)
		known = new(op)
		*known, cs.ops[o] = o, known
	}
	return known
}

func (cs *claims) set(has func(rune) bool) string {
	set := make([]byte, len(cs.runes))
	for i, r := range cs.runes {
		if has(r) {
			set[i] = 1
		}
	}
	return string(set)
}

func (cs *claims) one(set string, next *op) *op { return cs.op(op{kind: opOne, set: set, next: next}) }

func (cs *claims) branch(test claim, next, other *op) *op {
	return cs.op(op{kind: opBranch, test: test, next: next, other: other})
}

// require returns the op that takes nothing, and fails unless the test holds.
func (cs *claims) require(test claim, next *op) *op {
	if test == always {
		return next
	}
	return cs.branch(test, next, cs.one(strings.Repeat("\x00", len(cs.runes)), nil))
}

// atEnd returns the claim that no input is left.
func (cs *claims) atEnd() claim {
	return cs.not(cs.begin(cs.one(strings.Repeat("\x01", len(cs.runes)), nil)))
}

// text compiles all of a text or, if part is set, as much of its start as there is.
func (cs *claims) text(text string, compare scan.Compare, part bool, after *op) *op {
	if text == "" {
		return cs.require(never, nil)
	}
	next := after
	for i, want := range slices.Backward(strings.Split(text, "")) {
		set := cs.set(func(r rune) bool { return scan.Common(string(r), want, compare) == len(want) })
		next = cs.one(set, next)
		if part && i > 0 {
			next = cs.branch(cs.begin(cs.one(set, nil)), next, after)
		}
	}
	return next
}

// registers gives the text of a register. Where it is nil, an opaque item takes any text.
type registers func(index int) string

// sequence compiles items, to be followed by next.
func (cs *claims) sequence(items []machine.Item, register registers, next *op) *op {
	for _, item := range slices.Backward(items) {
		next = cs.item(item, register, next)
	}
	return next
}

func (cs *claims) item(item machine.Item, register registers, next *op) *op {
	if register == nil && item.Opaque() && item.Op != machine.Captured {
		next = cs.op(op{kind: opUnknown, next: next})
		if item.Nullable() {
			return next
		}
		first := item.First()
		return cs.one(cs.set(func(r rune) bool { return first[string(r)[0]] }), next)
	}
	switch item.Op {
	case machine.Lit:
		return cs.text(item.Text, scan.Exact, false, next)
	case machine.Fold:
		return cs.text(item.Text, scan.Folded, false, next)
	case machine.Reg, machine.RegPart:
		return cs.text(register(item.Index), item.Compare, item.Op == machine.RegPart, next)
	case machine.CharRef, machine.AttrCharRef:
		return cs.text(sampleRef, scan.Exact, false, next)
	case machine.One:
		return cs.one(cs.set(item.Class.Has), next)
	case machine.Many:
		return cs.op(op{kind: opMany, set: cs.set(item.Class.Has), next: next})
	case machine.Some:
		set := cs.set(item.Class.Has)
		return cs.one(set, cs.op(op{kind: opMany, set: set, next: next}))
	case machine.UntilClass:
		return cs.op(op{kind: opMany, set: cs.set(item.Class.Not().Has), next: cs.require(cs.not(cs.atEnd()), next)})
	case machine.UntilLit:
		return cs.op(op{kind: opUntil, text: item.Text, test: cs.begin(cs.text(item.Text, scan.Exact, false, nil)), next: next})
	case machine.EOF:
		return cs.require(cs.atEnd(), next)
	case machine.Choice:
		choice := cs.require(never, nil)
		for _, items := range slices.Backward(item.Sequences) {
			choice = cs.branch(cs.begin(cs.sequence(items, register, nil)), cs.sequence(items, register, next), choice)
		}
		return choice
	case machine.Captured:
		next = cs.op(op{kind: opCapture, register: item.Index, next: next})
		return cs.op(op{kind: opFrom, next: cs.sequence(item.Sequences[0], register, next)})
	case machine.Pattern: // competitors stands for these
	}
	return next
}

// thread is a match in progress. Items never backtrack, so it goes one way on each input.
type thread struct {
	op      *op
	partial string // opUntil: the start of its text that has just been read
	state   int    // opPatterns
}

func threadAt(o *op) thread {
	if o != nil && o.kind == opPatterns {
		return thread{op: o, state: o.competitors.Start}
	}
	return thread{op: o}
}

// begin returns the claim that the sequence from o on will match.
func (cs *claims) begin(o *op) claim {
	switch {
	case o == nil, o.kind == opUnknown:
		return always
	case o.kind == opFrom, o.kind == opCapture:
		return cs.begin(o.next)
	case o.kind == opBranch:
		// Branches join again, so a row of them would take exponential time without this memory.
		c, known := cs.branches[o]
		if !known {
			c = cs.ifElse(o.test, cs.begin(o.next), cs.begin(o.other))
			cs.branches[o] = c
		}
		return c
	case o.kind == opOne && !strings.Contains(o.set, "\x01"):
		return never
	}
	return cs.matches(threadAt(o))
}

// step returns the claim that a thread, having read a symbol, will match. A
// thread of patterns matches if any of them does, on at least one more character.
func (cs *claims) step(t thread, symbol int) claim {
	switch o := t.op; {
	case o.kind == opOne && o.has(symbol):
		return cs.begin(o.next)
	case o.kind == opMany && o.has(symbol):
		return cs.matches(t)
	case o.kind == opMany:
		return cs.after(cs.begin(o.next), symbol)
	case o.kind == opUntil && symbol != endOfInput:
		return cs.stepUntil(t, symbol)
	case o.kind == opPatterns && symbol != endOfInput:
		if t.state = o.competitors.step(t.state, symbol); t.state == dfa.Dead {
			return never
		}
		ends := never
		for _, i := range o.competitors.accepted(t.state) {
			ends = cs.or(ends, o.competitors.counts[i])
		}
		if ends == always {
			return always
		}
		return cs.or(ends, cs.matches(t))
	}
	return never
}

func (cs *claims) stepUntil(t thread, symbol int) claim {
	text := t.op.text
	for t.partial += string(cs.runes[symbol]); !strings.HasPrefix(text, t.partial); {
		t.partial = t.partial[1:]
	}
	if t.partial != text {
		return cs.matches(t)
	}
	// The next item starts before the text that was found.
	rest := cs.begin(t.op.next)
	for _, r := range text {
		rest = cs.after(rest, slices.Index(cs.runes, r))
	}
	return rest
}
