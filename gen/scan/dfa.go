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
	dead  map[place]struct{}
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

// Longest returns the pattern with the longest match from start, counted from 1,
// and the end of that match; or 0 and start.
func (d *DFA) Longest(src string, start int, f *Failures) (pattern, end int) {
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
			if _, dead := f.dead[at]; dead {
				break
			}
		}
	}
	if at.offset-best.offset > failureStep {
		f.remember(d, src, best, at.offset)
	}
	return int(d.Accept[best.state]), best.offset
}

func (f *Failures) remember(d *DFA, src string, at place, end int) {
	if f.dead == nil {
		f.dead = map[place]struct{}{}
	}
	f.Until = max(f.Until, end)
	for at.offset < end {
		from := at.offset
		if at = d.step(src, at); from/failureStep != at.offset/failureStep {
			f.dead[at] = struct{}{}
		}
	}
}
