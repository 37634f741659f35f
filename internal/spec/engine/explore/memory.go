package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// memory has a cell of one byte for each flag, then each register, and then each
// register's queue. A flag's is 0 or 1. A register's is unset, or else indexes
// search.texts. A queue's is 0 if it is empty; or else 1 in a survey, and an
// index of search.queues in other searches. A counter is taken for a queue of
// empty texts. The last cell is the indentation's.
type memory string

const (
	unset = 0
	// open marks a cell that may hold anything until a rule reads it, as after the caller's chance to change it.
	open = 0x80
)

func queueCell(m *machine.Machine, register int) int {
	return len(m.Flags) + len(m.Registers) + register
}

func indentCell(m *machine.Machine) int { return queueCell(m, len(m.Registers)) }
func cellCount(m *machine.Machine) int  { return indentCell(m) + 1 }

// has reports whether a flag or queue is known to be filled, or known to be not.
func (m memory) has(cell int, filled bool) bool { return m[cell]&open == 0 && (m[cell] != 0) == filled }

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

// onlyLive returns m without what cannot bear on the rest of the scan.
func (m memory) onlyLive(live []bool) memory {
	changed := []byte(m)
	for cell, value := range changed {
		if !live[cell] || value&open != 0 {
			changed[cell] = open
		}
	}
	return memory(changed)
}

// leader returns the ID of the first of a rule's competitors, which stands for them all; or else its own.
func leader(rule *machine.Rule) int {
	if rule.IsPattern() {
		return rule.ID - rule.Consume[0].Index
	}
	return rule.ID
}

// reads lists the cells on which a rule depends, flags first.
func reads(m *machine.Machine, rule *machine.Rule) []int {
	var cells []int
	for flag := range m.Flags {
		if (rule.IfMask|rule.UnlessMask)>>flag&1 != 0 {
			cells = append(cells, flag)
		}
	}
	for _, need := range rule.Needs {
		if need.OnRegister() {
			cells = append(cells, queueCell(m, need.Index))
		} else if need.OnIndentation() {
			cells = append(cells, indentCell(m))
		}
	}
	for item := range rule.AllItems() {
		if item.ReadsRegister() {
			cells = append(cells, len(m.Flags)+item.Index)
		}
	}
	return append(cells, actionReads(m, rule)...)
}

// actionReads lists the cells on which the effect of a rule depends.
func actionReads(m *machine.Machine, rule *machine.Rule) (cells []int) {
	for _, a := range rule.Actions {
		switch a.Verb {
		case machine.Enqueue:
			cells = append(cells, len(m.Flags)+a.Index, queueCell(m, a.Index))
		case machine.Dequeue, machine.Increment, machine.Decrement:
			cells = append(cells, queueCell(m, a.Index))
		case machine.Measure, machine.Indent, machine.Dedent:
			cells = append(cells, indentCell(m))
		default:
		}
	}
	return cells
}

// readsAny reports whether some of the items, or of those within them, read a register that is picked.
func readsAny(items []machine.Item, picked func(register int) bool) bool {
	for item := range machine.Within(items) {
		if item.ReadsRegister() && picked(item.Index) {
			return true
		}
	}
	return false
}

// writes reports whether a rule's actions replace a cell.
func writes(m *machine.Machine, rule *machine.Rule, cell int) bool {
	return slices.ContainsFunc(rule.Actions, func(a machine.Action) bool {
		return (a.Verb == machine.Set || a.Verb == machine.Clear) && a.Index == cell || a.Writes(cell-len(m.Flags))
	})
}

// liveness says of each cell whether its value can be read later.
type liveness struct {
	byState [][]bool
	byRule  [][]bool // at the time that the rule is chosen; the first of some competing patterns stands for all
}

func newLiveness(m *machine.Machine, byCaller []int) liveness {
	cells := cellCount(m)
	l := liveness{make([][]bool, len(m.States)), make([][]bool, m.RuleCount())}
	for state := range l.byState {
		l.byState[state] = make([]bool, cells)
	}
	for state, rule := range m.Rules() {
		l.byRule[rule.ID] = make([]bool, cells)
		for _, cell := range reads(m, rule) {
			l.byState[state][cell] = true
		}
		for _, cell := range actionReads(m, rule) {
			l.byRule[leader(rule)][cell] = true
		}
	}
	for changed := true; changed; {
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
	own, next, yields := l.byRule[leader(rule)], m.Next(state, rule), rule.Has(machine.Yield)
	for cell, live := range own {
		kept := !live && !writes(m, rule, cell) && (!yields || !slices.Contains(byCaller, cell))
		if kept && slices.ContainsFunc(next, func(to int) bool { return l.byState[to][cell] }) {
			own[cell], l.byState[state][cell], changed = true, true, true
		}
	}
	return changed
}
