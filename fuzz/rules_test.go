package fuzz_test

import (
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/js"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
	"github.com/vuelex/vuelex/tree"
)

func derive(s spec.Spec) []string {
	if flag.Lookup("test.fuzzworker").Value.String() == "true" {
		return nil // a worker is sent its seeds, and the search is slow under coverage
	}
	program, err := s.Compile()
	if err != nil {
		panic(err)
	}
	return fuzz.Seeds(program)
}

// ruleSeeds has inputs that fire each rule of a dialect's spec.
var ruleSeeds = map[lexer.Dialect]func() []seedInput{
	lexer.Vue3: sync.OnceValue(func() (list []seedInput) {
		// Some rules wait for the flags that a mode or an open element sets.
		settings := []seedInput{{}, {"", uint32(tree.SFC)}, {"", uint32(tree.Base)}, {"<svg>", 0}, {"<a v-pre>", 0}}
		for _, source := range derive(vue3.New()) {
			for _, setting := range settings {
				list = append(list, seedInput{setting.source + source, setting.options})
			}
		}
		return list
	}),
	lexer.Vue2: sync.OnceValue(func() (list []seedInput) {
		for _, source := range derive(vue2.New()) {
			list = append(list, seedInput{source, 0})
		}
		return list
	}),
}

var scriptSeeds = sync.OnceValue(func() []string { return derive(js.New()) })

// codeSeeds has templates that fire each rule of JavaScript's spec, but for those that wait for a module.
var codeSeeds = sync.OnceValue(func() (list []seedInput) {
	for _, code := range scriptSeeds() {
		if strings.Contains(code, `"`) {
			list = append(list, seedInput{"<a :b='" + code + "'/>", 0})
		} else {
			list = append(list, seedInput{`<a :b="` + code + `"/>`, 0})
		}
	}
	return list
})

func addCodeSeeds(f *testing.F) {
	for _, s := range codeSeeds() {
		f.Add(s.source, s.options)
	}
}

func TestEveryRuleFires(t *testing.T) {
	var inputs []fuzz.Input
	for dialect, own := range ruleSeeds {
		for _, s := range slices.Concat(own(), codeSeeds()) {
			in := fuzz.NewInput(dialect, s.source, s.options)
			if err := fuzz.Check(in); err != nil {
				t.Errorf("%v\n%v", in, err)
			}
			inputs = append(inputs, in)
		}
	}
	for _, code := range scriptSeeds() {
		inputs = append(inputs, fuzz.NewModule(code, 0))
	}
	vue3, vue2, js := fuzz.CoverBuiltIn(inputs)
	for _, c := range []fuzz.Coverage{vue3, vue2, js} {
		t.Log(c)
		if c.Missed != nil {
			t.Errorf("never fired:\n%s", strings.Join(c.Missed, "\n"))
		}
	}
}
