package tsconfig

import (
	"slices"
	"strconv"
	"strings"
)

// A Version is a major, a minor and a patch number.
type Version [3]int

// ParseVersion reads as many numbers as a text starts with, and says how many those are.
// A prerelease counts as its release.
func ParseVersion(text string) (v Version, n int) {
	if end := strings.IndexAny(text, "-+"); end >= 0 {
		text = text[:end]
	}
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "v"), ".") {
		number, err := strconv.Atoi(part)
		if err != nil || n == len(v) {
			break
		}
		v[n] = number
		n++
	}
	return v, n
}

// In reports whether v lies in a range such as ">=4.2 <6", "^5.0 || 6.x" or "4 - 5.3", as npm writes them.
func (v Version) In(versions string) bool {
	for choice := range strings.SplitSeq(versions, "||") {
		bounds := strings.Fields(choice)
		if len(bounds) == 3 && bounds[1] == "-" {
			bounds = []string{">=" + bounds[0], "<=" + bounds[2]}
		}
		if !slices.ContainsFunc(bounds, func(bound string) bool { return !v.meets(bound) }) {
			return true
		}
	}
	return false
}

func (v Version) meets(bound string) bool {
	text := strings.TrimLeft(bound, "<>=~^")
	b, n := ParseVersion(text)
	if n == 0 && !slices.Contains([]string{"*", "x", "X"}, text) {
		return false
	}
	order := slices.Compare(v[:n], b[:n]) // the numbers that are left out may be any
	switch bound[:len(bound)-len(text)] {
	case "", "=":
		return order == 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "~":
		return order >= 0 && slices.Equal(v[:min(n, 2)], b[:min(n, 2)])
	case "^": // which differs below version 1, where no TypeScript is
		return order >= 0 && slices.Equal(v[:min(n, 1)], b[:min(n, 1)])
	}
	return false
}
