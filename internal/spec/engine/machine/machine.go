// Package machine is the inside of a spec: its data, the checks of its names and
// its interpreter. Package spec builds one, and package gen turns one into Go.
package machine

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
)

// Pos is the place in Go source where a state or rule is declared.
type Pos struct {
	File string
	Line int
}

// String returns "file.go:line".
func (p Pos) String() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// Decl declares a token kind, flag, register or fault.
type Decl struct {
	Name, Doc string
	Default   string // of a register
	ByCaller  bool   // the caller may change this flag or register, at the start and at each Yield
	Counter   bool   // the register has a number, and no text
	Pos       Pos
}

// Machine is a spec. Its first state is the start. Resolve fills in the indexes.
type Machine struct {
	Name, Doc                       string
	Kinds, Flags, Registers, Faults []Decl
	States                          []State
	Pluggable, ShortInputs          bool
	TabWidth                        int

	// Unchecked is the questions that the checks have left open.
	Unchecked []Problem

	Returns []int // the states that Pop can lead to
}

// State is an ordered list of rules, of which the first that matches fires.
type State struct {
	Name, Group string
	Rules       []Rule
	Entry       bool // the caller may seek to it
	Pos         Pos
}

// Rule is a condition and the actions that follow when it holds.
type Rule struct {
	Consume, Ahead, NotAhead []Item
	If, Unless               []string
	Needs                    []Need
	Actions                  []Action
	Pos                      Pos
	Helper                   Pos    // where it is built, if that is in a function called at Pos
	Name                     string // that the spec gives its pattern
	Implicit                 bool   // Resolve added it to a state with patterns

	ID                 int // dense over the machine, in order of declaration
	IfMask, UnlessMask uint32
}

// Need is a guard on something else than a flag.
type Need struct {
	On       Subject
	Register string // for Queued and Counted
	Index    int    // of the register
	Holds    bool   // or else the guard wants the opposite
}

// Subject is what a Need asks.
type Subject uint8

// The subjects.
const (
	Queued    Subject = iota // the register's queue has a text
	Counted                  // the counter is not zero
	Pushed                   // the stack has a state
	Deeper                   // the measured width is more than that of the innermost block
	Shallower                // it is less
)

// OnRegister reports whether the guard is about a queue or a counter.
func (n Need) OnRegister() bool { return n.On == Queued || n.On == Counted }

// OnIndentation reports whether the guard compares the measured width.
func (n Need) OnIndentation() bool { return n.On == Deeper || n.On == Shallower }

// Verb is what an action does.
type Verb uint8

// The verbs. The methods of spec.Rule with the same names document them.
const (
	Flush Verb = iota
	Emit
	Skip
	Report
	ReportSection
	Set
	Clear
	Store
	Capture
	Hold
	Release
	Retract
	Yield
	Go
	Push
	Pop
	Insert
	Enqueue
	Dequeue
	Increment
	Decrement
	Zero
	Measure
	Indent
	Dedent
)

// Action is one effect of a rule.
type Action struct {
	Verb  Verb
	Name  string // of the kind, fault, flag, register or state, as the verb has it
	Text  string // for Store
	Index int    // of Name among its declarations

	Keywords *Keywords // for Emit: the texts that are of other kinds than Name
}

// Find returns the rule's last action with this verb.
func (r *Rule) Find(verb Verb) (Action, bool) {
	for i := len(r.Actions) - 1; i >= 0; i-- {
		if r.Actions[i].Verb == verb {
			return r.Actions[i], true
		}
	}
	return Action{}, false
}

// Has reports whether the rule has an action with any of the verbs.
func (r *Rule) Has(verbs ...Verb) bool {
	for i := range r.Actions {
		if slices.Contains(verbs, r.Actions[i].Verb) {
			return true
		}
	}
	return false
}

// Guarded reports whether the rule depends on what the machine remembers.
func (r *Rule) Guarded() bool { return len(r.If)+len(r.Unless)+len(r.Needs) > 0 }

// Asks reports whether the rule has a guard on any of the subjects.
func (r *Rule) Asks(subjects ...Subject) bool {
	return slices.ContainsFunc(r.Needs, func(n Need) bool { return slices.Contains(subjects, n.On) })
}

// Indents reports whether the rule tests or changes the indentation.
func (r *Rule) Indents() bool { return r.Asks(Deeper, Shallower) || r.Has(Measure, Indent, Dedent) }

// LooksAhead reports whether the rule depends on input that it does not consume.
func (r *Rule) LooksAhead() bool { return len(r.Ahead)+len(r.NotAhead) > 0 }

// AllItems yields each item of the rule, and each item within those.
func (r *Rule) AllItems() iter.Seq[*Item] { return Within(r.Consume, r.Ahead, r.NotAhead) }

// MayWrite reports whether the rule can change a register.
func (r *Rule) MayWrite(register int) bool {
	for item := range Within(r.Consume) {
		if item.Op == Captured && item.Index == register {
			return true
		}
	}
	return slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Writes(register) })
}

// Writes reports whether the action replaces the text of a register.
func (a Action) Writes(register int) bool {
	return (a.Verb == Store || a.Verb == Capture || a.Verb == Dequeue) && a.Index == register
}

// Items returns what the rule needs to see, in the order of the input.
func (r *Rule) Items() []Item { return slices.Concat(r.Consume, r.Ahead) }

// AtEOF reports whether the rule fires at the end of input only.
func (r *Rule) AtEOF() bool {
	return len(r.Consume) == 0 && len(r.Ahead) > 0 && r.Ahead[0].Op == EOF
}

// Ends reports whether the rule ends the scan.
func (r *Rule) Ends() bool { return r.AtEOF() && !r.Has(Go, Push, Pop) }

// Advances reports whether the rule consumes at least one byte whenever it fires.
func (r *Rule) Advances() bool { return !allNullable(r.Consume) }

// SameCondition reports whether two rules are written to fire in the same cases.
func (r *Rule) SameCondition(other *Rule) bool {
	sameNeed := func(a, b Need) bool { return a.String() == b.String() }
	return sameItems(r.Consume, other.Consume) && sameItems(r.Ahead, other.Ahead) && sameItems(r.NotAhead, other.NotAhead) &&
		slices.Equal(r.If, other.If) && slices.Equal(r.Unless, other.Unless) && slices.EqualFunc(r.Needs, other.Needs, sameNeed)
}

// Clone returns a copy that shares nothing with r that Resolve writes to.
func (r *Rule) Clone() Rule {
	c := *r
	c.Consume, c.Ahead, c.NotAhead = cloneItems(r.Consume), cloneItems(r.Ahead), cloneItems(r.NotAhead)
	c.Needs, c.Actions = slices.Clone(r.Needs), slices.Clone(r.Actions)
	return c
}

// Rules yields each rule in order, with the index of its state.
func (m *Machine) Rules() iter.Seq2[int, *Rule] {
	return func(yield func(int, *Rule) bool) {
		for index, state := range m.States {
			for i := range state.Rules {
				if !yield(index, &state.Rules[i]) {
					return
				}
			}
		}
	}
}

// RuleCount returns the number of rules, which bounds their IDs.
func (m *Machine) RuleCount() int {
	n := 0
	for _, state := range m.States {
		n += len(state.Rules)
	}
	return n
}

// Handle carries a Machine inside a public type without showing it.
type Handle struct{ machine *Machine }

// Wrap returns the Handle of m.
func Wrap(m *Machine) Handle { return Handle{m} }

// Machine returns what was wrapped.
func (h Handle) Machine() *Machine { return h.machine }
