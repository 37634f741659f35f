package gen

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// mostCodedStates is the largest automaton that is written as code besides its tables.
const mostCodedStates = 500

// automaton writes the code of some pattern rules that compete.
//
// Each state is a label, which serves the common case: a match that ends where
// the automaton can go no further. To back up, or to tell characters beyond
// ASCII apart, the code starts the match again with the tables.
type automaton struct {
	*generator
	*dfa.DFA
	rules   []machine.Rule
	number  int
	entered map[int]bool // by state
}

func (a automaton) name(prefix string) *jen.Statement { return jen.Id(fmt.Sprint(prefix, a.number)) }

func (a automaton) label(prefix string, n int) *jen.Statement {
	return jen.Id(fmt.Sprint(prefix, a.number, "_", n))
}

// patternRules returns the code of neighbouring pattern rules, which falls through if none matches.
func (g *generator) patternRules(state int, rules []machine.Rule) []jen.Code {
	a := automaton{g, rules[0].Consume[0].DFA, rules, len(g.automata), map[int]bool{}}
	g.automata = append(g.automata, a.DFA)
	end, pattern, failures := cursor{base: "q"}, jen.Id("pattern"), field("failures").Index(jen.Lit(a.number))

	code := []jen.Code{jen.List(pattern, end.code()).Op(":=").List(jen.Lit(0), pos())}
	if len(a.Next) <= mostCodedStates {
		a.findEntered(a.Start)
		code = append(code, jen.If(pos().Op("<").Add(failures).Dot("Until")).Block(jen.Goto().Add(a.name("tables"))))
		code = append(code, a.state(a.Start)...)
		for state := range a.Next {
			if state != a.Start && state != dfa.Dead {
				code = append(code, a.state(state)...)
			}
		}
		code = append(code, a.name("tables").Op(":"), a.backUp())
	}
	code = append(code,
		jen.List(pattern, end.code()).Op("=").Add(a.longest(jen.Op("&").Add(failures))),
		jen.Switch(pattern).BlockFunc(func(cases *jen.Group) {
			for i := range rules {
				cases.Case(jen.Lit(i + 1)).Block(jen.Goto().Add(a.label("match", i)))
			}
		}),
		jen.Goto().Add(a.name("unmatched")),
	)
	for i := range rules {
		code = append(code, a.label("match", i).Op(":"), jen.Comment(comment(fmt.Sprintf("%s: %s", rules[i].Pos, &rules[i]))))
		code = append(append(code, g.checkRoom(state, &rules[i])...), g.actions(state, &rules[i], end)...)
	}
	return []jen.Code{jen.Block(code...), a.name("unmatched").Op(":")}
}

// wide is the target of the bytes beyond ASCII where they need the tables.
const wide = -1

// targets returns the state after each byte.
func (a automaton) targets(state int) (targets [256]int) {
	beyond := a.Step(state, utf8.RuneSelf)
	for i, low := range a.Bounds {
		if low > utf8.RuneSelf && a.Next[state][a.Classes[i]] != beyond {
			beyond = wide
		}
	}
	if beyond != state && beyond != dfa.Dead { // only those two need not know where a character ends
		beyond = wide
	}
	for b := range targets {
		targets[b] = beyond
		if b < utf8.RuneSelf {
			targets[b] = a.Step(state, rune(b))
		}
	}
	return targets
}

// findEntered marks the states that the code jumps to, from this one on.
func (a automaton) findEntered(from int) {
	for _, to := range a.targets(from) {
		if to != from && to != wide && to != dfa.Dead && !a.entered[to] {
			a.entered[to] = true
			a.findEntered(to)
		}
	}
}

func (a automaton) state(state int) []jen.Code {
	var code []jen.Code
	if a.entered[state] {
		code = append(code, a.label("dfa", state).Op(":"))
	} else if state != a.Start {
		return nil
	}

	var order []int
	sets := map[int]*machine.ByteSet{}
	for b, to := range a.targets(state) {
		if sets[to] == nil {
			sets[to] = new(machine.ByteSet)
			if to != state && to != dfa.Dead {
				order = append(order, to)
			}
		}
		sets[to][b] = true
	}
	if loop := sets[state]; loop != nil {
		code = append(code, a.loop(*loop)...)
	}
	code = append(code, a.branch(order, sets))

	if list := a.Accept[state]; list >= 0 {
		jumps, always := a.finish(list)
		code = append(code, jumps...)
		if always {
			return code
		}
	} else if state == a.Start && sets[state] == nil && !a.entered[state] {
		return append(code, jen.Goto().Add(a.name("unmatched")))
	}
	return append(code, jen.Goto().Add(a.name("tables")))
}

// loop passes over the bytes that leave the automaton in its state.
func (a automaton) loop(set machine.ByteSet) []jen.Code {
	if code := a.skipInWindow("q", set.Not()); code != nil {
		return code
	}
	return a.skip("q", set, nil)
}

// backUp empties the window, which only moves forward, if the match may end in an earlier block than q.
func (a automaton) backUp() jen.Code {
	if len(a.window.sets) == 0 {
		return jen.Null()
	}
	return jen.If(pos().Op(">>").Lit(5).Op("!=").Id("q").Op(">>").Lit(5)).Block(a.resetWindow())
}

// branch returns the jumps to other states, each for its set of bytes.
func (a automaton) branch(order []int, sets map[int]*machine.ByteSet) jen.Code {
	at := cursor{base: "q"}
	jump := func(to int) []jen.Code {
		if to == wide {
			return []jen.Code{jen.Goto().Add(a.name("tables"))}
		}
		return []jen.Code{at.code().Op("++"), jen.Goto().Add(a.label("dfa", to))}
	}
	if len(order) == 0 {
		return jen.Null()
	}
	if len(order) < fewestCases {
		return jen.If(at.inBounds()).BlockFunc(func(tests *jen.Group) {
			for _, to := range order {
				tests.If(a.inSet(at.byte(), *sets[to])).Block(jump(to)...)
			}
		})
	}
	return jen.If(at.inBounds()).Block(jen.Switch(a.name("classes").Index(at.byte())).BlockFunc(func(cases *jen.Group) {
		for _, to := range order {
			var classes []int
			for _, b := range sets[to].Bytes() {
				classes = append(classes, int(a.Tables.Bytes[b]))
			}
			slices.Sort(classes)
			cases.Case(literals(slices.Compact(classes))...).Block(jump(to)...)
		}
	}))
}

func (g *generator) declareAutomata() {
	const perRow = 32
	for number, d := range g.automata {
		a, t := automaton{number: number}, &d.Tables
		var bounds []jen.Code
		for _, low := range t.Bounds {
			bounds = append(bounds, hexLit(low))
		}
		g.file.Line().Var().Add(a.name("classes")).Op("=").Index(jen.Lit(len(t.Bytes))).Uint8().Add(numberRows(t.Bytes[:], perRow))
		g.file.Line().Var().Add(a.name("automaton")).Op("=").Qual(scanPath, "DFA").Values(jen.Dict{
			jen.Id("Start"):   jen.Lit(t.Start),
			jen.Id("Classes"): jen.Lit(t.Classes),
			jen.Id("Bytes"):   jen.Op("&").Add(a.name("classes")),
			jen.Id("Bounds"):  jen.Index().Rune().Add(rows(bounds, perRow/2)),
			jen.Id("Wide"):    jen.Index().Uint16().Add(numberRows(t.Wide, perRow)),
			jen.Id("Next"):    jen.Index().Uint16().Add(numberRows(t.Next, t.Classes)),
			jen.Id("Accept"):  jen.Index().Uint16().Add(numberRows(t.Accept, perRow)),
		})
	}
}

// numberRows is rows for a table that can be large: it makes one piece of code for each row, and not for each number.
func numberRows[N uint8 | uint16](values []N, width int) jen.Code {
	var lines []jen.Code
	for row := range slices.Chunk(values, width) {
		lines = append(lines, jen.Id(strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ", ")))
	}
	return rows(lines, 1)
}

func literals(values []int) []jen.Code {
	code := make([]jen.Code, len(values))
	for i, v := range values {
		code[i] = jen.Lit(v)
	}
	return code
}
