package main

import (
	"errors"
	"testing"

	"github.com/vuelex/vuelex/bench/plain/clang"
	"github.com/vuelex/vuelex/bench/plain/golang"
	"github.com/vuelex/vuelex/bench/plain/python"
	"github.com/vuelex/vuelex/fuzz/lexertest"
)

func TestLexers(t *testing.T) {
	if err := errors.Join(
		lexertest.Check(languages[0].spec(), clang.NewScanner, clang.NewStream),
		lexertest.Check(languages[1].spec(), golang.NewScanner, golang.NewStream),
		lexertest.Check(languages[2].spec(), python.NewScanner, python.NewStream),
	); err != nil {
		t.Error(err)
	}
}
