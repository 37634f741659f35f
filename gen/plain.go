package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// A plain token is a name or an operator of one character whose rule does nothing but
// emit it. The window's bitmaps of blanks and of names tell where a dozen of them start
// and end, so one loop takes them with no branch on which is which, and no token has to
// wait for the end of the one before.

// plainBytes is how far that loop reads: over a word of the window, and a key at its end.
const plainBytes = 64 + keyBytes

func onlyEmits(rule *machine.Rule) bool { return len(shape(rule)) == 1 }

// plainLoop declares a method that takes plain tokens, and returns its call; or nil if the state does not allow one.
func (a automaton) plainLoop(state int, n names) jen.Code {
	blanks := skipped(a.rules)
	if &a.States[state].Rules[0] != &a.rules[0] || !a.startsEmpty(state) || a.mayHold(state) ||
		!onlyEmits(&a.rules[n.rule]) || !blanks[' '] || len(blanks.And(n.rest).Bytes()) > 0 {
		return nil
	}
	blankSet, nameSet, words := a.windowSet(blanks.Not()), a.windowSet(n.rest.Not()), a.hashOf(n.rule)
	if blankSet < 0 || nameSet < 0 || a.keywords[n.rule] != nil && words == nil {
		return nil
	}
	var tokens shortTokens
	for _, b := range n.first.Bytes() {
		tokens.add(b, n.rule, n.exits)
	}
	a.addOperators(&tokens, n.rest, onlyEmits)
	a.declareShortTokens(&tokens)

	id := jen.Id
	at, q, text, number := id("at").Clone, id("q").Clone, id("text").Clone, id("number").Clone
	starts, ends, filled, edges := id("starts").Clone, id("ends").Clone, id("filled").Clone, id("edges").Clone
	bitmap := func(set int) jen.Code { return windowWord("p", set).Op(">>").Parens(pos().Op("&").Lit(31)) }
	lowest := func(bits jen.Code) *jen.Statement { return jen.Qual("math/bits", "TrailingZeros64").Call(bits) }
	rest := func(bits func() *jen.Statement) jen.Code { return bits().Op("&").Parens(bits().Op("-").Lit(1)) }
	first, stop := jen.Byte().Call(id("head")), jen.Return(pos().Op("+").Add(at()), count())

	take := []jen.Code{
		jen.List(at(), q()).Op(":=").List(lowest(starts().Op("|").Lit(1).Op("<<").Lit(63)), lowest(ends())),
		id("head").Op(":=").Add(runtime("Head")).Call(text().Index(at(), jen.Empty())),
		jen.If(a.mayGoOn(first, text().Index(q())).Op("!=").Lit(0).Op("||").Uint().Call(count()).Op(">=").Uint().Call(jen.Len(buf()))).Block(stop),
		number().Op(":=").Int().Call(a.name("kinds").Index(first)),
	}
	if words != nil {
		take = slices.Concat(take, words.find(id("head"), q().Op("-").Add(at())), []jen.Code{chooseKind(), jen.If(number().Op("==").Lit(0)).Block(stop)})
	}
	take = append(take,
		buf().Index(count()).Op("=").Id("Token").Values(id("Kind").Call(number()), pos().Op("+").Add(at()), pos().Op("+").Add(q())),
		count().Op("++"),
	)
	name := a.name("plain")
	a.declarations = append(a.declarations, jen.Comment(comment(name.GoString()+" takes the names and short operators of state "+a.States[state].Name+", up to any other token.")).Line().
		Func().Params(id("s").Op("*").Id("Scanner")).Add(name).Params(src().String(), pos().Int(), buf().Index().Id("Token"), count().Int()).Params(jen.Int(), jen.Int()).Block(
		jen.For(count().Op("<").Len(buf()).Op("&&").Add(pos()).Op("<").Add(field("window")).Dot("End").Op("&&").Add(pos()).Op("+").Lit(plainBytes).Op("<=").Len(src())).Block(
			jen.List(filled(), id("stops")).Op(":=").List(bitmap(blankSet), bitmap(nameSet)),
			edges().Op(":=").Id("stops").Op("|").Id("stops").Op("<<").Lit(1).Comment("all but the inside of a name"),
			jen.List(starts(), ends()).Op(":=").List(filled().Op("&").Parens(edges().Op("|").Lit(1)), filled().Op("<<").Lit(1).Op("&").Add(edges())),
			jen.If(ends().Op("==").Lit(0)).Block(jen.Break()),
			jen.List(text(), id("next")).Op(":=").List(src().Index(pos(), pos().Op("+").Lit(plainBytes)), pos().Op("+").Qual("math/bits", "Len64").Call(ends()).Op("-").Lit(1)),
			jen.For(jen.Empty(), ends().Op("!=").Lit(0), jen.List(starts(), ends()).Op("=").List(rest(starts), rest(ends))).Block(take...),
			pos().Op("=").Id("next"),
		),
		jen.Return(pos(), count()),
	))
	// The last token of a batch is left to the rules, which then pause.
	batch := buf().Index(jen.Empty(), jen.Parens(jen.Len(buf()).Op("-").Lit(1)).Op(">>").Lit(1))
	return jen.List(pos(), count()).Op("=").Id("s").Op(".").Add(name).Call(src(), pos(), batch, count())
}
