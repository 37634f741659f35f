package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/engine/machine"
)

// condition is a rule's items, compiled for some values of the registers.
type condition struct {
	consume *op
	wanted  thread // must match
	refused thread // must not, if the rule has NotBefore

	// In a survey, these can fail for reasons that it knows nothing about.
	wantedOpaque, refusedOpaque bool
}

type conditionKey struct {
	rule      int
	registers string
}

func (s *search) registers(p *path) func(int) string {
	if s.precision != exact {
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
		registers, refused := s.registers(p), slices.Concat(rule.Consume, rule.NotAhead)
		s.conditions[key] = &condition{
			consume:       s.sequence(rule.Consume, registers),
			wanted:        begin(s.sequence(rule.Items(), registers)),
			refused:       begin(s.sequence(refused, registers)),
			wantedOpaque:  registers == nil && slices.ContainsFunc(rule.Items(), opaque),
			refusedOpaque: registers == nil && slices.ContainsFunc(refused, opaque),
		}
	}
	return s.conditions[key]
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
	p.rule, p.ruleFrom = nil, len(p.input)
	lowest := p.height
	for v := p.idle; v != nil; v = v.before {
		// Pops that use up the stack come to an end.
		lowest = min(lowest, v.height)
		if v.state == p.state && v.memory == p.memory && v.future == p.future && lowest == v.height {
			s.found(event{loops, last.ID}, &p)
			return
		}
		if v.situation == p.situation {
			return
		}
	}
	p.idle = &visit{p.situation, p.height, p.idle}
	s.choose(p, 0)
}

// choose follows the paths on which none of the state's first i rules fires.
func (s *search) choose(p path, i int) {
	if s.work++; p.future == nil || s.work > budget {
		return
	}
	rules := s.m.States[p.state].Rules
	if i == len(rules) {
		end := begin(s.op(op{kind: opEnd}))
		s.foundIf(event{gapAtCharacter, p.state}, p, end, false)
		s.foundIf(event{gapAtEnd, p.state}, p, end, true)
		return
	}
	rule := &rules[i]
	for _, cell := range s.reads[rule.ID] {
		if p.memory[cell]&open != 0 {
			s.decide(p, cell, i)
			return
		}
		if cell < len(s.m.Flags) && !allows(rule, cell, p.memory[cell] == 1) {
			s.choose(p, i+1)
			return
		}
	}
	s.checkRegisters(p, rule)

	c := s.condition(rule, &p)
	if s.precision == exact || !c.wantedOpaque || !s.covered(&p, i) {
		fired := p
		fired.rule, fired.cursor = rule, begin(c.consume)
		if !rule.IsPattern() {
			fired.future = s.add(fired.future, c.wanted, true)
		}
		if len(rule.NotAhead) > 0 && !c.refusedOpaque {
			fired.future = s.add(fired.future, c.refused, false)
		}
		s.consume(fired)
	}

	if len(rule.NotAhead) > 0 && !c.wantedOpaque {
		refused := p
		refused.future = s.add(s.add(p.future, c.wanted, true), c.refused, true)
		s.choose(refused, i+1)
	}
	switch {
	case rule.IsPattern() && i+1 < len(rules) && rules[i+1].IsPattern(): // they compete
	case rule.IsPattern():
		p.future = s.add(p.future, begin(s.op(op{kind: opPattern, automaton: c.consume.automaton})), false)
	case !c.wantedOpaque:
		p.future = s.add(p.future, c.wanted, false)
	}
	s.choose(p, i+1)
}

// allows reports whether a rule's guard accepts this value of a flag.
func allows(rule *machine.Rule, flag int, set bool) bool {
	if set {
		return rule.UnlessMask>>flag&1 == 0
	}
	return rule.IfMask>>flag&1 == 0
}

func (s *search) foundIf(e event, p path, t thread, matches bool) {
	if p.future = s.add(p.future, t, matches); p.future != nil {
		s.found(e, &p)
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
				s.foundIf(event{readsUnset, rule.ID}, p, begin(s.sequence(items[:i], s.registers(&p))), true)
				return
			}
		}
	}
}

// covered reports whether an earlier rule matches wherever rule i does, going by their items alone.
func (s *search) covered(p *path, i int) bool {
	rules := s.m.States[p.state].Rules
	later := rules[i].Items()
	return slices.ContainsFunc(rules[:i], func(rule machine.Rule) bool {
		for flag := range s.m.Flags {
			if !allows(&rule, flag, p.memory[flag] == 1) {
				return false
			}
		}
		items := rule.Items()
		if len(rule.NotAhead) > 0 || len(items) > len(later) {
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

// fire performs the actions of the rule that has matched.
func (s *search) fire(p path) {
	rule := p.rule
	s.found(event{fires, rule.ID}, &p)
	fresh := p.took > 0 // the section has text of this rule
	for _, a := range rule.Actions {
		switch a.Verb {
		case machine.Flush:
			p.pending = false
		case machine.Emit, machine.Skip:
			p.pending, fresh = false, false
		case machine.Set:
			p.memory = p.memory.with(a.Index, 1)
		case machine.Clear:
			p.memory = p.memory.with(a.Index, 0)
		case machine.Store:
			p.memory = p.memory.with(len(s.m.Flags)+a.Index, s.value(a.Text))
		case machine.Capture:
			p.memory = p.memory.with(len(s.m.Flags)+a.Index, s.value(p.input[p.ruleFrom:]))
		case machine.Hold:
			p.held, p.marked = true, p.pending || fresh
		case machine.Retract:
			if !p.held {
				s.found(event{retractsNothing, rule.ID}, &p)
			}
			p.pending, fresh = p.pending || p.marked, fresh || p.marked && p.took > 0
			fallthrough
		case machine.Release:
			p.held, p.marked = false, false
		case machine.Report, machine.ReportSection, machine.Yield, machine.Go, machine.Push, machine.Pop:
		}
	}
	if rule.Has(machine.Yield) {
		p.memory, p.yields, p.held, p.marked = p.memory.reopened(s.byCaller), p.yields+1, false, false
	}
	if s.precision == rough && p.took > 0 {
		p.future = s.anyInput()
	} else if s.precision == survey && p.took > 0 {
		p.future = s.simplified(p.future)
	}
	p.pending, p.took = p.pending || fresh, 0
	if !rule.Ends() {
		s.transfer(p)
	} else if p.pending {
		s.found(event{losesText, rule.ID}, &p)
	}
}

func (s *search) transfer(p path) {
	p.state = p.rule.Target(p.state)
	push, pushes := p.rule.Find(machine.Push)
	switch top := len(p.stack) - 1; {
	case pushes:
		p.stack, p.state, p.height = p.stack+string([]byte{byte(p.state)}), push.Index, p.height+1
		if s.precision != exact && len(p.stack) > surveyDepth {
			p.stack, p.deeper = p.stack[1:], true
		} else if len(p.stack) > exactDepth {
			return
		}
	case !p.rule.Has(machine.Pop):
	case top >= 0:
		p.stack, p.state, p.height = p.stack[:top], int(p.stack[top]), p.height-1
	default:
		if p.deeper {
			popped := p
			popped.height--
			for _, popped.state = range s.m.Next(p.state, p.rule) {
				s.enter(popped)
			}
		}
		p.state, p.deeper = 0, false
	}
	s.enter(p)
}
