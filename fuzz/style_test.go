package fuzz_test

import (
	"strings"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/spec/css"
)

// FuzzStyle takes a style sheet, and a number whose lowest bit leaves it unscoped.
func FuzzStyle(f *testing.F) {
	for _, sheet := range derive(css.New()) {
		f.Add(sheet, uint32(0))
	}
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for i := range uint32(30) {
		_, sheet, _ := strings.Cut(strings.TrimPrefix(fuzz.Styles()(parameters).Result.(fuzz.Input).Source, "<template/>"), ">")
		f.Add(strings.TrimSuffix(sheet, "</style>"), i%5)
	}
	check := func(sheet string, options uint32) error {
		return fuzz.CheckStyles(fuzz.Input{Source: "<template/><style" + [...]string{" scoped", ""}[options&1] + ">" + sheet + "</style>"})
	}
	_ = check("a{}", 0) // compiles the spec, which the fuzzer would take for a hang
	f.Fuzz(func(t *testing.T, sheet string, options uint32) {
		if len(sheet) <= longest {
			if err := check(sheet, options); err != nil {
				t.Fatalf("%q\n%v", sheet, err)
			}
		}
	})
}

func TestStyles(t *testing.T) {
	holds(t, fuzz.Styles(), func(in fuzz.Input) error {
		if _, err := compiler.Component(in.Source, compiler.Options{}); err != nil {
			return err
		}
		return fuzz.CheckStyles(in)
	})
	holds(t, fuzz.Damaged(fuzz.Styles()), fuzz.CheckStyles)
}
