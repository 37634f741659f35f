package fuzz_test

import (
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/lexer"
)

func FuzzCompiler3(f *testing.F) { addTemplateSeeds(f); target(f, lexer.Vue3, fuzz.CheckCompiler) }

func FuzzCompilerAgainstVue3(f *testing.F) {
	addTemplateSeeds(f)
	differential(f, lexer.Vue3, oracle.Render3, oracle.Server3)
}

func addTemplateSeeds(f *testing.F) {
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for range 40 {
		f.Add(fuzz.CompilableTemplates()(parameters).Result.(fuzz.Input).Source, uint32(0))
	}
}

func TestCompiledTemplates(t *testing.T) {
	holds(t, fuzz.CompilableTemplates(), fuzz.CheckCompiler)
	holds(t, fuzz.Damaged(fuzz.CompilableTemplates()), fuzz.CheckCompiler)
}

// The invariants on code say nothing of a template with errors.
func TestMostCompilableTemplatesCompile(t *testing.T) {
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	compiled := 0
	for range 200 {
		if _, err := compiler.Template(fuzz.CompilableTemplates()(parameters).Result.(fuzz.Input).Source, compiler.Options{}); err == nil {
			compiled++
		}
	}
	if compiled < 150 {
		t.Errorf("only %d of 200 compile", compiled)
	}
}
