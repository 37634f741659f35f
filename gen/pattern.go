package gen

import (
	"bytes"
	"fmt"
	"maps"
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
	*dfa.DFA          // that the code follows, which may lack the keywords
	full     *dfa.DFA // of the tables
	rules    []machine.Rule
	keywords map[int]map[string]int // see withoutKeywords
	hashes   map[int]*wordHash      // by rule
	number   int
	entered  map[int]bool // by state
	lookedUp map[int]bool // by rule: the code jumps to the look-up of its keywords
	shared   map[int]bool // by rule: the code jumps to its actions with any kind
}

func (a automaton) name(prefix string) *jen.Statement { return jen.Id(fmt.Sprint(prefix, a.number)) }

func (a automaton) label(prefix string, n int) *jen.Statement {
	return jen.Id(fmt.Sprint(prefix, a.number, "_", n))
}

// patternRules returns the code of neighbouring pattern rules, which falls through if none matches.
func (g *generator) patternRules(state int, rules []machine.Rule) []jen.Code {
	a := automaton{
		generator: g, full: rules[0].Consume[0].DFA, rules: rules, number: len(g.automata),
		entered: map[int]bool{}, lookedUp: map[int]bool{}, shared: map[int]bool{}, hashes: map[int]*wordHash{},
	}
	a.DFA, a.keywords = withoutKeywords(rules)
	g.automata = append(g.automata, a.full)
	end, pattern, failures := cursor{base: "q"}, jen.Id("pattern"), field("failures").Index(jen.Lit(a.number))

	var code []jen.Code
	if len(a.Next) <= mostCodedStates {
		a.findEntered(a.Start)
		code = []jen.Code{a.shortcuts(state), jen.If(pos().Op("<").Add(failures).Dot("Until")).Block(jen.Goto().Add(a.name("tables")))}
		code = slices.Concat(code, a.states(), []jen.Code{a.name("tables").Op(":"), a.backUp()})
	}
	code = append(code,
		jen.List(pattern, end.code()).Op("=").Add(a.longest(jen.Op("&").Add(failures))),
		jen.Switch(pattern).BlockFunc(func(cases *jen.Group) {
			cases.Case(runtime("Undecided")).Block(g.waitIn(state))
			for i := range rules {
				cases.Case(jen.Lit(i + 1)).Block(jen.Goto().Add(a.label("match", i)))
			}
		}),
		jen.Goto().Add(a.name("unmatched")),
	)
	for i := range rules {
		code = append(code, a.label("match", i).Op(":"), jen.Comment(comment(fmt.Sprintf("%s: %s", rules[i].Pos, &rules[i]))))
		rule := rules[i]
		if shape(&rule) != nil && a.shared[a.firstAlike(i)] {
			code = append(code, kind().Op("=").Add(a.kindOf(i)))
			if !a.shared[i] {
				code = append(code, a.emitAs(i))
				continue
			}
			code, rule.Actions = append(code, a.label("emit", i).Op(":")), shape(&rule)
		}
		code = slices.Concat(code, g.checkRoom(state, &rule), g.actions(state, &rule, end))
	}
	locals := []jen.Code{jen.List(pattern, end.code()).Op(":=").List(jen.Lit(0), pos())}
	if len(a.shared) > 0 {
		locals = append(locals, jen.Var().Add(kind()).Id("Kind"))
	}
	return []jen.Code{jen.Block(append(locals, code...)...), a.name("unmatched").Op(":")}
}

// states returns the code of the automaton.
func (a automaton) states() []jen.Code {
	// After white space and names, the window's sets go to the long runs, such as those of strings.
	for _, state := range slices.Sorted(maps.Keys(a.entered)) {
		if stops := a.bytesTo(state)[state].Not(); len(stops.Bytes()) <= mostSought {
			a.windowSet(stops)
		}
	}
	code := a.state(a.Start)
	for state := range a.Next {
		if state != a.Start && state != dfa.Dead {
			code = append(code, a.state(state)...)
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(a.lookedUp)) {
		code = append(append(code, a.label("word", rule).Op(":")), a.lookUp(rule)...)
	}
	return code
}

// accept returns the jump that follows a rule's match.
func (a automaton) accept(rule int) jen.Code {
	if a.keywords[rule] == nil {
		return jen.Goto().Add(a.label("match", rule))
	}
	a.lookedUp[rule] = true
	return jen.Goto().Add(a.label("word", rule))
}

// wide is the target of the bytes beyond ASCII where they need the tables.
const wide = -1

// afterWide returns the state after any character beyond ASCII, or wide if they differ.
func (a automaton) afterWide(state int) int {
	to := a.Step(state, utf8.RuneSelf)
	for i, low := range a.Bounds {
		if low > utf8.RuneSelf && a.Next[state][a.Classes[i]] != to {
			return wide
		}
	}
	return to
}

// targets returns the state after each byte.
func (a automaton) targets(state int) (targets [256]int) {
	beyond := a.afterWide(state)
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

// bytesTo returns the bytes that lead from a state to each of its targets.
func (a automaton) bytesTo(state int) map[int]machine.ByteSet {
	sets := map[int]machine.ByteSet{}
	for b, to := range a.targets(state) {
		set := sets[to]
		set[b] = true
		sets[to] = set
	}
	return sets
}

// findEntered marks the states that the code jumps to, from this one on.
func (a automaton) findEntered(from int) {
	for _, to := range a.targets(from) {
		if to != from && to > dfa.Dead && !a.entered[to] {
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
	for _, to := range a.targets(state) {
		if to != state && to != dfa.Dead && !slices.Contains(order, to) {
			order = append(order, to)
		}
	}
	sets, tables := a.bytesTo(state), jen.Goto().Add(a.name("tables"))
	loop, loops := sets[state]
	switch {
	case loops && order == nil:
		code = append(code, a.skipForward("q", loop, ifAtEnd("q", tables))...)
	case loops:
		code = append(code, a.skipForward("q", loop, nil)...)
	}
	if order != nil {
		code = append(code, jen.If(cursor{base: "q"}.inBounds()).Block(a.branch(order, sets)...).Else().If(more()).Block(tables))
	}

	if list := a.Accept[state]; list >= 0 {
		jumps, always := a.finish(list)
		code = append(code, jumps...)
		if always {
			return code
		}
	} else if state == a.Start && !loops && !a.entered[state] {
		return append(code, jen.Goto().Add(a.name("unmatched")))
	}
	return append(code, tables)
}

// backUp empties the window, which only moves forward, if the match may end in an earlier block than q.
func (a automaton) backUp() jen.Code {
	if len(a.window.sets) == 0 {
		return jen.Null()
	}
	return jen.If(pos().Op(">>").Lit(5).Op("!=").Id("q").Op(">>").Lit(5)).Block(a.resetWindow())
}

// branch returns the jumps to other states, each for its set of bytes.
func (a automaton) branch(order []int, sets map[int]machine.ByteSet) (code []jen.Code) {
	at := cursor{base: "q"}
	jump := func(to int) []jen.Code {
		if to == wide {
			return []jen.Code{jen.Goto().Add(a.name("tables"))}
		}
		return []jen.Code{at.code().Op("++"), jen.Goto().Add(a.label("dfa", to))}
	}
	if len(order) < fewestCases {
		for _, to := range order {
			code = append(code, jen.If(a.inSet(at.byte(), sets[to])).Block(jump(to)...))
		}
		return code
	}
	var cases [256]uint8
	for i, to := range order {
		for _, b := range sets[to].Bytes() {
			cases[b] = uint8(i + 1)
		}
		code = append(code, jen.Case(jen.Lit(i+1)).Block(jump(to)...))
	}
	return []jen.Code{jen.Switch(jen.Id(tableName("cases", &a.cases, cases, equal)).Index(at.byte())).Block(code...)}
}

func (g *generator) declareAutomata() {
	const perRow = 32
	for i, cases := range g.cases {
		g.file.Line().Var().Id(fmt.Sprint("cases", i)).Op("=").Index(jen.Lit(len(cases))).Uint8().Add(numberRows(trimZeros(cases[:]), perRow))
	}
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

func trimZeros(values []uint8) []uint8 { return bytes.TrimRight(values, "\x00") }
