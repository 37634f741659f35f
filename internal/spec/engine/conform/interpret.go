package conform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Trial is an input, and how to run a lexer on it.
type Trial struct {
	Source string
	Flags  uint32 // that the caller sets before the scan
	Seed   uint64 // of the places to cut, to resume and to edit
}

// String returns the quoted source, and the flags if there are any.
func (t Trial) String() string {
	if t.Flags == 0 {
		return fmt.Sprintf("%q", t.Source)
	}
	return fmt.Sprintf("%q with the flags %b", t.Source, t.Flags)
}

// Fits reports a lexer whose kinds are not those of the machine.
func (l Lexer) Fits(m *machine.Machine) error {
	for i, kind := range m.Kinds {
		if name := l.kindName(i); name != kind.Name {
			return fmt.Errorf("the lexer has the kind %s where the spec has %s: run go generate again", name, kind.Name)
		}
	}
	return nil
}

// place is where a scan is between two rules.
type place struct {
	offset, state, depth int
	top                  [8]int // of the stack
}

func newPlace(offset, state int, stack []int) place {
	p := place{offset: offset, state: state, depth: len(stack)}
	copy(p.top[:], stack[max(len(stack)-len(p.top), 0):])
	return p
}

// Interprets checks, from each state in which a scan may start, that the lexer
// has the interpreter's tokens, errors and stack, and that the tokens cover the input.
func (l Lexer) Interprets(m *machine.Machine, t Trial) (err error) {
	defer catch(&err)
	for state, def := range m.States {
		if state != 0 && !def.Entry {
			continue
		}
		if err := l.interpretsFrom(m, state, t); err != nil && state != 0 {
			return fmt.Errorf("from state %s, %w", def.Name, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// catch turns a panic in generated code into an error, so that its input can be shrunk.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the lexer panics: %v", cause)
	}
}

// mostIdleSteps is how many steps without consuming are taken for an endless loop, beyond those that may unwind a stack.
const mostIdleSteps = 10_000

func (l Lexer) interpretsFrom(m *machine.Machine, state int, t Trial) error {
	run, skips := m.Start(t.Source), false
	run.State, run.Flags = state, t.Flags
	places := map[place]bool{newPlace(0, state, nil): true}
	for idle := 0; !run.Done; idle++ {
		from := run.Pos
		rule := run.Step()
		switch {
		case rule == nil:
			return fmt.Errorf("the spec has no rule in state %s at byte %d", m.States[run.State].Name, run.Pos)
		case run.Pos > from:
			idle = 0
		case idle > mostIdleSteps+100*len(t.Source):
			return fmt.Errorf("the spec loops for ever at byte %d, through %s at %s", run.Pos, rule.Subject(), rule.Pos)
		}
		places[newPlace(run.Pos, run.State, run.Stack)], skips = true, skips || rule.Has(machine.Skip)
	}

	var tokens []token
	s := l.start(t)
	s.seek(state)
	for !s.done() {
		tokens = append(tokens, s.scan(int(t.Seed%8))...)
		if at := s.place(); !places[at] {
			return cmp.Or(
				l.sameTokens("the lexer", tokens, "the interpreter", run.Tokens[:min(len(tokens), len(run.Tokens))], t.Source),
				fmt.Errorf("the interpreter is never in state %d at byte %d with the stack %v, as the lexer is", at.state, at.offset, at.top[:min(at.depth, len(at.top))]),
			)
		}
	}
	var errors []fault
	for _, e := range run.Errors {
		errors = append(errors, fault{e, positionIn(t.Source, e.Start)})
	}
	return cmp.Or(
		l.sameTokens("the lexer", tokens, "the interpreter", run.Tokens, t.Source),
		sameErrors("the lexer", s.errors(), "the interpreter", errors),
		covers(tokens, t.Source, skips),
	)
}

func (l Lexer) start(t Trial) scanner {
	s := l.newScanner(t.Source)
	s.setFlags(t.Flags)
	return s
}

// covers checks that tokens are in order and split no character, and that only Skip leaves a gap.
func covers(tokens []token, src string, skips bool) error {
	starts := make([]bool, len(src)+1)
	for at := 0; at < len(src); {
		_, size := utf8.DecodeRuneInString(src[at:])
		starts[at], at = true, at+size
	}
	starts[len(src)] = true
	end := 0
	for _, t := range append(slices.Clip(tokens), token{Start: len(src), End: len(src)}) {
		switch {
		case t.Start < end || t.End < t.Start || t.End > len(src) || !starts[t.Start] || !starts[t.End]:
			return fmt.Errorf("the token from byte %d to %d overlaps another, or splits a character", t.Start, t.End)
		case t.Start > end && !skips:
			return fmt.Errorf("no token has the bytes from %d to %d, and no rule skips them", end, t.Start)
		}
		end = t.End
	}
	return nil
}

// positionIn counts plainly.
func positionIn(src string, offset int) scan.Position {
	before := strings.TrimPrefix(src[:offset], "\uFEFF")
	return scan.Position{Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndexByte(before, '\n')}
}

func (l Lexer) sameTokens(who string, got []token, other string, want []token, src string) error {
	describe := func(list []token, i int) string {
		if i == len(list) {
			return "none"
		}
		t := list[i]
		start, end := min(max(t.Start, 0), len(src)), min(max(t.End, 0), len(src))
		return fmt.Sprintf("%s %.40q at bytes %d to %d", l.kindName(t.Kind), src[start:max(start, end)], t.Start, t.End)
	}
	for i := range max(len(got), len(want)) {
		if i == len(got) || i == len(want) || got[i] != want[i] {
			return fmt.Errorf("as token %d, %s gives %s, and %s gives %s", i, who, describe(got, i), other, describe(want, i))
		}
	}
	return nil
}

func sameErrors(who string, got []fault, other string, want []fault) error {
	if !slices.Equal(got, want) {
		return fmt.Errorf("%s has the errors %v, and %s has %v", who, got, other, want)
	}
	return nil
}
