package explore

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// endOfInput is the symbol after the last character. The others index the alphabet.
const endOfInput = -1

// What stands for all values of a register that the caller sets, and for all character references.
const (
	sampleText = "xy"
	sampleRef  = "&lt;"
)

// alphabet returns one character for each set of them that no rule tells apart, the most readable first.
func alphabet(m *machine.Machine) []rune {
	named := map[rune]bool{} // the characters that some text has
	name := func(text string) {
		for _, r := range text {
			named[r] = true
		}
	}
	var classes []machine.Class
	var automata []*dfa.DFA
	name(sampleText + sampleRef)
	stored := make([]string, len(m.Registers)) // all that the spec puts into each
	for i, register := range m.Registers {
		stored[i] = register.Default
	}
	for _, rule := range m.Rules() {
		for _, a := range rule.Actions {
			if a.Verb == machine.Store {
				stored[a.Index] += a.Text
			}
		}
	}
	name(strings.Join(stored, ""))
	for _, rule := range m.Rules() {
		for item := range rule.AllItems() {
			switch {
			case item.Op == machine.Pattern && item.Index == 0:
				automata = append(automata, item.DFA)
			case item.Compare != scan.Exact:
				name(strings.ToLower(stored[item.Index]) + strings.ToUpper(stored[item.Index]))
			case item.Op == machine.Fold:
				name(strings.ToLower(item.Text) + strings.ToUpper(item.Text) + item.Text)
			case item.Op == machine.Lit, item.Op == machine.UntilLit:
				name(item.Text)
			case item.Class != nil && !slices.ContainsFunc(classes, func(c machine.Class) bool { return slices.Equal(c, item.Class) }):
				classes = append(classes, item.Class)
			}
		}
	}

	bounds := []rune{0xE000} // the first character after the surrogates
	for r := range rune(utf8.RuneSelf + 1) {
		bounds = append(bounds, r)
	}
	for r := range named {
		bounds = append(bounds, r, r+1)
	}
	for _, span := range slices.Concat(classes...) {
		bounds = append(bounds, span.Low, span.High+1)
	}
	for _, d := range automata {
		bounds = append(bounds, d.Bounds...)
	}
	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	slices.SortStableFunc(bounds, func(a, b rune) int { return cmp.Compare(oddness(a), oddness(b)) })

	var runes []rune
	var traits []byte
	seen := map[string]bool{}
	for _, r := range bounds {
		traits = traits[:0]
		for _, class := range classes {
			traits = strconv.AppendBool(traits, class.Has(r))
		}
		for _, d := range automata {
			traits = binary.AppendUvarint(traits, uint64(d.Class(r)))
		}
		if named[r] {
			traits = utf8.AppendRune(traits, r)
		}
		if utf8.ValidRune(r) && !seen[string(traits)] {
			seen[string(traits)], runes = true, append(runes, r)
		}
	}
	return runes
}

// oddness ranks characters by how much they would distract in an example.
func oddness(r rune) int {
	switch {
	case 'a' <= r && r <= 'z':
		return 0
	case ' ' <= r && r <= '~':
		return 1
	case r == '\n', unicode.IsPrint(r):
		return 2
	}
	return 3
}
