// Package spelling finds the name that a typing mistake was meant to be.
package spelling

import "strings"

// effort is how many steps a Speller takes in all. It keeps a file with many
// names and many mistakes from taking their product in time.
const effort = 20_000_000

// A Speller makes suggestions until it has spent its effort. The zero value is ready.
type Speller struct{ spent int }

// Afford spends steps, and reports whether they were left.
func (s *Speller) Afford(steps int) bool {
	if steps > effort-s.spent {
		s.spent = effort
		return false
	}
	s.spent += steps
	return true
}

// Nearest returns the first of the candidates that the fewest slips turn into name,
// or "" if none is close. A slip drops, adds or changes a letter, or swaps two;
// letter case costs nothing. One is allowed from four letters on, and two if both names have nine.
func (s *Speller) Nearest(name string, candidates []string) (nearest string) {
	typed := []rune(strings.ToLower(name))
	for least, i := 3, 0; i < len(candidates) && least > 0 && s.Afford(len(candidates[i])); i++ {
		meant := []rune(strings.ToLower(candidates[i]))
		allowed := min(least-1, allowance(len(typed), len(meant)))
		for slips := 0; slips <= allowed && candidates[i] != name; slips++ {
			if within(typed, meant, slips) {
				nearest, least = candidates[i], slips
				break
			}
		}
	}
	return nearest
}

func allowance(a, b int) (slips int) {
	switch {
	case min(a, b) >= 9:
		return 2
	case max(a, b) >= 4:
		return 1
	}
	return 0
}

// within reports whether so many slips are enough to turn a into b.
func within(a, b []rune, slips int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || slips == 0 {
		return len(a)+len(b) <= slips
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(a[1:], b, slips-1) || within(a, b[1:], slips-1) || within(a[1:], b[1:], slips-1) ||
		swapped && within(a[2:], b[2:], slips-1)
}
