package main

import (
	"testing"

	lexer "github.com/vuelex/vuelex/examples/shell"
	"github.com/vuelex/vuelex/fuzz/lexertest"
)

func FuzzLexer(f *testing.F) { lexertest.Fuzz(f, shell(), lexer.NewScanner, lexer.NewStream) }
