// Package machinetest makes random machines and inputs for tests.
package machinetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Random draws machines and inputs over a few characters, so that they have to do with each other.
type Random struct{ *rand.Rand }

// New returns the source for a seed.
func New(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 0))} }

func pick[T any](r Random, choices ...T) T { return choices[r.IntN(len(choices))] }

// Input returns text of about so many pieces, some of them long runs and some not UTF-8.
func (r Random) Input(pieces int) string {
	var b strings.Builder
	for range r.IntN(pieces + 1) {
		piece := pick(r, "a", "a", "b", "b", "c", "ab", "A", " ", "\n", "\t", "&#38", "é", "É", "世", "😀", "\xFF", "\xE4\xB8", "\uFFFD", "&amp;", "&")
		b.WriteString(strings.Repeat(piece, pick(r, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 1+r.IntN(100))))
	}
	return b.String()
}

// Pattern returns a regular expression.
func (r Random) Pattern(depth int) string {
	if depth == 0 || r.IntN(5) == 0 {
		return pick(r, "a", "a", "b", "b", "c", "ab", "é", "[ab]", "[^a]", `[^b\n]`, ".", `\pL`, `\p{Han}`, `\s`, "(?i:a)", "(?i:é)", `\x{FFFD}`)
	}
	a, b := r.Pattern(depth-1), r.Pattern(depth-1)
	return pick(r, a+b, a+b, "(?:"+a+"|"+b+")", "(?:"+a+")*"+b, "("+a+")+", a+"(?:"+b+")?", "(?:"+a+"){2,3}")
}

func (r Random) class() machine.Class {
	var spans []machine.Span
	for range 1 + r.IntN(3) {
		c := pick(r, 'a', 'b', 'c', ' ', 'é', '世', '\uFFFD')
		spans = append(spans, machine.Span{Low: c, High: c})
	}
	class := machine.NewClass(spans...)
	return pick(r, class, class, class.Not())
}

// where is what items may be drawn for some part of a rule.
type where struct {
	depth            int
	captures, opaque bool
}

func (r Random) items(w where) []machine.Item {
	items := make([]machine.Item, 1+r.IntN(2))
	for i := range items {
		item := machine.Item{Op: machine.Op(r.IntN(int(machine.Pattern)))}
		item.Op = pick(r, item.Op, item.Op, item.Op, item.Op, machine.Lit, machine.Lit, machine.One, machine.EOF)
		switch nested := w.depth > 0 && r.IntN(5) == 0; {
		case nested && w.captures && r.IntN(2) == 0:
			item.Op = machine.Captured
		case nested:
			item.Op = machine.Choice
		case item.Opaque() && !w.opaque:
			item.Op = machine.Lit
		}
		switch item.Op {
		case machine.Lit, machine.Fold, machine.UntilLit:
			item.Text = pick(r, "a", "b", "c", "ab", "aab", "é", "bc")
		case machine.One, machine.Many, machine.Some, machine.UntilClass:
			item.Class = r.class()
		case machine.Reg, machine.RegPart:
			item.Text, item.Compare = pick(r, "R0", "R1"), pick(r, scan.Exact, scan.Exact, scan.Folded, scan.Lowered)
		case machine.Captured:
			item.Text, item.Sequences = pick(r, "R0", "R1"), [][]machine.Item{r.items(where{w.depth - 1, false, w.opaque})}
		case machine.Choice:
			inner := where{w.depth - 1, w.captures, w.opaque}
			item.Sequences = [][]machine.Item{r.items(inner), r.items(inner), nil}[:2+r.IntN(3)/2]
		default:
		}
		items[i] = item
	}
	return items
}

func (r Random) keywords() *machine.Keywords {
	table := &machine.Keywords{Kinds: map[string]string{}, Folded: r.IntN(2) == 0}
	for range 1 + r.IntN(3) {
		table.Kinds[pick(r, "a", "b", "c", "ab", "aa", "é")] = pick(r, "K0", "K1", "K2")
	}
	return table
}

func (r Random) actions(states int) []machine.Action {
	state := func() string { return fmt.Sprint("s", r.IntN(states)) }
	kind, flag, register := pick(r, "K0", "K1", "K2"), pick(r, "F0", "F1"), pick(r, "R0", "R1")
	var actions []machine.Action
	maybe := func(oneIn int, choices ...machine.Action) {
		if r.IntN(oneIn) == 0 {
			actions = append(actions, pick(r, choices...))
		}
	}
	maybe(5, machine.Action{Verb: machine.Flush, Name: "K0"})
	maybe(4, machine.Action{Verb: machine.Hold}, machine.Action{Verb: machine.Hold}, machine.Action{Verb: machine.Retract}, machine.Action{Verb: machine.Release})
	maybe(6, machine.Action{Verb: machine.Report, Name: "E"}, machine.Action{Verb: machine.ReportSection, Name: "E"})
	if r.IntN(4) > 0 {
		maybe(1, machine.Action{Verb: machine.Emit, Name: kind}, machine.Action{Verb: machine.Emit, Name: kind}, machine.Action{Verb: machine.Skip},
			machine.Action{Verb: machine.Emit, Name: kind, Keywords: r.keywords()})
	}
	maybe(10, machine.Action{Verb: machine.Insert, Name: kind})
	maybe(4, machine.Action{Verb: machine.Set, Name: flag}, machine.Action{Verb: machine.Clear, Name: flag})
	maybe(5, machine.Action{Verb: machine.Capture, Name: register}, machine.Action{Verb: machine.Store, Name: register, Text: pick(r, "b", "éa", "")})
	maybe(4, machine.Action{Verb: machine.Enqueue, Name: "R0"}, machine.Action{Verb: machine.Dequeue, Name: "R0"})
	maybe(5, machine.Action{Verb: pick(r, machine.Increment, machine.Increment, machine.Decrement, machine.Zero), Name: "N"})
	maybe(5, machine.Action{Verb: machine.Measure})
	maybe(5, machine.Action{Verb: pick(r, machine.Indent, machine.Indent, machine.Dedent)})
	maybe(8, machine.Action{Verb: machine.Yield})
	maybe(4, machine.Action{Verb: machine.Push, Name: state()}, machine.Action{Verb: machine.Pop})
	if !slices.Contains(actions, machine.Action{Verb: machine.Pop}) {
		maybe(2, machine.Action{Verb: machine.Go, Name: state()})
	}
	return actions
}

func (r Random) rule() machine.Rule {
	var rule machine.Rule
	if r.IntN(5) > 0 {
		rule.Consume = r.items(where{2, true, true})
	}
	return r.withConditions(rule)
}

// usualPatterns returns white space, keywords, names and operators, for which the generator has shortcuts.
func (r Random) usualPatterns(states int) []machine.Rule {
	match := func(pattern string, actions ...machine.Action) machine.Rule {
		return machine.Rule{Consume: []machine.Item{{Op: machine.Pattern, Text: pattern}}, Actions: actions}
	}
	emit := func(kind string) machine.Action { return machine.Action{Verb: machine.Emit, Name: kind} }
	return []machine.Rule{
		match(pick(r, `[ \t]+`, ` +`, `[\s世]+`, `[ \t]+A?`), machine.Action{Verb: machine.Skip}),
		match(pick(r, `ab?`, `ab|ba|a{8}|aaaaaaaab`, `aaa?|abab`), emit("K1")),
		match(pick(r, `bb`, `b|aab`), r.actions(states)...),
		match(pick(r, `[ab]+`, `\pL+`, `[ab][abc]*`), emit("K0")),
		match(`&`, emit("K1")), match(`[#;]`, emit("K2")),
	}
}

// withConditions may add look-ahead and a guard.
func (r Random) withConditions(rule machine.Rule) machine.Rule {
	ahead := where{depth: 1, opaque: !rule.IsPattern()}
	if rule.Consume == nil || r.IntN(5) == 0 {
		rule.Ahead = r.items(ahead)
	}
	if r.IntN(6) == 0 {
		rule.NotAhead = r.items(ahead)
	}
	switch flags, holds := []string{pick(r, "F0", "F1")}, r.IntN(2) == 0; r.IntN(12) {
	case 0:
		rule.If = flags
	case 1:
		rule.Unless = flags
	case 2, 4:
		rule.Needs = []machine.Need{{On: machine.Pushed, Holds: holds}}
	case 3:
		rule.Needs = []machine.Need{{On: machine.Queued, Register: "R0", Holds: holds}}
	case 5:
		rule.Needs = []machine.Need{{On: machine.Counted, Register: "N", Holds: holds}}
	case 6, 7:
		rule.Needs = []machine.Need{{On: pick(r, machine.Deeper, machine.Shallower), Holds: true}}
	}
	return rule
}

// Machine returns a resolved machine, which may fail the checks of its
// behaviour. Each rule has a line of its own, and the caller may set flag 0.
func (r Random) Machine() *machine.Machine {
	for {
		m := &machine.Machine{
			Name: "random", Kinds: []machine.Decl{{Name: "K0"}, {Name: "K1"}, {Name: "K2"}}, Faults: []machine.Decl{{Name: "E"}},
			Flags:     []machine.Decl{{Name: "F0", ByCaller: true}, {Name: "F1"}},
			Registers: []machine.Decl{{Name: "R0", Default: "ab"}, {Name: "R1", Default: pick(r, "", "é")}, {Name: "N", Counter: true}},
			States:    make([]machine.State, 1+r.IntN(3)),
		}
		for i := range m.States {
			var rules []machine.Rule
			for range r.IntN(6) {
				if r.IntN(5) > 0 {
					rules = append(rules, r.rule())
					continue
				}
				if r.IntN(3) == 0 {
					rules = append(rules, r.usualPatterns(len(m.States))...)
				}
				for range 1 + r.IntN(3) {
					rules = append(rules, r.withConditions(machine.Rule{Consume: []machine.Item{{Op: machine.Pattern, Text: r.Pattern(2)}}}))
				}
			}
			rules = append(rules, machine.Rule{Consume: []machine.Item{{Op: machine.One, Class: machine.Class(nil).Not()}}})
			for j := range rules {
				if rules[j].Actions == nil {
					rules[j].Actions = r.actions(len(m.States))
				}
			}
			if r.IntN(2) == 0 {
				rules[len(rules)-1].Actions = nil // which the generator makes a loop of
			}
			rules = append(rules, machine.Rule{Ahead: []machine.Item{{Op: machine.EOF}}, Actions: []machine.Action{{Verb: machine.Emit, Name: "K2"}}})
			if r.IntN(6) == 0 {
				rules = rules[:len(rules)-1-r.IntN(2)]
			}
			for j := range rules {
				rules[j].Pos = machine.Pos{File: "random.go", Line: 100*i + j + 1}
			}
			m.States[i] = machine.State{Name: fmt.Sprint("s", i), Rules: rules}
		}
		if m.Resolve() == nil {
			return m
		}
	}
}

// Budget is enough to check nearly all random machines. The rest would take most of a test's time.
const Budget = explore.FullBudget / 40

// Sound returns a machine that passes all checks, by dropping the rules that do not.
func (r Random) Sound() *machine.Machine { return r.sound(r.Machine) }

// Usual is Sound for one state of patterns that each end their token, as most lexers have.
func (r Random) Usual() *machine.Machine {
	return r.sound(func() *machine.Machine {
		for {
			m, rules := r.Machine(), r.usualPatterns(1)
			for range r.IntN(3) {
				rules = append(rules, r.withConditions(machine.Rule{Consume: []machine.Item{{Op: machine.Pattern, Text: r.Pattern(2)}}}))
			}
			for i := range rules {
				rules[i].Pos = machine.Pos{File: "random.go", Line: i + 1}
				if !rules[i].Has(machine.Emit, machine.Skip) {
					rules[i].Actions = append(rules[i].Actions, machine.Action{Verb: machine.Emit, Name: "K2"})
				}
			}
			m.States = []machine.State{{Name: "s0", Rules: rules}}
			if m.Resolve() == nil {
				return m
			}
		}
	})
}

func (r Random) sound(draw func() *machine.Machine) *machine.Machine {
	for m := draw(); ; {
		problems, unchecked := Budget.Check(m)
		if problems == nil && unchecked == nil {
			return m
		}
		blamed := func(rule machine.Rule) bool {
			return !rule.Implicit && slices.ContainsFunc(problems, func(p machine.Problem) bool { return p.Pos == rule.Pos })
		}
		before := m.RuleCount()
		for i := range m.States {
			m.States[i].Rules = slices.DeleteFunc(m.States[i].Rules, blamed)
		}
		if m.RuleCount() == before || m.Resolve() != nil {
			m = draw()
		}
	}
}
