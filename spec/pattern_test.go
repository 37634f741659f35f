package spec_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/engine/machine/machinetest"
	. "github.com/vuelex/vuelex/spec"
)

func TestPatternsAgreeWithRegexp(t *testing.T) {
	accepted := 0
	for seed := range 400 {
		random := machinetest.New(seed)
		s := Spec{Name: "random"}
		var rules []Rule
		var expressions []*regexp.Regexp
		for i := range 1 + random.IntN(4) {
			kind, pattern := Kind(fmt.Sprint("K", i)), random.Pattern(3)
			re := regexp.MustCompile(`^(?:` + pattern + `)`)
			re.Longest()
			s.Names, rules, expressions = append(s.Names, kind.Means("")), append(rules, Match(pattern).Emit(kind)), append(expressions, re)
		}
		s.States = []StateDef{State("only", rules...)}
		program, err := s.Compile()
		if problems := (Problems)(nil); errors.As(err, &problems) {
			if check := problems[0].Check; check != "dead-rule" && check != "dfa-size" {
				t.Fatalf("seed %d: %v", seed, err)
			}
			continue
		}
		accepted++
		for range 20 {
			src := random.Input(10)
			if got, _ := program.Scan(src); !slices.Equal(got, munch(expressions, src)) {
				t.Fatalf("seed %d: %v on %q\n got %v\nwant %v", seed, expressions, src, got, munch(expressions, src))
			}
		}
	}
	if accepted < 200 {
		t.Errorf("only %d specs were accepted", accepted)
	}
}

// munch takes the longest match, and of equal ones the first, again and again.
func munch(expressions []*regexp.Regexp, src string) []Token {
	var tokens []Token
	for at := 0; at < len(src); {
		best := Token{Kind: "Unmatched", Start: at, End: at}
		for i, re := range expressions {
			if end := at + len(re.FindString(src[at:])); end > best.End {
				best.Kind, best.End = Kind(fmt.Sprint("K", i)), end
			}
		}
		if best.End == at {
			_, size := utf8.DecodeRuneInString(src[at:])
			best.End += size
		}
		tokens, at = append(tokens, best), best.End
	}
	return tokens
}
