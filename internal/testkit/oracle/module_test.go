package oracle_test

import (
	"slices"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/tree/js"
)

func TestRealModules(t *testing.T) {
	o := oracle.ForTest(t)
	files, err := corpus.LoadModules()
	if err != nil {
		t.Fatal(err)
	}
	components, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	for name, modules := range map[string][]corpus.Module{"files": files, "scripts": corpus.Scripts(components)} {
		t.Run(name, func(t *testing.T) {
			tally := newTally(t, o, oracle.Module)
			for _, m := range modules {
				tally.compare([]fuzz.Input{{Source: m.Source, Module: true, Lang: m.Lang}})
			}
			tally.report()
		})
	}
}

// TestGeneratedModules is TestGeneratedInputs for modules. Each is also read in a language that it was not written in.
func TestGeneratedModules(t *testing.T) {
	tally := newTally(t, oracle.ForTest(t), oracle.Module)
	parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(number(t, "VUELEX_SEED", 1)))
	parameters.MaxSize = 5 // one fault hides those after it, so short modules show more
	var generators []gopter.Gen
	for lang := range js.DTS + 1 {
		generators = append(generators, fuzz.Modules(lang))
		generators = append(generators, slices.Repeat([]gopter.Gen{fuzz.Damaged(fuzz.Modules(lang))}, 9)...)
	}
	for done, count := 0, number(t, "VUELEX_INPUTS", 5000); done < count; done += batchSize {
		batch := make([]fuzz.Input, batchSize)
		for i := range batch {
			batch[i] = generators[i%len(generators)](parameters).Result.(fuzz.Input)
			if parameters.Rng.Intn(5) == 0 {
				batch[i].Lang = js.Lang(parameters.Rng.Intn(int(js.DTS) + 1))
			}
		}
		tally.compare(batch)
	}
	tally.report()
}
