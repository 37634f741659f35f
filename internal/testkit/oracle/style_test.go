package oracle_test

import (
	"math/rand"
	"regexp"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
)

func TestRealStyles(t *testing.T) {
	tally := newTally(t, oracle.ForTest(t), oracle.Style3)
	components, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	sheets, err := corpus.LoadSheets(components)
	if err != nil {
		t.Fatal(err)
	}
	for _, sheet := range sheets {
		tally.compare([]fuzz.Input{{Source: corpus.Scoped(sheet)}})
	}
	tally.report()
}

// TestGeneratedStyles is TestGeneratedInputs for styles. Every other one lacks a closing brace or a semicolon.
func TestGeneratedStyles(t *testing.T) {
	tally := newTally(t, oracle.ForTest(t), oracle.Style3)
	parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(number(t, "VUELEX_SEED", 1)))
	for done, count := 0, number(t, "VUELEX_INPUTS", 5000); done < count; done += batchSize {
		batch := make([]fuzz.Input, batchSize)
		for i := range batch {
			batch[i] = fuzz.Styles()(parameters).Result.(fuzz.Input)
			if i%2 == 1 {
				batch[i] = fuzz.Input{Source: withSlip(batch[i].Source, parameters.Rng)}
			}
		}
		tally.compare(batch)
	}
	tally.report()
}

var statementEnd = regexp.MustCompile(`[};]`)

func withSlip(source string, random *rand.Rand) string {
	places := statementEnd.FindAllStringIndex(source, -1)
	at := places[random.Intn(len(places))]
	return source[:at[0]] + source[at[1]:]
}
