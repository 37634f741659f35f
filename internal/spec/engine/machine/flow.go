package machine

import "slices"

// Next returns the states in which the scan can go on after a rule of state from.
func (m *Machine) Next(from int, rule *Rule) []int {
	if push, ok := rule.Find(Push); ok {
		return []int{push.Index}
	}
	switch {
	case rule.Ends():
		return nil
	case rule.Has(Pop):
		return m.Returns
	}
	return []int{rule.Target(from)}
}

// Target returns the state that the rule names with Go, or else its own, from.
// For a rule that pushes, it is the state to return to.
func (r *Rule) Target(from int) int {
	if to, ok := r.Find(Go); ok {
		return to.Index
	}
	return from
}

// findReturns lists the states that Pop can lead to.
func (m *Machine) findReturns() []int {
	states := []int{0} // when the stack is empty
	for from, state := range m.States {
		for _, rule := range state.Rules {
			if to := rule.Target(from); rule.Has(Push) && !slices.Contains(states, to) {
				states = append(states, to)
			}
		}
	}
	return states
}

// HoldsAfter reports whether tokens are held after the rule, given whether they were before.
func (r *Rule) HoldsAfter(before bool) bool {
	for _, a := range r.Actions {
		before = a.Verb == Hold || before && a.Verb != Release && a.Verb != Retract
	}
	return before && !r.Has(Yield)
}

// Holding says whether tokens are held when a state is entered.
type Holding uint8

// A state that some paths enter with tokens held, and some without, has both bits.
const (
	Free Holding = 1 << iota
	Held
)

// After returns how tokens can be held after a rule.
func (h Holding) After(rule *Rule) (after Holding) {
	for _, before := range [...]Holding{Free, Held} {
		if h&before != 0 && rule.HoldsAfter(before == Held) {
			after |= Held
		} else if h&before != 0 {
			after |= Free
		}
	}
	return after
}

// Holdings returns the Holding of each state.
func (m *Machine) Holdings() []Holding {
	holdings := make([]Holding, len(m.States))
	for i, state := range m.States {
		if i == 0 || state.Entry {
			holdings[i] = Free
		}
	}
	for changed := true; changed; {
		changed = false
		for from, rule := range m.Rules() {
			after := holdings[from].After(rule)
			for _, to := range m.Next(from, rule) {
				changed = changed || after&^holdings[to] != 0
				holdings[to] |= after
			}
		}
	}
	return holdings
}
