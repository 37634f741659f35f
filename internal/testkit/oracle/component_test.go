package oracle_test

import (
	"slices"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
)

// TestRealCompiledComponents compares the code of those components that import no types, and the refusal of the others.
func TestRealCompiledComponents(t *testing.T) {
	tally := newTally(t, oracle.ForTest(t), oracle.Component3)
	for batch := range slices.Chunk(suite{components: true}.corpus(t), batchSize) {
		tally.compare(batch)
	}
	tally.report()
}

// TestGeneratedComponents is TestGeneratedTemplates for whole components.
func TestGeneratedComponents(t *testing.T) {
	tally := newTally(t, oracle.ForTest(t), oracle.Component3)
	generators := []gopter.Gen{fuzz.CompilableComponents(), fuzz.Damaged(fuzz.CompilableComponents())}
	parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(number(t, "VUELEX_SEED", 1)))
	for done, count := 0, number(t, "VUELEX_INPUTS", 5000)/5; done < count; done += batchSize {
		batch := make([]fuzz.Input, batchSize)
		for i := range batch {
			batch[i] = generators[i%len(generators)](parameters).Result.(fuzz.Input)
		}
		tally.compare(batch)
	}
	tally.report()
}
