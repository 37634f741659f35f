package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// condition is a rule's items, compiled for some values of the registers.
type condition struct {
	consume *op

	// The rule can fire only where may holds, and must where sure does. They differ
	// in a survey, where an item can fail for reasons that it knows nothing about.
	may, sure claim
}

type conditionKey struct {
	rule  int
	given string // the values of its registers or, for competing patterns, of their guards
}

func (s *search) registers(p *path) registers {
	if !s.precision.concrete() {
		return nil
	}
	cells := p.memory[len(s.m.Flags):]
	return func(index int) string { return s.texts[cells[index]&^open] }
}

func (s *search) condition(rule *machine.Rule, p *path) *condition {
	key := conditionKey{rule: rule.ID}
	for _, cell := range s.reads[rule.ID] {
		if cell >= len(s.m.Flags) {
			key.given += string(p.memory[cell : cell+1])
		}
	}
	if s.conditions[key] == nil {
		s.conditions[key] = s.compile(rule, s.registers(p))
	}
	return s.conditions[key]
}

func (s *search) compile(rule *machine.Rule, registers registers) *condition {
	vague := func(items []machine.Item) bool {
		return registers == nil && slices.ContainsFunc(items, machine.Item.Opaque)
	}
	followedBy := func(test claim) claim { return s.begin(s.sequence(rule.Consume, registers, s.require(test, nil))) }
	c := &condition{consume: s.sequence(rule.Consume, registers, nil), sure: followedBy(s.lookAhead(rule, registers))}
	c.may = c.sure
	if vague(rule.NotAhead) {
		c.may = followedBy(s.begin(s.sequence(rule.Ahead, registers, nil)))
	}
	if vague(rule.Items()) {
		c.sure = never
	}
	return c
}

// lookAhead returns the claim that what follows the rule's match is as the rule wants it.
func (s *search) lookAhead(rule *machine.Rule, registers registers) claim {
	ahead := s.begin(s.sequence(rule.Ahead, registers, nil))
	if len(rule.NotAhead) == 0 {
		return ahead
	}
	return s.and(ahead, s.not(s.begin(s.sequence(rule.NotAhead, registers, nil))))
}

// visit is a state that the scan has been in without consuming since.
type visit struct {
	situation
	height  int
	traffic traffic
	by      *machine.Rule // that led to it
	before  *visit
}

// enter starts on the rules of p's state, unless the scan is going round in circles.
func (s *search) enter(p path) {
	last := p.rule
	p.rule, p.cursor, p.ruleFrom = nil, thread{}, len(p.input)
	if p.idle == nil && !s.isNews(&p) {
		return
	}
	if s.precision == survey && p.stack != "" {
		s.nestings[nesting{p.state, p.stack}] = true
		if len(s.nestings) > mostNestings {
			s.giveUp()
		}
	}
	lowest := p.height
	for v := p.idle; v != nil; v = v.before {
		// A cycle that uses up the stack or a queue comes to an end.
		lowest = min(lowest, v.height)
		drains := lowest < v.height || p.traffic.out > v.traffic.out && p.traffic.in == v.traffic.in
		if v.state == p.state && v.memory == p.memory && v.future == p.future && v.pushed() == p.pushed() && !drains {
			s.found(event{loops, last.ID}, p)
			if s.precision.concrete() {
				return
			}
			// A survey cannot be sure of the loop, so it goes on; nor of the rule at which a real run closes it.
			for within := p.idle; within != v; within = within.before {
				s.found(event{loops, within.by.ID}, p)
			}
		}
		s.spend(1)
		if v.situation == p.situation {
			return
		}
	}
	s.spend(situationCost / 2)
	p.idle = &visit{p.situation, p.height, p.traffic, last, p.idle}
	s.choose(p, 0)
}

// isNews reports whether no path has yet entered p's state as cheaply, with the same future or with any input to come.
func (s *search) isNews(p *path) bool {
	key := p.situation
	key.memory, key.future = key.memory.onlyLive(s.live.byState[p.state]), always
	if s.reached(key, p.cost()) {
		return false
	}
	key.future = p.future
	return s.reach(key, p.cost())
}

// choose follows the paths on which none of the state's first i rules fires.
func (s *search) choose(p path, i int) {
	rules := s.m.States[p.state].Rules
	for i < len(rules) && p.future != never && s.spend(ruleCost) {
		rule, competitors := &rules[i], machine.Competitors(rules[i:])
		if s.undecided(p, i) {
			return
		}
		if competitors != nil {
			p.future = s.tryPatterns(p, competitors)
		} else if s.admits(&p, rule) {
			p.future = s.try(p, i)
		}
		i += max(len(competitors), 1)
	}
	s.foundIf(event{gapAtCharacter, p.state}, p, s.not(s.atEnd()))
	s.foundIf(event{gapAtEnd, p.state}, p, s.atEnd())
}

// try follows the paths on which rule i of p's state fires, and returns the future of the others.
func (s *search) try(p path, i int) claim {
	rule := &s.m.States[p.state].Rules[i]
	s.checkRegisters(p, rule)
	c, before := s.condition(rule, &p), p.future
	if p.future = s.add(before, c.may); p.future == never {
		return before
	}
	if c.sure != never || !s.covered(&p, i) {
		p.rule, p.cursor = rule, threadAt(c.consume)
		s.consume(p)
	}
	return s.add(before, s.not(c.sure))
}

func (s *search) foundIf(e event, p path, c claim) {
	if p.future = s.add(p.future, c); p.future != never {
		s.found(e, p)
	}
}

// checkRegisters looks for a register that the rule gets to before anything has set it.
func (s *search) checkRegisters(p path, rule *machine.Rule) {
	if len(s.reads[rule.ID]) == 0 {
		return
	}
	for _, items := range [][]machine.Item{rule.Items(), slices.Concat(rule.Consume, rule.NotAhead)} {
		for i := range items {
			if readsAny(items[i:i+1], func(register int) bool { return p.memory[len(s.m.Flags)+register] == unset }) {
				s.foundIf(event{readsUnset, rule.ID}, p, s.begin(s.sequence(items[:i], s.registers(&p), nil)))
				return
			}
		}
	}
}

// covered reports whether an earlier rule matches wherever rule i does, going by their items alone.
func (s *search) covered(p *path, i int) bool {
	rules := s.m.States[p.state].Rules
	later := rules[i].Items()
	s.spend(i * ruleCost)
	return slices.ContainsFunc(rules[:i], func(rule machine.Rule) bool {
		items := rule.Items()
		if !s.admits(p, &rule) || len(rule.NotAhead) > 0 || rule.IsPattern() || len(items) > len(later) {
			return false
		}
		for j, item := range items {
			other := later[j]
			if item.Op == machine.RegPart && other.Op == machine.Reg {
				other.Op = item.Op
			}
			if !item.Same(other) {
				return false
			}
		}
		return true
	})
}
