package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// actions returns what a rule does when it has matched from p to end.
func (g *generator) actions(state int, rule *machine.Rule, end cursor) []jen.Code {
	var code []jen.Code
	filled := rule.Advances() // the section is known to have a byte
	for _, a := range rule.Actions {
		code = append(code, g.action(a, rule, end, filled)...)
		filled = filled && a.Verb != machine.Emit && a.Verb != machine.Skip
	}
	if end != here() {
		code = append(code, pos().Op("=").Add(end.code()))
	}
	return slices.Concat(code, []jen.Code{g.noteHolding(state, rule)}, g.transfer(state, rule))
}

func (g *generator) action(a machine.Action, rule *machine.Rule, end cursor, filled bool) []jen.Code {
	var code jen.Code
	switch a.Verb {
	case machine.Flush:
		return emit(kindID(a.Name), here(), false)
	case machine.Emit:
		return emit(g.kindOfSection(a, end), end, filled)
	case machine.Insert:
		return appendToken(kindID(a.Name), start())
	case machine.Skip:
		code = start().Op("=").Add(end.code())
	case machine.Report:
		past := end.code()
		if len(rule.Consume) == 0 {
			past.Op("+").Qual(scanPath, "CharLen").Call(here().rest())
		}
		code = field("report").Call(faultID(a.Name), pos(), past)
	case machine.ReportSection:
		code = field("report").Call(faultID(a.Name), start(), end.code())
	case machine.Set:
		code = field("Flags").Op("|=").Add(flagID(a.Name))
	case machine.Clear:
		code = field("Flags").Op("&^=").Add(flagID(a.Name))
	case machine.Store:
		code = field(registerName(a.Name)).Op("=").Lit(a.Text)
	case machine.Capture:
		code = field(registerName(a.Name)).Op("=").Add(src()).Index(pos(), end.code())
	case machine.Enqueue:
		code = queue(a.Name).Op("=").Append(queue(a.Name), field(registerName(a.Name)))
	case machine.Dequeue:
		code = jen.If(field(registerName(a.Name)).Op("=").Lit(""), jen.Len(queue(a.Name)).Op(">").Lit(0)).Block(
			jen.List(field(registerName(a.Name)), queue(a.Name)).Op("=").List(queue(a.Name).Index(jen.Lit(0)), queue(a.Name).Index(jen.Lit(1), jen.Empty())),
		)
	case machine.Increment:
		code = field(counterName(a.Name)).Op("++")
	case machine.Decrement:
		code = field(counterName(a.Name)).Op("=").Max(field(counterName(a.Name)).Op("-").Lit(1), jen.Lit(0))
	case machine.Zero:
		code = field(counterName(a.Name)).Op("=").Lit(0)
	case machine.Measure:
		code = field("indentation").Dot("Measure").Call(src().Index(pos(), end.code()), jen.Lit(g.TabWidth))
	case machine.Indent, machine.Dedent:
		code = field("indentation").Dot(a.Verb.String()).Call()
	case machine.Hold:
		code = jen.List(input("Held"), input("HeldStart")).Op("=").List(count(), start())
	case machine.Retract:
		// Seek can skip the Hold, and so leave a mark from an earlier buffer or a later offset.
		code = jen.List(count(), start()).Op("=").List(jen.Min(input("Held"), count()), jen.Min(input("HeldStart"), start()))
	case machine.Release, machine.Yield, machine.Go, machine.Push, machine.Pop:
		return nil
	}
	return []jen.Code{code}
}

// appendToken adds a token that begins with the section.
func appendToken(kind, end jen.Code) []jen.Code {
	return []jen.Code{
		// Not append: its call to grow would have the registers saved around every token.
		buf().Index(count()).Op("=").Id("Token").Values(kind, start(), end),
		count().Op("++"),
	}
}

func emit(kind jen.Code, end cursor, filled bool) []jen.Code {
	code := append(appendToken(kind, end.code()), start().Op("=").Add(end.code()))
	if filled {
		return code
	}
	return []jen.Code{jen.If(start().Op("<").Add(end.code())).Block(code...)}
}

// transfer returns the jump with which a rule ends.
func (g *generator) transfer(state int, rule *machine.Rule) []jen.Code {
	var code []jen.Code
	leave := jen.Goto().Id("leave")
	if rule.Has(machine.Yield) {
		code = append(code, input("Yielded").Op("=").True())
	}
	if rule.Ends() {
		return append(code, jen.List(field("state"), input("Done")).Op("=").List(stateID(g.States[state].Name), jen.True()), leave)
	}

	next := g.States[rule.Target(state)].Name
	if push, ok := rule.Find(machine.Push); ok {
		code = append(code, field("stack").Op("=").Append(field("stack"), stateID(next)))
		next = push.Name
	}
	pause := []jen.Code{field("state").Op("=").Add(stateID(next)), leave}
	jump := jen.Goto().Add(label(next))
	if rule.Has(machine.Pop) {
		code = append(code, g.pop()...)
		pause, jump = []jen.Code{leave}, jen.Goto().Id("dispatch")
		g.dispatches = g.dispatches || !rule.Has(machine.Yield)
	}

	if rule.Has(machine.Yield) {
		return append(code, pause...)
	}
	if !rule.HoldsAfter(g.mayHold(state)) && (g.mayHold(state) || tokensOf(rule) > 0) {
		code = append(code, jen.If(g.halfFull()).Block(pause...))
	}
	return append(code, jump)
}

// halfFull returns the test for the end of a batch. Where rules yield, batches are too short to repay a local for it.
func (g *generator) halfFull() jen.Code {
	if g.uses(machine.Yield) {
		return jen.Lit(2).Op("*").Add(count()).Op(">=").Len(buf())
	}
	g.halves = true
	return count().Op(">=").Id("half")
}

// tokensOf returns how many tokens a rule may emit.
func tokensOf(rule *machine.Rule) (n int) {
	for _, a := range rule.Actions {
		if a.Verb == machine.Emit || a.Verb == machine.Flush || a.Verb == machine.Insert {
			n++
		}
	}
	return n
}

// room returns the most tokens that one rule emits. While none are held, the buffer has space for so many.
func (g *generator) room() int {
	most := 1
	for _, rule := range g.Rules() {
		most = max(most, tokensOf(rule))
	}
	return most
}

// checkRoom goes before all that a rule does, if held tokens may have filled the buffer.
// The state is then tried again with a larger one. The tests also spare Go its bounds checks.
func (g *generator) checkRoom(state int, rule *machine.Rule) []jen.Code {
	if !g.mayHold(state) || tokensOf(rule) == 0 {
		return nil
	}
	g.grows = true
	full := jen.Uint().Call(count()).Op(">=").Uint().Call(jen.Len(buf()))
	for i := 1; i < tokensOf(rule); i++ {
		full.Op("||").Uint().Call(count().Op("+").Lit(i)).Op(">=").Uint().Call(jen.Len(buf()))
	}
	return []jen.Code{jen.If(full).Block(field("state").Op("=").Add(stateID(g.States[state].Name)), jen.Goto().Id("grow"))}
}

// makeRoom returns the start of Scan. Half of the buffer has room for a rule, too.
func (g *generator) makeRoom() jen.Code {
	var limit jen.Code
	if g.grows {
		limit = jen.If(field("MaxTokens").Op(">").Lit(0).Op("&&").Len(buf()).Op(">=").Add(field("MaxTokens"))).Block(jen.Return(buf()))
	}
	return jen.If(jen.Len(buf()).Op("+").Lit(2*g.room()).Op(">").Cap(buf())).Block(
		limit,
		buf().Op("=").Append(jen.Make(jen.Index().Id("Token"), jen.Lit(0), jen.Lit(2).Op("*").Cap(buf()).Op("+").Lit(2*g.room())), buf().Op("...")),
	)
}

func (g *generator) pop() []jen.Code {
	top := jen.Id("top")
	return []jen.Code{
		field("state").Op("=").Add(stateID(g.States[0].Name)),
		jen.If(top.Clone().Op(":=").Len(field("stack")).Op("-").Lit(1), top.Clone().Op(">=").Lit(0)).Block(
			jen.List(field("state"), field("stack")).Op("=").List(field("stack").Index(top), field("stack").Index(jen.Empty(), top)),
		),
	}
}
