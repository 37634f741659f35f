package spec

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Rule is a condition and the actions that follow, in order, when it holds. The
// machine stays in its state unless an action moves it. Methods return a
// changed copy, so a Rule can be the common start of several.
type Rule struct {
	rule  machine.Rule
	built stack
}

// On returns a rule that matches the items in sequence and consumes them.
func On(items ...Item) Rule {
	return Rule{machine.Rule{Consume: appendItems(nil, items)}, callers()}
}

// Match returns a rule that consumes the longest match of a regular expression
// in the syntax of package regexp, without anchors or lazy repetition. Match
// rules that are neighbours compete: the longest match wins, and of equal ones
// the first. A match counts only where the rule's guards and look-ahead hold.
// If a state has any, it also gets the rules that it lacks for the end of the
// input and for any other character, which is reported and emitted as "Unmatched".
func Match(pattern string) Rule {
	return Rule{machine.Rule{Consume: []machine.Item{{Op: machine.Pattern, Text: pattern}}}, callers()}
}

// Named gives a Match rule's pattern a name, which messages, traces and diagrams show in its place.
func (r Rule) Named(name string) Rule {
	r.rule.Name = name
	return r
}

// At returns a rule that matches the items in sequence and consumes nothing.
// With no items it always matches, at the end of the input too.
func At(items ...Item) Rule {
	return Rule{machine.Rule{Ahead: appendItems(nil, items)}, callers()}
}

// AtEOF returns a rule for the end of the input. It ends the scan, unless it moves to another state.
func AtEOF() Rule {
	return Rule{machine.Rule{Ahead: appendItems(nil, []Item{EOF})}, callers()}
}

// Before requires the items to follow what the rule consumes.
func (r Rule) Before(items ...Item) Rule {
	r.rule.Ahead = appendItems(r.rule.Ahead, items)
	return r
}

// NotBefore requires that the items, as a sequence, do not follow what the rule consumes.
func (r Rule) NotBefore(items ...Item) Rule {
	r.rule.NotAhead = appendItems(r.rule.NotAhead, items)
	return r
}

// If requires all the flags to be set.
func (r Rule) If(flags ...Flag) Rule {
	r.rule.If = appendFlags(r.rule.If, flags)
	return r
}

// Unless requires all the flags to be clear.
func (r Rule) Unless(flags ...Flag) Rule {
	r.rule.Unless = appendFlags(r.rule.Unless, flags)
	return r
}

// IfPushed requires a Push that no Pop has yet returned from.
func (r Rule) IfPushed() Rule { return r.need(machine.Need{On: machine.Pushed, Holds: true}) }

// UnlessPushed requires that every Push has had its Pop.
func (r Rule) UnlessPushed() Rule { return r.need(machine.Need{On: machine.Pushed}) }

// IfQueued requires a text in the register's queue.
func (r Rule) IfQueued(register Register) Rule {
	return r.need(machine.Need{On: machine.Queued, Register: string(register), Holds: true})
}

// UnlessQueued requires the register's queue to be empty.
func (r Rule) UnlessQueued(register Register) Rule {
	return r.need(machine.Need{On: machine.Queued, Register: string(register)})
}

func (r Rule) need(need machine.Need) Rule {
	r.rule.Needs = append(slices.Clip(r.rule.Needs), need)
	return r
}

func appendFlags(list []string, flags []Flag) []string {
	list = slices.Clip(list)
	for _, f := range flags {
		list = append(list, string(f))
	}
	return list
}

// Emit makes a token of the section, unless that is empty, and starts a new section.
func (r Rule) Emit(kind Kind) Rule { return r.do(machine.Emit, string(kind)) }

// EmitKeyword is Emit with the kind that the table has for the section's text, or else the other kind.
func (r Rule) EmitKeyword(table map[string]Kind, otherwise Kind) Rule {
	return r.emitFrom(table, otherwise, false)
}

// EmitFoldedKeyword is EmitKeyword with ASCII letters in either case.
func (r Rule) EmitFoldedKeyword(table map[string]Kind, otherwise Kind) Rule {
	return r.emitFrom(table, otherwise, true)
}

func (r Rule) emitFrom(table map[string]Kind, otherwise Kind, folded bool) Rule {
	keywords := &machine.Keywords{Kinds: map[string]string{}, Folded: folded}
	for word, kind := range table {
		keywords.Kinds[word] = string(kind)
	}
	r = r.Emit(otherwise)
	r.rule.Actions[len(r.rule.Actions)-1].Keywords = keywords
	return r
}

// Insert makes an empty token at the start of the section, for something that
// the language implies and the input does not spell out.
func (r Rule) Insert(kind Kind) Rule { return r.do(machine.Insert, string(kind)) }

// Flush is Emit for the part of the section that lies before this rule's match.
func (r Rule) Flush(kind Kind) Rule { return r.do(machine.Flush, string(kind)) }

// Skip drops the section without a token.
func (r Rule) Skip() Rule { return r.do(machine.Skip, "") }

// Report records an error at what the rule consumes or, for At, at the next character.
func (r Rule) Report(fault Fault) Rule { return r.do(machine.Report, string(fault)) }

// ReportSection records an error that covers the section.
func (r Rule) ReportSection(fault Fault) Rule { return r.do(machine.ReportSection, string(fault)) }

// Set sets the flags.
func (r Rule) Set(flags ...Flag) Rule { return r.each(machine.Set, flags) }

// Clear clears the flags.
func (r Rule) Clear(flags ...Flag) Rule { return r.each(machine.Clear, flags) }

// Store puts text into a register.
func (r Rule) Store(register Register, text string) Rule {
	r = r.do(machine.Store, string(register))
	r.rule.Actions[len(r.rule.Actions)-1].Text = text
	return r
}

// Capture puts what this rule consumes into a register.
func (r Rule) Capture(register Register) Rule { return r.do(machine.Capture, string(register)) }

// Enqueue adds the register's text to the end of the register's queue.
func (r Rule) Enqueue(register Register) Rule { return r.do(machine.Enqueue, string(register)) }

// Dequeue moves the first text of the register's queue into the register. If there is none, it empties the register.
func (r Rule) Dequeue(register Register) Rule { return r.do(machine.Dequeue, string(register)) }

// Hold sets the mark at the start of the section. The tokens from there on are
// kept from the caller, and so come in one batch, until Release, Retract or Yield.
func (r Rule) Hold() Rule { return r.do(machine.Hold, "") }

// Release lets go of the held tokens.
func (r Rule) Release() Rule { return r.do(machine.Release, "") }

// Retract takes back the held tokens, so that the section starts at the mark
// again. The position does not move.
func (r Rule) Retract() Rule { return r.do(machine.Retract, "") }

// Yield returns to the caller after the rule, so that it can see the tokens and
// change flags and registers before the next rule is chosen.
func (r Rule) Yield() Rule { return r.do(machine.Yield, "") }

// Go moves to a state.
func (r Rule) Go(state StateName) Rule { return r.do(machine.Go, string(state)) }

// Push moves to a state, from which Pop returns to this one or, if the rule
// also has a Go, to that one.
func (r Rule) Push(state StateName) Rule { return r.do(machine.Push, string(state)) }

// Pop returns from the latest Push, or to the start state if there is none.
func (r Rule) Pop() Rule { return r.do(machine.Pop, "") }

func (r Rule) do(verb machine.Verb, name string) Rule {
	r.rule.Actions = append(slices.Clip(r.rule.Actions), machine.Action{Verb: verb, Name: name})
	return r
}

func (r Rule) each(verb machine.Verb, flags []Flag) Rule {
	for _, f := range flags {
		r = r.do(verb, string(f))
	}
	return r
}
