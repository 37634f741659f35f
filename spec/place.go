package spec

import (
	"runtime"
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// stack is the calls that led to a function of this package, innermost first.
type stack []frame

type frame struct {
	function string
	pos      machine.Pos
}

// callers returns the stack of the call to the function that calls it.
func callers() stack {
	var pcs [8]uintptr
	var s stack
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		s = append(s, frame{f.Function, machine.Pos{File: f.File, Line: f.Line}})
	}
	return s
}

func (s stack) pos() machine.Pos { return s[0].pos }

// placed returns the rules that are put into a state at site. A rule that comes
// from a helper function gets the place where that was called, since one
// helper can make many.
func placed(site stack, rules []Rule) []machine.Rule {
	var list []machine.Rule
	for _, r := range rules {
		r.rule.Pos = site.pos()
		if i := slices.IndexFunc(r.built, func(f frame) bool { return f.function == site[0].function }); i > 0 {
			r.rule.Pos, r.rule.Helper = r.built[i].pos, r.built.pos()
		} else if r.built != nil {
			r.rule.Pos = r.built.pos()
		}
		list = append(list, r.rule)
	}
	return list
}
