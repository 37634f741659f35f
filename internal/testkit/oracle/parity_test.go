package oracle_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// A suite is a subject, and the inputs that suit it.
type suite struct {
	subject               oracle.Subject
	dialect               lexer.Dialect
	templates, components bool
}

var suites = []suite{
	{oracle.Tree3, lexer.Vue3, true, true},
	{oracle.Descriptor3, lexer.Vue3, false, true},
	{oracle.Expressions3, lexer.Vue3, true, true},
	{oracle.References3, lexer.Vue3, true, true},
	{oracle.Tree2, lexer.Vue2, true, false},
	{oracle.Render2, lexer.Vue2, true, false},
	{oracle.Code2, lexer.Vue2, true, false},
	{oracle.Descriptor2, lexer.Vue2, false, true},
}

// corpus returns the real components, whichever Vue each component was written for.
func (s suite) corpus(t *testing.T) (inputs []fuzz.Input) {
	files, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if s.components {
			inputs = append(inputs, fuzz.Input{Source: f.Source, Dialect: s.dialect, Options: tree.Options{Mode: tree.SFC}})
		}
		if template, ok := f.Template(); ok && s.templates {
			inputs = append(inputs, fuzz.Input{Source: template, Dialect: s.dialect})
		}
	}
	return inputs
}

func TestRealComponents(t *testing.T) {
	o := oracle.ForTest(t)
	for _, s := range suites {
		t.Run(string(s.subject), func(t *testing.T) {
			inputs := s.corpus(t)
			tally := newTally(t, o, s.subject)
			for batch := range slices.Chunk(inputs, batchSize) {
				tally.compare(batch)
			}
			tally.report()
		})
	}
}

// TestGeneratedInputs compares on VUELEX_INPUTS inputs for each subject, from the seed VUELEX_SEED.
func TestGeneratedInputs(t *testing.T) {
	o := oracle.ForTest(t)
	count, seed := number(t, "VUELEX_INPUTS", 5000), number(t, "VUELEX_SEED", 1)
	for _, s := range suites {
		t.Run(string(s.subject), func(t *testing.T) {
			generators, parameters := s.generators(t), gopter.DefaultGenParameters().CloneWithSeed(int64(seed))
			tally := newTally(t, o, s.subject)
			for done := 0; done < count; done += batchSize {
				batch := make([]fuzz.Input, min(batchSize, count-done))
				for i := range batch {
					batch[i] = generators[i%len(generators)](parameters).Result.(fuzz.Input)
				}
				tally.compare(batch)
			}
			tally.report()
		})
	}
}

// generators returns a mix of well-formed inputs, damaged ones, damaged real ones, and heaps of faults.
func (s suite) generators(t *testing.T) []gopter.Gen {
	const small = 600
	var sound []gopter.Gen
	if s.templates {
		sound = append(sound, fuzz.Templates(s.dialect))
	}
	if s.components {
		sound = append(sound, fuzz.Components(s.dialect))
	}
	short := slices.DeleteFunc(s.corpus(t), func(in fuzz.Input) bool { return len(in.Source) > small })
	heap := oneOf(fuzz.Input{Dialect: s.dialect}, fuzz.Input{Source: "<div></div>", Dialect: s.dialect}, fuzz.Input{Source: "<a>{{ a }}</a>", Dialect: s.dialect},
		fuzz.Input{Source: "<template></template>", Dialect: s.dialect, Options: tree.Options{Mode: tree.SFC}})
	all := []gopter.Gen{fuzz.Damaged(oneOf(short...)), fuzz.Damaged(heap), fuzz.Damaged(fuzz.Damaged(fuzz.Damaged(heap)))}
	for _, gen := range sound {
		all = append(all, gen, fuzz.Damaged(gen), fuzz.Damaged(fuzz.Damaged(gen)))
	}
	if s.subject == oracle.Code2 {
		all = append(all, strayCode(), strayCode(), strayCode(), fuzz.Damaged(strayCode()))
	}
	return all
}

func oneOf(inputs ...fuzz.Input) gopter.Gen {
	return func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(inputs[p.Rng.Intn(len(inputs))], gopter.NoShrinker)
	}
}

func number(t *testing.T, variable string, otherwise int) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv(variable), strconv.Itoa(otherwise)))
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return n
}

const (
	batchSize = 100
	mostShown = 12
)

// tally counts verdicts, and shows the first differences at their smallest.
type tally struct {
	t       *testing.T
	oracle  *oracle.Oracle
	subject oracle.Subject
	start   time.Time

	same, excused, different int
	faults                   map[string]int
}

func newTally(t *testing.T, o *oracle.Oracle, subject oracle.Subject) *tally {
	return &tally{t: t, oracle: o, subject: subject, start: time.Now(), faults: map[string]int{}}
}

func (y *tally) ask(inputs ...fuzz.Input) []oracle.Verdict {
	questions := make([]oracle.Question, len(inputs))
	for i, in := range inputs {
		questions[i] = oracle.Question{Subject: y.subject, Source: in.Source, Options: in.Options, Lang: in.Lang}
	}
	verdicts, err := y.oracle.Compare(questions...)
	if err != nil {
		y.t.Fatal(err)
	}
	return verdicts
}

func (y *tally) compare(inputs []fuzz.Input) {
	for i, v := range y.ask(inputs...) {
		switch {
		case v.Difference != "":
			y.different++
			if y.different <= mostShown {
				small := y.shrink(inputs[i])
				y.t.Errorf("%v\n\t%s", small, y.ask(small)[0].Difference)
			}
		case len(v.Faults) > 0:
			y.excused++
			for _, fault := range v.Faults {
				y.faults[fault]++
			}
		default:
			y.same++
		}
	}
}

func (y *tally) shrink(in fuzz.Input) fuzz.Input {
	shrinker := fuzz.Damaged(oneOf(in))(gopter.DefaultGenParameters()).Shrinker
	for {
		next, ok := shrinker(in).Filter(func(v any) bool { return y.ask(v.(fuzz.Input))[0].Difference != "" })()
		if !ok {
			return in
		}
		in = next.(fuzz.Input)
	}
}

func (y *tally) report() {
	var faults []string
	for _, fault := range slices.Sorted(maps.Keys(y.faults)) {
		faults = append(faults, fmt.Sprint(fault, " ", y.faults[fault]))
	}
	y.t.Logf("%s in %v: %d same, %d different, %d excused (%s)",
		y.subject, time.Since(y.start).Round(time.Second/10), y.same, y.different, y.excused, strings.Join(faults, ", "))
}
