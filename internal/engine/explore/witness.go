package explore

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/engine/machine"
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
func Witnesses(m *machine.Machine) map[int]Witness {
	possible := surveyAll(m)
	var wanted []event
	for _, rule := range m.Rules() {
		if e := (event{fires, rule.ID}); possible == nil || possible[e] {
			wanted = append(wanted, e)
		}
	}
	witnesses := map[int]Witness{}
	for e, w := range find(m, wanted) {
		witnesses[e.index] = w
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

// surveyAll returns all the events that may happen, or nil if there is too much to survey.
func surveyAll(m *machine.Machine) map[event]bool {
	for _, precision := range []precision{survey, rough} {
		possible := map[event]bool{}
		s := newSearch(m, precision, true)
		s.found = func(e event, _ *path) { possible[e] = true }
		if s.run(func(int) bool { return false }) {
			return possible
		}
	}
	return nil
}

// find returns a witness for as many of the events as it can.
func find(m *machine.Machine, wanted []event) map[event]Witness {
	witnesses := map[event]Witness{}
	for _, helped := range []bool{false, true} {
		if len(wanted) > 0 {
			maps.Copy(witnesses, newSearch(m, exact, helped).find(wanted))
		}
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(e event) bool { _, ok := witnesses[e]; return ok })
	}
	return witnesses
}

func (s *search) find(wanted []event) map[event]Witness {
	witnesses, costs, dearest := map[event]Witness{}, map[event]int{}, 0
	for _, e := range wanted {
		costs[e] = budget
	}
	s.found = func(e event, p *path) {
		cost := p.cost() + utf8.RuneCountInString(p.future.example)
		if cost >= costs[e] {
			return
		}
		w := Witness{p.input + p.future.example, p.entry, p.settings}
		if s.work += 10 * len(w.Input); w.shows(s.m, e) {
			witnesses[e], costs[e], dearest = w, cost, max(dearest, cost)
		}
	}
	s.run(func(cost int) bool { return len(witnesses) == len(wanted) && cost >= dearest })
	return witnesses
}

// mostIdleSteps is how many steps at one offset are taken for a loop that never ends.
const mostIdleSteps = 10000

// shows reports whether the event happens when the interpreter reads the witness.
func (w Witness) shows(m *machine.Machine, e event) bool {
	state, pos, idle, held := w.State, 0, 0, false
	written := make([]bool, len(m.Registers))
	for run, rule := range w.Steps(m) {
		if idle++; run.Pos > pos {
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
				return tried.ID == e.index && (rule == nil || rule.ID >= tried.ID) && unsetRegister(m, &tried, written) != ""
			})
		case losesText:
			happens = ours && run.Done && run.Section < run.Pos
		}
		if happens || rule == nil || idle > mostIdleSteps {
			return happens
		}
		for _, a := range rule.Actions {
			if a.Verb == machine.Store || a.Verb == machine.Capture {
				written[a.Index] = true
			}
		}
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

// unsetRegister returns the name of a register that the rule reads and that has had no text.
func unsetRegister(m *machine.Machine, rule *machine.Rule, written []bool) string {
	for _, item := range slices.Concat(rule.Items(), rule.NotAhead) {
		if item.ReadsRegister() && !written[item.Index] && m.Registers[item.Index].Default == "" && !m.Registers[item.Index].ByCaller {
			return item.Text
		}
	}
	return ""
}
