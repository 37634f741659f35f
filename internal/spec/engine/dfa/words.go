package dfa

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// Words returns all texts that the pattern matches, if they are ASCII and no more than most; or else nil.
func (p Pattern) Words(most int) []string { return words(p.tree, most) }

func words(re *syntax.Regexp, most int) (list []string) {
	switch re.Op {
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 && slices.Max(re.Rune) < utf8.RuneSelf {
			return []string{string(re.Rune)}
		}
	case syntax.OpCharClass:
		for span := range slices.Chunk(re.Rune, 2) {
			if span[1] >= utf8.RuneSelf {
				return nil
			}
			for r := span[0]; r <= span[1]; r++ {
				list = append(list, string(r))
			}
		}
	case syntax.OpQuest:
		list = []string{""}
		fallthrough
	case syntax.OpCapture, syntax.OpAlternate:
		for _, sub := range re.Sub {
			more := words(sub, most-len(list))
			if more == nil {
				return nil
			}
			list = append(list, more...)
		}
	case syntax.OpConcat:
		list = []string{""}
		for _, sub := range re.Sub {
			starts, ends := list, words(sub, most/len(list))
			if ends == nil {
				return nil
			}
			list = nil
			for _, start := range starts {
				for _, end := range ends {
					list = append(list, start+end)
				}
			}
		}
	default:
	}
	if len(list) > most {
		return nil
	}
	return list
}

// BuildWithout is Build with some patterns left out. The others keep their numbers in Accepted.
func BuildWithout(patterns []Pattern, leftOut func(int) bool) *DFA {
	var kept []Pattern
	var numbers []int
	for i, p := range patterns {
		if !leftOut(i) {
			kept, numbers = append(kept, p), append(numbers, i)
		}
	}
	d := Build(kept)
	if d == nil {
		return nil
	}
	for _, list := range d.Accepted {
		for i, p := range list {
			list[i] = numbers[p]
		}
	}
	return d
}

// After returns the state to which a text leads from the start.
func (d *DFA) After(text string) int {
	state := d.Start
	for _, r := range text {
		state = d.Step(state, r)
	}
	return state
}

// First returns the first of the patterns that end in a state, which must have some.
func (d *DFA) First(state int) int { return d.Accepted[d.Accept[state]][0] }
