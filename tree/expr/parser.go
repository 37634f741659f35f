package expr

import (
	"fmt"

	"github.com/vuelex/vuelex/internal/slab"
	"github.com/vuelex/vuelex/internal/text/message"
	"github.com/vuelex/vuelex/tree"
)

// parser reads one piece of code at a time, by recursive descent.
//
// The first fault is final: from then on the input seems to have ended, so
// every method returns at once with some node, and no caller tests for errors.
// Only rewind forgets a fault.
type parser struct {
	tokens
	arena
	declarations

	context  context
	depth    int
	maxDepth int

	// Where the text has two readings, one is tried and may be taken back.
	rereading int          // bytes that may still be read again
	ruledOut  map[try]bool // readings that have failed
	refusal   error        // wraps tree.ErrLimit; no rewind forgets it

	cover     cover
	suspended Range // the last await or yield in this function
	awaitName Range // the last use of "await" as a name in this function

	exprs []Expr // the lists that are being read, innermost last
	stmts []Stmt
}

// context is what the surrounding code allows.
type context uint16

const (
	strict  context = 1 << iota
	ambient         // under "declare"
	inAsync
	inGenerator
	inStaticBlock
	inInitializer // of a class, where there is no "arguments"
	inParens      // that may turn out to hold parameters
	inExtends     // of a conditional type
	canReturn
	canBreak
	canContinue
	canSuper
	canSuperCall
	canNewTarget

	// What a function and an arrow function take over from the code around them.
	functionInherits = strict | ambient
	arrowInherits    = functionInherits | inInitializer | canSuper | canSuperCall | canNewTarget
)

func (p *parser) in(c context) bool { return p.context&c != 0 }

// enter switches to a context, and returns the one to go back to.
func (p *parser) enter(c context) (outer context) {
	outer, p.context = p.context, c
	return outer
}

// Repeated work may cost this many times the code's length in all, after a free allowance.
const rereadFactor, rereadAllowance = 64, 4096

// parse reads p.code as Vue hands it to JavaScript. The result is nil after a fault or a refusal.
func (p *parser) parse(form form) Node {
	if form == expressionForm {
		// Nearly all code means the same without the parentheses, which then need not be read.
		p.begin(bareForm)
		p.context, p.depth = inParens, -1
		if x := p.element(0); p.kind == endOfCode && !p.failed() && p.cover.empty() && !p.endsInComment() {
			return x
		}
	}
	p.begin(form)
	var root Node
	switch form {
	case handlerForm:
		p.context = canReturn
		fallthrough
	case statementsForm:
		root = p.program()
	case filtersForm:
		p.depth++
		root = p.filtered()
	default:
		root = p.unwrap(p.expression(0), form)
	}
	if p.kind != endOfCode {
		p.unexpected("nothing more")
	}
	if p.failed() {
		p.explain()
		return nil
	}
	return root
}

func (p *parser) begin(form form) {
	p.context, p.cover, p.refusal = 0, cover{}, nil
	p.depth = -2 // Vue's wrapping, or a statement, and the expression in it
	p.suspended, p.awaitName = nowhere, nowhere
	p.rereading = min(len(p.code.text), 1<<24)*rereadFactor + rereadAllowance
	p.ruledOut = emptied(p.ruledOut)
	p.declarations.reset()
	p.open(form)
}

// nowhere lies before all code.
var nowhere = Range{Start: -1, End: -1}

// unwrap takes Vue's wrapping off, unless the code has broken out of it, as "a) + (b" does.
func (p *parser) unwrap(x Expr, form form) Node {
	switch x := x.(type) {
	case *Paren:
		return x.X
	case *Function:
		if form == parametersForm && x.Params.Range == p.code.Range {
			return x.Params
		}
	}
	return x
}

// emptied clears m, or drops it if it is so large that clearing it each time would be slow.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if len(m) > 64 {
		return nil
	}
	if len(m) > 0 {
		clear(m)
	}
	return m
}

// descend counts a level of nesting; the caller ends it with p.depth--.
func (p *parser) descend() {
	if p.depth++; p.depth > p.maxDepth {
		p.tooDeep()
	}
}

func (p *parser) tooDeep() {
	if !p.failed() {
		p.refuse(message.TooDeep(tree.ErrLimit, "expressions", p.at.Start, p.maxDepth))
	}
}

func (p *parser) refuse(err error) {
	if p.refusal == nil {
		p.refusal = err
	}
	p.fail(p.at, "limit", "")
}

// try names a reading of the text at an offset.
type try struct {
	offset  int32
	reading reading
}

type reading uint8

const (
	asTypeArguments reading = iota
	asResultType
	asGenericArrow
)

func (p *parser) ruleOut(t try) {
	if p.ruledOut == nil {
		p.ruledOut = map[try]bool{}
	}
	p.ruledOut[t] = true
}

// checkpoint is a place to come back to.
type checkpoint struct {
	cursor
	cover                cover
	suspended, awaitName Range
	privateUses          int
}

func (p *parser) checkpoint() checkpoint {
	return checkpoint{p.cursor, p.cover, p.suspended, p.awaitName, len(p.privateUses)}
}

// rewind goes back to c, and forgets any fault since. It pays for what will be
// read again, which keeps nested ambiguities from taking exponential time.
func (p *parser) rewind(c checkpoint) {
	if p.spend(p.buffer[p.index].End - p.buffer[c.index].Start) {
		return
	}
	p.moveBack(c.cursor)
	p.cover, p.suspended, p.awaitName = c.cover, c.suspended, c.awaitName
	p.privateUses = p.privateUses[:c.privateUses]
}

// spend counts work that nesting makes the parser repeat, and reports whether the input has been refused.
func (p *parser) spend(bytes int) (refused bool) {
	if p.rereading -= bytes; p.rereading < 0 && p.refusal == nil {
		p.refuse(fmt.Errorf("%w: the expression at byte %d nests so that it would be read more than %d times over",
			tree.ErrLimit, p.code.Start, rereadFactor))
	}
	return p.refusal != nil
}

// arena holds the nodes that templates are mostly made of.
type arena struct {
	idents       slab.Slab[Ident]
	literals     slab.Slab[Literal]
	templates    slab.Slab[Template]
	arrays       slab.Slab[Array]
	objects      slab.Slab[Object]
	properties   slab.Slab[Property]
	spreads      slab.Slab[Spread]
	unaries      slab.Slab[Unary]
	binaries     slab.Slab[Binary]
	assigns      slab.Slab[Assign]
	conditionals slab.Slab[Conditional]
	members      slab.Slab[Member]
	calls        slab.Slab[Call]
	parens       slab.Slab[Paren]
	params       slab.Slab[Params]
	functions    slab.Slab[Function]
	casts        slab.Slab[Cast]
	types        slab.Slab[Type]
	blocks       slab.Slab[Block]
	evaluates    slab.Slab[Evaluate]
	exprLists    slab.Slab[Expr]
	stmtLists    slab.Slab[Stmt]
}

// reset takes back all nodes.
func (a *arena) reset() {
	a.idents.Reset(16)
	a.literals.Reset(8)
	a.templates.Reset(0)
	a.arrays.Reset(0)
	a.objects.Reset(0)
	a.properties.Reset(8)
	a.spreads.Reset(0)
	a.unaries.Reset(0)
	a.binaries.Reset(0)
	a.assigns.Reset(0)
	a.conditionals.Reset(0)
	a.members.Reset(8)
	a.calls.Reset(0)
	a.parens.Reset(0)
	a.params.Reset(0)
	a.functions.Reset(0)
	a.casts.Reset(0)
	a.types.Reset(0)
	a.blocks.Reset(0)
	a.evaluates.Reset(0)
	a.exprLists.Reset(16)
	a.stmtLists.Reset(0)
}

// put returns a copy of value in s.
func put[T any](s *slab.Slab[T], value T) *T {
	n := s.New()
	*n = value
	return n
}

// take moves the top of a stack, from base on, into s.
func take[T any](s *slab.Slab[T], stack *[]T, base int) []T {
	if len(*stack) == base {
		return nil
	}
	list := s.Make(len(*stack) - base)
	copy(list, (*stack)[base:])
	*stack = (*stack)[:base]
	return list
}

func (p *parser) push(x Expr) { p.exprs = append(p.exprs, x) }

func (p *parser) takeExprs(base int) []Expr { return take(&p.exprLists, &p.exprs, base) }
