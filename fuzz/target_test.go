package fuzz_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// Each target takes a source and then a number for fuzz.NewInput.

func FuzzLexer3(f *testing.F)      { target(f, lexer.Vue3, fuzz.CheckLexer) }
func FuzzTree3(f *testing.F)       { target(f, lexer.Vue3, fuzz.CheckTree) }
func FuzzDescriptor3(f *testing.F) { target(f, lexer.Vue3, fuzz.CheckDescriptor) }
func FuzzRecovery3(f *testing.F)   { target(f, lexer.Vue3, fuzz.CheckRecovery) }
func FuzzLexer2(f *testing.F)      { target(f, lexer.Vue2, fuzz.CheckLexer) }
func FuzzTree2(f *testing.F)       { target(f, lexer.Vue2, fuzz.CheckTree) }
func FuzzDescriptor2(f *testing.F) { target(f, lexer.Vue2, fuzz.CheckDescriptor) }
func FuzzCompiler2(f *testing.F)   { target(f, lexer.Vue2, fuzz.CheckCompiler) }

func FuzzExpressions3(f *testing.F) { addCodeSeeds(f); target(f, lexer.Vue3, fuzz.CheckExpressions) }
func FuzzExpressions2(f *testing.F) { addCodeSeeds(f); target(f, lexer.Vue2, fuzz.CheckExpressions) }

func FuzzAgainstVue3(f *testing.F) { differential(f, lexer.Vue3, oracle.Tree3, oracle.Descriptor3) }

func FuzzAgainstVue2(f *testing.F) {
	differential(f, lexer.Vue2, oracle.Tree2, oracle.Render2, oracle.Code2, oracle.Descriptor2)
}

func FuzzExpressionsAgainstVue3(f *testing.F) {
	addCodeSeeds(f)
	differential(f, lexer.Vue3, oracle.Expressions3, oracle.References3)
}

// longest bounds a source. The checks are written to be plain, and some take quadratic time.
const longest = 4 << 10

func target(f *testing.F, dialect lexer.Dialect, check func(fuzz.Input) error) {
	for _, s := range seeds(dialect) {
		f.Add(s.source, s.options)
	}
	_ = check(fuzz.NewInput(dialect, "", 0)) // compiles the specs, which the fuzzer would take for a hang
	f.Fuzz(func(t *testing.T, source string, options uint32) {
		if len(source) > longest {
			return
		}
		in := fuzz.NewInput(dialect, source, options)
		if err := check(in); err != nil {
			t.Fatalf("%v\n%v", in, err)
		}
	})
}

func differential(f *testing.F, dialect lexer.Dialect, subjects ...oracle.Subject) {
	o := oracle.ForTest(f)
	target(f, dialect, func(in fuzz.Input) error {
		var questions []oracle.Question
		for _, subject := range subjects {
			questions = append(questions, oracle.Question{Subject: subject, Source: strings.ToValidUTF8(in.Source, "é"), Options: in.Options})
		}
		verdicts, err := o.Compare(questions...)
		for i, v := range verdicts {
			if v.Difference != "" {
				return fmt.Errorf("%s differs from Vue's: %s", subjects[i], v.Difference)
			}
		}
		return err
	})
}

type seedInput struct {
	source  string
	options uint32
}

// seeds returns inputs that fire the rules of the dialect's spec, and some generated ones.
func seeds(dialect lexer.Dialect) []seedInput {
	list := slices.Clone(ruleSeeds[dialect]())
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for mode, gen := range []gopter.Gen{tree.HTML: fuzz.Templates(dialect), tree.SFC: fuzz.Components(dialect)} {
		for range 20 {
			list = append(list, seedInput{gen(parameters).Result.(fuzz.Input).Source, uint32(mode)})
			list = append(list, seedInput{fuzz.Damaged(gen)(parameters).Result.(fuzz.Input).Source, uint32(mode)})
		}
	}
	return list
}
