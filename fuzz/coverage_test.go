package fuzz_test

import (
	"log"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/fuzz/internal/corpus"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec/css"
)

// TestMain answers a campaign's question about a corpus, for all targets here.
func TestMain(m *testing.M) {
	if !corpus.Asked() {
		m.Run()
	} else if err := corpus.Report(coverageOfCorpus); err != nil {
		log.Fatal(err)
	}
}

func coverageOfCorpus(entries []corpus.Entry) string {
	var inputs []fuzz.Input
	for _, e := range entries {
		if strings.HasPrefix(corpus.Target(), "FuzzModule") {
			inputs = append(inputs, fuzz.NewModule(e.Source, e.Options))
		} else {
			inputs = append(inputs, fuzz.NewInput(dialectOf(corpus.Target()), e.Source, e.Options))
		}
	}
	return coverageOfTarget(corpus.Target(), inputs).String()
}

func dialectOf(target string) lexer.Dialect {
	if strings.HasSuffix(target, "2") {
		return lexer.Vue2
	}
	return lexer.Vue3
}

// coverageOfTarget tells how much the inputs fire of the spec that a target is about.
func coverageOfTarget(target string, inputs []fuzz.Input) fuzz.Coverage {
	switch vue3, vue2, js := fuzz.CoverBuiltIn(inputs); {
	case strings.Contains(target, "Expressions"), strings.HasPrefix(target, "FuzzModule"):
		return js
	case target == "FuzzStyle":
		return coverageOfCSS(inputs)
	case dialectOf(target) == lexer.Vue2:
		return vue2
	default:
		return vue3
	}
}

func coverageOfCSS(inputs []fuzz.Input) fuzz.Coverage {
	program, err := css.New().Compile()
	if err != nil {
		panic(err) // go generate would have refused it
	}
	var sheets []string
	for _, in := range inputs {
		sheets = append(sheets, in.Source)
	}
	return fuzz.Cover(program, sheets)
}
