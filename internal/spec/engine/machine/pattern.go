package machine

import (
	"slices"
	"sort"
	"unicode"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
)

// Unmatched names the token kind and the fault for a character that no pattern matches.
const Unmatched = "Unmatched"

// IsPattern reports whether the rule matches a regular expression.
func (r *Rule) IsPattern() bool { return len(r.Consume) == 1 && r.Consume[0].Op == Pattern }

// Competitors returns the pattern rules that compete with the first of some rules, itself included.
func Competitors(rules []Rule) []Rule {
	if !rules[0].IsPattern() {
		return nil
	}
	return rules[:rules[0].Consume[0].DFA.Patterns]
}

// Conditional reports whether a rule needs more than what it consumes.
func (r *Rule) Conditional() bool { return r.Guarded() || r.LooksAhead() }

// mostPatternNeeds is how many things besides flags competing patterns may test: with the flags, those are the 64 guards of scan.DFA.LongestIf.
const mostPatternNeeds = 32

// PatternNeeds returns a Need for each thing that some of the rules test.
func PatternNeeds(rules []Rule) (needs []Need) {
	for _, rule := range rules {
		for _, need := range rule.Needs {
			need.Holds = true
			if !slices.Contains(needs, need) {
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// completePatternStates gives each state with patterns the rules that it lacks
// for any other character and for the end of the input.
func (m *Machine) completePatternStates() {
	for i := range m.States {
		state := &m.States[i]
		var patterns, anyCharacter, end bool
		for _, rule := range state.Rules {
			items := rule.Items()
			patterns = patterns || rule.IsPattern()
			if len(items) <= 1 && len(rule.NotAhead) == 0 && !rule.Guarded() {
				anyCharacter = anyCharacter || len(items) == 0 || items[0].Op == One && len(items[0].Class.Not()) == 0
				end = end || len(items) == 0 || rule.AtEOF()
			}
		}
		if patterns && !anyCharacter {
			m.Kinds = declared(m.Kinds, Decl{Name: Unmatched, Doc: "a character that no rule matches", Pos: state.Pos})
			m.Faults = declared(m.Faults, Decl{Name: Unmatched, Doc: "unexpected character", Pos: state.Pos})
			state.Rules = append(state.Rules, Rule{
				Consume: []Item{{Op: One, Class: Class(nil).Not()}},
				Actions: []Action{{Verb: Report, Name: Unmatched}, {Verb: Emit, Name: Unmatched}},
				Pos:     state.Pos, Implicit: true,
			})
		}
		if patterns && !end {
			state.Rules = append(state.Rules, Rule{Ahead: []Item{{Op: EOF}}, Pos: state.Pos, Implicit: true})
		}
	}
}

func declared(decls []Decl, d Decl) []Decl {
	if slices.ContainsFunc(decls, func(other Decl) bool { return other.Name == d.Name }) {
		return decls
	}
	return append(decls, d)
}

// patterns gives each run of neighbouring pattern rules its automaton.
func (r *resolver) patterns(rules []Rule) {
	for len(rules) > 0 {
		n := 0
		for n < len(rules) && rules[n].IsPattern() {
			n++
		}
		if n > 0 {
			r.automaton(rules[:n])
		}
		rules = rules[max(n, 1):]
	}
}

func (r *resolver) automaton(rules []Rule) {
	var patterns []dfa.Pattern
	for i := range rules {
		rule := &rules[i]
		switch pattern, err := dfa.Parse(rule.Consume[0].Text); {
		case err != nil:
			r.reportRule("bad-pattern", rule, "%s: %v", rule.Condition(), err)
		case pattern.MatchesEmpty():
			r.reportRule("empty-pattern", rule, "%s matches the empty string", rule.Condition())
		case slices.ContainsFunc(slices.Concat(rule.Ahead, rule.NotAhead), Item.Opaque):
			r.reportRule("bad-rule", rule, "a Match rule cannot look ahead for a register or a character reference; an On rule can")
		default:
			pattern.Conditional = rule.Conditional()
			patterns = append(patterns, pattern)
		}
	}
	if len(PatternNeeds(rules)) > mostPatternNeeds {
		r.reportRule("too-many", &rules[0], "neighbouring Match rules may have %d different guards besides flags", mostPatternNeeds)
	}
	if len(patterns) < len(rules) {
		return
	}
	automaton := dfa.Build(patterns)
	if automaton == nil {
		// Blame the first pattern with which the limit is passed.
		i := sort.Search(len(patterns)-1, func(i int) bool { return dfa.Build(patterns[:i+1]) == nil })
		r.reportRule("dfa-size", &rules[i], "%s takes the automaton past %d states", rules[i].Condition(), dfa.MaxStates)
	}
	for i := range rules {
		rules[i].Consume[0].DFA, rules[i].Consume[0].Index = automaton, i
	}
}

// firstOfPattern returns the bytes with which any pattern of an automaton may start.
func firstOfPattern(d *dfa.DFA) ByteSet {
	var spans []Span
	for i, low := range d.Bounds {
		high := unicode.MaxRune
		if i+1 < len(d.Bounds) {
			high = d.Bounds[i+1] - 1
		}
		if d.Step(d.Start, low) != dfa.Dead {
			spans = append(spans, Span{low, high})
		}
	}
	return NewClass(spans...).First()
}
