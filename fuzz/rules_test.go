package fuzz_test

import (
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
		settings := []seedInput{{"", uint32(tree.SFC)}, {"", uint32(tree.Base)}, {"<svg>", 0}, {"<a v-pre>", 0}, {"<script>", 0}, {"<title>", 0}}
		var inputs []fuzz.Input
		sources := derive(vue3.New())
		for _, source := range sources {
			list, inputs = append(list, seedInput{source, 0}), append(inputs, fuzz.Input{Source: source})
		}
		covered, _, _ := fuzz.CoverBuiltIn(inputs)
		for _, setting := range settings {
			for _, source := range sources {
				s := seedInput{setting.source + source, setting.options}
				alone, _, _ := fuzz.CoverBuiltIn([]fuzz.Input{fuzz.NewInput(lexer.Vue3, s.source, s.options)})
				before := len(covered.Missed)
				if covered.Missed = slices.DeleteFunc(covered.Missed, func(rule string) bool { return !slices.Contains(alone.Missed, rule) }); len(covered.Missed) < before {
					list = append(list, s)
				}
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

// codeSeeds has inputs that fire each rule of JavaScript's spec.
var codeSeeds = sync.OnceValue(func() (list []seedInput) {
	for _, code := range derive(js.New()) {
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
	vue3, vue2, js := fuzz.CoverBuiltIn(inputs)
	for _, c := range []fuzz.Coverage{vue3, vue2, js} {
		if t.Log(c); c.Missed != nil {
			t.Errorf("never fired:\n%s", strings.Join(c.Missed, "\n"))
		}
	}
}
