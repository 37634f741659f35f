package explore

import (
	"github.com/vuelex/vuelex/internal/engine/dfa"
	"github.com/vuelex/vuelex/internal/engine/machine"
)

// rivals is neighbouring pattern rules. One path stands for them all until the
// match ends, so a search grows with their automaton and not with their number.
type rivals struct {
	*dfa.DFA
	rules   []machine.Rule
	classes []int // by symbol
}

func (r *rivals) step(state, symbol int) int { return r.Next[state][r.classes[symbol]] }

// tryPatterns follows the paths on which one of the rules fires, and returns the future of the others.
func (s *search) tryPatterns(p path, rules []machine.Rule) claim {
	key := conditionKey{rule: rules[0].ID}
	c := s.conditions[key]
	if c == nil {
		r := &rivals{DFA: rules[0].Consume[0].DFA, rules: rules}
		for _, char := range s.runes {
			r.classes = append(r.classes, r.Class(char))
		}
		c = &condition{consume: s.op(op{kind: opPatterns, rivals: r})}
		c.sure, s.conditions[key] = s.begin(c.consume), c
	}
	p.rule, p.cursor = &rules[0], threadAt(c.consume)
	s.take(p)
	return s.add(p.future, s.not(c.sure))
}

// endMatch follows the paths on which the longest match ends at p's cursor.
func (s *search) endMatch(p path) {
	r := p.cursor.op.rivals
	if winner := r.Accept[p.cursor.state]; winner >= 0 {
		p.future = s.add(p.future, s.not(s.matches(p.cursor)))
		p.rule, p.cursor = &r.rules[winner], thread{}
		s.consume(p)
	}
}
