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
	e := newExplorer(m)
	var wanted []event
	for _, rule := range m.Rules() {
		wanted = e.appendPossible(wanted, rule.ID, fires)
	}
	witnesses := map[int]Witness{}
	found, _ := find(m, e.runes, exact, wanted)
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

// explorer is a machine, and what a survey of it has found.
type explorer struct {
	m        *machine.Machine
	runes    []rune
	possible map[event]bool // all the events that may happen; nil if there is too much to survey
	coarse   bool           // the first survey gave up
}

func newExplorer(m *machine.Machine) explorer {
	e := explorer{m: m, runes: alphabet(m)}
	for _, precision := range []precision{survey, flat, rough, local} {
		if precision == flat && len(m.Returns) == 1 {
			continue // it would be the same survey
		}
		possible := map[event]bool{}
		s := newSearch(m, e.runes, precision, true)
		s.found = func(e event, _ path) { possible[e] = true }
		if s.run(func(int) bool { return false }) {
			e.possible = possible
			break
		}
		e.coarse = true
	}
	return e
}

func (e explorer) never(what event) bool { return e.possible != nil && !e.possible[what] }

// appendPossible appends those events of a rule or state that the survey has not ruled out.
func (e explorer) appendPossible(events []event, index int, kinds ...eventKind) []event {
	for _, kind := range kinds {
		if !e.never(event{kind, index}) {
			events = append(events, event{kind, index})
		}
	}
	return events
}

// find returns a witness for as many of the events as it can, and reports whether it gave up on the others.
func find(m *machine.Machine, runes []rune, precision precision, wanted []event) (witnesses map[event]Witness, gaveUp bool) {
	witnesses = map[event]Witness{}
	for _, helped := range []bool{false, true} {
		if len(wanted) == 0 || helped && !hasCaller(m) {
			break
		}
		s := newSearch(m, runes, precision, helped)
		maps.Copy(witnesses, s.find(wanted))
		wanted, gaveUp = unshown(wanted, witnesses), s.exhausted()
	}
	return witnesses, gaveUp && len(wanted) > 0
}

// unshown returns the events that have no witness.
func unshown(events []event, witnesses map[event]Witness) []event {
	return slices.DeleteFunc(slices.Clone(events), func(e event) bool { _, shown := witnesses[e]; return shown })
}

// hasCaller reports whether the caller may set anything, or seek.
func hasCaller(m *machine.Machine) bool {
	return slices.ContainsFunc(slices.Concat(m.Flags, m.Registers), func(d machine.Decl) bool { return d.ByCaller }) ||
		slices.ContainsFunc(m.States, func(s machine.State) bool { return s.Entry })
}

func (s *search) find(wanted []event) map[event]Witness {
	witnesses, costs, dearest := map[event]Witness{}, map[event]int{}, 0
	for _, e := range wanted {
		costs[e] = budget
	}
	s.found = func(e event, p path) {
		if p.cost() >= costs[e] {
			return
		}
		example := s.example(p.future)
		cost := p.cost() + utf8.RuneCountInString(example)
		if cost >= costs[e] {
			return
		}
		w := Witness{p.input + example, p.entry, p.settings}
		if s.spend(situationCost + nodeCost*len(w.Input)); w.shows(s.m, e) {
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
