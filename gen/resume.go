package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// This file joins a scanner to the snapshots, streams and documents of package scan.

// variable is a field of Scanner that decides how a scan goes on.
type variable struct {
	name    string
	visitor string   // the function of package scan that saves and restores it
	typ     jen.Code // nil if the field is declared elsewhere
	initial jen.Code
}

// memory lists the variables that the spec needs.
func (g *generator) memory() []variable {
	zero := jen.Lit(0)
	list := []variable{{"state", "Int", jen.Id("State"), zero}}
	if len(g.Flags) > 0 {
		list = append(list, variable{"Flags", "Int", nil, zero})
	}
	for _, r := range g.Registers {
		if r.Counter {
			list = append(list, variable{counterName(r.Name), "Int", jen.Int(), zero})
		} else {
			list = append(list, variable{registerName(r.Name), "Text", nil, jen.Lit(r.Default)})
		}
	}
	if g.anyRule(func(r *machine.Rule) bool { return r.Asks(machine.Pushed) || r.Has(machine.Push, machine.Pop) }) {
		list = append(list, variable{"stack", "Ints", jen.Index().Id("State"), emptied("stack")})
	}
	for _, register := range g.queued() {
		list = append(list, variable{queueName(register), "Texts", jen.Index().String(), jen.Nil()})
	}
	if g.anyRule((*machine.Rule).Indents) {
		list = append(list, variable{"indentation", "Blocks", runtime("Indentation"), runtime("Indentation").Values()})
	}
	return list
}

// forget returns the statements that drop what the scanner has noted about offsets.
func (g *generator) forget() (code []jen.Code) {
	if g.memos > 0 {
		code = append(code, jen.Clear(field("runs").Index(jen.Empty(), jen.Empty())))
	}
	if len(g.automata) > 0 {
		code = append(code, jen.Clear(field("failures").Index(jen.Empty(), jen.Empty())))
	}
	return code
}

const heldOrFree = machine.Held | machine.Free

// holdsSometimes reports whether the state alone does not tell if tokens are held.
func (g *generator) holdsSometimes() bool { return slices.Contains(g.holdings, heldOrFree) }

func (g *generator) setHolding(held bool) jen.Code {
	if !g.holdsSometimes() {
		return jen.Null()
	}
	return field("holding").Op("=").Lit(held)
}

// noteHolding returns the statement by which a rule tells the next state if tokens are held, should that need it.
func (g *generator) noteHolding(state int, rule *machine.Rule) jen.Code {
	after := g.holdings[state].After(rule)
	if after == heldOrFree || !slices.ContainsFunc(g.Next(state, rule), func(to int) bool { return g.holdings[to] == heldOrFree }) {
		return jen.Null()
	}
	return g.setHolding(after == machine.Held)
}

// holding returns the function that tells if a waiting scanner holds tokens.
func (g *generator) holding() jen.Code {
	var cases []jen.Code
	for _, holding := range []machine.Holding{machine.Held, heldOrFree} {
		var states []jen.Code
		for i, state := range g.States {
			if g.holdings[i] == holding {
				states = append(states, stateID(state.Name))
			}
		}
		answer := jen.True()
		if holding == heldOrFree {
			answer = field("holding")
		}
		if states != nil {
			cases = append(cases, jen.Case(states...).Block(jen.Return(answer)))
		}
	}
	return jen.Func().Params().Bool().Block(jen.Switch(field("state")).Block(cases...), jen.Return(jen.False()))
}

func (g *generator) declareMachine() {
	var visits, lengths []jen.Code
	for _, v := range g.memory() {
		visits = append(visits, runtime(v.visitor).Call(jen.Id("c"), jen.Op("&").Add(field(v.name))))
		switch v.visitor {
		case "Ints", "Texts":
			lengths = append(lengths, jen.Op("+"), jen.Len(field(v.name)))
		case "Blocks":
			lengths = append(lengths, jen.Op("+"), jen.Len(field(v.name).Dot("Levels")))
		}
	}
	if g.holdsSometimes() {
		visits = append(visits, runtime("Bool").Call(jen.Id("c"), jen.Op("&").Add(field("holding"))))
	}
	parts := jen.Dict{
		jen.Id("Input"):  jen.Op("&").Add(field("in")),
		jen.Id("Scan"):   field("Scan"),
		jen.Id("Memory"): jen.Func().Params(jen.Id("c").Op("*").Add(runtime("Codec"))).Block(visits...),
		jen.Id("Forget"): jen.Func().Params().Block(g.forget()...),
	}
	if len(g.window.sets) > 0 {
		parts[jen.Id("Window")] = jen.Op("&").Add(field("window"))
	}
	if g.uses(machine.Hold) {
		parts[jen.Id("Holding")] = g.holding()
	}
	if lengths != nil {
		parts[jen.Id("Depth")] = jen.Func().Params().Int().Block(jen.Return(jen.Add(lengths[1:]...)))
	}
	if len(g.awaited) > 0 {
		parts[jen.Id("Runs")] = jen.Id("awaited").Index(jen.Empty(), jen.Empty())
	}
	if g.anyRule(captures) {
		parts[jen.Id("Captures")] = jen.True()
	}
	typ := runtime("Machine").Types(jen.Id("Token"))
	g.file.Line()
	g.method("machine").Params().Add(typ).Block(jen.Return(typ.Clone().Values(parts)))
}

func captures(rule *machine.Rule) bool {
	for item := range rule.AllItems() {
		if item.Op == machine.Captured {
			return true
		}
	}
	return rule.Has(machine.Capture)
}

func (g *generator) declareSnapshot() {
	name, queue := g.freeName("Snapshot"), jen.Op("&").Add(field("queue"))
	g.doc(name + " is all that decides how a scan goes on, as a small value that can be compared.")
	g.file.Type().Id(name).Op("=").Add(runtime("Snapshot")).Types(jen.Id("Token"))
	g.doc("Save returns where the scan is, and in what state. Errors are no part of that.")
	g.method("Save").Params().Id(name).Block(jen.Return(runtime("Save").Call(field("machine").Call(), queue)))
	g.doc("Restore goes on from what any Scanner has saved. It refuses an offset outside this one's input.")
	g.method("Restore").Params(jen.Id("from").Id(name)).Error().Block(
		jen.Return(runtime("Restore").Call(field("machine").Call(), queue, jen.Id("from"))),
	)
}

func (g *generator) declareDocument() {
	name, change := g.freeName("Document"), g.freeName("Change")
	g.doc(name + " is a text with its tokens, which it keeps current through edits.")
	g.file.Type().Id(name).Op("=").Add(runtime("Document")).Types(ids("Kind", "Token", "Fault", "Error")...)
	g.doc(change + " says which tokens an edit has changed.")
	g.file.Type().Id(change).Op("=").Add(runtime("Change")).Types(jen.Id("Token"))

	own := jen.Id("own").Clone
	g.doc("Document scans all of the input afresh, with the flags and registers that s has now.")
	g.method("Document").Params().Op("*").Id(name).BlockFunc(func(body *jen.Group) {
		body.Add(own()).Op(":=").Id("NewScanner").Call(jen.Lit(""))
		body.Add(own()).Dot("MaxErrors").Op("=").Qual("math", "MaxInt")
		for _, v := range g.memory() {
			if v.typ == nil {
				body.Add(own()).Dot(v.name).Op("=").Add(field(v.name))
			}
		}
		body.Return(runtime("NewDocument").Call(input("Src"), own().Dot("machine").Call(), jen.Op("&").Add(own()).Dot("Errors")))
	})
}

func (g *generator) declareStream() {
	name, newStream := g.freeName("Stream"), g.freeName("NewStream")
	var shared []string
	g.doc(name+" gives the tokens of a reader's input, each as soon as it is certain, in",
		"constant memory. Offsets count from the reader's start. Its own fields are those of Scanner.")
	g.file.Type().Id(name).StructFunc(func(fields *jen.Group) {
		fields.Add(runtime("Stream")).Types(ids("Kind", "Token")...).Line()
		shared = g.sharedFields(fields)
	})
	fieldsOf := func(owner string) *jen.Statement {
		return jen.ListFunc(func(list *jen.Group) {
			for _, name := range shared {
				list.Id(owner).Dot(name)
			}
		})
	}
	publish := fieldsOf("stream").Op("=").Add(fieldsOf("s"))
	g.doc(newStream + " returns a " + name + " at the start of r.")
	g.file.Func().Id(newStream).Params(jen.Id("r").Qual("io", "Reader")).Op("*").Id(name).Block(
		jen.List(ids("s", "stream")...).Op(":=").List(jen.Id("NewScanner").Call(jen.Lit("")), jen.New(jen.Id(name))),
		publish,
		jen.Id("m").Op(":=").Add(field("machine")).Call(),
		jen.Id("m").Dot("Scan").Op("=").Func().Params(buf().Index().Id("Token")).Index().Id("Token").Block(
			fieldsOf("s").Op("=").Add(fieldsOf("stream")),
			buf().Op("=").Add(field("Scan")).Call(buf()),
			publish,
			jen.Return(buf()),
		),
		runtime("Open").Call(jen.Op("&").Id("stream").Dot("Stream"), jen.Id("r"), jen.Id("m")),
		jen.Return(jen.Id("stream")),
	)
}
