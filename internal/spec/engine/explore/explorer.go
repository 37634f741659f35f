package explore

import (
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// explorer is a machine, and what a survey of it has found.
type explorer struct {
	m        *machine.Machine
	runes    []rune
	budget   Budget
	possible map[event]bool // all the events that may happen; nil if there is too much to survey
	coarse   bool           // the first survey gave up
}

func newExplorer(m *machine.Machine, budget Budget) explorer {
	e := explorer{m: m, runes: alphabet(m), budget: budget}
	for _, precision := range []precision{survey, flat, rough, local} {
		if precision == flat && len(m.Returns) == 1 {
			continue // it would be the same survey
		}
		possible := map[event]bool{}
		s := e.newSearch(precision, true)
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
func (e explorer) find(precision precision, wanted []event) (witnesses map[event]Witness, gaveUp bool) {
	witnesses = map[event]Witness{}
	for _, helped := range []bool{false, true} {
		if len(wanted) == 0 || helped && !hasCaller(e.m) {
			break
		}
		s := e.newSearch(precision, helped)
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
		costs[e] = math.MaxInt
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
		s.spend(situationCost + nodeCost*len(w.Input))
		if w.shows(s.m, e) {
			witnesses[e], costs[e], dearest = w, cost, max(dearest, cost)
		}
	}
	s.run(func(cost int) bool { return len(witnesses) == len(wanted) && cost >= dearest })
	return witnesses
}
