package main

import (
	"testing"

	"github.com/vuelex/vuelex/examples/calc/lexer"
	"github.com/vuelex/vuelex/fuzz/lexertest"
)

func FuzzLexer(f *testing.F) {
	lexertest.Fuzz(f, calc(), lexer.NewScanner, lexer.NewStream)
}
