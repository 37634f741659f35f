package gen

import (
	"slices"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// skipLoop passes over the white space that a pattern of the state skips. It does
// so before the state looks at a byte, and has no branch on whether there is any.
func (g *generator) skipLoop(index int) []jen.Code {
	var claimed machine.ByteSet
	rules := g.States[index].Rules
	for ; len(rules) > 0 && needsByte(&rules[0]); rules = rules[1:] {
		claimed = claimed.Or(rules[0].Items()[0].First())
	}
	if len(rules) == 0 || !rules[0].IsPattern() {
		return nil
	}
	blanks := skipped(machine.Competitors(rules))
	if len(blanks.Bytes()) == 0 || len(blanks.And(claimed).Bytes()) > 0 {
		return nil
	}
	if g.startsEmpty(index) {
		return append(g.skipForward("p", blanks, nil), start().Op("=").Add(pos()))
	}
	return []jen.Code{jen.Block(slices.Concat(
		[]jen.Code{jen.Id("q").Op(":=").Add(pos())},
		g.skipForward("q", blanks, nil),
		[]jen.Code{jen.If(jen.Id("q").Op(">").Add(pos())).Block(start().Op("=").Id("q")), pos().Op("=").Id("q")},
	)...)}
}

// skipped returns the ASCII bytes of a class, the space among them, of which a rule skips
// any run whatever follows. To skip such a run in parts then comes to the same.
func skipped(rules []machine.Rule) (set machine.ByteSet) {
	d := rules[0].Consume[0].DFA
	run := d.Step(d.Start, ' ')
	if d.Accept[run] < 0 {
		return set
	}
	if rule := &rules[d.First(run)]; rule.Conditional() || !slices.Equal(rule.Actions, []machine.Action{{Verb: machine.Skip}}) {
		return set
	}
	for class, to := range d.Next[run] {
		if to != run && to != dfa.Dead || (to == run) != (d.Next[d.Start][class] == run) {
			return set
		}
	}
	for b := range utf8.RuneSelf {
		set[b] = d.Step(run, rune(b)) == run
	}
	return set
}

// startsEmpty reports whether the section is empty whenever a state is entered.
func (g *generator) startsEmpty(state int) bool {
	for from, rule := range g.Rules() {
		if slices.Contains(g.Next(from, rule), state) && (!rule.Has(machine.Emit, machine.Skip) || rule.Has(machine.Retract)) {
			return false
		}
	}
	return true
}
