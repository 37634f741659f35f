package spec

import "github.com/vuelex/vuelex/internal/spec/engine/machine"

// Counts declares the register as a counter, with its comment. A counter has a number in place of a text, and starts at zero.
func (r Register) Counts(doc string) Decl {
	return Decl{machine.Decl{Name: string(r), Doc: doc, Counter: true, Pos: callers().pos()}, registerDecl}
}

// IfZero requires the counter to be zero.
func (r Rule) IfZero(counter Register) Rule {
	return r.need(machine.Need{On: machine.Counted, Register: string(counter)})
}

// UnlessZero requires the counter to be more than zero.
func (r Rule) UnlessZero(counter Register) Rule {
	return r.need(machine.Need{On: machine.Counted, Register: string(counter), Holds: true})
}

// Increment adds one to the counter.
func (r Rule) Increment(counter Register) Rule { return r.do(machine.Increment, string(counter)) }

// Decrement takes one from the counter, unless it is zero.
func (r Rule) Decrement(counter Register) Rule { return r.do(machine.Decrement, string(counter)) }

// Zero sets the counter to zero.
func (r Rule) Zero(counter Register) Rule { return r.do(machine.Zero, string(counter)) }
