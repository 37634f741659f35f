package fuzz

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/lexer/lockstep"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
	jsspec "github.com/vuelex/vuelex/spec/js"
	vue2spec "github.com/vuelex/vuelex/spec/vue2"
	vue3spec "github.com/vuelex/vuelex/spec/vue3"
)

// The built-in specs, each compiled on first use.
var (
	vue3Machine = compiled(vue3spec.New)
	vue2Machine = compiled(vue2spec.New)
	jsMachine   = compiled(jsspec.New)
)

func compiled(newSpec func() spec.Spec) func() *machine.Machine {
	return sync.OnceValue(func() *machine.Machine {
		program, err := newSpec().Compile()
		if err != nil {
			panic(err) // go generate would have refused it
		}
		return machineOf(program)
	})
}

func machineOf(p *spec.Program) *machine.Machine { return machine.Handle(*p).Machine() }

// fired counts, by rule ID, how often each rule has fired. A nil one counts nothing.
type fired []int

// run steps until the scan ends.
func (f fired) run(step func() *machine.Rule) {
	for rule := step(); rule != nil; rule = step() {
		if f != nil {
			f[rule.ID]++
		}
	}
}

// interpret runs a machine from a state, with no feedback.
func (f fired) interpret(m *machine.Machine, state int, src string) *machine.Run {
	run := m.Start(src)
	run.State = state
	f.run(run.Step)
	return run
}

// interpretVue3 runs Vue 3's machine with the feedback that the open elements give.
func (f fired) interpretVue3(in Input) *lockstep.Vue3 {
	o := in.Options
	v := lockstep.Start(vue3Machine(), in.Source, track.Config{Mode: o.Mode, Namespace: o.Namespace, Delimiters: o.Delimiters, IsVoidTag: o.IsVoidTag})
	f.run(v.Step)
	return v
}

// interpretVue3Alone runs Vue 3's machine with no feedback, as the lexer does while FlagUntracked lasts.
func (f fired) interpretVue3Alone(src string, flags vue3.Flags) *machine.Run {
	run := vue3Machine().Start(src)
	run.Flags = uint32(flags)
	f.run(run.Step)
	return run
}

// entries returns the states in which a scan of the machine may start.
func entries(m *machine.Machine) (states []int) {
	for i, state := range m.States {
		if i == 0 || state.Entry {
			states = append(states, i)
		}
	}
	return states
}

// scripts yields, as written, each expression and attribute value that the lexer finds.
func scripts(in Input) iter.Seq[string] {
	return func(yield func(string) bool) {
		for t := range lexer.Tokens(in.Source, in.LexerOptions()) {
			text := t.In(in.Source)
			if t.Kind == lexer.Value && len(text) >= 2 && strings.IndexByte(`"'`, text[0]) >= 0 {
				text = strings.TrimSuffix(text[1:], text[:1])
			}
			if (t.Kind == lexer.Value || t.Kind == lexer.Expression) && !yield(text) {
				return
			}
		}
	}
}

// machine claims that the dialect's generated scanner does what the interpreter does.
func (j *judge) machine(in Input, tokens []lexer.Token) {
	if in.Dialect == lexer.Vue2 {
		s := vue2.NewScanner(j.src)
		j.interprets(fired(nil).interpret(vue2Machine(), 0, j.src), collect(s.All(), func(t vue2.Token) machine.Token { return token(t.Kind, t.Start, t.End) }))
		return
	}
	j.interprets(fired(nil).interpretVue3(in).Run, collect(slices.Values(tokens), func(t lexer.Token) machine.Token { return token(t.Kind, int(t.Start), int(t.End)) }))

	// With feedback the interpreter takes over the scanner's flags at each tag, so errors in those show only without.
	j.vue3Alone(0)
	j.vue3Alone(vue3.FlagUntracked)
}

func (j *judge) vue3Alone(flags vue3.Flags) {
	s, run := vue3.NewScanner(j.src), fired(nil).interpretVue3Alone(j.src, flags)
	s.Flags, s.MaxErrors = flags, len(run.Errors)+1
	j.interprets(run, collect(s.All(), func(t vue3.Token) machine.Token { return token(t.Kind, t.Start, t.End) }))
	faults := collect(slices.Values(s.Errors), func(e vue3.Error) machine.Error {
		return machine.Error{Fault: int(e.Fault) - 1, Start: e.Start, End: e.End}
	})
	j.claim(slices.Equal(faults, run.Errors) && uint32(s.Flags) == run.Flags, interpreter,
		"it ends with the errors %v and the flags %b, and generated code with %v and %b", run.Errors, run.Flags, faults, s.Flags)
}

// scriptMachine claims the same of JavaScript's scanner, from each state that its parser seeks to.
func (j *judge) scriptMachine(in Input) {
	states := entries(jsMachine())
	for code := range scripts(in) {
		for _, state := range states {
			s := js.NewScanner(code)
			s.Seek(0, js.State(state))
			j.interprets(fired(nil).interpret(jsMachine(), state, code), collect(s.All(), func(t js.Token) machine.Token { return token(t.Kind, t.Start, t.End) }))
		}
	}
}

func (j *judge) interprets(run *machine.Run, generated []machine.Token) {
	j.claim(slices.Equal(run.Tokens, generated), interpreter, "for %q it gives %v, and generated code %v", run.Src, run.Tokens, generated)
}

// token converts a generated token, whose kinds count from 1.
func token[Kind ~uint8](kind Kind, start, end int) machine.Token {
	return machine.Token{Kind: int(kind) - 1, Start: start, End: end}
}

func collect[From, To any](values iter.Seq[From], convert func(From) To) (list []To) {
	for v := range values {
		list = append(list, convert(v))
	}
	return list
}
