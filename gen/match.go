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
type step struct{ statement, test jen.Code }

// nest returns the steps as nested ifs around inner.
func nest(steps []step, inner []jen.Code) []jen.Code {
	if len(steps) == 0 {
		return inner
	}
	if steps[0].test == nil {
		return append([]jen.Code{steps[0].statement}, nest(steps[1:], inner)...)
	}
	tests, n := conjunction(steps)
	return []jen.Code{jen.If(tests).Block(nest(steps[n:], inner)...)}
}

// conjunction joins the tests with which steps start, and counts them.
func conjunction(steps []step) (*jen.Statement, int) {
	tests, n := jen.Null(), 0
	for ; n < len(steps) && steps[n].test != nil; n++ {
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
}

func (m *matcher) test(code jen.Code) { m.steps = append(m.steps, step{test: code}) }

// testBounds adds the test that there is a byte at the cursor, unless the rule has it.
func (m *matcher) testBounds(at cursor) {
	if m.bounded != at {
		m.bounded = at
		m.test(at.inBounds())
	}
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

// guards returns the rule's tests of flags, queues and the stack.
func guards(rule *machine.Rule) (tests []step) {
	for _, flag := range rule.If {
		tests = append(tests, step{test: field("Flags").Op("&").Add(flagID(flag)).Op("!=").Lit(0)})
	}
	for _, flag := range rule.Unless {
		tests = append(tests, step{test: field("Flags").Op("&").Add(flagID(flag)).Op("==").Lit(0)})
	}
	for _, need := range rule.Needs {
		if need.Filled {
			tests = append(tests, step{test: lengthOf(need).Op(">").Lit(0)})
		} else {
			tests = append(tests, step{test: lengthOf(need).Op("==").Lit(0)})
		}
	}
	return tests
}

// lengthOf returns the length of the stack or queue that a guard tests.
func lengthOf(need machine.Need) *jen.Statement {
	if need.Stack {
		return jen.Len(field("stack"))
	}
	return jen.Len(queue(need.Register))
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
			m.test(jen.Qual(scanPath, "Whole").Call(at.rest(), jen.Lit(item.Text), compareID(scan.Folded)).Op(">").Lit(0))
		}
		return at.plus(len(item.Text))
	case machine.One:
		return m.char(item.Class, at)
	case machine.Some:
		return m.run(m.char(item.Class, at), givenBack, m.skipClass(item.Class, givenBack))
	case machine.Many:
		return m.run(at, givenBack, m.skipClass(item.Class, givenBack))
	case machine.UntilClass:
		at = m.run(at, true, m.skipClass(item.Class.Not(), true))
		m.testBounds(at)
	case machine.UntilLit:
		at = m.run(at, true, func(q string) []jen.Code { return skipTo(q, "Index", jen.Lit(item.Text)) })
		m.testBounds(at)
	case machine.Reg, machine.RegPart:
		return m.register(item, at)
	case machine.CharRef, machine.AttrCharRef:
		m.testByte(at, item.First())
		return m.measured(at, jen.Qual(scanPath, item.String()).Call(at.rest()))
	case machine.Choice:
		return m.choice(item.Sequences, at, givenBack)
	case machine.Captured:
		end := m.sequence(item.Sequences[0], at, givenBack)
		m.captures = append(m.captures, capture{item.Text, at, end, false})
		return end
	case machine.Pattern: // patternRules writes these
	case machine.EOF:
		m.test(at.code().Op(">=").Len(src()))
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
		m.test(end.code().Op("<=").Len(src()))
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

// run adds a loop, which skip writes for the variable that it is to advance.
func (m *matcher) run(at cursor, remember bool, skip func(variable string) []jen.Code) cursor {
	q := m.variable("q")
	m.do(jen.Id(q).Op(":=").Add(at.code()))
	if !remember {
		m.do(skip(q)...)
		return cursor{base: q}
	}
	from, past := jen.Id("run").Dot("from"), jen.Id("run").Dot("past")
	search := slices.Concat([]jen.Code{from.Clone().Op("=").Id(q)}, skip(q), []jen.Code{past.Clone().Op("=").Id(q).Op("+").Lit(1)})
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
	function := "Whole"
	if item.Op == machine.RegPart {
		function = "Part"
	}
	return m.measured(at, jen.Qual(scanPath, function).Call(at.rest(), register, compareID(item.Compare)))
}

// measured adds a call that returns the length of a match, or -1.
func (m *matcher) measured(at cursor, length jen.Code) cursor {
	q := m.variable("q")
	m.do(jen.Id(q).Op(":=").Add(at.code()).Op("+").Add(length))
	m.test(jen.Id(q).Op(">").Add(at.code()))
	return cursor{base: q}
}

func compareID(compare scan.Compare) jen.Code {
	return jen.Qual(scanPath, [...]string{scan.Exact: "Exact", scan.Folded: "Folded", scan.Lowered: "Lowered"}[compare])
}
