package fuzz

import (
	"fmt"
	"slices"

	generated "github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
)

// Seeds derives from a spec, for each rule, a shortest input on which it fires.
// They are sorted, and each is listed once. Where a rule waits for a flag or a
// register that only the caller sets, its input fires it once the caller has.
func Seeds(p *spec.Program) []string {
	var seeds []string
	for _, witness := range explore.Witnesses(machineOf(p)) {
		seeds = append(seeds, witness.Input)
	}
	slices.Sort(seeds)
	return slices.Compact(seeds)
}

// Coverage tells how many of a spec's rules a corpus fires.
type Coverage struct {
	Spec   string   // its name
	Rules  int      // how many it has
	Missed []string // those that never fired, each with its file, line and state
}

// String returns a line such as "json: 41 of 42 rules".
func (c Coverage) String() string {
	return fmt.Sprintf("%s: %d of %d rules", c.Spec, c.Rules-len(c.Missed), c.Rules)
}

// Cover interprets a program over each source, from its start and from each of
// its entry states. It sets no flags or registers.
func Cover(p *spec.Program, corpus []string) Coverage {
	m := machineOf(p)
	counts := make(fired, m.RuleCount())
	for _, src := range corpus {
		counts.fromEntries(m, src)
	}
	return counts.coverage(m)
}

// CoverBuiltIn is Cover for the specs of Vue 3, Vue 2 and JavaScript, which it runs
// as [Check] does: Vue 3's with and without the feedback of the open elements,
// and JavaScript's over the expressions and attribute values in both dialects, and over modules.
func CoverBuiltIn(corpus []Input) (vue3, vue2, js Coverage) {
	m3, m2, mJS := vue3Machine(), vue2Machine(), jsMachine()
	in3, in2, inJS := make(fired, m3.RuleCount()), make(fired, m2.RuleCount()), make(fired, mJS.RuleCount())
	for _, in := range corpus {
		if in.Module {
			for _, state := range entries(mJS) {
				inJS.interpretModule(state, in.Source)
			}
			continue
		}
		if in.Dialect == lexer.Vue2 {
			in2.interpret(m2, 0, in.Source)
		} else {
			in3.interpretVue3(in)
			in3.interpretVue3Alone(in.Source, generated.FlagUntracked)
		}
		for code := range scripts(in) {
			inJS.fromEntries(mJS, code)
		}
	}
	return in3.coverage(m3), in2.coverage(m2), inJS.coverage(mJS)
}

func (f fired) fromEntries(m *machine.Machine, src string) {
	for _, state := range entries(m) {
		f.interpret(m, state, src)
	}
}

func (f fired) coverage(m *machine.Machine) Coverage {
	c := Coverage{Spec: m.Name, Rules: len(f)}
	for state, rule := range m.Rules() {
		if f[rule.ID] == 0 {
			c.Missed = append(c.Missed, fmt.Sprintf("%s: in %s, %s", rule.Pos, m.States[state].Name, rule))
		}
	}
	return c
}
