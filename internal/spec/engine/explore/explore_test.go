package explore_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/machine/machinetest"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/css"
	"github.com/vuelex/vuelex/spec/js"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

var machines = flag.Int("machines", 100, "how many random machines to check")

func TestBuiltInSpecsPassAndEachRuleHasAWitness(t *testing.T) {
	for _, s := range []spec.Spec{vue3.New(), vue2.New(), js.New(), css.New()} {
		program, err := s.Compile()
		if err != nil {
			t.Fatal(err)
		}
		if notes := program.Unchecked(); notes != nil {
			t.Error(notes)
		}
		m := machine.Handle(*program).Machine()
		witnesses := explore.Witnesses(m)
		for _, rule := range m.Rules() {
			if w, ok := witnesses[rule.ID]; !ok || !slices.Contains(observe(m, w).fired, rule) {
				t.Errorf("%s: %s: %s does not fire on %s", s.Name, rule.Pos, rule, w.Describe(m))
			}
		}
	}
}

// observation is what a run does, and the check that should have foreseen its end.
type observation struct {
	fired    []*machine.Rule
	fault    string
	captured bool // some of the input is captured or measured, and the checks do not try every such text
}

func observe(m *machine.Machine, w explore.Witness) (o observation) {
	for run, rule := range w.Steps(m) {
		switch {
		case rule == nil:
			return observation{o.fired, "missing-rule", o.captured}
		case len(o.fired) > 100*(1+len(w.Input)):
			return observation{o.fired, "empty-cycle", o.captured}
		case run.Done && run.Section < run.Pos:
			o.fault = "lost-text"
		}
		o.fired, o.captured = append(o.fired, rule), o.captured || captures(rule)
	}
	return o
}

func captures(rule *machine.Rule) bool {
	for item := range rule.AllItems() {
		if item.Op == machine.Captured {
			return true
		}
	}
	return rule.Has(machine.Capture, machine.Measure)
}

// TestChecksAgreeWithBruteForce runs random machines on all short inputs. No rule that
// fires may be called dead or have a longer witness, and no fault may go unreported.
func TestChecksAgreeWithBruteForce(t *testing.T) {
	inputs := []string{""}
	for i := 0; len([]rune(inputs[i])) < 3; i++ {
		for _, c := range "abc é世" {
			inputs = append(inputs, inputs[i]+string(c))
		}
	}
	reported, gaveUp := map[string]int{}, 0
	for seed := range *machines {
		m := machinetest.New(seed).Machine()
		problems, unchecked := machinetest.Budget.Check(m)
		witnesses := machinetest.Budget.Witnesses(m)
		if unchecked != nil {
			gaveUp++
		}
		for _, p := range problems {
			reported[p.Check]++
		}
		for _, input := range inputs {
			for _, settings := range [][]explore.Setting{nil, {{On: true}}} {
				w := explore.Witness{Input: input, Settings: settings}
				if complaint := judge(m, w, problems, witnesses, unchecked == nil); complaint != "" {
					t.Fatalf("seed %d, input %s: %s\n%s%v", seed, w.Describe(m), complaint, listing(m), problems)
				}
			}
		}
	}
	if gaveUp > *machines/10 {
		t.Errorf("the checks gave up on %d machines", gaveUp)
	}
	for _, check := range []string{"missing-rule", "dead-rule", "dead-keyword", "unreachable-state", "empty-cycle", "unset-mark", "unset-register", "lost-text"} {
		if reported[check] == 0 {
			t.Errorf("no random machine fails %s", check)
		}
	}
}

func judge(m *machine.Machine, w explore.Witness, problems []machine.Problem, witnesses map[int]explore.Witness, complete bool) string {
	o := observe(m, w)
	complete = complete && !o.captured
	if o.fault != "" && complete && !slices.ContainsFunc(problems, func(p machine.Problem) bool { return p.Check == o.fault }) {
		return o.fault + " is not reported"
	}
	for _, rule := range o.fired {
		found, ok := witnesses[rule.ID]
		switch {
		case slices.ContainsFunc(problems, func(p machine.Problem) bool { return p.Check == "dead-rule" && p.Pos == rule.Pos }):
			return rule.String() + " is called dead"
		case !complete:
		case !ok:
			return rule.String() + " has no witness"
		case w.Settings == nil && len([]rune(found.Input)) > len([]rune(w.Input)):
			return rule.String() + " has the longer witness " + found.Describe(m)
		}
	}
	return ""
}

func listing(m *machine.Machine) string {
	var b strings.Builder
	for state, rule := range m.Rules() {
		fmt.Fprintln(&b, m.States[state].Name, rule.Pos, rule)
	}
	return b.String()
}
