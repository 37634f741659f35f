package machine

import (
	"slices"
	"unicode/utf8"
)

// Token is a piece of input. Kind indexes Machine.Kinds; generated kinds are one higher.
type Token struct{ Kind, Start, End int }

// Error is a reported fault. Fault indexes Machine.Faults; generated faults are one higher.
type Error struct{ Fault, Start, End int }

// Run interprets a machine over one input, a rule at a time.
type Run struct {
	Machine   *Machine
	Src       string
	Flags     uint32
	Registers []string

	State        int
	Stack        []int
	Section, Pos int // the text in between is consumed and not yet emitted
	Tokens       []Token
	Errors       []Error
	Done         bool

	heldTokens, heldSection int
	long                    map[*Item]longRun
}

// longRun is the latest long way that an item has read: from any offset in [from, to) it ends alike.
type longRun struct {
	from, to int
	matched  bool
}

// shortRun is the longest run that is not worth remembering.
const shortRun = 256

// Held returns the index in Tokens of the first token after the latest Hold.
func (r *Run) Held() int { return r.heldTokens }

// Start returns a run at the start of src.
func (m *Machine) Start(src string) *Run {
	r := &Run{Machine: m, Src: src}
	for _, register := range m.Registers {
		r.Registers = append(r.Registers, register.Default)
	}
	return r
}

// Step fires one rule and returns it. It returns nil once the run is done.
func (r *Run) Step() *Rule {
	if r.Done {
		return nil
	}
	rules := r.Machine.States[r.State].Rules
	for i := range rules {
		if end := r.match(&rules[i]); end >= 0 {
			r.fire(&rules[i], end)
			return &rules[i]
		}
	}
	r.Done = true // the checks rule this out
	return nil
}

// match returns the position after what the rule consumes, or -1.
func (r *Run) match(rule *Rule) int {
	if r.Flags&rule.IfMask != rule.IfMask || r.Flags&rule.UnlessMask != 0 {
		return -1
	}
	end := r.matchItems(rule.Consume, r.Pos)
	if end < 0 || r.matchItems(rule.Ahead, end) < 0 || len(rule.NotAhead) > 0 && r.matchItems(rule.NotAhead, end) >= 0 {
		return -1
	}
	return end
}

func (r *Run) matchItems(items []Item, at int) int {
	for i := range items {
		n := r.matchItem(&items[i], at)
		if n < 0 {
			return -1
		}
		at += n
	}
	return at
}

// matchItem is Item.Match, but stays linear when rules ask again and again about one run.
func (r *Run) matchItem(item *Item, at int) int {
	searches := item.Op == UntilLit || item.Op == UntilClass
	if !searches && item.Op != Many && item.Op != Some {
		return item.Match(r.Src[at:], r.Registers)
	}
	if run := r.long[item]; run.from <= at && at < run.to {
		return lengthIf(run.matched, run.to-at)
	}
	n := item.Match(r.Src[at:], r.Registers)
	run := longRun{at, at + n, n >= 0}
	if searches && n < 0 {
		run.to = len(r.Src)
	}
	if run.to-run.from > shortRun {
		if r.long == nil {
			r.long = map[*Item]longRun{}
		}
		r.long[item] = run
	}
	return n
}

func (r *Run) fire(rule *Rule, end int) {
	from := r.Pos
	r.Pos = end
	for _, a := range rule.Actions {
		r.act(a, rule, from)
	}
	r.Done = rule.Ends()
	r.State = rule.Target(r.State)
	if push, ok := rule.Find(Push); ok {
		r.Stack, r.State = append(r.Stack, r.State), push.Index
	} else if rule.Has(Pop) {
		r.State = 0
		if top := len(r.Stack) - 1; top >= 0 {
			r.Stack, r.State = r.Stack[:top], r.Stack[top]
		}
	}
}

// act performs an action of a rule that has consumed the input since from.
func (r *Run) act(a Action, rule *Rule, from int) {
	switch a.Verb {
	case Flush:
		r.emit(a.Index, from)
	case Emit:
		r.emit(a.Index, r.Pos)
	case Skip:
		r.Section = r.Pos
	case Report:
		end := r.Pos
		if len(rule.Consume) == 0 {
			_, size := utf8.DecodeRuneInString(r.Src[from:])
			end += size
		}
		r.Errors = append(r.Errors, Error{a.Index, from, end})
	case ReportSection:
		r.Errors = append(r.Errors, Error{a.Index, r.Section, r.Pos})
	case Set:
		r.Flags |= 1 << a.Index
	case Clear:
		r.Flags &^= 1 << a.Index
	case Store:
		r.Registers[a.Index] = a.Text
	case Capture:
		r.Registers[a.Index] = r.Src[from:r.Pos]
	case Hold:
		r.heldTokens, r.heldSection = len(r.Tokens), r.Section
	case Retract:
		r.Tokens, r.Section = slices.Delete(r.Tokens, r.heldTokens, len(r.Tokens)), r.heldSection
	case Release, Yield, Go, Push, Pop:
	}
}

func (r *Run) emit(kind, end int) {
	if end > r.Section {
		r.Tokens = append(r.Tokens, Token{kind, r.Section, end})
		r.Section = end
	}
}
