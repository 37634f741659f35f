package tsconfig

import (
	"path"
	"slices"
	"strings"
)

// An Alias is an entry of "paths". Its pattern and targets may each hold one *.
type Alias struct {
	Pattern string
	Targets []string
}

// Aliases is a table of patterns.
type Aliases []Alias

// ReadAliases reads a table in the form of "paths", whose targets are relative to dir.
func ReadAliases(table Object, dir string) Aliases {
	aliases := make(Aliases, len(table))
	for i, field := range table {
		aliases[i] = Alias{field.Key, joinAll(dir, field.Value.Texts())}
	}
	return aliases
}

// Expand returns the targets of the pattern that fits a specifier best: the one
// that equals it, or else the one with the most text before its *.
func (a Aliases) Expand(specifier string) (targets []string, ok bool) {
	longest, star := -1, ""
	for _, alias := range a {
		if alias.Pattern == specifier {
			return alias.Targets, true
		}
		if matched, fits := matchStar(alias.Pattern, specifier); fits && strings.IndexByte(alias.Pattern, '*') > longest {
			longest, star, targets = strings.IndexByte(alias.Pattern, '*'), matched, alias.Targets
		}
	}
	targets = slices.Clone(targets)
	for i, target := range targets {
		if at := strings.LastIndexByte(target, '*'); at >= 0 {
			targets[i] = path.Clean(target[:at] + star + target[at+1:])
		}
	}
	return targets, longest >= 0
}

// matchStar returns the part of text that the * in pattern stands for.
func matchStar(pattern, text string) (star string, ok bool) {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	rest, starts := strings.CutPrefix(text, prefix)
	star, ends := strings.CutSuffix(rest, suffix)
	return star, hasStar && starts && ends
}
