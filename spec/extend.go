package spec

import (
	"fmt"
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Prepend returns the spec with rules added to a state, before those that it has.
func (s Spec) Prepend(state StateName, rules ...Rule) Spec {
	site := callers()
	return s.edit(site, state, func(old []machine.Rule) ([]machine.Rule, string) {
		return slices.Concat(placed(site, rules), old), ""
	})
}

// Replace returns the spec with one rule of a state replaced by any number of
// others. That is the rule with the same condition as old, whose actions are ignored.
func (s Spec) Replace(state StateName, old Rule, rules ...Rule) Spec {
	site := callers()
	return s.edit(site, state, func(list []machine.Rule) ([]machine.Rule, string) {
		i := slices.IndexFunc(list, func(r machine.Rule) bool { return r.SameCondition(&old.rule) })
		if i < 0 {
			return list, fmt.Sprintf("state %s has no rule %s to replace", state, old.rule.Condition())
		}
		return slices.Concat(list[:i], placed(site, rules), list[i+1:]), ""
	})
}

// edit changes the rules of a state. What goes wrong is kept for Compile to report.
func (s Spec) edit(site stack, name StateName, change func([]machine.Rule) (rules []machine.Rule, problem string)) Spec {
	problem := fmt.Sprintf("state %q is not declared", name)
	if i := slices.IndexFunc(s.States, func(def StateDef) bool { return def.state.Name == string(name) }); i >= 0 {
		s.States = slices.Clone(s.States)
		s.States[i].state.Rules, problem = change(s.States[i].state.Rules)
	}
	if problem != "" {
		s.problems = append(slices.Clip(s.problems), machine.Problem{Check: "undeclared", Pos: site.pos(), Message: problem})
	}
	return s
}
