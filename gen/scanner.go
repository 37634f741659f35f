package gen

import (
	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

const (
	defaultMaxErrors = 1000
	batchTokens      = 64 // the buffer of All
)

// method starts the declaration of a method of Scanner.
func (g *generator) method(name string) *jen.Statement {
	return g.file.Func().Params(jen.Id("s").Op("*").Id("Scanner")).Id(name)
}

// declareScanner writes the types and methods around the machine.
func (g *generator) declareScanner() {
	span := jen.List(jen.Id("Start"), jen.Id("End")).Int()
	empty := "It is never empty."
	if g.uses(machine.Insert) {
		empty = "It is empty only if a rule inserts it."
	}
	g.doc("Token is a piece of the input, in bytes. " + empty)
	g.file.Type().Id("Token").Struct(jen.Id("Kind").Id("Kind"), span)

	g.doc("Error is a fault in the input, and where it is in bytes.")
	g.file.Type().Id("Error").Struct(jen.Id("Fault").Id("Fault"), span)
	g.doc("Error returns the place and the message.")
	g.file.Func().Params(jen.Id("e").Id("Error")).Id("Error").Params().String().Block(
		jen.Return(jen.Lit("byte ").Op("+").Add(itoa(jen.Id("e").Dot("Start"))).Op("+").Lit(": ").Op("+").Id("e").Dot("Fault").Dot("String").Call()),
	)

	g.doc("Scanner runs the machine over one input. The caller may change its exported", "fields between calls of Scan.")
	g.file.Type().Id("Scanner").StructFunc(g.scannerFields)
	g.declareReset()
	g.declareAccessors()
	g.declarePositions()
	g.declareAll()
	g.declareReport()
}

func (g *generator) scannerFields(fields *jen.Group) {
	if len(g.Flags) > 0 {
		fields.Id("Flags").Id("Flags").Line()
	}
	for _, r := range g.Registers {
		fields.Id(registerName(r.Name)).String().Comment(comment(r.Doc))
	}
	fields.Line().Id("Errors").Index().Id("Error").Comment("in the order found")
	fields.Id("MaxErrors").Int().Comment("how many Errors may hold")
	fields.Id("Omitted").Int().Comment("how many more there were")
	if g.grows {
		fields.Line().Comment("MaxTokens, unless it is 0, bounds the memory for held tokens. Scan does not grow")
		fields.Comment("a buffer of so many, but returns it as it is, with neither Done nor Yielded.")
		fields.Id("MaxTokens").Int()
	}
	fields.Line().Id("src").String()
	fields.List(jen.Id("start"), jen.Id("pos")).Int().Comment("the section: consumed and not yet emitted")
	fields.Id("state").Id("State")
	fields.List(jen.Id("yielded"), jen.Id("done")).Bool()
	if g.uses(machine.Hold, machine.Retract) {
		fields.List(jen.Id("held"), jen.Id("heldStart")).Int().Comment("the mark, in the buffer and in the input")
	}
	if g.hasStack() {
		fields.Id("stack").Index().Id("State")
	}
	for _, register := range g.queued() {
		fields.Id(queueName(register)).Index().String()
	}
	if len(g.window.sets) > 0 {
		fields.Id("window").Qual(scanPath, "Window")
	}
	fields.Id("lines").Qual(scanPath, "LineIndex")
	if len(g.automata) > 0 {
		fields.Id("failures").Index(jen.Lit(len(g.automata))).Qual(scanPath, "Failures")
	}
	if g.memos > 0 {
		fields.Line().Comment("A run that a rule may give back remembers its end: from any offset in")
		fields.Comment("[from, past) it ends at past-1. That keeps the scan linear.")
		fields.Id("runs").Index(jen.Lit(g.memos)).Struct(jen.List(jen.Id("from"), jen.Id("past")).Int())
	}
}

func (g *generator) declareReset() {
	g.doc("NewScanner returns a Scanner at the start of src.")
	g.file.Func().Id("NewScanner").Params(jen.Id("src").String()).Op("*").Id("Scanner").Block(
		jen.Id("s").Op(":=").Op("&").Id("Scanner").Values(jen.Id("MaxErrors").Op(":").Lit(defaultMaxErrors)),
		field("Reset").Call(jen.Id("src")),
		jen.Return(jen.Id("s")),
	)

	g.doc("Reset starts over on src. It keeps the limits, and reuses the memory of Errors.")
	g.method("Reset").Params(jen.Id("src").String()).BlockFunc(g.resetFields)

	g.doc("Seek goes on from an offset in the given state, with an empty section.", "Flags, registers, errors and pushed states stay as they are.")
	g.method("Seek").Params(jen.Id("offset").Int(), jen.Id("state").Id("State")).Block(
		field("pos").Op("=").Min(jen.Max(jen.Id("offset"), jen.Lit(0)), jen.Len(field("src"))),
		jen.List(field("start"), field("state"), field("done")).Op("=").List(field("pos"), jen.Id("state"), jen.False()),
		g.resetWindow(),
	)
}

// resetFields sets each field on its own, as clearing the whole window would cost more than scanning a short input.
func (g *generator) resetFields(body *jen.Group) {
	set := func(value jen.Code, names ...string) {
		for _, name := range names {
			body.Add(field(name)).Op("=").Add(value)
		}
	}
	empty := func(name string) { set(field(name).Index(jen.Empty(), jen.Lit(0)), name) }

	set(jen.Id("src"), "src")
	set(jen.Lit(0), "start", "pos", "state", "Omitted")
	set(jen.False(), "yielded", "done")
	empty("Errors")
	if len(g.Flags) > 0 {
		set(jen.Lit(0), "Flags")
	}
	for _, r := range g.Registers {
		set(jen.Lit(r.Default), registerName(r.Name))
	}
	if g.uses(machine.Hold, machine.Retract) {
		set(jen.Lit(0), "held", "heldStart")
	}
	if g.hasStack() {
		empty("stack")
	}
	for _, register := range g.queued() {
		set(jen.Nil(), queueName(register))
	}
	if g.memos > 0 {
		body.Clear(field("runs").Index(jen.Empty(), jen.Empty()))
	}
	set(jen.Qual(scanPath, "LineIndex").Values(), "lines")
	if len(g.automata) > 0 {
		body.Clear(field("failures").Index(jen.Empty(), jen.Empty()))
	}
	body.Add(g.resetWindow())
}

func (g *generator) declareAccessors() {
	g.doc("Done reports whether the scan has ended.")
	g.method("Done").Params().Bool().Block(jen.Return(field("done")))
	if g.uses(machine.Yield) {
		g.doc("Yielded reports whether the latest Scan returned because a rule yields.")
		g.method("Yielded").Params().Bool().Block(jen.Return(field("yielded")))
	}
	if g.uses(machine.Hold) {
		g.doc("Held returns the index, in the buffer of that time, of the first token after", "the latest Hold.")
		g.method("Held").Params().Int().Block(jen.Return(field("held")))
	}
}

func (g *generator) declareAll() {
	g.doc("All returns the remaining tokens. The scanner runs a batch ahead of them, so", "a loop that breaks loses the rest of its batch.")
	g.method("All").Params().Qual("iter", "Seq").Types(jen.Id("Token")).Block(
		jen.Return(jen.Func().Params(jen.Id("yield").Func().Params(jen.Id("Token")).Bool()).Block(
			jen.Id("buf").Op(":=").Make(jen.Index().Id("Token"), jen.Lit(0), jen.Lit(batchTokens)),
			jen.For(jen.Op("!").Add(field("done"))).Block(
				jen.Id("buf").Op("=").Add(field("Scan")).Call(jen.Id("buf").Index(jen.Empty(), jen.Lit(0))),
				jen.For(jen.List(jen.Id("_"), jen.Id("token")).Op(":=").Range().Id("buf")).Block(
					jen.If(jen.Op("!").Id("yield").Call(jen.Id("token"))).Block(jen.Return()),
				),
			),
		)),
	)
}

func (g *generator) declareReport() {
	if !g.uses(machine.Report, machine.ReportSection) {
		return
	}
	g.file.Line()
	g.method("report").Params(jen.Id("fault").Id("Fault"), jen.List(jen.Id("start"), jen.Id("end")).Int()).Block(
		jen.If(jen.Len(field("Errors")).Op("<").Add(field("MaxErrors"))).Block(
			field("Errors").Op("=").Append(field("Errors"), jen.Id("Error").Values(jen.Id("fault"), jen.Id("start"), jen.Id("end"))),
		).Else().Block(
			field("Omitted").Op("++"),
		),
	)
}

func (g *generator) declareScan(body []jen.Code) {
	g.doc("Scan appends tokens to buf and returns it. It stops when a rule yields, when",
		"the scan ends, or when buf is half full and no tokens are held.")
	g.method("Scan").Params(jen.Id("buf").Index().Id("Token")).Index().Id("Token").Block(body...)
}
