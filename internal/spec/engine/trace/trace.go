// Package trace shows the steps of a scan to people: as lines of text, or in the stepper, a web page.
package trace

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The widths of columns, and how much is shown of what can be long.
const (
	inputWidth = 14
	ruleWidth  = 34
	mostText   = 24 // characters of a token or a name
	mostNames  = 8  // of a stack
)

// Elements is a stack of open elements.
type Elements interface {
	Depth() int
	Name(depth int) string
	StartTag(depth int) (start, end int)
}

// Scan is a run that is about to start.
type Scan struct {
	Run  *machine.Run
	Step func() *machine.Rule // Run.Step, and whatever the machine's caller does after it
	Open Elements             // which Step keeps up to date; may be nil
}

// row is a rule that fires once or, if it only consumes, several times.
type row struct {
	rule                     *machine.Rule
	state, section, from, to int
	times                    int
	results                  []string
}

type tracer struct {
	Scan
	out                                 *bufio.Writer
	offsetWidth, stateWidth, placeWidth int
	open                                string // as last shown
}

// Write runs the scan to its end, and writes a line for each step.
func Write(w io.Writer, scan Scan) error {
	run := scan.Run
	t := tracer{Scan: scan, out: bufio.NewWriter(w), offsetWidth: max(len("section"), len(strconv.Itoa(len(run.Src)))), stateWidth: len("state")}
	for state, rule := range run.Machine.Rules() {
		t.stateWidth = max(t.stateWidth, uniseg.StringWidth(run.Machine.States[state].Name))
		t.placeWidth = max(t.placeWidth, uniseg.StringWidth(rule.Pos.String()))
	}
	t.open = t.openElements()
	err := t.line("offset", "section", "state", "input", "spec", "rule", "result")
	var last row
	for !run.Done && err == nil {
		next := t.step()
		if next.rule == last.rule && next.state == last.state && next.results == nil && last.results == nil {
			last.to, last.times = next.to, last.times+1
			continue
		}
		err, last = t.row(last), next
	}
	_ = t.row(last) // Flush returns the error
	return t.out.Flush()
}

// step fires a rule, and describes what came of it.
func (t *tracer) step() row {
	run, m := t.Run, t.Run.Machine
	r := row{state: run.State, section: run.Section, from: run.Pos, times: 1}
	tokens, errors, depth := len(run.Tokens), len(run.Errors), len(run.Stack)
	flags, registers := run.Flags, slices.Clone(run.Registers)
	queues, counts := slices.Clone(run.Queues), slices.Clone(run.Counts)
	r.rule = t.Step()
	r.to = run.Pos
	result := func(format string, args ...any) { r.results = append(r.results, fmt.Sprintf(format, args...)) }

	if r.rule != nil && r.rule.Has(machine.Retract) {
		tokens = run.Held()
		result("retract")
	}
	for _, token := range run.Tokens[min(tokens, len(run.Tokens)):] {
		result("%s %s", m.Kinds[token.Kind].Name, quote(run.Src[token.Start:token.End], mostText))
	}
	if r.rule != nil && r.rule.Has(machine.Skip) {
		result("skip")
	}
	for _, e := range run.Errors[errors:] {
		result("error: %s", m.Faults[e.Fault].Doc)
	}
	for i, flag := range m.Flags {
		if (flags^run.Flags)>>i&1 != 0 {
			result("%s=%t", flag.Name, run.Flags>>i&1 != 0)
		}
	}
	for i, text := range run.Registers {
		if text != registers[i] {
			result("%s=%s", m.Registers[i].Name, quote(text, mostText))
		}
		if queue := run.Queues[i]; len(queue) != len(queues[i]) || len(queue) > 0 && &queue[0] != &queues[i][0] {
			result("%s", queued(run, i))
		}
		if run.Counts[i] != counts[i] {
			result("%s=%d", m.Registers[i].Name, run.Counts[i])
		}
	}
	if r.rule != nil && r.rule.Has(machine.Measure) {
		result("width=%d", run.Indentation.Width)
	}
	if r.rule != nil && r.rule.Has(machine.Indent, machine.Dedent) {
		result("%s", blocks(run))
	}
	if len(run.Stack) != depth {
		result("%s", pushed(run))
	}
	if len(run.Tokens) != tokens || run.Done {
		if open := t.openElements(); open != t.open {
			t.open = open
			result("open: %s", open)
		}
	}
	return r
}

func queued(run *machine.Run, register int) string {
	queue := run.Queues[register]
	return "queue of " + run.Machine.Registers[register].Name + ": " + list(len(queue), func(i int) string { return quote(queue[i], mostText) })
}

func blocks(run *machine.Run) string {
	levels := run.Indentation.Levels
	return "blocks: " + list(len(levels), func(i int) string { return strconv.Itoa(levels[i]) })
}

func pushed(run *machine.Run) string {
	return "pushed: " + list(len(run.Stack), func(i int) string { return run.Machine.States[run.Stack[i]].Name })
}

func (t *tracer) openElements() string {
	if t.Open == nil {
		return ""
	}
	return list(t.Open.Depth(), func(i int) string { return "<" + clip(t.Open.Name(i), mostText) + ">" })
}

// list shows the top of a stack, which keeps the output linear in the input.
func list(depth int, name func(int) string) string {
	var names []string
	if depth == 0 {
		return "none"
	} else if depth > mostNames {
		names = append(names, fmt.Sprintf("(%d more)", depth-mostNames))
	}
	for i := max(depth-mostNames, 0); i < depth; i++ {
		names = append(names, name(i))
	}
	return strings.Join(names, " ")
}

func (t *tracer) row(r row) error {
	if r.rule == nil {
		return nil
	}
	src := t.Run.Src
	input := quote(src[r.from:r.to], inputWidth-len(`""…`))
	if _, size := utf8.DecodeRuneInString(src[r.from:]); size == 0 {
		input = "at the end"
	} else if r.from == r.to {
		input = "at " + quote(src[r.from:r.from+size], 1)
	}
	rule := clip(r.rule.Condition(), ruleWidth-1)
	if r.rule.Implicit {
		rule += " (implied)"
	}
	if r.times > 1 {
		rule += fmt.Sprint(" ×", r.times)
	}
	return t.line(strconv.Itoa(r.from), strconv.Itoa(r.section), t.Run.Machine.States[r.state].Name, input, r.rule.Pos.String(), rule, strings.Join(r.results, ", "))
}

func (t *tracer) line(offset, section, state, input, place, rule, result string) error {
	text := fmt.Sprintf("%*s %*s  %s  %s  %s  %s  %s", t.offsetWidth, offset, t.offsetWidth, section,
		pad(state, t.stateWidth), pad(input, inputWidth), pad(place, t.placeWidth), pad(rule, ruleWidth), result)
	_, err := fmt.Fprintln(t.out, termtext.Line(strings.TrimRight(text, " ")))
	return err
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
}

// cut returns the first characters of text, and "…" if there are more.
func cut(text string, most int) (start, ellipsis string) {
	for at := range text {
		most--
		if most < 0 {
			return text[:at], "…"
		}
	}
	return text, ""
}

func clip(text string, most int) string {
	start, ellipsis := cut(text, most)
	return start + ellipsis
}

func quote(text string, most int) string {
	start, ellipsis := cut(text, most)
	return strconv.QuoteToGraphic(start) + ellipsis
}
