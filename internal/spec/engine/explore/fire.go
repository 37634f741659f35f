package explore

import "github.com/vuelex/vuelex/internal/spec/engine/machine"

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
			if a.Keywords != nil && p.pending {
				s.found(event{looksUpMore, rule.ID}, p)
			}
			p.pending, fresh = false, false
		case machine.Set:
			p.memory = p.memory.with(a.Index, 1)
		case machine.Clear:
			p.memory = p.memory.with(a.Index, 0)
		case machine.Store:
			p.memory = p.memory.with(len(s.m.Flags)+a.Index, s.value(a.Text))
		case machine.Capture:
			p.memory = p.memory.with(len(s.m.Flags)+a.Index, s.value(p.input[p.ruleFrom:]))
		case machine.Enqueue, machine.Increment:
			p.traffic.in++
			p.memory = s.enqueue(p.memory, a.Index)
		case machine.Dequeue, machine.Decrement:
			if p.memory.has(queueCell(s.m, a.Index), true) {
				p.traffic.out++
			}
			p.memory = s.dequeue(p.memory, a.Index)
		case machine.Zero:
			p.memory = p.memory.with(queueCell(s.m, a.Index), 0)
		case machine.Measure, machine.Indent, machine.Dedent:
			s.indent(&p, a.Verb)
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
		case machine.Insert, machine.Report, machine.ReportSection, machine.Yield, machine.Go, machine.Push, machine.Pop:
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

// longestQueue is how many texts an exact search keeps in a queue. It drops the
// later ones, and the interpreter sorts out what follows.
const longestQueue = 3

func (s *search) enqueue(m memory, register int) memory {
	cell := queueCell(s.m, register)
	if !s.precision.concrete() {
		return m.with(cell, 1)
	}
	queue := s.queues[m[cell]]
	if len(queue) < longestQueue {
		queue += string([]byte{s.value(s.texts[m[len(s.m.Flags)+register]&^open])})
	}
	return m.with(cell, cellFor(&s.queues, 0, queue))
}

func (s *search) dequeue(m memory, register int) memory {
	cell, first := queueCell(s.m, register), s.value("")
	switch {
	case m[cell] == 0:
	case s.precision.concrete():
		queue := s.queues[m[cell]]
		m, first = m.with(cell, cellFor(&s.queues, 0, queue[1:])), queue[0]
	default:
		m = m.with(cell, open)
	}
	return m.with(len(s.m.Flags)+register, first)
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
		p.memory = p.memory.reopened(s.bits)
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
			p.stack, p.forgotten = p.stack[1:], something
		} else if len(p.stack) > exactDepth {
			return
		}
	case !p.rule.Has(machine.Pop):
	case top >= 0:
		p.stack, p.state, p.height = p.stack[:top], int(p.stack[top]), p.height-1
	default:
		if p.forgotten != nothing {
			popped := p
			popped.height, popped.forgotten = p.height-1, perhaps
			for _, popped.state = range s.m.Returns {
				s.enter(popped)
			}
		}
		if p.forgotten == something {
			return
		}
		p.state, p.forgotten = 0, nothing
	}
	s.enter(p)
}
