package trace

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/vuelex/vuelex/internal/spec/engine/diagram"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Table is rows of numbers from 0 up, as varints. In JSON that is one string,
// which is far quicker to write and to read than a list.
type Table []byte

// Add appends a row.
func (t *Table) Add(row ...int) {
	packed := *t
	for _, n := range row {
		packed = binary.AppendUvarint(packed, uint64(n))
	}
	*t = packed
}

// Rows returns the rows, given their length.
func (t Table) Rows(columns int) [][]int {
	var numbers []int
	for n, size := binary.Uvarint(t); size > 0; n, size = binary.Uvarint(t) {
		numbers, t = append(numbers, int(n)), t[size:]
	}
	return slices.Collect(slices.Chunk(numbers, columns))
}

// Units gives, for each byte offset in a text and for its end, the offset that JavaScript has for it.
type Units []int32

// CountUnits counts UTF-16 units. A byte that is not UTF-8 is one.
func CountUnits(text string) Units {
	units := make(Units, 0, len(text)+1)
	count := int32(0)
	for at, r := range text {
		for len(units) <= at {
			units = append(units, count)
		}
		count += int32(utf16.RuneLen(r))
	}
	for len(units) <= len(text) {
		units = append(units, count)
	}
	return units
}

// At converts an offset.
func (u Units) At(offset int) int { return int(u[offset]) }

// Recording is a scan as web/stepper.js plays it. Offsets count UTF-16 units.
// Rules, tokens and elements are numbered from 1, and 0 stands for none.
type Recording struct {
	// Steps has a row for the start, and one for each step:
	// the rule, how often it fired, and then what holds after it. That is the state,
	// the pointer, the section, the last token, the number of errors, the innermost
	// open element, the latest element, and an index into Memories.
	Steps Table `json:"steps"`

	// Tokens has a kind, a start, an end and the token before. Those that were retracted stay in it.
	Tokens Table `json:"tokens"`
	Errors Table `json:"errors"` // a fault, a start and an end

	// Elements has the start and end of a start tag, the parent, and the sibling before.
	Elements Table    `json:"elements"`
	Names    []string `json:"names"` // of the elements; nil if the scan has no stack

	Memories [][]string `json:"memories"` // what the machine remembers, in words
	Cut      bool       `json:"cut"`      // the scan goes on after the last step
}

// step is a row of Recording.Steps, with offsets in bytes.
type step struct{ rule, times, state, pos, section, token, errors, open, latest, memory int }

// openElement is an entry of the recorder's copy of the stack.
type openElement struct{ number, start, lastChild int }

type recorder struct {
	Scan
	Recording
	units  Units
	now    step
	count  int           // of the rows of Tokens
	tokens []int         // the number of each of the run's tokens
	open   []openElement // under them all, one that stands for the top level

	flags     uint32 // as in the last of Memories
	registers []string
}

// Record runs the scan to its end, or for the most steps.
func Record(scan Scan, most int) Recording {
	run := scan.Run
	r := recorder{Scan: scan, units: CountUnits(run.Src), tokens: []int{0}, open: []openElement{{}}}
	if scan.Open != nil {
		r.Names = []string{}
	}
	r.remember()
	last := r.after(nil)
	for steps := 0; !run.Done; {
		rule := scan.Step()
		if rule == nil {
			break
		}
		// As in Write, a rule that only consumes has one step for all its turns in a row.
		if last.rule == rule.ID+1 && len(rule.Actions) == 0 && !r.captured() {
			last.pos, last.times = run.Pos, last.times+1
			continue
		}
		steps++
		if steps > most {
			r.Cut = true
			break
		}
		r.add(last)
		last = r.after(rule)
	}
	r.add(last)
	return r.Recording
}

// captured reports whether a register has changed since the last of Memories.
func (r *recorder) captured() bool { return !slices.Equal(r.registers, r.Run.Registers) }

func (r *recorder) add(s step) {
	r.Steps.Add(s.rule, s.times, s.state, r.units.At(s.pos), r.units.At(s.section), s.token, s.errors, s.open, s.latest, s.memory)
}

// after records what a rule has brought about, and returns its step.
func (r *recorder) after(rule *machine.Rule) step {
	run, s := r.Run, &r.now
	if rule != nil {
		s.rule, s.times = rule.ID+1, 1
		if rule.Has(machine.Retract) {
			r.tokens = r.tokens[:min(len(r.tokens), run.Held()+1)]
		}
		if r.flags != run.Flags || r.captured() || rule.Has(machine.Push, machine.Pop, machine.Enqueue, machine.Dequeue) ||
			rule.Has(machine.Increment, machine.Decrement, machine.Zero, machine.Measure, machine.Indent, machine.Dedent) {
			r.remember()
		}
	}
	for _, t := range run.Tokens[min(len(r.tokens)-1, len(run.Tokens)):] {
		r.Tokens.Add(t.Kind, r.units.At(t.Start), r.units.At(t.End), r.tokens[len(r.tokens)-1])
		r.count++
		r.tokens = append(r.tokens, r.count)
	}
	for _, e := range run.Errors[s.errors:] {
		r.Errors.Add(e.Fault, r.units.At(e.Start), r.units.At(e.End))
	}
	if r.Open != nil {
		r.followStack()
	}
	s.state, s.pos, s.section, s.errors = run.State, run.Pos, run.Section, len(run.Errors)
	s.token, s.open, s.latest, s.memory = r.tokens[len(r.tokens)-1], r.open[len(r.open)-1].number, len(r.Names), len(r.Memories)-1
	return *s
}

// followStack brings the copy of the stack up to date.
func (r *recorder) followStack() {
	kept := min(len(r.open)-1, r.Open.Depth())
	for ; kept > 0; kept-- {
		if start, _ := r.Open.StartTag(kept - 1); start == r.open[kept].start {
			break
		}
	}
	r.open = r.open[:kept+1]
	for depth := kept; depth < r.Open.Depth(); depth++ {
		parent := &r.open[depth]
		start, end := r.Open.StartTag(depth)
		r.Elements.Add(r.units.At(start), r.units.At(end), parent.number, parent.lastChild)
		r.Names = append(r.Names, clip(r.Open.Name(depth), mostText))
		parent.lastChild = len(r.Names)
		r.open = append(r.open, openElement{number: len(r.Names), start: start})
	}
}

// remember puts into words what the machine holds beside its state.
func (r *recorder) remember() {
	run, m := r.Run, r.Run.Machine
	r.flags, r.registers = run.Flags, append(r.registers[:0], run.Registers...)
	words := []string{}
	for i, flag := range m.Flags {
		if run.Flags>>i&1 != 0 {
			words = append(words, flag.Name)
		}
	}
	for i, register := range m.Registers {
		if text := run.Registers[i]; text != register.Default {
			words = append(words, register.Name+"="+quote(text, mostText))
		}
		if len(run.Queues[i]) > 0 {
			words = append(words, queued(run, i))
		}
		if run.Counts[i] > 0 {
			words = append(words, fmt.Sprint(register.Name, "=", run.Counts[i]))
		}
	}
	if run.Indentation.Width > 0 {
		words = append(words, fmt.Sprint("width=", run.Indentation.Width))
	}
	if len(run.Indentation.Levels) > 0 {
		words = append(words, blocks(run))
	}
	if len(run.Stack) > 0 {
		words = append(words, pushed(run))
	}
	r.Memories = append(r.Memories, words)
}

// Chart is what the stepper shows of a machine, whatever the input.
type Chart struct {
	Name    string      `json:"name"`
	Diagram string      `json:"diagram"` // SVG
	States  []string    `json:"states"`
	Rules   []ChartRule `json:"rules"`
	Kinds   []string    `json:"kinds"`
	Faults  []string    `json:"faults"` // their messages
}

// ChartRule is a rule as it stands in its spec.
type ChartRule struct {
	State int    `json:"state"`
	When  string `json:"when"`
	Then  string `json:"then"`
	Place string `json:"place"`
}

// NewChart describes a machine.
func NewChart(m *machine.Machine) *Chart {
	c := &Chart{Name: m.Name, Diagram: diagram.SVG(m)}
	for _, state := range m.States {
		c.States = append(c.States, state.Name)
	}
	for state, rule := range m.Rules() {
		when, place := rule.Condition(), rule.Pos.String()
		if rule.Implicit {
			place = "implied, " + place
		}
		c.Rules = append(c.Rules, ChartRule{state, when, rule.String()[len(when):], place})
	}
	for _, kind := range m.Kinds {
		c.Kinds = append(c.Kinds, kind.Name)
	}
	for _, fault := range m.Faults {
		c.Faults = append(c.Faults, fault.Doc)
	}
	return c
}
