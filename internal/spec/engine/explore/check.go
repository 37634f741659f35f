package explore

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Check returns what is wrong with the behaviour of a resolved machine, in the
// order of its states, and the questions that it had to leave open.
func (b Budget) Check(m *machine.Machine) (problems, unchecked []machine.Problem) {
	c := checker{explorer: newExplorer(m, b)}
	var suspects, firings []event
	for state := range m.States {
		suspects = c.appendPossible(suspects, state, gapAtCharacter, gapAtEnd)
	}
	for _, rule := range m.Rules() {
		suspects = c.appendPossible(suspects, rule.ID, loops, retractsNothing, readsUnset, losesText)
		if c.coarse && !rule.Implicit { // a coarse survey overlooks dead rules, so each has to show an input
			firings = c.appendPossible(firings, rule.ID, fires)
		}
	}
	fired, _ := c.find(hasty, firings)
	suspects = append(suspects, unshown(firings, fired)...)
	var gaveUp bool
	c.witnesses, gaveUp = c.find(exact, suspects)

	for state := range m.States {
		c.state(state)
	}
	isSettled := func(e event) bool { return !gaveUp && e.kind != fires }
	return c.problems, c.unchecked(slices.DeleteFunc(unshown(suspects, c.witnesses), isSettled))
}

type checker struct {
	explorer
	witnesses map[event]Witness
	cycles    []string // that have been reported, as their sorted rules
	problems  []machine.Problem
}

// checkNames has the check that each kind of event is a matter for.
var checkNames = [...]string{
	fires: "dead-rule", gapAtCharacter: "missing-rule", gapAtEnd: "missing-rule", loops: "empty-cycle",
	retractsNothing: "unset-mark", readsUnset: "unset-register", losesText: "lost-text",
}

// unchecked returns a note for each check that has open questions, at the place of the first.
func (c *checker) unchecked(open []event) (notes []machine.Problem) {
	places := map[event]machine.Problem{}
	for state, def := range c.m.States {
		places[event{gapAtEnd, state}] = machine.Problem{Pos: def.Pos, Message: "state " + def.Name}
	}
	for state, rule := range c.m.Rules() {
		places[event{fires, rule.ID}] = machine.Problem{Pos: rule.Pos, Message: rule.Subject() + " in state " + c.m.States[state].Name}
	}
	byCheck := map[string][]event{}
	for _, e := range open {
		place := event{fires, e.index}
		if e.kind == gapAtCharacter || e.kind == gapAtEnd {
			place.kind = gapAtEnd
		}
		byCheck[checkNames[e.kind]] = append(byCheck[checkNames[e.kind]], place)
	}
	for _, check := range slices.Sorted(maps.Keys(byCheck)) {
		list := slices.Compact(byCheck[check])
		note := places[list[0]]
		if len(list) > 1 {
			note.Message += fmt.Sprintf(" and on %d more", len(list)-1)
		}
		note.Check, note.Message = check, "the spec has too many cases to follow, so this check gave up on "+note.Message
		notes = append(notes, note)
	}
	return notes
}

func (c *checker) state(index int) {
	state := &c.m.States[index]
	mayFire := func(rule machine.Rule) bool { return !c.never(event{fires, rule.ID}) }
	if c.never(event{gapAtCharacter, index}) && c.never(event{gapAtEnd, index}) && !slices.ContainsFunc(state.Rules, mayFire) {
		c.problems = append(c.problems, machine.Problem{Check: "unreachable-state", Pos: state.Pos,
			Message: fmt.Sprintf("no input leads to state %s; if the caller seeks to it, declare it with Entry", state.Name)})
		return
	}
	for _, kind := range []eventKind{gapAtCharacter, gapAtEnd} {
		if w, ok := c.witnesses[event{kind, index}]; ok {
			c.problems = append(c.problems, machine.Problem{Check: "missing-rule", Pos: state.Pos,
				Message: fmt.Sprintf("state %s has no rule for %s, as on the input %s", state.Name, c.gap(w), w.Describe(c.m))})
		}
	}
	for i := range state.Rules {
		c.rule(state, &state.Rules[i])
	}
}

// gap names what the scan stops at.
func (c *checker) gap(w Witness) string {
	rest := ""
	for run := range w.Steps(c.m) {
		rest = run.Src[run.Pos:]
	}
	if r, size := utf8.DecodeRuneInString(rest); size > 0 {
		return fmt.Sprintf("%q", r)
	}
	return "the end of the input"
}

func (c *checker) rule(state *machine.State, rule *machine.Rule) {
	report := func(check, what string) {
		c.problems = append(c.problems, rule.Problem(check, fmt.Sprintf("in state %s, %s %s", state.Name, rule.Subject(), what)))
	}
	shown := func(kind eventKind, what string) {
		if w, ok := c.witnesses[event{kind, rule.ID}]; ok {
			report(checkNames[kind], what+", as on the input "+w.Describe(c.m))
		}
	}
	if c.never(event{fires, rule.ID}) && !rule.Implicit {
		report("dead-rule", "can never fire"+c.whyDead(state, rule))
	} else if rule.IsPattern() && c.never(event{looksUpMore, rule.ID}) {
		for _, why := range deadKeywords(state, rule) {
			report("dead-keyword", why)
		}
	}
	if w, ok := c.witnesses[event{loops, rule.ID}]; ok {
		if states, isNew := c.cycle(w, rule); isNew {
			shown(loops, "is in a cycle that consumes nothing ("+states+")")
		}
	}
	shown(retractsNothing, "retracts when nothing is held")
	shown(readsUnset, "reads a register before anything sets it")
	shown(losesText, "ends the scan with text that is neither emitted nor skipped")
}

// cycle lists the states from a rule back to itself, and reports whether that cycle is yet to be reported.
func (c *checker) cycle(w Witness, rule *machine.Rule) (states string, isNew bool) {
	var names []string
	var ids []int
	pos, idle := 0, 0
	for run, fired := range w.Steps(c.m) {
		idle++
		if run.Pos > pos {
			pos, idle = run.Pos, 0
		}
		if ids == nil && (fired != rule || idle < mostIdleSteps/2) {
			continue
		}
		if ids != nil && fired == rule || fired == nil || idle > mostIdleSteps {
			break
		}
		names, ids = append(names, c.m.States[run.State].Name), append(ids, fired.ID)
	}
	slices.Sort(ids)
	key := fmt.Sprint(ids)
	isNew = !slices.Contains(c.cycles, key)
	c.cycles = append(c.cycles, key)
	return strings.Join(slices.Concat(names[len(names)-1:], names), " → "), isNew
}

// whyDead returns the end of the sentence that says that a rule never fires.
func (c *checker) whyDead(state *machine.State, dead *machine.Rule) string {
	for i, flag := range c.m.Flags {
		if dead.IfMask>>i&1 == 0 {
			continue
		}
		settable := flag.ByCaller
		for _, rule := range c.m.Rules() {
			settable = settable || slices.Contains(rule.Actions, machine.Action{Verb: machine.Set, Name: flag.Name, Index: i})
		}
		if !settable {
			return fmt.Sprintf(": no rule sets %s; if the caller does, declare it with SetByCaller", flag.Name)
		}
	}
	w, ok := c.alone(dead)
	if !ok {
		return ": its condition never holds"
	}
	if dead.Asks(machine.Deeper, machine.Shallower) || slices.ContainsFunc(dead.Needs, func(n machine.Need) bool { return n.On == machine.Counted && n.Holds }) {
		return ": wherever the counters and the indentation are as it needs them, if anywhere, an earlier rule comes first"
	}
	if slices.ContainsFunc(dead.Needs, func(n machine.Need) bool { return n.Holds }) {
		return ": wherever the stack and the queues are as it needs them, if anywhere, an earlier rule comes first"
	}
	w.State = slices.IndexFunc(c.m.States, func(s machine.State) bool { return s.Name == state.Name })
	for _, rule := range w.Steps(c.m) {
		if rule != nil && rule.ID < dead.ID {
			return fmt.Sprintf(": on %q, for one, %s at %s comes first", w.Input, rule.Subject(), rule.Pos)
		}
		if rule != nil && rule != dead && leader(rule) == leader(dead) {
			return fmt.Sprintf(": on %q, for one, %s at %s has a longer match", w.Input, rule.Subject(), rule.Pos)
		}
		break
	}
	return ": the rules that lead to the state rule it out"
}

// alone returns a shortest input for a rule that has no competitors, in a machine of its own.
func (c *checker) alone(rule *machine.Rule) (Witness, bool) {
	only := rule.Clone()
	only.Needs, only.Actions = nil, []machine.Action{{Verb: machine.Go, Name: "after"}}
	m := &machine.Machine{
		Name: c.m.Name, Flags: slices.Clone(c.m.Flags), Registers: slices.Clone(c.m.Registers),
		States: []machine.State{{Name: "only", Rules: []machine.Rule{only}}, {Name: "after"}},
	}
	for _, decls := range [][]machine.Decl{m.Flags, m.Registers} {
		for i := range decls {
			decls[i].ByCaller = !decls[i].Counter
		}
	}
	if m.Resolve() != nil {
		return Witness{}, false
	}
	witnesses, _ := explorer{m: m, runes: alphabet(m), budget: c.budget}.find(exact, []event{{fires, 0}})
	w, ok := witnesses[event{fires, 0}]
	return w, ok
}
