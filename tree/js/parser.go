package js

import (
	"fmt"
	"slices"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/lexer/source"
)

// parser reads one module or one piece of code at a time, by recursive descent.
//
// The first fault is final: from then on the input seems to have ended, so
// every method returns at once with some node, and no caller tests for errors.
// Only rewind forgets a fault.
type parser struct {
	tokens
	arena
	stacks
	declarations

	dialect
	context  context
	depth    int
	maxDepth int

	// Where the text has two readings, one is tried and may be taken back.
	rereading int          // bytes that may still be read again
	ruledOut  map[try]bool // readings that have failed
	refusal   error        // wraps source.ErrLimit; no rewind forgets it

	cover     cover
	suspended Range // the last await or yield in this function
	awaitName Range // the last use of "await" as a name in this function

	scratch    budget.Gauge[byte] // see weigh
	busy       bool               // between begin and the end of the code
	overflowed bool               // the refusal is for nesting
	decorators *Decorators        // those before "export", which wait for their class

	// For a mender.
	lenient        bool    // see earlyError
	statementStart int32   // of the latest statement at the top
	trial          *parser // or nil
}

// dialect is what the whole code is written in.
type dialect struct {
	module  bool // or else a piece of a template, which is no module and is not strict
	ts, jsx bool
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

func rereadingFor(code string) int { return min(len(code), 1<<24)*rereadFactor + rereadAllowance }

// begin moves to the first token of p.code.
func (p *parser) begin(state lex.State, c context, top scopeKind) {
	if p.busy { // the limit on memory has cut the last reading short
		p.stacks, p.declarations, p.decorators, p.peeking = stacks{}, declarations{}, nil, false
	}
	p.busy = true
	p.context, p.cover, p.refusal, p.depth = c, cover{}, nil, 0
	p.suspended, p.awaitName = nowhere, nowhere
	p.rereading = rereadingFor(p.code.Text)
	p.ruledOut, p.statementStart = slab.Emptied(p.ruledOut), p.code.Start
	p.declarations.reset(top)
	p.open(state)
}

// sweep takes back all nodes, and has an account count those of a module of so many bytes.
func (p *parser) sweep(account *budget.Account, size int) {
	p.arena.reset(account, size)
	p.scratch.Start(account)
}

// weigh counts, roughly, the memory that is not in the arena. Once for each batch of tokens is enough.
func (p *parser) weigh() {
	const listItem, token, name, ruling = 16, 24, 48, 24
	p.scratch.Reach(listItem*(len(p.exprs)+len(p.stmts)+len(p.nodes)+len(p.typeExprs)+len(p.names)) +
		token*(len(p.buffer)+len(p.comments)+len(p.texts)) + ruling*len(p.ruledOut) +
		name*(len(p.lexical.entries)+len(p.vars.entries)+len(p.privates.entries)+len(p.imported.entries)+len(p.exported.entries)))
	p.exprs, p.stmts, p.typeExprs, p.comments = doubled(p.exprs), doubled(p.stmts), doubled(p.typeExprs), doubled(p.comments)
}

// doubled gives a long list that is nearly full twice the room. Append's own
// small steps would leave four times the list behind for the collector.
func doubled[T any](list []T) []T {
	if len(list) > 16*batch && cap(list)-len(list) < batch {
		return slices.Grow(list, len(list))
	}
	return list
}

// nowhere lies before all code.
var nowhere = Range{Start: -1, End: -1}

// descend counts a level of nesting; the caller ends it with p.depth--.
func (p *parser) descend() {
	p.depth++
	if p.depth > p.maxDepth {
		p.tooDeep()
	}
}

func (p *parser) tooDeep() {
	if !p.Failed() {
		p.refuse(message.TooDeep(source.ErrLimit, "expressions", p.at.Start, p.maxDepth))
		p.overflowed = true
	}
}

func (p *parser) refuse(err error) {
	if p.refusal == nil {
		p.refusal, p.overflowed = err, false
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
	asElement
)

func (p *parser) ruleOut(t try) {
	p.ruledOut[t] = true
}

// checkpoint is a place to come back to.
type checkpoint struct {
	cursor
	raw                  lex.Token
	cover                cover
	suspended, awaitName Range
	privateUses          int
}

func (p *parser) checkpoint() checkpoint {
	return checkpoint{p.cursor, p.buffer[p.index], p.cover, p.suspended, p.awaitName, len(p.privateUses)}
}

// rewind goes back to c, and forgets any fault since. It pays for what will be
// read again, which keeps nested ambiguities from taking exponential time.
func (p *parser) rewind(c checkpoint) {
	if p.spend(p.buffer[p.index].End - c.raw.Start) {
		return
	}
	p.moveBack(c.cursor, c.raw)
	p.cover, p.suspended, p.awaitName = c.cover, c.suspended, c.awaitName
	p.privateUses = p.privateUses[:c.privateUses]
}

// spend counts work that nesting makes the parser repeat, and reports whether the input has been refused.
func (p *parser) spend(bytes int) (refused bool) {
	p.rereading, p.wasted = p.rereading-bytes-p.wasted, 0
	if p.rereading < 0 && p.refusal == nil {
		p.refuse(&message.OffsetError{Offset: p.code.Start,
			Err: fmt.Errorf("%w: nesting would have the code read more than %d times over", source.ErrLimit, rereadFactor)})
	}
	return p.refusal != nil
}
