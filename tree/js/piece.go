package js

import (
	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/tree/internal/embedded"
)

// ParseEmbedded reads a piece of a template for package expr, which is the way to
// call it. The result is nil after a fault or a refusal, which it leaves in the piece.
func (p *Parser) ParseEmbedded(piece *embedded.Piece) Node { return p.parser.readPiece(piece) }

func (p *parser) readPiece(piece *embedded.Piece) Node {
	if piece.Sweep {
		piece.Sweep = false
		p.sweep(piece.Account, 0)
	}
	p.code, p.frame, p.maxDepth, p.lenient = piece.Code, piece.Frame, piece.MaxDepth, piece.Mend
	var m *mender
	if piece.Mend {
		if m = p.mendPiece(piece); m == nil {
			return nil
		}
		p.code = embedded.Verbatim(0, m.text)
	}
	root := p.readGoal(piece)
	if p.Failed() {
		piece.Fault, piece.Refusal, piece.Tokens = p.Fault, p.refusal, p.buffer
		return nil
	}
	if m != nil {
		m.restore(root, nil, &piece.Code)
	}
	piece.Fault.Format, piece.Refusal = "", nil
	return root
}

// mendPiece returns a mender that has made the piece valid, or nil.
func (p *parser) mendPiece(piece *embedded.Piece) *mender {
	var opened *embedded.Frame
	if piece.Frame != nil {
		opened = &embedded.Frame{Before: piece.Frame.Before}
	}
	m := p.newMender(4<<10, func(trial *parser, unfinished bool) {
		trial.frame = piece.Frame
		if unfinished {
			trial.frame = opened
		}
		trial.readGoal(piece)
	})
	if m == nil || !m.mend(false) {
		return nil
	}
	return m
}

// readGoal reads p.code as the piece says.
func (p *parser) readGoal(piece *embedded.Piece) Node {
	p.dialect = dialect{ts: !piece.Plain}
	state := lex.StateCode
	if piece.Goal >= embedded.Script {
		state = lex.StateLineStart
	}
	p.begin(state, 0, programScope)
	p.depth = -2 // the frame or a statement, and the expression in it
	if piece.Plain {
		p.context = canNewTarget
	}
	var root Node
	switch piece.Goal {
	case embedded.Item:
		p.context, p.depth = p.context|inParens, -1
		root = p.element(0)
		p.settle()
		if p.lastEnd != p.code.End && p.kind == endOfCode && p.mayEndInComment() {
			p.unexpected(embedded.WantedParen)
		}
	case embedded.Expression:
		root = p.expression()
	case embedded.FunctionBody:
		p.context |= canReturn
		fallthrough
	case embedded.Script:
		root = p.blocks.Put(Block{p.code.Range, p.program(inList)})
	}
	if p.kind != endOfCode {
		p.unexpected("nothing more")
	}
	p.busy = false
	return root
}

// mayEndInComment reports, at the end of the code, whether a line comment may come last.
func (p *parser) mayEndInComment() bool {
	return p.index == 0 || p.buffer[p.index-1].Kind == lex.LineComment
}
