package main

import (
	"io"

	p "github.com/alecthomas/participle/v2/lexer"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

// adapter is participle's Definition, and with a stream its Lexer.
type adapter struct{ s *lexer.Stream }

func (adapter) Lex(_ string, r io.Reader) (p.Lexer, error) { return adapter{lexer.NewStream(r)}, nil }

func (adapter) Symbols() map[string]p.TokenType {
	symbols := map[string]p.TokenType{"EOF": p.EOF}
	for _, kind := range lexer.Kinds() {
		symbols[kind.String()] = p.TokenType(kind)
	}
	return symbols
}

func (a adapter) Next() (p.Token, error) {
	t, ok := a.s.Next()
	if !ok {
		return p.Token{Type: p.EOF}, a.s.Err()
	}
	at := a.s.Position(t.Start)
	pos := p.Position{Offset: t.Start, Line: at.Line, Column: at.Column}
	return p.Token{Type: p.TokenType(t.Kind), Value: a.s.Text(t), Pos: pos}, nil
}
