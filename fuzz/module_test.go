package fuzz_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/tree/js"
)

// Each target takes a source and then a number for fuzz.NewModule.

func FuzzModule(f *testing.F) { moduleTarget(f, fuzz.CheckModule) }

func FuzzModuleAgainstBabel(f *testing.F) {
	o := oracle.ForTest(f)
	moduleTarget(f, func(in fuzz.Input) error {
		verdicts, err := o.Compare(oracle.Question{Subject: oracle.Module, Source: strings.ToValidUTF8(in.Source, "é"), Lang: in.Lang})
		if err == nil && verdicts[0].Difference != "" {
			return fmt.Errorf("it differs from Babel's: %s", verdicts[0].Difference)
		}
		return err
	})
}

func moduleTarget(f *testing.F, check func(fuzz.Input) error) {
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for lang := range js.DTS + 1 {
		for range 8 {
			f.Add(fuzz.Modules(lang)(parameters).Result.(fuzz.Input).Source, uint32(lang))
		}
	}
	for _, code := range scriptSeeds() {
		f.Add(code, uint32(js.TSX))
	}
	_ = check(fuzz.NewModule("", 0)) // compiles the spec, which the fuzzer would take for a hang
	f.Fuzz(func(t *testing.T, source string, options uint32) {
		in := fuzz.NewModule(source, options)
		if len(source) <= longest {
			if err := check(in); err != nil {
				t.Fatalf("%v\n%v", in, err)
			}
		}
	})
}

func TestModules(t *testing.T) {
	for lang := range js.DTS + 1 {
		t.Run(lang.String(), func(t *testing.T) {
			holds(t, fuzz.Modules(lang), func(in fuzz.Input) error {
				_, err := js.Parse(in.Source, in.ModuleOptions())
				return err
			})
		})
	}
	anyLang := gopter.Gen(func(p *gopter.GenParameters) *gopter.GenResult {
		return fuzz.Modules(js.Lang(p.Rng.Intn(int(js.DTS) + 1)))(p)
	})
	holdsInvariants(t, anyLang)
	holdsInvariants(t, fuzz.Damaged(anyLang))
}
