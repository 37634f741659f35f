package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/engine/machine"
)

// memory has a byte for each flag and then for each register. A flag's is 0 or
// 1. A register's is unset, or else indexes search.texts.
type memory string

const (
	unset = 0
	// open marks a cell that the caller has had the chance to change, and that no rule has read since.
	open = 0x80
)

func (m memory) with(cell int, value byte) memory {
	if m[cell] == value {
		return m
	}
	changed := []byte(m)
	changed[cell] = value
	return memory(changed)
}

// reopened returns m with those cells open.
func (m memory) reopened(cells []int) memory {
	changed := []byte(m)
	for _, cell := range cells {
		changed[cell] |= open
	}
	return memory(changed)
}

// essence returns m without what cannot bear on the rest of the scan.
func (m memory) essence(live []bool) memory {
	changed := []byte(m)
	for cell, value := range changed {
		if !live[cell] || value&open != 0 {
			changed[cell] = open
		}
	}
	return memory(changed)
}

// reads lists the cells on which a rule's condition depends.
func reads(m *machine.Machine, rule *machine.Rule) []int {
	var cells []int
	for flag := range m.Flags {
		if (rule.IfMask|rule.UnlessMask)>>flag&1 != 0 {
			cells = append(cells, flag)
		}
	}
	for _, item := range slices.Concat(rule.Items(), rule.NotAhead) {
		if item.ReadsRegister() {
			cells = append(cells, len(m.Flags)+item.Index)
		}
	}
	return cells
}

// writes reports whether a rule replaces a cell.
func writes(m *machine.Machine, rule *machine.Rule, cell int) bool {
	first, second := machine.Set, machine.Clear
	if cell >= len(m.Flags) {
		first, second, cell = machine.Store, machine.Capture, cell-len(m.Flags)
	}
	return slices.ContainsFunc(rule.Actions, func(a machine.Action) bool {
		return (a.Verb == first || a.Verb == second) && a.Index == cell
	})
}

// liveness says of each cell whether its value can be read later.
type liveness struct {
	byState [][]bool
	byRule  [][]bool // at the time that the rule is chosen; the first of some rival patterns stands for all
}

func newLiveness(m *machine.Machine, byCaller []int) liveness {
	cells := len(m.Flags) + len(m.Registers)
	l := liveness{make([][]bool, len(m.States)), make([][]bool, m.RuleCount())}
	for state := range l.byState {
		l.byState[state] = make([]bool, cells)
	}
	for state, rule := range m.Rules() {
		l.byRule[rule.ID] = make([]bool, cells)
		for _, cell := range reads(m, rule) {
			l.byState[state][cell] = true
		}
	}
	for changed := cells > 0; changed; {
		changed = false
		for state := range slices.Backward(m.States) {
			for i := range m.States[state].Rules {
				changed = l.spread(m, state, &m.States[state].Rules[i], byCaller) || changed
			}
		}
	}
	return l
}

// spread marks the cells that are live after a rule and that it leaves alone. It reports whether any is new.
func (l liveness) spread(m *machine.Machine, state int, rule *machine.Rule, byCaller []int) (changed bool) {
	own, next, yields := l.byRule[rule.ID], m.Next(state, rule), rule.Has(machine.Yield)
	if rule.IsPattern() {
		own = l.byRule[rule.ID-rule.Consume[0].Index]
	}
	for cell, live := range own {
		kept := !live && !writes(m, rule, cell) && (!yields || !slices.Contains(byCaller, cell))
		if kept && slices.ContainsFunc(next, func(to int) bool { return l.byState[to][cell] }) {
			own[cell], l.byState[state][cell], changed = true, true, true
		}
	}
	return changed
}
