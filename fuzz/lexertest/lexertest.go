// Package lexertest checks a generated lexer on inputs that are made from its spec.
// Put one call into a test file beside the spec:
//
//	func FuzzLexer(f *testing.F) {
//		lexertest.Fuzz(f, calc(), lexer.NewScanner, lexer.NewStream)
//	}
//
// On each input, the lexer must have the tokens, the errors and the stack of the
// spec's interpreter. Its tokens must cover the input, but for what rules skip.
// And it must give the same tokens one at a time, from a stream however that is
// cut, after it resumes from a snapshot, and in a document that is edited.
package lexertest

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/vuelex/vuelex/fuzz/internal/corpus"
	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/conform"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/spec"
)

const (
	trials  = 200     // under gopter
	longest = 8 << 10 // of a fuzzer's input, as some checks take quadratic time
)

// Fuzz does what [Check] does, and then is a native fuzz target with a seed for each rule.
// It takes the spec, and the functions NewScanner and NewStream of the package generated from it.
func Fuzz[S conform.Scanner[K, T, F, E], R conform.Stream[T], K conform.Kind, T scan.Token[K], F scan.Number, E scan.Error[F]](
	f *testing.F, s spec.Spec, newScanner func(string) S, newStream func(io.Reader) R,
) {
	f.Helper()
	k, err := newKit(s, conform.New(newScanner, newStream))
	if err != nil {
		f.Fatal(err)
	}
	if corpus.Asked() {
		if err := corpus.Report(k.coverage); err != nil {
			f.Fatal(err)
		}
		f.SkipNow()
	}
	// A worker that is slow to start is taken for one that hangs, and its coordinator has checked already.
	if worker := flag.Lookup("test.fuzzworker"); worker == nil || worker.Value.String() != "true" {
		if err := k.check(); err != nil {
			f.Fatal(err)
		}
	}
	for _, seed := range k.seeds {
		f.Add(seed.Source, seed.Flags)
	}
	f.Fuzz(func(t *testing.T, source string, options uint32) {
		if err := k.try(k.trial(source[:min(len(source), longest)], options)); err != nil {
			t.Fatal(err)
		}
	})
}

// Check tries each rule and each step of each pattern before every ASCII character,
// and then has gopter try random inputs. Its error has a short input on which the lexer fails.
func Check[S conform.Scanner[K, T, F, E], R conform.Stream[T], K conform.Kind, T scan.Token[K], F scan.Number, E scan.Error[F]](
	s spec.Spec, newScanner func(string) S, newStream func(io.Reader) R,
) error {
	k, err := newKit(s, conform.New(newScanner, newStream))
	if err != nil {
		return err
	}
	return k.check()
}

// kit is a lexer, its machine, and the inputs that are derived from that.
type kit struct {
	lexer    conform.Lexer
	machine  *machine.Machine
	byCaller uint32          // the flags that the caller may set
	seeds    []conform.Trial // one for each rule
	stems    []conform.Trial // that lead to each place at which the machine chooses
	pieces   []string        // of random inputs
}

func newKit(s spec.Spec, lexer conform.Lexer) (*kit, error) {
	program, err := s.Compile()
	if err != nil {
		return nil, err
	}
	k := &kit{lexer: lexer, machine: machine.Handle(*program).Machine()}
	for i, flag := range k.machine.Flags {
		if flag.ByCaller {
			k.byCaller |= 1 << i
		}
	}
	k.derive()
	return k, lexer.Fits(k.machine)
}

// trial takes the caller's flags from the bits of a number, and all its other choices from the whole.
func (k *kit) trial(source string, options uint32) conform.Trial {
	return conform.Trial{Source: source, Flags: options & k.byCaller, Seed: uint64(options)}
}

func (k *kit) try(t conform.Trial) error {
	err := k.lexer.Interprets(k.machine, t)
	if err == nil {
		err = k.lexer.AgreesWithItself(t)
	}
	return failure(t, err)
}

func failure(t conform.Trial, err error) error {
	if err != nil {
		return fmt.Errorf("on %v: %w", t, err)
	}
	return nil
}

func (k *kit) check() error {
	for t := range k.neighbours {
		if err := k.lexer.Interprets(k.machine, t); err != nil {
			return failure(t, err)
		}
	}
	for _, t := range k.stems {
		if err := k.try(t); err != nil {
			return err
		}
	}

	var shrunk error
	property := prop.ForAll(func(choices []int, options uint32) bool {
		var source strings.Builder
		for _, i := range choices {
			source.WriteString(k.pieces[i])
		}
		err := k.try(k.trial(source.String(), options))
		shrunk = cmp.Or(err, shrunk) // gopter goes on from each smaller input that fails
		return err == nil
	}, gen.SliceOf(gen.IntRange(0, len(k.pieces)-1), reflect.TypeFor[int]()), gen.UInt32())
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests, parameters.MaxSize = trials, 60
	if result := property.Check(parameters); !result.Passed() {
		return cmp.Or(shrunk, fmt.Errorf("gopter ends with the status %v: %w", result.Status, result.Error))
	}
	return nil
}

// coverage counts the rules that a corpus fires.
func (k *kit) coverage(entries []corpus.Entry) string {
	fired := map[*machine.Rule]bool{}
	for _, entry := range entries {
		for state, def := range k.machine.States {
			run := k.machine.Start(entry.Source)
			for run.State, run.Flags = state, entry.Options&k.byCaller; (state == 0 || def.Entry) && !run.Done; {
				fired[run.Step()] = true
			}
		}
	}
	delete(fired, nil)
	return fmt.Sprintf("%s: %d of %d rules", k.machine.Name, len(fired), k.machine.RuleCount())
}
