package dfa_test

import (
	"testing"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
)

func TestAutomataAreMinimal(t *testing.T) {
	for _, c := range []struct {
		patterns        []string
		states, classes int // with the dead state, and the class of all else
	}{
		{[]string{`(a|b)*abb`}, 5, 3},
		{[]string{`ax|bx|cx`}, 4, 3},
		{[]string{`a+|a+a|aa+`}, 3, 2},
		{[]string{`\pL[\pL\pN]*`}, 3, 3},
		{[]string{`if`, `[a-z]+`}, 5, 4},
		{[]string{`[a-z]+`, `if`}, 3, 2},
	} {
		var patterns []dfa.Pattern
		for _, text := range c.patterns {
			pattern, err := dfa.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			patterns = append(patterns, pattern)
		}
		if d := dfa.Build(patterns); len(d.Next) != c.states || len(d.Next[0]) != c.classes {
			t.Errorf("%q has %d states and %d classes, want %d and %d", c.patterns, len(d.Next), len(d.Next[0]), c.states, c.classes)
		}
	}
}
