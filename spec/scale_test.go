package spec_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/vuelex/vuelex/spec"
)

// words returns n different words of three to twelve letters, the first of which is "select".
func words(n int) []string {
	random, list := rand.New(rand.NewPCG(1, 2)), []string{"select"}
	for len(list) < n {
		letters := make([]byte, 3+random.IntN(10))
		for i := range letters {
			letters[i] = 'a' + byte(random.IntN(26))
		}
		if !slices.Contains(list, string(letters)) {
			list = append(list, string(letters))
		}
	}
	return list
}

func keywordRules(n int, rule func(string) Rule, others ...Rule) Spec {
	var rules []Rule
	for _, text := range words(n) {
		rules = append(rules, rule(text).Emit(word))
	}
	return specOf(State("a", append(rules, others...)...))
}

func patternKeywords(n int, others ...Rule) Spec {
	return keywordRules(n, Match, append([]Rule{Match(`[a-z]+`).Emit(word)}, others...)...)
}

func literalKeywords(n int, others ...Rule) Spec {
	letter := Between('a', 'z')
	rule := func(text string) Rule { return On(Lit(text)).NotBefore(letter) }
	return keywordRules(n, rule, slices.Concat([]Rule{On(Some(letter)).Emit(word)}, others, []Rule{rest, end})...)
}

// ring returns n states, each with its own word that leads to the next.
func ring(n int, rules func(text string, next, far StateName) []Rule, others ...Rule) Spec {
	name := func(i int) StateName { return StateName(fmt.Sprint("s", i%n)) }
	s := specOf()
	for i, text := range words(n) {
		list := rules(text, name(i+1), name(7*i+3))
		if i == n-1 {
			list = append(list, others...)
		}
		s.States = append(s.States, State(name(i), list...))
	}
	return s
}

func literalStates(n int, others ...Rule) Spec {
	return ring(n, func(text string, next, far StateName) []Rule {
		return []Rule{On(Lit(text)).Emit(word).Go(next), On(Lit("(")).Skip().Push(far), On(Lit(")")).Skip().Pop(), rest, end}
	}, others...)
}

func patternStates(n int, others ...Rule) Spec {
	return ring(n, func(text string, next, far StateName) []Rule {
		return []Rule{Match(text).Emit(word).Go(next), Match(`\pL+`).Emit(word), Match(`\s+`).Skip(), Match(`\(`).Skip().Push(far), Match(`\)`).Skip().Pop()}
	}, others...)
}

var largeSpecs = []struct {
	name  string
	size  int
	build func(n int, others ...Rule) Spec
	dead  Rule
}{
	{"keywords", 200, patternKeywords, Match("select")},
	{"keywords", 2000, patternKeywords, Match("select")},
	{"literal keywords", 2000, literalKeywords, On(Lit("select"))},
	{"states", 200, literalStates, On(Lit("select"))},
	{"states with patterns", 200, patternStates, Match("select")},
}

func TestLargeSpecsShowTheirDeadRule(t *testing.T) {
	for _, large := range largeSpecs {
		_, err := large.build(large.size, large.dead.Skip()).Compile()
		var found Problems
		if !errors.As(err, &found) || len(found) != 1 || found[0].Check != "dead-rule" || !strings.Contains(found[0].Message, `on "select", for one`) {
			t.Errorf("%d %s: got %v", large.size, large.name, err)
		}
	}
}

func BenchmarkChecks(b *testing.B) {
	for _, large := range largeSpecs {
		b.Run(fmt.Sprint(large.size, " ", large.name), func(b *testing.B) {
			s := large.build(large.size)
			b.ReportAllocs()
			b.ResetTimer()
			for range b.N {
				if program, err := s.Compile(); err != nil {
					b.Fatal(err)
				} else if notes := program.Unchecked(); notes != nil {
					b.Fatal(notes)
				}
			}
		})
	}
}
