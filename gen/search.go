package gen

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// mostSought is how many bytes one vector search can look for.
const mostSought = 4

// skip advances a variable over the bytes in set, but not over the first byte
// of any of the registers. Few stops suggest a long run and get a vector
// search; many suggest a short one and get a loop over a table.
// The statement atEnd, if any, is reached whenever the variable gets to the end of src.
func (g *generator) skip(variable string, set machine.ByteSet, registers []string, atEnd jen.Code) []jen.Code {
	at := cursor{base: variable}
	var stops []jen.Code
	for _, b := range set.Not().Bytes() {
		stops = append(stops, byteLit(b))
	}
	fixed := len(stops)
	for _, name := range registers {
		stops = append(stops, jen.Qual(scanPath, "First").Call(field(registerName(name))))
	}
	switch {
	case len(stops) == 0:
		return []jen.Code{jen.Id(variable).Op("=").Len(src()), atEnd}
	case len(stops) == 1:
		return skipTo(variable, "IndexByte", stops[0], atEnd)
	case len(stops) <= mostSought:
		for len(stops) < mostSought {
			stops = append(stops, stops[0])
		}
		return []jen.Code{jen.Id(variable).Op("+=").Qual(scanPath, "Index").Call(at.rest(), jen.Qual(scanPath, "Set").Call(stops...)), atEnd}
	}
	test := at.inBounds().Op("&&").Add(g.inSet(at.byte(), set))
	for _, stop := range stops[fixed:] {
		test.Op("&&").Add(at.byte()).Op("!=").Add(stop)
	}
	return []jen.Code{jen.For(test).Block(jen.Id(variable).Op("++")), atEnd}
}

// skipTo advances a variable to what a function of package strings finds, or to the end.
func skipTo(variable, function string, needle, atEnd jen.Code) []jen.Code {
	return []jen.Code{
		jen.If(jen.Id("i").Op(":=").Qual("strings", function).Call(cursor{base: variable}.rest(), needle), jen.Id("i").Op(">=").Lit(0)).Block(
			jen.Id(variable).Op("+=").Id("i"),
		).Else().Block(
			jen.Id(variable).Op("=").Len(src()),
			atEnd,
		),
	}
}

// skipForward is skip for a run that is not given back, and so can use the window, which only moves forward.
func (g *generator) skipForward(variable string, set machine.ByteSet, atEnd jen.Code) []jen.Code {
	if k := g.windowSet(set.Not()); k >= 0 {
		return findInWindow(variable, k, atEnd)
	}
	return g.skip(variable, set, nil, atEnd)
}

// skipClass advances a variable over the characters of a class.
func (g *generator) skipClass(variable string, class machine.Class, givenBack bool, atEnd jen.Code) []jen.Code {
	var ascii []jen.Code
	if givenBack {
		ascii = g.skip(variable, class.Sure(), nil, atEnd)
	} else {
		ascii = g.skipForward(variable, class.Sure(), atEnd)
	}
	if class.Bytewise() {
		return ascii
	}
	at := cursor{base: variable}
	return []jen.Code{jen.For().Block(append(ascii,
		jen.If(at.code().Op(">=").Len(src()).Op("||").Add(at.byte()).Op("<").Add(byteLit(utf8.RuneSelf))).Block(jen.Break()),
		jen.Id("n").Op(":=").Qual(scanPath, "Char").Call(at.rest(), g.spans(class)),
		jen.If(jen.Id("n").Op("<").Lit(0)).Block(jen.Break()),
		jen.Id(variable).Op("+=").Id("n"),
	)...)}
}

// inSet returns the test that a byte is in set.
func (g *generator) inSet(b *jen.Statement, set machine.ByteSet) jen.Code {
	in, out := set.Bytes(), set.Not().Bytes()
	switch {
	case len(in) == 1:
		return b.Op("==").Add(byteLit(in[0]))
	case len(out) == 1:
		return b.Op("!=").Add(byteLit(out[0]))
	case set[0xFF]: // a table lists ASCII only
		return jen.Op("!").Id(tableName("bytes", &g.byteSets, set.Not(), equal)).Index(b)
	}
	return jen.Id(tableName("bytes", &g.byteSets, set, equal)).Index(b)
}

func equal[T comparable](a, b T) bool { return a == b }

// spans returns the list that scan.Char takes for a class.
func (g *generator) spans(class machine.Class) jen.Code {
	return jen.Id(tableName("spans", &g.classes, class, slices.Equal)).Index(jen.Empty(), jen.Empty())
}

// tableName returns the name of a table, which it adds to tables if it is new.
func tableName[T any](prefix string, tables *[]T, table T, equal func(a, b T) bool) string {
	i := slices.IndexFunc(*tables, func(t T) bool { return equal(t, table) })
	if i < 0 {
		i, *tables = len(*tables), append(*tables, table)
	}
	return fmt.Sprint(prefix, i)
}

func (g *generator) declareTables() {
	for i, set := range g.byteSets {
		var entries []jen.Code
		for _, b := range set.Bytes() {
			entries = append(entries, byteLit(b).Op(":").True())
		}
		g.file.Line().Var().Id(fmt.Sprint("bytes", i)).Op("=").Index(jen.Lit(len(set))).Bool().Add(rows(entries, 8))
	}
	for i, class := range g.classes {
		var entries []jen.Code
		for _, span := range class {
			entries = append(entries, hexLit(span.Low), hexLit(span.High))
		}
		g.file.Line().Var().Id(fmt.Sprint("spans", i)).Op("=").Index(jen.Op("...")).Rune().Add(rows(entries, 12))
	}
}

// rows returns a composite literal's braces with so many entries a line.
func rows(entries []jen.Code, width int) jen.Code {
	var lines []jen.Code
	for row := range slices.Chunk(entries, width) {
		lines = append(lines, jen.List(row...))
	}
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: len(lines) > 1}, lines...)
}

func byteLit(b byte) *jen.Statement {
	if b < utf8.RuneSelf {
		return jen.LitRune(rune(b))
	}
	return hexLit(rune(b))
}

func hexLit(r rune) *jen.Statement { return jen.Id(fmt.Sprintf("0x%X", r)) }
