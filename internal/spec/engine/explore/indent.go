package explore

import (
	"math"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// In a survey, the indentation's cell says how the width compares with the
// innermost block's. In other searches it indexes search.indentations.
const (
	level byte = iota
	deeper
	shallower
)

const (
	// longestMeasure is up to which length an exact search tells indentations apart: a line break and two blanks.
	longestMeasure = 3
	// mostLevels is how many blocks it keeps. It drops the outer ones, and the interpreter sorts out what follows.
	mostLevels = 3
)

func (s *search) indentation(m memory) scan.Indentation {
	text := s.indentations[m[indentCell(s.m)]]
	d := scan.Indentation{Width: int(text[0])}
	for _, width := range []byte(text[1:]) {
		d.Levels = append(d.Levels, int(width))
	}
	return d
}

// order returns level, deeper or shallower, or in a survey perhaps an open cell.
func (s *search) order(m memory) byte {
	if !s.precision.concrete() {
		return m[indentCell(s.m)]
	}
	d := s.indentation(m)
	return [...]byte{shallower, level, deeper}[d.Compare()+1]
}

// indent performs Measure, Indent or Dedent.
func (s *search) indent(p *path, verb machine.Verb) {
	switch {
	case verb == machine.Indent:
		p.traffic.in++
	case verb != machine.Dedent:
	case s.order(p.memory) == shallower, s.precision.concrete() && s.indentation(p.memory).Levels != nil:
		p.traffic.out++
	}
	if !s.precision.concrete() {
		order := byte(open)
		if verb == machine.Indent {
			order = level
		}
		p.memory = p.memory.with(indentCell(s.m), order)
		return
	}

	d := s.indentation(p.memory)
	switch verb {
	case machine.Measure:
		d.Measure(p.input[p.ruleFrom:], s.m.TabWidth)
	case machine.Indent:
		d.Indent()
	default:
		d.Dedent()
	}
	var text []byte
	for _, width := range append([]int{d.Width}, d.Levels[max(len(d.Levels)-mostLevels, 0):]...) {
		text = append(text, byte(min(width, math.MaxUint8)))
	}
	p.memory = p.memory.with(indentCell(s.m), cellFor(&s.indentations, 0, string(text)))
}
