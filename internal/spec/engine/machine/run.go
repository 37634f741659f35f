package machine

import (
	"slices"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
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
	Queues    [][]string // by register
	Counts    []int      // by register
	Written   []bool     // by register: some rule has set it

	State        int
	Stack        []int
	Indentation  scan.Indentation
	Section, Pos int // the text in between is consumed and not yet emitted
	Tokens       []Token
	Errors       []Error
	Done         bool

	input                   *scan.Input
	heldTokens, heldSection int
	long                    map[*Item]longRun
	failures                map[competition]*scan.Failures
	captures                []capture // of the rule that is being matched
}

// Held returns the index in Tokens of the first token after the latest Hold.
func (r *Run) Held() int { return r.heldTokens }

// Start returns a run at the start of src.
func (m *Machine) Start(src string) *Run {
	n := len(m.Registers)
	r := &Run{Machine: m, Src: src, Queues: make([][]string, n), Counts: make([]int, n), Written: make([]bool, n), input: &scan.Input{Src: src}}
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
	rule, end := r.choose(r.Machine.States[r.State].Rules)
	if rule == nil {
		r.Done = true // the checks rule this out
		return nil
	}
	r.fire(rule, end)
	return rule
}

func (r *Run) fire(rule *Rule, end int) {
	from := r.Pos
	r.Pos = end
	for _, c := range r.captures {
		r.write(c.register, c.text)
	}
	for _, a := range rule.Actions {
		r.act(a, rule, from)
	}
	r.Done = rule.Ends()
	if len(rule.Actions) == 0 {
		return
	}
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
		r.emit(a.kindOf(r.Src[r.Section:r.Pos]), r.Pos)
	case Insert:
		r.Tokens = append(r.Tokens, Token{a.Index, r.Section, r.Section})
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
		r.write(a.Index, a.Text)
	case Capture:
		r.write(a.Index, r.Src[from:r.Pos])
	case Enqueue:
		r.Queues[a.Index] = append(r.Queues[a.Index], r.Registers[a.Index])
	case Dequeue:
		r.write(a.Index, "")
		if queue := r.Queues[a.Index]; len(queue) > 0 {
			r.Registers[a.Index], r.Queues[a.Index] = queue[0], queue[1:]
		}
	case Increment:
		r.Counts[a.Index]++
	case Decrement:
		r.Counts[a.Index] = max(r.Counts[a.Index]-1, 0)
	case Zero:
		r.Counts[a.Index] = 0
	case Measure:
		r.Indentation.Measure(r.Src[from:r.Pos], r.Machine.TabWidth)
	case Indent:
		r.Indentation.Indent()
	case Dedent:
		r.Indentation.Dedent()
	case Hold:
		r.heldTokens, r.heldSection = len(r.Tokens), r.Section
	case Retract:
		r.Tokens, r.Section = slices.Delete(r.Tokens, r.heldTokens, len(r.Tokens)), r.heldSection
	case Release, Yield, Go, Push, Pop:
	}
}

func (r *Run) write(register int, text string) {
	r.Registers[register], r.Written[register] = text, true
}

func (r *Run) emit(kind, end int) {
	if end > r.Section {
		r.Tokens = append(r.Tokens, Token{kind, r.Section, end})
		r.Section = end
	}
}
