package gen

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// cursor is an offset in the input: a variable plus a constant.
type cursor struct {
	base   string
	offset int
}

func here() cursor { return cursor{base: "p"} }

func (c cursor) plus(n int) cursor { return cursor{c.base, c.offset + n} }

func (c cursor) code() *jen.Statement {
	if c.offset == 0 {
		return jen.Id(c.base)
	}
	return jen.Id(c.base).Op("+").Lit(c.offset)
}

func (c cursor) byte() *jen.Statement { return src().Index(c.code()) }
func (c cursor) rest() *jen.Statement { return src().Index(c.code(), jen.Empty()) }

// inBounds compares without signs, which lets the compiler drop the bounds check of byte.
func (c cursor) inBounds() *jen.Statement {
	return jen.Uint().Call(c.code()).Op("<").Uint().Call(jen.Len(src()))
}

// knowledge is what the code around a rule has found out about the byte at p.
type knowledge uint8

const (
	unknownByte knowledge = iota
	someByte              // there is one
	rightByte             // it is the only one with which the first item can start
)

// step is a statement or a test on the way to a rule's actions.
type step struct {
	statement, test jen.Code
	orElse          jen.Code // an if that follows where the test fails
}

// nest returns the steps as nested ifs around inner.
func nest(steps []step, inner []jen.Code) []jen.Code {
	if len(steps) == 0 {
		return inner
	}
	if steps[0].test == nil {
		return append([]jen.Code{steps[0].statement}, nest(steps[1:], inner)...)
	}
	if steps[0].orElse != nil {
		return []jen.Code{jen.If(steps[0].test).Block(nest(steps[1:], inner)...).Else().Add(steps[0].orElse)}
	}
	tests, n := conjunction(steps)
	return []jen.Code{jen.If(tests).Block(nest(steps[n:], inner)...)}
}

// conjunction joins the plain tests with which steps start, and counts them.
func conjunction(steps []step) (*jen.Statement, int) {
	tests, n := jen.Null(), 0
	for ; n < len(steps) && steps[n].test != nil && steps[n].orElse == nil; n++ {
		if n > 0 {
			tests.Op("&&")
		}
		tests.Add(steps[n].test)
	}
	return tests, n
}

// matcher collects the steps of one rule's condition.
type matcher struct {
	*generator
	known    knowledge
	steps    []step
	guard    []step // tests of flags, until they are placed
	vars     int
	captures []capture
	bounded  cursor // the latest that is known to have a byte

	wait     func() jen.Code // the jump that is taken if the outcome depends on input yet to come
	afterRun cursor          // the end of the latest run, which has waited for its last byte
	waited   bool            // the state has waited for a byte at p
}

func (m *matcher) test(code jen.Code) { m.steps = append(m.steps, step{test: code}) }

// testBounds adds the test that there is a byte at the cursor, unless the rule has it.
func (m *matcher) testBounds(at cursor) {
	switch {
	case m.bounded == at:
	case m.isSettled(at):
		m.test(at.inBounds())
	default:
		m.testOrWait(at.inBounds())
	}
	m.bounded = at
}

// isSettled reports whether the end of src, if the cursor is there, is known to be that of the input.
func (m *matcher) isSettled(at cursor) bool { return at == m.afterRun || at == here() && m.waited }

// testOrWait adds a test that more input could make true, if it fails and the others hold.
func (m *matcher) testOrWait(test jen.Code, others ...jen.Code) {
	m.steps = append(m.steps, step{test: test, orElse: m.waitIf(others...)})
}

// do adds statements, after the guard: flags are cheaper to test than a run is to scan.
func (m *matcher) do(statements ...jen.Code) {
	m.placeGuard()
	for _, s := range statements {
		m.steps = append(m.steps, step{statement: s})
	}
}

func (m *matcher) placeGuard() { m.steps, m.guard = append(m.steps, m.guard...), nil }

// around returns the steps with inner at their heart.
func (m *matcher) around(inner ...jen.Code) []jen.Code {
	code := nest(m.steps, inner)
	if len(m.steps) > 0 && m.steps[0].test == nil {
		return []jen.Code{jen.Block(code...)} // a goto must not jump over a declaration
	}
	return code
}

// always reports whether no step can fail.
func (m *matcher) always() bool {
	return !slices.ContainsFunc(m.steps, func(s step) bool { return s.test != nil })
}

func (m *matcher) variable(name string) string {
	m.vars++
	if m.vars == 1 {
		return name
	}
	return fmt.Sprint(name, m.vars)
}

// rule adds the rule's condition and returns the end of what it consumes.
func (m *matcher) rule(rule *machine.Rule) cursor {
	m.guard = guards(rule)
	end := m.sequence(rule.Consume, here(), rule.LooksAhead())
	m.lookAhead(rule.Ahead, end)
	m.placeGuard()
	if len(rule.NotAhead) > 0 {
		m.refuse(rule.NotAhead, end)
	}
	return end
}

// guards returns the rule's tests of what the machine remembers.
func guards(rule *machine.Rule) (tests []step) {
	for _, flag := range rule.If {
		tests = append(tests, step{test: field("Flags").Op("&").Add(flagID(flag)).Op("!=").Lit(0)})
	}
	for _, flag := range rule.Unless {
		tests = append(tests, step{test: field("Flags").Op("&").Add(flagID(flag)).Op("==").Lit(0)})
	}
	for _, need := range rule.Needs {
		tests = append(tests, step{test: testOf(need)})
	}
	return tests
}

// testOf returns the test of a guard.
func testOf(need machine.Need) *jen.Statement {
	if need.Holds {
		return measureOf(need).Op(">").Lit(0)
	}
	return measureOf(need).Op("==").Lit(0)
}

// measureOf returns a number that is positive if what a guard asks is so.
func measureOf(need machine.Need) *jen.Statement {
	switch need.On {
	case machine.Queued:
		return jen.Len(queue(need.Register))
	case machine.Counted:
		return field(counterName(need.Register))
	case machine.Pushed:
		return jen.Len(field("stack"))
	case machine.Deeper:
		return field("indentation").Dot("Compare").Call()
	default:
		return jen.Op("-").Add(field("indentation")).Dot("Compare").Call()
	}
}

// sequence adds items and returns their end. They are given back if something after them can fail.
func (m *matcher) sequence(items []machine.Item, at cursor, givenBack bool) cursor {
	canFail := func(later machine.Item) bool { return later.Op != machine.Many }
	for i, item := range items {
		at = m.item(item, at, givenBack || slices.ContainsFunc(items[i+1:], canFail))
	}
	return at
}

// lookAhead adds items whose end is of no interest.
func (m *matcher) lookAhead(items []machine.Item, at cursor) {
	for len(items) > 0 && items[len(items)-1].Op == machine.Many {
		items = items[:len(items)-1]
	}
	for i, item := range items {
		isClass := item.Op == machine.One || item.Op == machine.Some
		switch last := i == len(items)-1; {
		case last && isClass && item.Class.Bytewise():
			m.testByte(at, item.Class.First())
		case last && isClass:
			m.char(item.Class, at)
		default:
			at = m.item(item, at, true)
		}
	}
}

// refuse adds the test that the items do not match.
func (m *matcher) refuse(items []machine.Item, at cursor) {
	outer := m.steps
	m.steps, m.known = nil, unknownByte
	m.lookAhead(items, at)
	inner := m.steps
	m.steps = outer
	if tests, n := conjunction(inner); n > 0 && n == len(inner) {
		m.test(jen.Op("!").Parens(tests))
		return
	}
	refused := m.variable("refused")
	m.do(jen.Id(refused).Op(":=").False())
	m.do(nest(inner, []jen.Code{jen.Id(refused).Op("=").True()})...)
	m.test(jen.Op("!").Id(refused))
}

// item adds one item and returns its end. A run that can be given back remembers its end.
func (m *matcher) item(item machine.Item, at cursor, givenBack bool) cursor {
	switch item.Op {
	case machine.Lit:
		m.literal(item.Text, at)
		return at.plus(len(item.Text))
	case machine.Fold:
		m.testByte(at, item.First())
		if len(item.Text) > 1 {
			common := runtime("Common").Call(at.rest(), jen.Lit(item.Text), compareID(scan.Folded))
			m.testOrWait(common.Clone().Op("==").Lit(len(item.Text)), at.code().Op("+").Add(common).Op("==").Len(src()))
		}
		return at.plus(len(item.Text))
	case machine.One:
		return m.char(item.Class, at)
	case machine.Some:
		return m.runOf(item.Class, m.char(item.Class, at), givenBack)
	case machine.Many:
		return m.runOf(item.Class, at, givenBack)
	case machine.UntilClass:
		at = m.runOf(item.Class.Not(), at, true)
		m.testBounds(at)
	case machine.UntilLit:
		at = m.run(at, true, func(q string) []jen.Code {
			return skipTo(q, "Index", jen.Lit(item.Text), m.await(q, awaitedRun{until: item.Text}))
		})
		m.testBounds(at)
	case machine.Reg, machine.RegPart:
		return m.register(item, at)
	case machine.CharRef, machine.AttrCharRef:
		m.testByte(at, item.First())
		m.do(m.waitIf(input("InCharRef").Call(at.code())))
		end := m.measure(at, runtime(item.String()).Call(at.rest()))
		m.test(end.code().Op(">").Add(at.code()))
		return end
	case machine.Choice:
		return m.choice(item.Sequences, at, givenBack)
	case machine.Captured:
		end := m.sequence(item.Sequences[0], at, givenBack)
		m.captures = append(m.captures, capture{item.Text, at, end, false})
		return end
	case machine.Pattern: // patternRules writes these
	case machine.EOF:
		m.test(at.code().Op(">=").Len(src()))
		if !m.isSettled(at) {
			m.do(m.waitIf())
		}
	}
	return at
}

// testByte adds the test that there is a byte at the cursor, and that it is in set.
func (m *matcher) testByte(at cursor, set machine.ByteSet) {
	known := m.known
	m.known = unknownByte // it holds for the first item only
	if at != here() {
		known = unknownByte
	}
	if known == unknownByte {
		m.testBounds(at)
	}
	if known != rightByte && len(set.Bytes()) < len(set) {
		m.test(m.inSet(at.byte(), set))
	}
}

func (m *matcher) literal(text string, at cursor) {
	// Single bytes are tested where a state decides; Go compares longer constants as words.
	for n := 0; text != "" && (n == 0 || len(text) == 1); n++ {
		m.testByte(at, machine.Item{Op: machine.Lit, Text: text}.First())
		text, at = text[1:], at.plus(1)
	}
	if text != "" {
		end := at.plus(len(text))
		m.testOrWait(end.code().Op("<=").Len(src()), jen.Qual("strings", "HasPrefix").Call(jen.Lit(text), at.rest()))
		m.test(src().Index(at.code(), end.code()).Op("==").Lit(text))
	}
}

// char adds one character of a class.
func (m *matcher) char(class machine.Class, at cursor) cursor {
	m.testByte(at, class.First())
	if len(class.Wide()) == 0 {
		return at.plus(1)
	}
	length := jen.Qual(scanPath, "CharLen").Call(at.rest())
	if !class.Bytewise() {
		length = jen.Qual(scanPath, "Char").Call(at.rest(), m.spans(class))
	}
	q := m.variable("q")
	m.do(
		jen.Id(q).Op(":=").Add(at.plus(1).code()),
		jen.If(at.byte().Op(">=").Add(byteLit(utf8.RuneSelf))).Block(jen.Id(q).Op("=").Add(at.code()).Op("+").Add(length)),
	)
	if !class.Bytewise() {
		m.test(jen.Id(q).Op(">").Add(at.code()))
	}
	return cursor{base: q}
}

// runOf adds any number of characters of a class.
func (m *matcher) runOf(class machine.Class, at cursor, givenBack bool) cursor {
	return m.run(at, givenBack, func(q string) []jen.Code {
		return m.skipClass(q, class, givenBack, m.await(q, awaitedRun{class: class}))
	})
}

// run adds a loop, which skip writes for the variable that it is to advance.
func (m *matcher) run(at cursor, remember bool, skip func(variable string) []jen.Code) cursor {
	q := m.variable("q")
	m.do(jen.Id(q).Op(":=").Add(at.code()))
	m.afterRun = cursor{base: q}
	if !remember {
		m.do(skip(q)...)
		return cursor{base: q}
	}
	from, past := jen.Id("run").Dot("from"), jen.Id("run").Dot("past")
	search := append(skip(q), jen.List(from, past).Op("=").List(at.code(), jen.Id(q).Op("+").Lit(1)))
	m.do(jen.If(
		jen.Id("run").Op(":=").Op("&").Add(field("runs")).Index(jen.Lit(m.memos)),
		from.Clone().Op("<=").Id(q).Op("&&").Id(q).Op("<").Add(past),
	).Block(jen.Id(q).Op("=").Add(past).Op("-").Lit(1)).Else().Block(search...))
	m.memos++
	return cursor{base: q}
}

func (m *matcher) register(item machine.Item, at cursor) cursor {
	register := field(registerName(item.Text))
	// The first byte spares most calls. A loose comparison ignores its bit 0x20 at most.
	same := at.byte().Op("==").Add(register).Index(jen.Lit(0))
	if item.Compare != scan.Exact {
		same = jen.Parens(at.byte().Op("^").Add(register).Index(jen.Lit(0))).Op("&^").Add(hexLit(0x20)).Op("==").Lit(0)
	}
	m.testByte(at, item.First())
	m.test(register.Clone().Op("!=").Lit(""))
	m.test(same)
	end := m.measure(at, input("Common").Call(at.code(), register, compareID(item.Compare), jen.Lit(machine.Slot(&item))))
	whole, atEnd := at.code().Op("+").Len(register), end.code().Op(">=").Len(src())
	if item.Op == machine.Reg {
		m.testOrWait(end.code().Op("==").Add(whole), atEnd)
	} else {
		m.do(m.waitIf(atEnd, end.code().Op("<").Add(whole)))
		m.test(end.code().Op(">").Add(at.code()))
	}
	return end
}

// measure adds a call that returns the length of a match.
func (m *matcher) measure(at cursor, length jen.Code) cursor {
	q := m.variable("q")
	m.do(jen.Id(q).Op(":=").Add(at.code()).Op("+").Add(length))
	return cursor{base: q}
}

func compareID(compare scan.Compare) jen.Code {
	return jen.Qual(scanPath, [...]string{scan.Exact: "Exact", scan.Folded: "Folded", scan.Lowered: "Lowered"}[compare])
}
