package main

import (
	"cmp"
	"fmt"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

// adapter is the yyLexer that goyacc's parser reads.
type adapter struct {
	*lexer.Scanner
	at  int // of the latest token
	err error
}

var terminals = map[lexer.Kind]int{lexer.Let: LET, lexer.Name: NAME, lexer.Number: NUMBER}

func (a *adapter) Lex(value *yySymType) int {
	t, ok := a.Next()
	if !ok {
		return 0
	}
	a.at, value.text = t.Start, a.Text(t)
	if t.Kind == lexer.Operator && len(value.text) == 1 {
		return int(value.text[0])
	}
	return cmp.Or(terminals[t.Kind], INVALID)
}

func (a *adapter) Error(message string) { a.err = fmt.Errorf("%v: %s", a.Position(a.at), message) }
