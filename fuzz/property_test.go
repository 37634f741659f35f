package fuzz_test

import (
	"flag"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

var (
	seed   = flag.Int64("seed", 1, "seed of the properties")
	trials = flag.Int("trials", 400, "inputs for each property")
)

// check runs a property, which fails by returning a complaint.
func check(gen gopter.Gen, property func(fuzz.Input) string) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(*seed)
	parameters.MinSuccessfulTests = *trials
	return prop.ForAll(property, gen).Check(parameters)
}

func eachGenerator(t *testing.T, test func(*testing.T, gopter.Gen)) {
	for dialect, version := range map[lexer.Dialect]string{lexer.Vue3: "vue3", lexer.Vue2: "vue2"} {
		t.Run(version+" templates", func(t *testing.T) { test(t, fuzz.Templates(dialect)) })
		t.Run(version+" components", func(t *testing.T) { test(t, fuzz.Components(dialect)) })
	}
}

func holdsInvariants(t *testing.T, gen gopter.Gen) { holds(t, gen, fuzz.Check) }

func holds(t *testing.T, gen gopter.Gen, invariant func(fuzz.Input) error) {
	result := check(gen, func(in fuzz.Input) (complaint string) {
		defer func() { // so that an input that panics is shrunk and shown too
			if cause := recover(); cause != nil {
				complaint = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		if err := invariant(in); err != nil {
			return err.Error()
		}
		return ""
	})
	if !result.Passed() {
		t.Errorf("with -seed %d -trials %d: %v\n%s", *seed, *trials, result.Args[0].Arg, strings.Join(result.Labels, "\n"))
	}
}

func TestWellFormedInputs(t *testing.T) { eachGenerator(t, holdsInvariants) }

func TestDamagedInputs(t *testing.T) {
	eachGenerator(t, func(t *testing.T, gen gopter.Gen) { holdsInvariants(t, fuzz.Damaged(gen)) })
}

// Heaps of splinters bring together what no template does, under all options.
func TestHeapsOfFaults(t *testing.T) {
	gen := gopter.Gen(func(p *gopter.GenParameters) *gopter.GenResult {
		source := []string{"", "<div></div>", "<a :b='c'>{{ d }}</a>", "<template><p></p></template>"}[p.Rng.Intn(4)]
		options := p.Rng.Uint32() & p.Rng.Uint32()
		return gopter.NewGenResult(fuzz.NewInput(lexer.Dialect(p.Rng.Intn(2)), source, options), gopter.NoShrinker)
	})
	for range 3 {
		gen = fuzz.Damaged(gen)
		holdsInvariants(t, gen)
	}
}

func TestWellFormedInputsShrinkAndStayWellFormed(t *testing.T) {
	eachGenerator(t, func(t *testing.T, gen gopter.Gen) {
		result := check(gen, func(in fuzz.Input) string {
			if err := fuzz.CheckTree(in); err != nil {
				t.Fatalf("%v: %v", in, err)
			}
			if strings.Contains(in.Source, "v-for") && len(in.Source) > 40 {
				return "a loop"
			}
			return ""
		})
		if result.Passed() {
			t.Fatal("no input has a loop")
		}
		if arg := result.Args[0]; len(arg.Arg.(fuzz.Input).Source) > 150 {
			t.Errorf("%v shrinks only to %v", arg.OrigArg, arg.Arg)
		}
	})
}

func TestDamagedInputsShrinkToTheCause(t *testing.T) {
	result := check(fuzz.Damaged(fuzz.Components(lexer.Vue3)), func(in fuzz.Input) string {
		if _, err := tree.Parse(in.Source, in.Options); strings.Contains(fmt.Sprint(err), string(tree.StrayEndTag)) {
			return "a stray end tag"
		}
		return ""
	})
	if result.Passed() {
		t.Fatal("no input has a stray end tag")
	}
	if got := result.Args[0].Arg.(fuzz.Input); len(got.Source) != len("</a>") || got.Options.Mode != tree.HTML {
		t.Errorf("%v shrinks only to %v", result.Args[0].OrigArg, got)
	}
}
