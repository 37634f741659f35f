package scan

import (
	"slices"
	"unicode/utf8"
)

// DFA is the tables of an automaton for patterns. From state 0 nothing matches.
type DFA struct {
	Start, Classes int

	// Bytes has the class of each ASCII byte. Beyond ASCII, the characters from
	// Bounds[i] up to Bounds[i+1] are of class Wide[i].
	Bytes  *[256]uint8
	Bounds []rune
	Wide   []uint16

	Next   []uint16 // by state and class
	Accept []uint16 // by state: the pattern that ends there, from 1; or 0
}

// Failures remembers where an automaton has read far beyond its match in vain,
// so that it never does so twice. That keeps a scan linear; the idea is that of
// Thomas Reps.
type Failures struct {
	// Until is the offset from which on nothing is remembered.
	Until int
	dead  map[failure]struct{}
}

// failure is a place from which nothing matches, while the guards of the patterns stay as they are.
type failure struct {
	place
	guards uint64
}

type place struct{ offset, state int }

// failureStep is the distance between the offsets at which failures are remembered.
const failureStep = 32

func (d *DFA) step(src string, at place) place {
	if b := src[at.offset]; b < utf8.RuneSelf {
		return place{at.offset + 1, int(d.Next[at.state*d.Classes+int(d.Bytes[b])])}
	}
	return d.stepWide(src, at)
}

func (d *DFA) stepWide(src string, at place) place {
	r, size := utf8.DecodeRuneInString(src[at.offset:])
	i, found := slices.BinarySearch(d.Bounds, r)
	if !found {
		i--
	}
	return place{at.offset + size, int(d.Next[at.state*d.Classes+int(d.Wide[i])])}
}

// Undecided stands for the pattern if that depends on input that is yet to come.
const Undecided = -1

// goesOn reports whether some character leads on from a state.
func (d *DFA) goesOn(state int) bool { return slices.Max(d.Next[state*d.Classes:][:d.Classes]) != 0 }

// waits reports whether the automaton could go on after the end of Src, and if so notes where it is.
func (d *DFA) waits(in *Input, at place) bool {
	if at.offset < len(in.Src) || !d.goesOn(at.state) {
		return false
	}
	in.automaton, in.state = d, at.state
	return true
}

// Longest returns the pattern with the longest match from start, counted from 1,
// and the end of that match; or 0 and start; or Undecided.
func (d *DFA) Longest(in *Input, start int, f *Failures) (pattern, end int) {
	src := in.Src
	if start >= f.Until {
		f.dead = nil
	}
	at := place{start, d.Start}
	best := at
	for at.offset < len(src) && at.state != 0 {
		from := at.offset
		if at = d.step(src, at); d.Accept[at.state] != 0 {
			best = at
		} else if at.offset <= f.Until && from/failureStep != at.offset/failureStep {
			if _, dead := f.dead[failure{at, 0}]; dead {
				break
			}
		}
	}
	if in.More && d.waits(in, at) {
		return Undecided, start
	}
	if at.offset-best.offset > failureStep {
		f.remember(d, src, failure{best, 0}, at.offset)
	}
	return int(d.Accept[best.state]), best.offset
}

// LongestIf is Longest for patterns with conditions. Accept then numbers the
// lists of patterns that end together, and winner returns the first in a list
// whose condition holds, or 0, or Undecided. The answers of winner must depend on nothing but
// its arguments and guards.
func (d *DFA) LongestIf(in *Input, start int, f *Failures, guards uint64, winner func(src string, list, end int) int) (pattern, end int) {
	src := in.Src
	if start >= f.Until {
		f.dead = nil
	}
	at := place{start, d.Start}
	best := at
	for at.offset < len(src) && at.state != 0 {
		from := at.offset
		at = d.step(src, at)
		if at.offset <= f.Until && from/failureStep != at.offset/failureStep {
			if _, dead := f.dead[failure{at, guards}]; dead {
				break
			}
		}
		if list := int(d.Accept[at.state]); list != 0 {
			if won := winner(src, list, at.offset); won == Undecided {
				return Undecided, start
			} else if won != 0 {
				pattern, best = won, at
			}
		}
	}
	if in.More && d.waits(in, at) {
		return Undecided, start
	}
	if at.offset-best.offset > failureStep {
		f.remember(d, src, failure{best, guards}, at.offset)
	}
	return pattern, best.offset
}

func (f *Failures) remember(d *DFA, src string, at failure, end int) {
	if f.dead == nil {
		f.dead = map[failure]struct{}{}
	}
	f.Until = max(f.Until, end)
	for at.offset < end {
		from := at.offset
		at.place = d.step(src, at.place)
		if from/failureStep != at.offset/failureStep {
			f.dead[at] = struct{}{}
		}
	}
}
