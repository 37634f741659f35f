package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// capture is a part of the match that a register gets if the rule fires.
type capture struct {
	register string
	from, to cursor
	optional bool // it is in a choice, and from is negative if another sequence was taken
}

// ifTaken returns a statement that runs only if the capture has been made.
func (c capture) ifTaken(statement jen.Code) jen.Code {
	if c.optional {
		return jen.If(c.from.code().Op(">=").Lit(0)).Block(statement)
	}
	return statement
}

func (m *matcher) storeCaptures() (code []jen.Code) {
	for _, c := range m.captures {
		code = append(code, c.ifTaken(field(registerName(c.register)).Op("=").Add(src()).Index(c.from.code(), c.to.code())))
	}
	return code
}

// choice adds sequences that are tried in order. Its end is a variable, which is negative until one has matched.
func (m *matcher) choice(sequences [][]machine.Item, at cursor, givenBack bool) cursor {
	end := cursor{base: m.variable("q")}
	m.do(end.code().Op(":=").Lit(-1))
	var results []capture
	resultFor := func(register string) int {
		return slices.IndexFunc(results, func(c capture) bool { return c.register == register })
	}
	for item := range machine.Within(sequences...) {
		if item.Op == machine.Captured && resultFor(item.Text) < 0 {
			c := capture{item.Text, cursor{base: m.variable("from")}, cursor{base: m.variable("to")}, true}
			m.do(jen.List(c.from.code(), c.to.code()).Op(":=").List(jen.Lit(-1), jen.Lit(-1)))
			results = append(results, c)
		}
	}
	for i, items := range sequences {
		inner := &matcher{generator: m.generator, vars: m.vars, bounded: m.bounded, waited: m.waited, wait: m.wait}
		if i > 0 {
			inner.test(end.code().Op("<").Lit(0))
		}
		taken := []jen.Code{end.code().Op("=").Add(inner.sequence(items, at, givenBack).code())}
		for _, c := range inner.captures {
			result := results[resultFor(c.register)]
			taken = append(taken, c.ifTaken(jen.List(result.from.code(), result.to.code()).Op("=").List(c.from.code(), c.to.code())))
		}
		m.do(nest(inner.steps, taken)...)
		m.vars = inner.vars
	}
	m.known, m.captures = unknownByte, append(m.captures, results...)
	m.test(end.code().Op(">=").Lit(0))
	return end
}
