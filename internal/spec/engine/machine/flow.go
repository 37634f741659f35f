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

// MayHold reports for each state whether some path enters it with tokens held.
func (m *Machine) MayHold() []bool {
	held := make([]bool, len(m.States))
	for changed := true; changed; {
		changed = false
		for from, state := range m.States {
			for _, rule := range state.Rules {
				if !rule.HoldsAfter(held[from]) {
					continue
				}
				for _, to := range m.Next(from, &rule) {
					changed = changed || !held[to]
					held[to] = true
				}
			}
		}
	}
	return held
}
