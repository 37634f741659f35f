package tree

import (
	"errors"

	"github.com/vuelex/vuelex/internal/lexer/standin"
)

// tokenizer returns that of a changed syntax, or nil.
func (p *Parser) tokenizer() *standin.Tokenizer { return (*standin.Tokenizer)(p.opts.Tokenizer) }

// inVueSyntax returns the start of a directive as Vue would have it written.
func (p *Parser) inVueSyntax(head string) string {
	if p.opts.Tokenizer == nil {
		return head
	}
	return p.translate(head)
}

// translate is a call of its own so that inVueSyntax is inlined.
//
//go:noinline
func (p *Parser) translate(head string) string { return p.tokenizer().Directive(head) }

// readStandIn takes what the scanner of a changed syntax has to say beside its latest tokens.
func (p *Parser) readStandIn() {
	s := p.tracker.StandIn
	for _, t := range s.Asides {
		p.skip(span(t))
	}
	if errors.Is(s.Err, standin.ErrFull) {
		p.tokenGauge.Reach(p.tracker.Scanner.MaxTokens) // which refuses, with the usual message
	}
	if p.refusal == nil {
		p.refusal = s.Err
	}
}
