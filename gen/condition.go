package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// This file has what an automaton needs when its patterns have guards or look ahead.

// longest returns the call that matches with the tables.
func (a automaton) longest(failures jen.Code) jen.Code {
	if !slices.ContainsFunc(a.rules, func(rule machine.Rule) bool { return rule.Conditional() }) {
		return a.name("automaton").Dot("Longest").Call(jen.Op("&").Add(field("in")), pos(), failures)
	}
	a.declarations = append(a.declarations, a.winner())
	return a.name("automaton").Dot("LongestIf").Call(jen.Op("&").Add(field("in")), pos(), failures, a.guardBits(), jen.Id("s").Op(".").Add(a.name("winner")))
}

// guardBits returns a number that has a bit for each thing that a guard tests.
func (a automaton) guardBits() jen.Code {
	var flags uint32
	for _, rule := range a.rules {
		flags |= rule.IfMask | rule.UnlessMask
	}
	bits := jen.Lit(0)
	if flags != 0 {
		bits = jen.Uint64().Call(field("Flags")).Op("&").Lit(uint64(flags))
	}
	for i, need := range machine.PatternNeeds(a.rules) {
		bits.Op("|").Uint64().Call(jen.Max(jen.Min(measureOf(need), jen.Lit(1)), jen.Lit(0))).Op("<<").Lit(32 + i)
	}
	return bits
}

// winner returns the method that scan.DFA.LongestIf asks which of a list of patterns counts.
func (a automaton) winner() jen.Code {
	list := jen.Id("list")
	var cases []jen.Code
	for number, accepted := range a.full.Accepted {
		if !a.rules[accepted[0]].Conditional() || !slices.Contains(a.full.Accept, number) {
			continue
		}
		var code []jen.Code
		always := false
		for _, i := range accepted {
			rest := a.rules[i]
			rest.Consume = nil
			m := &matcher{generator: a.generator, wait: func() jen.Code { return jen.Return(runtime("Undecided")) }}
			m.rule(&rest)
			code, always = append(code, m.around(jen.Return(jen.Lit(i+1)))...), m.always()
			if always {
				break
			}
		}
		if !always {
			code = append(code, jen.Return(jen.Lit(0)))
		}
		cases = append(cases, jen.Case(jen.Lit(number+1)).Block(code...))
	}
	return jen.Func().Params(jen.Id("s").Op("*").Id("Scanner")).Add(a.name("winner")).
		Params(src().String(), jen.List(list, pos()).Int()).Int().Block(jen.Switch(list).Block(cases...), jen.Return(list))
}

// finish returns the jumps to the first of a list of patterns that counts, and whether one is always taken.
func (a automaton) finish(list int) (code []jen.Code, always bool) {
	accepted := a.Accepted[list]
	for n, i := range accepted {
		rule := &a.rules[i]
		if !rule.LooksAhead() {
			code = append(code, nest(guards(rule), []jen.Code{a.accept(i)})...)
			continue
		}
		var cases []jen.Code
		for _, i := range accepted[n:] {
			cases = append(cases, jen.Case(jen.Lit(i+1)).Block(a.accept(i)))
		}
		number := slices.IndexFunc(a.full.Accepted, func(other []int) bool { return slices.Equal(other, accepted) })
		return append(code, jen.Switch(jen.Id("s").Op(".").Add(a.name("winner")).Call(src(), jen.Lit(number+1), jen.Id("q"))).Block(cases...)), false
	}
	return code, !a.rules[accepted[len(accepted)-1]].Conditional()
}
