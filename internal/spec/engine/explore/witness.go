package explore

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Witness is an input, and what the caller must do for it to show something.
type Witness struct {
	Input    string
	State    int // in which to start: 0, or an entry state to Seek to
	Settings []Setting
}

// Setting is a change that the caller makes to a flag or a register.
type Setting struct {
	Yields   int // how many come before it: 0 for the start
	Register bool
	Index    int    // of the flag or register
	On       bool   // for a flag
	Text     string // for a register
}

// Witnesses returns, by rule ID, a shortest input on which the rule fires. It
// prefers one that needs nothing of the caller. A rule is
// missing if it never fires, or if the search is too large.
func Witnesses(m *machine.Machine) map[int]Witness { return FullBudget.Witnesses(m) }

// Witnesses is the function of that name, with searches of this budget.
func (b Budget) Witnesses(m *machine.Machine) map[int]Witness {
	e := newExplorer(m, b)
	var wanted []event
	for _, rule := range m.Rules() {
		wanted = e.appendPossible(wanted, rule.ID, fires)
	}
	witnesses := map[int]Witness{}
	found, _ := e.find(exact, wanted)
	for firing, w := range found {
		witnesses[firing.index] = w
	}
	return witnesses
}

// Steps interprets the machine over the witness. It yields the run after each
// step, and the rule that fired, which is nil if none did.
func (w Witness) Steps(m *machine.Machine) iter.Seq2[*machine.Run, *machine.Rule] {
	return func(yield func(*machine.Run, *machine.Rule) bool) {
		run := m.Start(w.Input)
		run.State = w.State
		w.apply(run, 0)
		for yields := 0; !run.Done; {
			rule := run.Step()
			if rule != nil && rule.Has(machine.Yield) {
				yields++
				w.apply(run, yields)
			}
			if !yield(run, rule) {
				return
			}
		}
	}
}

func (w Witness) apply(run *machine.Run, yields int) {
	for _, s := range w.Settings {
		switch {
		case s.Yields != yields:
		case s.Register:
			run.Registers[s.Index] = s.Text
		case s.On:
			run.Flags |= 1 << s.Index
		default:
			run.Flags &^= 1 << s.Index
		}
	}
}

// Describe returns the quoted input, with what the caller must do.
func (w Witness) Describe(m *machine.Machine) string {
	var deeds []string
	if w.State != 0 {
		deeds = append(deeds, "seeks to "+m.States[w.State].Name)
	}
	for _, s := range w.Settings {
		var deed string
		switch {
		case s.Register:
			deed = fmt.Sprintf("sets %s to %q", m.Registers[s.Index].Name, s.Text)
		case s.On:
			deed = "sets " + m.Flags[s.Index].Name
		default:
			deed = "clears " + m.Flags[s.Index].Name
		}
		if s.Yields > 0 {
			deed += fmt.Sprint(" at yield ", s.Yields)
		}
		deeds = append(deeds, deed)
	}
	if deeds == nil {
		return fmt.Sprintf("%q", w.Input)
	}
	return fmt.Sprintf("%q if the caller %s", w.Input, strings.Join(deeds, " and "))
}

// mostIdleSteps is how many steps at one offset are taken for a loop that never ends.
const mostIdleSteps = 10000

// shows reports whether the event happens when the interpreter reads the witness.
func (w Witness) shows(m *machine.Machine, e event) bool {
	state, pos, idle, held := w.State, 0, 0, false
	written := make([]bool, len(m.Registers))
	for run, rule := range w.Steps(m) {
		idle++
		if run.Pos > pos {
			idle = 0
		}
		var happens bool
		switch ours := rule != nil && rule.ID == e.index; e.kind {
		case fires:
			happens = ours
		case gapAtCharacter, gapAtEnd:
			happens = rule == nil && state == e.index && (pos == len(w.Input)) == (e.kind == gapAtEnd)
		case loops:
			happens = ours && idle > mostIdleSteps/2
		case retractsNothing:
			happens = ours && retractsUnheld(rule, held)
		case readsUnset:
			happens = slices.ContainsFunc(m.States[state].Rules, func(tried machine.Rule) bool {
				return tried.ID == e.index && (rule == nil || rule.ID >= tried.ID) && readsUnsetRegister(m, &tried, written)
			})
		case losesText:
			happens = ours && run.Done && run.Section < run.Pos
		case looksUpMore: // a matter for surveys only
		}
		if happens || rule == nil || idle > mostIdleSteps {
			return happens
		}
		copy(written, run.Written)
		state, pos, held = run.State, run.Pos, rule.HoldsAfter(held)
	}
	return false
}

func retractsUnheld(rule *machine.Rule, held bool) bool {
	for _, a := range rule.Actions {
		if a.Verb == machine.Retract && !held {
			return true
		}
		held = a.Verb == machine.Hold || held && a.Verb != machine.Release && a.Verb != machine.Retract
	}
	return false
}

// readsUnsetRegister reports whether the rule reads a register that has had no text.
func readsUnsetRegister(m *machine.Machine, rule *machine.Rule, written []bool) bool {
	return readsAny(slices.Concat(rule.Items(), rule.NotAhead), func(register int) bool {
		return !written[register] && m.Registers[register].Default == "" && !m.Registers[register].ByCaller
	})
}
