package explore

import (
	"fmt"
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// deadKeywords ends a sentence for each keyword in the table of a pattern rule that is never that rule's match.
func deadKeywords(state *machine.State, rule *machine.Rule) (reasons []string) {
	own, first := rule.Consume[0].Index, leader(rule)-state.Rules[0].ID
	for _, a := range rule.Actions {
		if a.Keywords == nil {
			continue
		}
		for _, word := range a.Keywords.Words() {
			accepted := acceptedOf(rule.Consume[0], word, a.Keywords.Folded)
			switch {
			case slices.Contains(accepted, own):
			case len(accepted) > 0 && accepted[0] < own:
				other := &state.Rules[first+accepted[0]]
				reasons = append(reasons, fmt.Sprintf("never gets the keyword %q: %s at %s takes it", word, other.Condition(), other.Pos))
			default:
				reasons = append(reasons, fmt.Sprintf("does not match the keyword %q", word))
			}
		}
	}
	return reasons
}

// acceptedOf returns those of a pattern's competitors that can win with a word, in any of its spellings.
func acceptedOf(pattern machine.Item, word string, folded bool) (accepted []int) {
	d := pattern.DFA
	states := []int{d.Start}
	for _, r := range word {
		var next []int
		for _, state := range states {
			next = append(next, d.Step(state, r))
			if folded && 'a' <= r && r <= 'z' {
				next = append(next, d.Step(state, r-'a'+'A'))
			}
		}
		slices.Sort(next)
		states = slices.Compact(next)
	}
	for _, state := range states {
		if list := d.Accept[state]; list >= 0 {
			accepted = append(accepted, d.Accepted[list]...)
		}
	}
	return accepted
}
