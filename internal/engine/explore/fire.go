package explore

import "github.com/vuelex/vuelex/internal/engine/machine"

// fire performs the actions of the rule that has matched.
func (s *search) fire(p path) {
	rule := p.rule
	s.found(event{fires, rule.ID}, p)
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
				s.found(event{retractsNothing, rule.ID}, p)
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
	if p.took > 0 {
		s.forget(&p)
	}
	p.pending, p.took = p.pending || fresh, 0
	if !rule.Ends() {
		s.transfer(p)
	} else if p.pending {
		s.found(event{losesText, rule.ID}, p)
	}
}

// forget drops what the search's precision does not carry past a rule that has consumed.
func (s *search) forget(p *path) {
	switch s.precision {
	case exact, hasty:
		p.future = s.canonical(p.future)
	case survey, flat:
		future := s.canonical(p.future)
		if s.simple[future] == never {
			s.simple[future] = s.simplified(future)
		}
		p.future = s.simple[future]
	case local:
		p.memory = p.memory.reopened(s.flags)
		fallthrough
	case rough:
		p.future = always
	}
}

func (s *search) transfer(p path) {
	p.state = p.rule.Target(p.state)
	push, pushes := p.rule.Find(machine.Push)
	switch top := len(p.stack) - 1; {
	case pushes:
		p.stack, p.state, p.height = p.stack+string([]byte{byte(p.state)}), push.Index, p.height+1
		if s.precision > survey || s.precision == survey && len(p.stack) > surveyDepth {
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
