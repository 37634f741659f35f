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
	address := func(name string) jen.Code { return jen.Op("&").Add(field(name)) }
	registers := jen.Dict{}
	for _, r := range g.Registers {
		if !r.Counter {
			registers[jen.Lit(r.Name)] = address(registerName(r.Name))
		}
	}
	plug := jen.Dict{
		jen.Id("Kinds"): texts(g.Kinds, declName, 8), jen.Id("FlagNames"): texts(g.Flags, declName, 8),
		jen.Id("Faults"): texts(g.Faults, declName, 4), jen.Id("Messages"): texts(g.Faults, declDoc, 1),
		jen.Id("Registers"): jen.Map(jen.String()).Op("*").String().Values(registers),
		jen.Id("MaxErrors"): address("MaxErrors"), jen.Id("Omitted"): address("Omitted"),
		jen.Id("Reset"): field("Reset"), jen.Id("Done"): field("Done"),
		jen.Id("Yielded"): jen.Func().Params().Bool().Block(jen.Return(input("Yielded"))),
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
		body.List(input("Done"), input("Yielded")).Op("=").List(jen.Id("done"), jen.Id("yielded"))
		if g.uses(machine.Hold) {
			body.Add(input("Held")).Op("=").Id("held")
		}
	})
}
