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
	Accept   []int   // by state: the first pattern that ends there, or -1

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

// Longest returns the pattern with the longest match at the start of s, and its length; or -1, -1.
func (d *DFA) Longest(s string) (pattern, length int) {
	pattern, length = -1, -1
	for state, at := d.Start, 0; state != Dead && at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if state, at = d.Step(state, r), at+size; d.Accept[state] >= 0 {
			pattern, length = d.Accept[state], at
		}
	}
	return pattern, length
}

// Pattern is a parsed regular expression.
type Pattern struct{ prog *syntax.Prog }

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
	return Pattern{prog}, err
}

func supported(re *syntax.Regexp) error {
	switch re.Op {
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return errors.New("a pattern cannot have an anchor or a word boundary; an On rule can look ahead")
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
	return n.accept(n.closure(n.starts)) >= 0
}
