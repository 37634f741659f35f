package main

import (
	"testing"

	lexer "github.com/vuelex/vuelex/examples/python"
	"github.com/vuelex/vuelex/fuzz/lexertest"
)

func FuzzLexer(f *testing.F) { lexertest.Fuzz(f, python(), lexer.NewScanner, lexer.NewStream) }
