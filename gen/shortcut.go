package gen

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Most tokens of a program are names and operators of one character. A processor
// predicts "is it a name" and "is it such an operator" far better than a jump to one
// of twenty states, so the code asks those first. Both leave any doubt to the automaton.

// names describes the texts that are one rule's match for as long as their bytes are in a set.
type names struct {
	rule        int
	first, rest machine.ByteSet
	exits       machine.ByteSet // after which some pattern may go on, such as a quote after the prefix of a string
}

// findNames looks for them where a run of letters leads.
func (a automaton) findNames() (n names, found bool) {
	for letter := 'a'; letter <= 'z' && !found; letter++ {
		run := a.After(string([]rune{letter, letter, letter}))
		if found = a.Accept[run] >= 0 && a.Step(run, letter) == run && !a.rules[a.First(run)].Conditional(); found {
			n.rule, n.rest = a.First(run), a.bytesTo(run)[run]
		}
	}
	for _, b := range n.rest.Bytes() {
		n.first[b] = b < utf8.RuneSelf && a.staysName(&n, a.Step(a.Start, rune(b)))
	}
	return n, len(n.first.Bytes()) > 1
}

// staysName reports whether every run of n.rest from a state on is a match of n.rule, and if so adds the exits on the way.
func (a automaton) staysName(n *names, from int) bool {
	exits, seen := n.exits, map[int]bool{from: true}
	for states := []int{from}; len(states) > 0; states = states[1:] {
		if a.Accept[states[0]] < 0 || a.First(states[0]) != n.rule {
			return false
		}
		for b, to := range a.targets(states[0]) {
			if to == wide && n.rest[b] {
				to = a.afterWide(states[0])
			}
			switch {
			case !n.rest[b]:
				exits[b] = exits[b] || to != dfa.Dead
			case to == wide:
				return false
			case !seen[to]:
				seen[to], states = true, append(states, to)
			}
		}
	}
	n.exits = exits
	return true
}

// nameShortcut returns the code that reads a name as one run.
func (a automaton) nameShortcut(n names) jen.Code {
	at := cursor{base: "q"}
	var code []jen.Code
	if len(n.exits.Bytes()) == 0 {
		code = append(a.skipForward("q", n.rest, ifAtEnd("q", jen.Goto().Add(a.name("tables")))), a.accept(n.rule))
	} else {
		code = append(a.skipForward("q", n.rest, nil),
			jen.If(at.inBounds().Op("&&").Add(a.inSet(at.byte(), n.exits.Not()))).Block(a.accept(n.rule)),
			a.backUp(), at.code().Op("=").Add(pos()))
	}
	return jen.If(a.inSet(here().byte(), n.first)).Block(code...)
}

// shortTokens are those whose first byte tells their rule, unless one of a few bytes follows them.
// Each such set of followers has a bit, so that one test of two tables tells.
type shortTokens struct {
	firsts    []byte
	rules     [256]int
	bits      [256]int
	followers []machine.ByteSet // by bit, from 1; any byte has bit 0
}

func (t *shortTokens) add(first byte, rule int, follow machine.ByteSet) {
	const mostSets = 15
	if !slices.Contains(t.followers, follow) && len(t.followers) < mostSets {
		t.followers = append(t.followers, follow)
	}
	if i := slices.Index(t.followers, follow); i >= 0 {
		t.firsts, t.rules[first], t.bits[first] = append(t.firsts, first), rule, i+1
	}
}

// addOperators adds the tokens of one character that some rules make.
func (a automaton) addOperators(t *shortTokens, except machine.ByteSet, wanted func(*machine.Rule) bool) {
	const mostFollowers = 24
	for b := range byte(utf8.RuneSelf) {
		state := a.Step(a.Start, rune(b))
		if except[b] || a.Accept[state] < 0 {
			continue
		}
		rule, follow := a.First(state), a.bytesTo(state)[dfa.Dead].Not()
		if !a.rules[rule].Conditional() && wanted(&a.rules[rule]) && a.keywords[rule] == nil && len(follow.Bytes()) <= mostFollowers {
			t.add(b, rule, follow)
		}
	}
}

func (a automaton) declareShortTokens(t *shortTokens) {
	var firsts, seconds [256]uint16
	for b := range firsts {
		firsts[b], seconds[b] = 1<<t.bits[b], 1
		for i, follow := range t.followers {
			if follow[b] {
				seconds[b] |= 2 << i
			}
		}
	}
	var kinds []jen.Code
	for _, b := range t.firsts {
		kinds = append(kinds, byteLit(b).Op(":").Add(a.kindOf(t.rules[b])))
	}
	a.declarations = append(a.declarations,
		jen.Var().Add(a.name("firsts")).Op("=").Index(jen.Lit(len(firsts))).Uint16().Add(numberRows(firsts[:], 32)),
		jen.Var().Add(a.name("seconds")).Op("=").Index(jen.Lit(len(seconds))).Uint16().Add(numberRows(seconds[:], 32)),
		jen.Var().Add(a.name("kinds")).Op("=").Index(jen.Lit(len(firsts))).Id("Kind").Add(rows(kinds, 6)),
	)
}

// mayGoOn returns a number that is 0 if a short token with that first byte ends before that follower.
func (a automaton) mayGoOn(first, follower jen.Code) *jen.Statement {
	return a.name("firsts").Index(first).Op("&").Add(a.name("seconds")).Index(follower)
}

// operatorShortcut returns the code for the short tokens of one character, or nil if there are few.
func (a automaton) operatorShortcut(except machine.ByteSet) jen.Code {
	var tokens shortTokens
	a.addOperators(&tokens, except, func(rule *machine.Rule) bool { return shape(rule) != nil })
	if len(tokens.firsts) < fewestCases {
		return nil
	}
	a.declareShortTokens(&tokens)
	shapes := map[int]machine.ByteSet{} // by their first rule
	for _, b := range tokens.firsts {
		rule := a.firstAlike(tokens.rules[b])
		set := shapes[rule]
		set[b] = true
		shapes[rule] = set
	}

	code := []jen.Code{jen.List(kind(), jen.Id("q")).Op("=").List(a.name("kinds").Index(here().byte()), here().plus(1).code())}
	for i, rule := range slices.Sorted(maps.Keys(shapes)) {
		if i == len(shapes)-1 {
			code = append(code, a.emitAs(rule))
		} else {
			code = append(code, jen.If(a.inSet(here().byte(), shapes[rule])).Block(a.emitAs(rule)))
		}
	}
	second := here().plus(1)
	return jen.If(second.inBounds().Op("&&").Add(a.mayGoOn(here().byte(), second.byte())).Op("==").Lit(0)).Block(code...)
}

// shortcuts returns the code that comes before the start state.
func (a automaton) shortcuts(state int) jen.Code {
	var code []jen.Code
	n, found := a.findNames()
	if found {
		code = append(code, a.nameShortcut(n))
		if call := a.plainLoop(state, n); call != nil {
			a.plainCalls[state] = call
			return jen.If(here().inBounds()).Block(code...)
		}
	}
	if operators := a.operatorShortcut(n.first); operators != nil {
		code = append(code, operators)
	}
	if code == nil {
		return jen.Null()
	}
	return jen.If(here().inBounds()).Block(code...)
}
