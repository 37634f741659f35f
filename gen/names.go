package gen

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The Go names of what a spec declares.
func kindID(name string) *jen.Statement     { return jen.Id(machine.KindIdentifier(name)) }
func flagID(name string) *jen.Statement     { return jen.Id("Flag" + machine.Identifier(name)) }
func faultID(name string) *jen.Statement    { return jen.Id("Fault" + machine.Identifier(name)) }
func stateID(name string) *jen.Statement    { return jen.Id("State" + machine.Identifier(name)) }
func registerName(name string) string       { return "Reg" + machine.Identifier(name) }
func queue(register string) *jen.Statement  { return field(queueName(register)) }
func queueName(register string) string      { return "queue" + machine.Identifier(register) }
func counterName(name string) string        { return "count" + machine.Identifier(name) }
func waitLabel(state string) *jen.Statement { return jen.Id("wait" + machine.Identifier(state)) }
func label(state string) *jen.Statement     { return jen.Id("state" + machine.Identifier(state)) }

// field returns a field of the receiver in a method of Scanner.
func field(name string) *jen.Statement { return jen.Id("s").Dot(name) }

// input and pending return a part of the scanner's scan.Input and of its scan.Queue.
func input(name string) *jen.Statement   { return field("in").Dot(name) }
func pending(name string) *jen.Statement { return field("queue").Dot(name) }

// emptied returns a list of the scanner's, cut to no entries.
func emptied(name string) *jen.Statement { return field(name).Index(jen.Empty(), jen.Lit(0)) }

// runtime returns a name of package scan.
func runtime(name string) *jen.Statement { return jen.Qual(scanPath, name) }

func ids(names ...string) (list []jen.Code) {
	for _, name := range names {
		list = append(list, jen.Id(name))
	}
	return list
}

// freeName returns the name for a declaration that a kind of token may have taken, as "Stream" in a lexer for PDF.
func (g *generator) freeName(name string) string {
	for slices.ContainsFunc(g.Kinds, func(d machine.Decl) bool { return machine.Identifier(d.Name) == name }) {
		name = "Lexer" + name
	}
	return name
}

// comment makes a line comment of text, whatever it holds.
func comment(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return "// " + b.String()
}

// doc adds a comment of one line for each string.
func (g *generator) doc(lines ...string) {
	g.file.Line()
	for _, line := range lines {
		g.file.Comment(comment(line))
	}
}

// enum describes a type with a constant for each declaration.
type enum struct {
	name, doc string
	decls     []machine.Decl
	id        func(string) *jen.Statement
	first     jen.Code // the value of the first constant
}

func (g *generator) declareNames() {
	fromOne := jen.Iota().Op("+").Lit(1)
	var states []machine.Decl
	for _, state := range g.States {
		states = append(states, machine.Decl{Name: state.Name})
	}

	size := jen.Uint8()
	if len(g.Kinds) > math.MaxUint8 {
		size = jen.Uint16()
	}
	g.declareEnum(enum{"Kind", "is a kind of token.", g.Kinds, kindID, fromOne}, size)
	kinds := g.freeName("Kinds")
	g.doc(kinds + " returns all values of Kind, in order.")
	g.file.Func().Id(kinds).Params().Index().Id("Kind").Block(jen.Return(runtime("Numbers").Types(jen.Id("Kind")).Call(jen.Len(jen.Id("kindTexts")))))
	g.declareString("Kind", "the kind's name", texts(g.Kinds, declName, 8))
	g.declareEnum(enum{"Fault", "is a kind of error.", g.Faults, faultID, fromOne}, jen.Uint8())
	g.declareString("Fault", "the fault's message", texts(g.Faults, declDoc, 1))
	g.declareEnum(enum{"State", "is a state of the machine. The scan starts in the first.", states, stateID, jen.Iota()}, jen.Uint8())
	if len(g.Flags) > 0 {
		g.declareEnum(enum{"Flags", "is a set of flags.", g.Flags, flagID, jen.Lit(1).Op("<<").Iota()}, jen.Uint32())
	}
}

func (g *generator) declareEnum(e enum, underlying jen.Code) {
	g.doc(e.name + " " + e.doc)
	g.file.Type().Id(e.name).Add(underlying)
	if len(e.decls) == 0 {
		return
	}
	g.doc("The values of " + e.name + ".")
	g.file.Const().DefsFunc(func(defs *jen.Group) {
		for i, d := range e.decls {
			line := defs.Add(e.id(d.Name))
			if i == 0 {
				line.Id(e.name).Op("=").Add(e.first)
			}
			if d.Doc != "" {
				line.Comment(comment(d.Doc))
			}
		}
	})
}

func (g *generator) declareString(typeName, what string, list jen.Code) {
	receiver, table := strings.ToLower(typeName[:1]), strings.ToLower(typeName)+"Texts"
	g.doc("String returns " + what + ".")
	g.file.Func().Params(jen.Id(receiver).Id(typeName)).Id("String").Params().String().Block(
		jen.Return(runtime("Name").Call(jen.Id(table), jen.Lit(typeName), jen.Int().Call(jen.Id(receiver)))),
	)
	g.file.Line().Var().Id(table).Op("=").Add(list)
}

func declName(d machine.Decl) string { return d.Name }
func declDoc(d machine.Decl) string  { return d.Doc }

// texts returns a list with a string for each declaration.
func texts(decls []machine.Decl, text func(machine.Decl) string, perRow int) jen.Code {
	var entries []jen.Code
	for _, d := range decls {
		entries = append(entries, jen.Lit(text(d)))
	}
	return jen.Index().String().Add(rows(entries, perRow))
}
