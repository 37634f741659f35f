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
	Pos       Pos
}

// Machine is a spec. Its first state is the start. Resolve fills in the indexes.
type Machine struct {
	Name, Doc                       string
	Kinds, Flags, Registers, Faults []Decl
	States                          []State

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
	Actions                  []Action
	Pos                      Pos
	Helper                   Pos  // where it is built, if that is in a function called at Pos
	Implicit                 bool // Resolve added it to a state with patterns

	ID                 int // dense over the machine, in order of declaration
	IfMask, UnlessMask uint32
}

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
)

// Action is one effect of a rule.
type Action struct {
	Verb  Verb
	Name  string // of the kind, fault, flag, register or state, as the verb has it
	Text  string // for Store
	Index int    // of Name among its declarations
}

// Find returns the rule's last action with this verb.
func (r *Rule) Find(verb Verb) (Action, bool) {
	for _, a := range slices.Backward(r.Actions) {
		if a.Verb == verb {
			return a, true
		}
	}
	return Action{}, false
}

// Has reports whether the rule has an action with any of the verbs.
func (r *Rule) Has(verbs ...Verb) bool {
	return slices.ContainsFunc(r.Actions, func(a Action) bool { return slices.Contains(verbs, a.Verb) })
}

// Guarded reports whether the rule depends on flags.
func (r *Rule) Guarded() bool { return len(r.If)+len(r.Unless) > 0 }

// Items returns what the rule needs to see, in the order of the input.
func (r *Rule) Items() []Item { return slices.Concat(r.Consume, r.Ahead) }

// AtEOF reports whether the rule fires at the end of input only.
func (r *Rule) AtEOF() bool {
	return len(r.Consume) == 0 && len(r.Ahead) > 0 && r.Ahead[0].Op == EOF
}

// Ends reports whether the rule ends the scan.
func (r *Rule) Ends() bool { return r.AtEOF() && !r.Has(Go, Push, Pop) }

// Advances reports whether the rule consumes at least one byte whenever it fires.
func (r *Rule) Advances() bool {
	return slices.ContainsFunc(r.Consume, func(item Item) bool { return !item.Nullable() })
}

// SameCondition reports whether two rules are written to fire in the same cases.
func (r *Rule) SameCondition(other *Rule) bool {
	same := func(a, b Item) bool {
		return a.Op == b.Op && a.Text == b.Text && a.Compare == b.Compare && slices.Equal(a.Class, b.Class)
	}
	return slices.EqualFunc(r.Consume, other.Consume, same) && slices.EqualFunc(r.Ahead, other.Ahead, same) &&
		slices.EqualFunc(r.NotAhead, other.NotAhead, same) && slices.Equal(r.If, other.If) && slices.Equal(r.Unless, other.Unless)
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
