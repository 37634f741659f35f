package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/engine/machine"
)

// condition is a rule's items, compiled for some values of the registers.
type condition struct {
	consume *op

	// The rule can fire only where may holds, and must where sure does. They differ
	// in a survey, where an item can fail for reasons that it knows nothing about.
	may, sure claim
}

type conditionKey struct {
	rule      int
	registers string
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
			key.registers += string(p.memory[cell : cell+1])
		}
	}
	if s.conditions[key] == nil {
		s.conditions[key] = s.compile(rule, s.registers(p))
	}
	return s.conditions[key]
}

func (s *search) compile(rule *machine.Rule, registers registers) *condition {
	vague := func(items []machine.Item) bool { return registers == nil && slices.ContainsFunc(items, opaque) }
	followedBy := func(test claim) claim { return s.begin(s.sequence(rule.Consume, registers, s.require(test, nil))) }
	ahead := s.begin(s.sequence(rule.Ahead, registers, nil))
	unrefused := ahead
	if len(rule.NotAhead) > 0 {
		unrefused = s.and(ahead, s.not(s.begin(s.sequence(rule.NotAhead, registers, nil))))
	}
	c := &condition{consume: s.sequence(rule.Consume, registers, nil), sure: followedBy(unrefused)}
	if c.may = c.sure; vague(rule.NotAhead) {
		c.may = followedBy(ahead)
	}
	if vague(rule.Items()) {
		c.sure = never
	}
	return c
}

// visit is a state that the scan has been in without consuming since.
type visit struct {
	situation
	height int
	before *visit
}

// enter starts on the rules of p's state, unless the scan is going round in circles.
func (s *search) enter(p path) {
	last := p.rule
	p.rule, p.cursor, p.ruleFrom = nil, thread{}, len(p.input)
	if p.idle == nil && !s.isNews(&p) {
		return
	}
	if s.precision == survey && p.stack != "" {
		if s.nestings[nesting{p.state, p.stack}] = true; len(s.nestings) > mostNestings {
			s.spend(budget)
		}
	}
	lowest := p.height
	for v := p.idle; v != nil; v = v.before {
		// Pops that use up the stack come to an end.
		lowest = min(lowest, v.height)
		if v.state == p.state && v.memory == p.memory && v.future == p.future && lowest == v.height {
			// A survey cannot be sure of the loop, so it goes on to what the pushes lead to.
			if s.found(event{loops, last.ID}, p); s.precision.concrete() {
				return
			}
		}
		if s.spend(1); v.situation == p.situation {
			return
		}
	}
	s.spend(situationCost / 2)
	p.idle = &visit{p.situation, p.height, p.idle}
	s.choose(p, 0)
}

// isNews reports whether no path has yet entered p's state as cheaply, with the same future or with any input to come.
func (s *search) isNews(p *path) bool {
	key := p.situation
	key.memory, key.future = key.memory.essence(s.live.byState[p.state]), always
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
		rule, n := &rules[i], 1
		if rule.IsPattern() {
			n = rule.Consume[0].DFA.Patterns
		}
		admitted := true
		for _, cell := range s.reads[rule.ID] {
			if p.memory[cell]&open != 0 {
				s.decide(p, cell, i)
				return
			}
			if cell < len(s.m.Flags) && !allows(rule, cell, p.memory[cell] == 1) {
				admitted = false
				break
			}
		}
		switch {
		case rule.IsPattern():
			p.future = s.tryPatterns(p, rules[i:i+n])
		case admitted:
			p.future = s.try(p, i)
		}
		i += n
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

// allows reports whether a rule's guard accepts this value of a flag.
func allows(rule *machine.Rule, flag int, set bool) bool {
	if set {
		return rule.UnlessMask>>flag&1 == 0
	}
	return rule.IfMask>>flag&1 == 0
}

func (s *search) foundIf(e event, p path, c claim) {
	if p.future = s.add(p.future, c); p.future != never {
		s.found(e, p)
	}
}

// decide tries the values that the caller may have left in a cell.
func (s *search) decide(p path, cell, i int) {
	kept, settings := p.memory[cell]&^open, slices.Clip(p.settings)
	try := func(value byte, setting Setting) {
		if p.memory, p.settings = p.memory.with(cell, value), settings; value != kept {
			setting.Yields = p.yields
			p.settings = append(p.settings, setting)
		}
		s.choose(p, i)
	}
	try(kept, Setting{})
	if cell < len(s.m.Flags) {
		try(kept^1, Setting{Index: cell, On: kept == 0})
		return
	}
	for _, text := range []string{sampleText, ""} {
		if value := s.value(text); value != kept {
			try(value, Setting{Register: true, Index: cell - len(s.m.Flags), Text: text})
		}
	}
}

// checkRegisters looks for a register that the rule gets to before anything has set it.
func (s *search) checkRegisters(p path, rule *machine.Rule) {
	if len(s.reads[rule.ID]) == 0 {
		return
	}
	for _, items := range [][]machine.Item{rule.Items(), slices.Concat(rule.Consume, rule.NotAhead)} {
		for i, item := range items {
			if item.ReadsRegister() && p.memory[len(s.m.Flags)+item.Index] == unset {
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
		for flag := range s.m.Flags {
			if !allows(&rule, flag, p.memory[flag] == 1) {
				return false
			}
		}
		items := rule.Items()
		if len(rule.NotAhead) > 0 || rule.IsPattern() || len(items) > len(later) {
			return false
		}
		for j, item := range items {
			other := later[j]
			sameOp := item.Op == other.Op || item.Op == machine.RegPart && other.Op == machine.Reg
			if !sameOp || item.Text != other.Text || item.Compare != other.Compare || !slices.Equal(item.Class, other.Class) {
				return false
			}
		}
		return true
	})
}
