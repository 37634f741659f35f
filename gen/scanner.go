package gen

import (
	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

const defaultMaxErrors = 1000

// method starts the declaration of a method of Scanner.
func (g *generator) method(name string) *jen.Statement {
	return g.file.Func().Params(jen.Id("s").Op("*").Id("Scanner")).Id(name)
}

// declareScanner writes the types and methods around the machine.
func (g *generator) declareScanner() {
	empty := "It is never empty."
	if g.uses(machine.Insert) {
		empty = "It is empty only if a rule inserts it."
	}
	g.doc("Token is a piece of the input, in bytes. " + empty)
	g.file.Type().Id("Token").Struct(jen.Id("Kind").Id("Kind"), jen.List(ids("Start", "End")...).Int())

	g.doc("Position is a line and a column in bytes, both from 1.")
	g.file.Type().Id("Position").Op("=").Add(runtime("Position"))

	g.doc("Error is a fault in the input, and where it is.")
	g.file.Type().Id("Error").Struct(
		jen.Id("Fault").Id("Fault"),
		jen.List(ids("Start", "End")...).Int().Comment("in bytes"),
		jen.List(ids("Line", "Column")...).Int().Comment("of Start"),
	)
	g.doc(`Error returns "line:column: message".`)
	e := jen.Id("e").Clone
	at := jen.Id("Position").Values(jen.Id("Line").Op(":").Add(e().Dot("Line")), jen.Id("Column").Op(":").Add(e().Dot("Column")))
	g.file.Func().Params(e().Id("Error")).Id("Error").Params().String().Block(
		jen.Return(at.Dot("String").Call().Op("+").Lit(": ").Op("+").Add(e()).Dot("Fault").Dot("String").Call()),
	)

	g.doc("Scanner runs the machine over one input. The caller may change its exported", "fields between calls. Do not copy a Scanner: use Save and Restore.")
	g.file.Type().Id("Scanner").StructFunc(g.scannerFields)
	g.declareReset()
	g.declareNext()
	g.declareAccessors()
	g.declareReport()
}

// sharedFields adds the exported fields that a Stream has too, and returns their names.
func (g *generator) sharedFields(fields *jen.Group) (names []string) {
	add := func(name string) *jen.Statement {
		names = append(names, name)
		return fields.Id(name)
	}
	if len(g.Flags) > 0 {
		add("Flags").Id("Flags").Line()
	}
	for _, r := range g.Registers {
		if !r.Counter {
			add(registerName(r.Name)).String().Comment(comment(r.Doc))
		}
	}
	fields.Line()
	add("Errors").Index().Id("Error").Comment("in the order found")
	add("MaxErrors").Int().Comment("how many Errors may hold")
	add("Omitted").Int().Comment("how many more there were")
	return names
}

func (g *generator) scannerFields(fields *jen.Group) {
	g.sharedFields(fields)
	if g.grows {
		fields.Line().Comment("MaxTokens, unless it is 0, bounds the memory for held tokens. Scan does not grow")
		fields.Comment("a buffer of so many, but returns it as it is, with neither Done nor Yielded.")
		fields.Id("MaxTokens").Int()
	}
	fields.Line().Id("in").Add(runtime("Input"))
	fields.Id("queue").Add(runtime("Queue")).Types(jen.Id("Token"))
	for _, v := range g.memory() {
		if v.typ != nil {
			fields.Id(v.name).Add(v.typ)
		}
	}
	if g.holdsSometimes() {
		fields.Id("holding").Bool().Comment("in the states that can be entered either way")
	}
	if len(g.window.sets) > 0 {
		fields.Id("window").Add(runtime("Window"))
	}
	if len(g.automata) > 0 {
		fields.Id("failures").Index(jen.Lit(len(g.automata))).Add(runtime("Failures"))
	}
	if g.memos > 0 {
		fields.Line().Comment("A run that a rule may give back remembers its end: from any offset in")
		fields.Comment("[from, past) it ends at past-1. That keeps the scan linear.")
		fields.Id("runs").Index(jen.Lit(g.memos)).Struct(jen.List(ids("from", "past")...).Int())
	}
}

func (g *generator) declareReset() {
	g.doc("NewScanner returns a Scanner at the start of src.")
	g.file.Func().Id("NewScanner").Params(src().String()).Op("*").Id("Scanner").Block(
		jen.Id("s").Op(":=").Op("&").Id("Scanner").Values(jen.Id("MaxErrors").Op(":").Lit(defaultMaxErrors)),
		field("Reset").Call(src()),
		jen.Return(jen.Id("s")),
	)

	name := g.freeName("NewScannerBytes")
	g.doc(name+" is NewScanner for bytes, which it does not copy. They must not", "change while the scanner, or any text from it, is in use.")
	g.file.Func().Id(name).Params(src().Index().Byte()).Op("*").Id("Scanner").Block(
		jen.Return(jen.Id("NewScanner").Call(runtime("String").Call(src()))),
	)

	// Each field is set on its own, as clearing the whole window would cost more than scanning a short input.
	g.doc("Reset starts over on src. It keeps the limits, and reuses the memory of Errors.")
	g.method("Reset").Params(src().String()).BlockFunc(func(body *jen.Group) {
		body.Add(input("Reset")).Call(src())
		body.Add(pending("Clear")).Call()
		body.List(field("Errors"), field("Omitted")).Op("=").List(emptied("Errors"), jen.Lit(0))
		for _, v := range g.memory() {
			body.Add(field(v.name)).Op("=").Add(v.initial)
		}
		body.Add(g.setHolding(false))
		for _, statement := range g.forget() {
			body.Add(statement)
		}
		body.Add(g.initWindow())
		body.Add(g.resetWindow())
	})

	g.doc("Seek goes on from an offset in the given state, with an empty section, and drops",
		"the tokens that are scanned and not yet given. All else stays as it is.")
	g.method("Seek").Params(jen.Id("offset").Int(), jen.Id("state").Id("State")).Block(
		input("Seek").Call(jen.Id("offset")),
		pending("Clear").Call(),
		field("state").Op("=").Id("state"),
		g.resetWindow(),
	)
}

// declareNext writes the methods that give tokens one at a time. They are not
// in package scan, where passing them the method Scan would move each Scanner to the heap.
func (g *generator) declareNext() {
	head := func() *jen.Statement { return pending("Tokens").Index(pending("Head")) }
	has := func(batch bool) *jen.Statement {
		return jen.Uint().Call(pending("Head")).Op("<").Uint().Call(jen.Len(pending("Tokens"))).Op("||").Add(field("fill")).Call(jen.Lit(batch))
	}
	none := jen.Return(jen.Id("Token").Values(), jen.False())

	g.doc("Next returns the next token, or false at the end. It scans no further than the",
		"rule that makes or releases the token, so Save, Seek and changes to flags apply from there.")
	g.method("Next").Params().Params(jen.Id("Token"), jen.Bool()).Block(
		jen.If(has(false)).Block(jen.Id("t").Op(":=").Add(head()), pending("Head").Op("++"), jen.Return(jen.Id("t"), jen.True())),
		none,
	)
	g.doc("Peek returns what Next will.")
	g.method("Peek").Params().Params(jen.Id("Token"), jen.Bool()).Block(jen.If(has(false)).Block(jen.Return(head(), jen.True())), none)

	g.doc("All returns the remaining tokens. It is faster than Next, as it scans a batch", "ahead. A loop that breaks loses none.")
	g.method("All").Params().Qual("iter", "Seq").Types(jen.Id("Token")).Block(
		jen.Return(jen.Func().Params(jen.Id("yield").Func().Params(jen.Id("Token")).Bool()).Block(
			jen.For(has(true)).Block(
				jen.Id("t").Op(":=").Add(head()),
				pending("Head").Op("++"),
				jen.If(jen.Op("!").Id("yield").Call(jen.Id("t"))).Block(jen.Return()),
			),
		)),
	)

	g.file.Line()
	g.method("fill").Params(jen.Id("batch").Bool()).Bool().Block(
		jen.For(pending("Empty").Call().Op("&&").Op("!").Add(input("Done"))).Block(
			pending("Tokens").Op("=").Add(field("Scan")).Call(pending("Room").Call(jen.Id("batch"))),
		),
		jen.Return(jen.Op("!").Add(pending("Empty")).Call()),
	)
}

func (g *generator) declareAccessors() {
	g.doc("Text returns the part of the input that a token covers.")
	g.method("Text").Params(jen.Id("t").Id("Token")).String().Block(
		jen.Return(input("Src").Index(jen.Id("t").Dot("Start"), jen.Id("t").Dot("End"))),
	)
	g.doc("Position returns the line and column of an offset. Scanning counts no lines, so", "only callers of this method pay for them.")
	g.method("Position").Params(jen.Id("offset").Int()).Id("Position").Block(jen.Return(input("Position").Call(jen.Id("offset"))))

	g.doc("Done reports whether the scan has ended, and all its tokens are given.")
	g.method("Done").Params().Bool().Block(jen.Return(input("Done").Op("&&").Add(pending("Empty")).Call()))
	if g.uses(machine.Yield) {
		g.doc("Yielded reports whether the latest Scan returned because a rule yields.")
		g.method("Yielded").Params().Bool().Block(jen.Return(input("Yielded")))
	}
	if g.uses(machine.Hold) {
		g.doc("Held returns the index, in the buffer of that time, of the first token after", "the latest Hold.")
		g.method("Held").Params().Int().Block(jen.Return(input("Held")))
	}
}

func (g *generator) declareReport() {
	if !g.uses(machine.Report, machine.ReportSection) {
		return
	}
	at := jen.Id("at").Clone
	g.file.Line()
	g.method("report").Params(jen.Id("fault").Id("Fault"), jen.List(start(), jen.Id("end")).Int()).Block(
		jen.If(jen.Len(field("Errors")).Op(">=").Add(field("MaxErrors"))).Block(field("Omitted").Op("++"), jen.Return()),
		at().Op(":=").Add(input("Locate")).Call(start()),
		field("Errors").Op("=").Append(field("Errors"), jen.Id("Error").Values(
			jen.Id("fault"), input("Base").Op("+").Add(start()), input("Base").Op("+").Id("end"), at().Dot("Line"), at().Dot("Column"),
		)),
	)
}

func (g *generator) declareScan(body []jen.Code) {
	g.doc("Scan appends tokens to buf and returns it. It stops when a rule yields, when",
		"the scan ends, or when buf is half full and no tokens are held.")
	g.method("Scan").Params(buf().Index().Id("Token")).Index().Id("Token").Block(body...)
}
