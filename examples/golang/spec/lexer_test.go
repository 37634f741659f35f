package main

import (
	"testing"

	lexer "github.com/vuelex/vuelex/examples/golang"
	"github.com/vuelex/vuelex/fuzz/lexertest"
)

func FuzzLexer(f *testing.F) { lexertest.Fuzz(f, golang(), lexer.NewScanner, lexer.NewStream) }
