package gen

import (
	"fmt"
	"maps"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// kindOfSection returns the kind of token that an Emit makes of the section.
func (g *generator) kindOfSection(emit machine.Action, end cursor) jen.Code {
	if emit.Name == "" { // the rule stands for all of its shape
		return kind()
	}
	if emit.Keywords == nil || len(emit.Keywords.Kinds) == 0 {
		return kindID(emit.Name)
	}
	same := func(a, b machine.Action) bool {
		return a.Name == b.Name && a.Keywords.Folded == b.Keywords.Folded && maps.Equal(a.Keywords.Kinds, b.Keywords.Kinds)
	}
	return jen.Id(tableName("keyword", &g.keywords, emit, same)).Call(src().Index(start(), end.code()))
}

// declareKeywords writes a function for each table.
func (g *generator) declareKeywords() {
	for i, emit := range g.keywords {
		var body, cases []jen.Code
		longest, text := 0, jen.Id("text")
		for _, word := range emit.Keywords.Words() {
			longest = max(longest, len(word))
			cases = append(cases, jen.Case(jen.Lit(word)).Block(jen.Return(kindID(emit.Keywords.Kinds[word]))))
		}
		if emit.Keywords.Folded {
			body = append(body, jen.If(jen.Len(text).Op(">").Lit(longest)).Block(jen.Return(kindID(emit.Name))))
			text = jen.String().Call(jen.Qual(scanPath, "Lower").Call(jen.Make(jen.Index().Byte(), jen.Lit(0), jen.Lit(longest)), text))
		}
		body = append(body, jen.Switch(text).Block(cases...), jen.Return(kindID(emit.Name)))
		g.file.Line().Func().Id(fmt.Sprint("keyword", i)).Params(jen.Id("text").String()).Id("Kind").Block(body...)
	}
}
