package gen

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The Go names of what a spec declares.
func kindID(name string) *jen.Statement    { return jen.Id(machine.KindIdentifier(name)) }
func flagID(name string) *jen.Statement    { return jen.Id("Flag" + machine.Identifier(name)) }
func faultID(name string) *jen.Statement   { return jen.Id("Fault" + machine.Identifier(name)) }
func stateID(name string) *jen.Statement   { return jen.Id("State" + machine.Identifier(name)) }
func registerName(name string) string      { return "Reg" + machine.Identifier(name) }
func queue(register string) *jen.Statement { return field(queueName(register)) }
func queueName(register string) string     { return "queue" + machine.Identifier(register) }
func label(state string) *jen.Statement    { return jen.Id("state" + machine.Identifier(state)) }

// field returns a field of the receiver in a method of Scanner.
func field(name string) *jen.Statement { return jen.Id("s").Dot(name) }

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
	name := func(d machine.Decl) string { return d.Name }

	g.declareEnum(enum{"Kind", "is a kind of token.", g.Kinds, kindID, fromOne}, jen.Uint8())
	g.declareString("Kind", "the kind's name", g.Kinds, kindID, name)
	g.declareEnum(enum{"Fault", "is a kind of error.", g.Faults, faultID, fromOne}, jen.Uint8())
	g.declareString("Fault", "the fault's message", g.Faults, faultID, func(d machine.Decl) string { return d.Doc })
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

func (g *generator) declareString(typeName, what string, decls []machine.Decl, id func(string) *jen.Statement, text func(machine.Decl) string) {
	receiver := strings.ToLower(typeName[:1])
	g.doc("String returns " + what + ".")
	g.file.Func().Params(jen.Id(receiver).Id(typeName)).Id("String").Params().String().Block(
		jen.Switch(jen.Id(receiver)).BlockFunc(func(cases *jen.Group) {
			for _, d := range decls {
				cases.Case(id(d.Name)).Block(jen.Return(jen.Lit(text(d))))
			}
		}),
		jen.Return(jen.Lit(typeName+"(").Op("+").Add(itoa(jen.Int().Call(jen.Id(receiver)))).Op("+").Lit(")")),
	)
}

func itoa(n jen.Code) *jen.Statement { return jen.Qual("strconv", "Itoa").Call(n) }
