package spec_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/spec/engine/machine/machinetest"
	. "github.com/vuelex/vuelex/spec"
)

func TestPatternsAgreeWithRegexp(t *testing.T) {
	accepted := 0
	for seed := range 250 {
		random := machinetest.New(seed)
		s := Spec{Name: "random"}
		var rules []Rule
		var expressions []competitor
		for i := range 1 + random.IntN(4) {
			kind, pattern := Kind(fmt.Sprint("K", i)), random.Pattern(3)
			rule, r := Match(pattern).Emit(kind), competitor{whole: regexp.MustCompile(`^(?:` + pattern + `)$`), start: regexp.MustCompile(`^(?:` + pattern + `)`)}
			r.start.Longest()
			switch random.IntN(8) {
			case 0:
				rule, r.ahead, r.wanted = rule.Before(Lit("b").Or(EOF)), regexp.MustCompile(`^(b|$)`), true
			case 1:
				rule, r.ahead = rule.NotBefore(Many(Chars("a")), Lit("b")), regexp.MustCompile(`^a*b`)
			}
			s.Names, rules, expressions = append(s.Names, kind.Means("")), append(rules, rule), append(expressions, r)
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
				t.Fatalf("seed %d on %q\n got %v\nwant %v", seed, src, got, munch(expressions, src))
			}
		}
	}
	if accepted < 125 {
		t.Errorf("only %d specs were accepted", accepted)
	}
}

// competitor is a pattern rule, for package regexp.
type competitor struct {
	start, whole, ahead *regexp.Regexp
	wanted              bool // that ahead matches
}

// length returns that of the longest match that is followed by what the rule wants, or 0.
func (r competitor) length(src string) int {
	n := len(r.start.FindString(src))
	for r.ahead != nil && n > 0 && (r.ahead.MatchString(src[n:]) != r.wanted || !r.whole.MatchString(src[:n])) {
		_, size := utf8.DecodeLastRuneInString(src[:n])
		n -= size
	}
	return n
}

// munch takes the longest match, and of equal ones the first, again and again.
func munch(expressions []competitor, src string) []Token {
	var tokens []Token
	for at := 0; at < len(src); {
		best := Token{Kind: "Unmatched", Start: at, End: at}
		for i, r := range expressions {
			if end := at + r.length(src[at:]); end > best.End {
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

// With no memory of failures, this scan would take tens of billions of steps.
func TestInterpreterFinishesOnPatternsThatBackUp(t *testing.T) {
	const n = 300_000
	tokens, _ := compile(t, specOf(State("a", Match(`a*b|a`).Emit(word)))).Scan(strings.Repeat("a", n))
	if len(tokens) != n {
		t.Errorf("got %d tokens, want %d", len(tokens), n)
	}
}
