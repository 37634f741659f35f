package gen

import (
	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// declarePlug writes the methods by which one scanner can stand in for another.
func (g *generator) declarePlug() {
	if !g.Pluggable {
		return
	}
	list := func(decls []machine.Decl, text func(machine.Decl) string, perRow int) jen.Code {
		var entries []jen.Code
		for _, d := range decls {
			entries = append(entries, jen.Lit(text(d)))
		}
		return jen.Index().String().Add(rows(entries, perRow))
	}
	name, message := func(d machine.Decl) string { return d.Name }, func(d machine.Decl) string { return d.Doc }
	address := func(name string) jen.Code { return jen.Op("&").Add(field(name)) }
	registers := jen.Dict{}
	for _, r := range g.Registers {
		registers[jen.Lit(r.Name)] = address(registerName(r.Name))
	}
	plug := jen.Dict{
		jen.Id("Kinds"): list(g.Kinds, name, 8), jen.Id("FlagNames"): list(g.Flags, name, 8),
		jen.Id("Faults"): list(g.Faults, name, 4), jen.Id("Messages"): list(g.Faults, message, 1),
		jen.Id("Registers"): jen.Map(jen.String()).Op("*").String().Values(registers),
		jen.Id("MaxErrors"): address("MaxErrors"), jen.Id("Omitted"): address("Omitted"),
		jen.Id("Reset"): field("Reset"), jen.Id("Done"): field("Done"),
		jen.Id("Yielded"): jen.Func().Params().Bool().Block(jen.Return(field("yielded"))),
		jen.Id("Scan"):    jen.Qual(scanPath, "Spans").Call(field("Scan"), address("Errors")),
	}
	if len(g.Flags) > 0 {
		plug[jen.Id("Flags")] = jen.Parens(jen.Op("*").Uint32()).Call(address("Flags"))
	}
	if g.grows {
		plug[jen.Id("MaxTokens")] = address("MaxTokens")
	}
	g.doc("Plug returns the scanner as a parser needs it that does not know this package.")
	g.method("Plug").Params().Qual(scanPath, "Plug").Block(jen.Return(jen.Qual(scanPath, "Plug").Values(plug)))

	g.doc("Mirror sets what Done, Yielded and Held report, for a parser that has another", "scanner do the work of this one.")
	g.method("Mirror").Params(jen.List(jen.Id("done"), jen.Id("yielded")).Bool(), jen.Id("held").Int()).BlockFunc(func(body *jen.Group) {
		body.List(field("done"), field("yielded")).Op("=").List(jen.Id("done"), jen.Id("yielded"))
		if g.uses(machine.Hold) {
			body.Add(field("held")).Op("=").Id("held")
		}
	})
}
