package explore

import (
	"strconv"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// competitors is neighbouring pattern rules. One path stands for them all until the
// match ends, so a search grows with their automaton and not with their number.
type competitors struct {
	*dfa.DFA
	rules   []machine.Rule
	counts  []claim // by rule: that a match which ends here counts
	classes []int   // by symbol
}

func (r *competitors) step(state, symbol int) int { return r.Next[state][r.classes[symbol]] }

func (r *competitors) accepted(state int) []int {
	if list := r.Accept[state]; list >= 0 {
		return r.Accepted[list]
	}
	return nil
}

// tryPatterns follows the paths on which one of the rules fires, and returns the future of the others.
func (s *search) tryPatterns(p path, rules []machine.Rule) claim {
	key := conditionKey{rule: rules[0].ID}
	if len(s.reads[key.rule]) > 0 || s.testsStack[key.rule] {
		s.spend(len(rules))
		for i := range rules {
			if rules[i].Guarded() {
				key.given += strconv.FormatBool(s.admits(&p, &rules[i]))
			}
		}
	}
	c := s.conditions[key]
	if c == nil {
		c = &condition{consume: s.op(op{kind: opPatterns, competitors: s.newCompetitors(&p, rules)})}
		c.sure, s.conditions[key] = s.begin(c.consume), c
	}
	p.rule, p.cursor = &rules[0], threadAt(c.consume)
	s.take(p)
	return s.add(p.future, s.not(c.sure))
}

func (s *search) newCompetitors(p *path, rules []machine.Rule) *competitors {
	s.spend(len(rules) + len(s.runes))
	r := &competitors{DFA: rules[0].Consume[0].DFA, rules: rules, counts: make([]claim, len(rules))}
	for i := range rules {
		if s.admits(p, &rules[i]) {
			r.counts[i] = s.lookAhead(&rules[i], nil)
		}
	}
	for _, char := range s.runes {
		r.classes = append(r.classes, r.Class(char))
	}
	return r
}

// endMatch follows the paths on which the longest match ends at p's cursor.
func (s *search) endMatch(p path) {
	r := p.cursor.op.competitors
	accepted := r.accepted(p.cursor.state)
	if accepted == nil {
		return
	}
	unwon := s.add(p.future, s.not(s.matches(p.cursor)))
	for _, i := range accepted {
		p.rule, p.cursor, p.future = &r.rules[i], thread{}, s.add(unwon, r.counts[i])
		s.consume(p)
		unwon = s.add(unwon, s.not(r.counts[i]))
	}
}
