package fuzz_test

import (
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

func FuzzComponent3(f *testing.F) {
	addComponentSeeds(f)
	target(f, lexer.Vue3, func(in fuzz.Input) error {
		in.Options.Mode = tree.SFC
		return fuzz.CheckCompiler(in)
	})
}

func FuzzComponentAgainstVue3(f *testing.F) {
	addComponentSeeds(f)
	differential(f, lexer.Vue3, oracle.Component3)
}

func addComponentSeeds(f *testing.F) {
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for range 40 {
		f.Add(fuzz.CompilableComponents()(parameters).Result.(fuzz.Input).Source, uint32(tree.SFC))
	}
}

func TestCompiledComponents(t *testing.T) {
	holds(t, fuzz.CompilableComponents(), func(in fuzz.Input) error {
		if _, err := compiler.Component(in.Source, compiler.Options{}); err != nil {
			return err
		}
		return fuzz.CheckCompiler(in)
	})
	holds(t, fuzz.Damaged(fuzz.CompilableComponents()), fuzz.CheckCompiler)
}
