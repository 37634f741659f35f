package explore

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// knowledge is what a path knows of whether there is anything in a part of the stack.
type knowledge uint8

const (
	nothing knowledge = iota
	something
	perhaps
)

// pushed returns whether any state is pushed.
func (s *situation) pushed() knowledge {
	if s.stack != "" {
		return something
	}
	return s.forgotten
}

// admits reports whether the rule's guards are known to hold.
func (s *search) admits(p *path, rule *machine.Rule) bool {
	for _, need := range rule.Needs {
		if !s.knows(p, need) {
			return false
		}
	}
	for flag := 0; (rule.IfMask|rule.UnlessMask)>>flag != 0; flag++ {
		if rule.IfMask>>flag&1 != 0 && !p.memory.has(flag, true) || rule.UnlessMask>>flag&1 != 0 && !p.memory.has(flag, false) {
			return false
		}
	}
	return true
}

// knows reports whether a guard is known to hold.
func (s *search) knows(p *path, need machine.Need) bool {
	switch {
	case need.OnRegister():
		return p.memory.has(queueCell(s.m, need.Index), need.Holds)
	case need.OnIndentation():
		order := s.order(p.memory)
		return need.On == machine.Deeper && order == deeper || need.On == machine.Shallower && order == shallower
	case need.Holds:
		return p.pushed() == something
	}
	return p.pushed() == nothing
}

// undecided reports whether rule i of p's state depends on something that p leaves open.
// If so, it has followed a path for each value of that.
func (s *search) undecided(p path, i int) bool {
	rule := &s.m.States[p.state].Rules[i]
	for _, cell := range s.reads[rule.ID] {
		if p.memory[cell]&open != 0 {
			s.decide(p, cell, i)
			return true
		}
		if cell < len(s.m.Flags) && !rule.IsPattern() && refuses(rule, cell, p.memory[cell] == 1) {
			return false // whatever its other cells hold
		}
	}
	if !s.testsStack[rule.ID] || p.pushed() != perhaps {
		return false
	}
	for _, p.forgotten = range []knowledge{nothing, something} {
		s.choose(p, i)
	}
	return true
}

// refuses reports whether a rule's guard rules out this value of a flag.
func refuses(rule *machine.Rule, flag int, set bool) bool {
	if set {
		return rule.UnlessMask>>flag&1 != 0
	}
	return rule.IfMask>>flag&1 != 0
}

// decide tries the values that an open cell may have.
func (s *search) decide(p path, cell, i int) {
	kept, settings := p.memory[cell]&^open, slices.Clip(p.settings)
	try := func(value byte, setting Setting) {
		p.memory, p.settings = p.memory.with(cell, value), settings
		if value != kept {
			setting.Yields = p.yields
			p.settings = append(p.settings, setting)
		}
		s.choose(p, i)
	}
	if cell == indentCell(s.m) { // which is open only in a survey
		for _, order := range []byte{level, deeper, shallower} {
			try(order, Setting{})
		}
		return
	}
	try(kept, Setting{})
	if cell < len(s.m.Flags) || cell >= queueCell(s.m, 0) { // a queue is open only in a survey, which has no use for settings
		try(kept^1, Setting{Index: cell, On: kept == 0})
		return
	}
	for _, text := range []string{sampleText, ""} {
		if value := s.value(text); value != kept {
			try(value, Setting{Register: true, Index: cell - len(s.m.Flags), Text: text})
		}
	}
}
