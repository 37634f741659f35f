// Package dfa compiles regular expressions that compete for the longest match
// into one minimal automaton.
//
// It reads characters, not bytes, so that a Unicode class costs one column
// and not hundreds of states. As in package regexp, a byte that is not UTF-8
// counts as U+FFFD.
package dfa

import (
	"errors"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
)

// MaxStates is how many states an automaton may have before it is minimised.
const MaxStates = 50000

// Dead is the state from which nothing matches.
const Dead = 0

// DFA is a deterministic automaton over classes of characters.
type DFA struct {
	Patterns int
	Start    int
	Next     [][]int // by state and class
	Accept   []int   // by state: the index in Accepted of the patterns that end there, or -1

	// Accepted has lists of patterns that end together, each up to its first
	// that has no condition. For each pattern p, list p is that pattern alone.
	Accepted [][]int

	// Tables is the same automaton as generated code has it.
	Tables scan.DFA

	// The characters from Bounds[i] up to Bounds[i+1] are of class Classes[i].
	// Classes are numbered in order of their first character.
	Bounds  []rune
	Classes []int
}

// Class returns the class of r.
func (d *DFA) Class(r rune) int {
	i, found := slices.BinarySearch(d.Bounds, r)
	if !found {
		i--
	}
	return d.Classes[i]
}

// Step returns the state after r.
func (d *DFA) Step(state int, r rune) int { return d.Next[state][d.Class(r)] }

// ASCIIClasses returns how many classes have an ASCII character. They are the first.
func (d *DFA) ASCIIClasses() int {
	n, _ := slices.BinarySearch(d.Bounds, utf8.RuneSelf)
	return slices.Max(d.Classes[:n]) + 1
}

func (d *DFA) tables() scan.DFA {
	t := scan.DFA{
		Start: d.Start, Classes: len(d.Next[Dead]), Bytes: new([256]uint8),
		Bounds: []rune{utf8.RuneSelf}, Wide: []uint16{uint16(d.Class(utf8.RuneSelf))},
	}
	for b := range t.Bytes {
		// The bytes beyond ASCII share a number of their own, for code that switches on this table.
		t.Bytes[b] = uint8(d.ASCIIClasses())
		if b < utf8.RuneSelf {
			t.Bytes[b] = uint8(d.Class(rune(b)))
		}
	}
	for i, low := range d.Bounds {
		if low > utf8.RuneSelf {
			t.Bounds, t.Wide = append(t.Bounds, low), append(t.Wide, uint16(d.Classes[i]))
		}
	}
	for state, row := range d.Next {
		t.Accept = append(t.Accept, uint16(d.Accept[state]+1))
		for _, to := range row {
			t.Next = append(t.Next, uint16(to))
		}
	}
	return t
}

// Pattern is a parsed regular expression.
type Pattern struct {
	tree *syntax.Regexp
	prog *syntax.Prog
	// Conditional says that a match may not count, and so does not hide the later patterns.
	Conditional bool
}

// Parse reads a regular expression in Go's syntax.
func Parse(text string) (Pattern, error) {
	re, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return Pattern{}, err
	}
	if err := supported(re); err != nil {
		return Pattern{}, err
	}
	prog, err := syntax.Compile(re.Simplify())
	return Pattern{tree: re, prog: prog}, err
}

func supported(re *syntax.Regexp) error {
	switch re.Op {
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return errors.New("a pattern cannot have an anchor or a word boundary; Before and NotBefore look ahead")
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if re.Flags&syntax.NonGreedy != 0 {
			return errors.New("the longest match wins, so a repetition cannot be lazy; an On rule can have Until")
		}
	default:
	}
	for _, sub := range re.Sub {
		if err := supported(sub); err != nil {
			return err
		}
	}
	return nil
}

// MatchesEmpty reports whether the pattern matches the empty string.
func (p Pattern) MatchesEmpty() bool {
	n := newNFA([]Pattern{p})
	return n.accepted(n.closure(n.starts)) != nil
}
