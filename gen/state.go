package gen

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The locals of Scan.
func src() *jen.Statement   { return jen.Id("src") }
func pos() *jen.Statement   { return jen.Id("p") }
func start() *jen.Statement { return jen.Id("start") }
func buf() *jen.Statement   { return jen.Id("buf") }
func count() *jen.Statement { return jen.Id("count") }

// fewestCases is how many rules with a fixed first byte make a switch worth it.
const fewestCases = 4

func (g *generator) scanBody() []jen.Code {
	body := []jen.Code{
		jen.If(pending("Head").Op("<").Len(pending("Tokens"))).Block(jen.Return(pending("Drain").Call(buf()))),
		input("Yielded").Op("=").False(),
		jen.If(input("Done")).Block(jen.Return(buf())),
	}
	var states []jen.Code
	for i := range g.States {
		code := g.state(i) // first, since it finds out whether the state has a plain loop
		states = append(append(states, jen.Line().Add(label(g.States[i].Name)).Op(":"), g.plainCalls[i]), code...)
	}
	body = append(append(body, g.checkWindow()...), g.makeRoom(),
		// From here on buf never changes, so Go keeps no copy of it for each state that makes a call.
		jen.List(src(), start(), pos(), count()).Op(":=").List(input("Src"), input("Start"), input("Pos"), jen.Len(buf())),
		buf().Op("=").Add(buf()).Index(jen.Empty(), jen.Cap(buf())),
	)
	if g.halves {
		body = append(body, jen.Id("half").Op(":=").Parens(jen.Len(buf()).Op("+").Lit(1)).Op(">>").Lit(1))
	}
	if g.dispatches {
		body = append(body, jen.Id("dispatch").Op(":"))
	}
	body = append(body, jen.Switch(field("state")).BlockFunc(func(cases *jen.Group) {
		for _, state := range g.States {
			cases.Case(stateID(state.Name)).Block(jen.Goto().Add(label(state.Name)))
		}
		cases.Default().Block(input("Done").Op("=").True(), jen.Goto().Id("leave"))
	}))
	body = append(body, states...)
	save, tokens := jen.List(input("Start"), input("Pos")).Op("=").List(start(), pos()), buf().Index(jen.Empty(), count())
	if g.grows {
		// The rule is tried again from its start, and the window only moves forward.
		body = append(body, jen.Line().Id("grow").Op(":"), save, g.resetWindow(), jen.Return(field("Scan").Call(tokens)))
	}
	body = append(append(body, jen.Line()), g.waitLabels()...)
	return append(body, jen.Line().Id("leave").Op(":"), save, jen.Return(tokens))
}

func (g *generator) state(index int) []jen.Code {
	state := &g.States[index]
	code := slices.Concat(g.skipLoop(index), g.idleLoop(index))
	waited := false // a stream gets no further unless there is a byte or the input ends
	for rules := state.Rules; len(rules) > 0; {
		if competitors := machine.Competitors(rules); competitors != nil {
			code = append(code, g.patternRules(index, competitors)...)
			rules, waited = rules[len(competitors):], true
			continue
		}
		if n := countWhile(rules, needsByte); n > 0 {
			block := jen.If(here().inBounds()).Block(g.byteRules(index, rules[:n])...)
			if !waited {
				block.Else().If(more()).Block(g.waitIn(index))
			}
			code, rules, waited = append(code, block), rules[n:], true
			continue
		}
		lines, always := g.rule(index, &rules[0], unknownByte, waited)
		code = append(code, lines...)
		if always {
			return code
		}
		rules = rules[1:]
	}
	// The checks have shown that some rule fires, which Go's compiler cannot see.
	return append(code, input("Done").Op("=").True(), jen.Goto().Id("leave"))
}

func countWhile(rules []machine.Rule, holds func(*machine.Rule) bool) int {
	n := 0
	for n < len(rules) && holds(&rules[n]) {
		n++
	}
	return n
}

// needsByte reports whether the rule starts with an item that cannot match at the end of input.
func needsByte(rule *machine.Rule) bool {
	items := rule.Items()
	return len(items) > 0 && !items[0].Nullable() && !rule.IsPattern()
}

// onlyByte returns the byte with which the rule's first item starts, if there is just one.
func onlyByte(rule *machine.Rule) (byte, bool) {
	item := rule.Items()[0]
	if first := item.First().Bytes(); len(first) == 1 {
		return first[0], true
	}
	return 0, false
}

// byteRules tries rules in order where a byte is known to follow. Neighbours
// that each start with one fixed byte share a switch.
func (g *generator) byteRules(state int, rules []machine.Rule) []jen.Code {
	var code []jen.Code
	for len(rules) > 0 {
		var order []byte
		n := countWhile(rules, func(rule *machine.Rule) bool {
			b, ok := onlyByte(rule)
			if ok && !slices.Contains(order, b) {
				order = append(order, b)
			}
			return ok
		})
		if n >= fewestCases {
			code = append(code, g.byteSwitch(state, rules[:n], order))
			rules = rules[n:]
			continue
		}
		lines, always := g.rule(state, &rules[0], someByte, true)
		code = append(code, lines...)
		if always {
			break
		}
		rules = rules[1:]
	}
	return code
}

func (g *generator) byteSwitch(state int, rules []machine.Rule, order []byte) jen.Code {
	return jen.Switch(here().byte()).BlockFunc(func(cases *jen.Group) {
		for _, b := range order {
			var code []jen.Code
			for i := range rules {
				if first, _ := onlyByte(&rules[i]); first != b {
					continue
				}
				lines, always := g.rule(state, &rules[i], rightByte, true)
				code = append(code, lines...)
				if always {
					break
				}
			}
			cases.Case(byteLit(b)).Block(code...)
		}
	})
}

// rule returns the code of one rule, and whether that always jumps away.
func (g *generator) rule(state int, rule *machine.Rule, known knowledge, waited bool) ([]jen.Code, bool) {
	m := &matcher{generator: g, known: known, waited: waited, wait: func() jen.Code { return g.waitIn(state) }}
	end := m.rule(rule)
	code := m.around(slices.Concat(g.checkRoom(state, rule), m.storeCaptures(), g.actions(state, rule, end))...)
	return slices.Insert(code, 0, jen.Code(jen.Comment(comment(fmt.Sprintf("%s: %s", rule.Pos, rule))))), m.always()
}

// idleLoop passes over the bytes for which the state does nothing but consume.
func (g *generator) idleLoop(index int) []jen.Code {
	var idle, claimed machine.ByteSet
	var registers []string
	for _, rule := range g.States[index].Rules {
		items := rule.Items()
		switch {
		case isIdle(&rule, index):
			idle = idle.Or(items[0].Class.Sure().And(claimed.Not()))
		case len(items) == 0:
			claimed = machine.ByteSet{}.Not()
		case items[0].ReadsRegister() && items[0].Compare == scan.Exact:
			if !slices.Contains(registers, items[0].Text) {
				registers = append(registers, items[0].Text)
			}
		default:
			claimed = claimed.Or(items[0].First())
		}
	}
	// Stepping by bytes must not stop inside a character.
	if wide := (machine.Class{{Low: 0x80, High: 0x80}}).First(); idle.And(wide) != wide {
		idle = idle.And(wide.Not())
	}
	if len(idle.Bytes()) == 0 {
		return nil
	}
	return g.skipIdle(idle, registers)
}

// isIdle reports whether the rule only consumes characters of one class.
func isIdle(rule *machine.Rule, state int) bool {
	plain := len(rule.Consume) == 1 && !rule.Conditional()
	if !plain || rule.Consume[0].Op != machine.One {
		return false
	}
	return len(rule.Actions) == 0 || len(rule.Actions) == 1 && rule.Has(machine.Go) && rule.Target(state) == state
}
