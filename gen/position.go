package gen

import "github.com/dave/jennifer/jen"

// declarePositions writes what turns offsets into text, lines and columns.
func (g *generator) declarePositions() {
	line, column := jen.Id("Line"), jen.Id("Column")
	g.doc("Position is a line and a column in bytes, both from 1.")
	g.file.Type().Id("Position").Struct(jen.List(line, column).Int())
	g.doc(`String returns "line:column".`)
	g.file.Func().Params(jen.Id("p").Id("Position")).Id("String").Params().String().Block(
		jen.Return(itoa(jen.Id("p").Dot("Line")).Op("+").Lit(":").Op("+").Add(itoa(jen.Id("p").Dot("Column")))),
	)

	g.doc("Position returns the line and column of an offset. Scanning counts no lines, so", "only callers of this method pay for them.")
	g.method("Position").Params(jen.Id("offset").Int()).Id("Position").Block(
		jen.List(jen.Id("line"), jen.Id("column")).Op(":=").Add(field("lines")).Dot("Position").Call(field("src"), jen.Id("offset")),
		jen.Return(jen.Id("Position").Values(jen.Id("line"), jen.Id("column"))),
	)

	g.doc("Text returns the part of the input that a token covers.")
	g.method("Text").Params(jen.Id("t").Id("Token")).String().Block(
		jen.Return(field("src").Index(jen.Id("t").Dot("Start"), jen.Id("t").Dot("End"))),
	)
}
