package vue2_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	generated "github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/vue2"
)

func TestGeneratedCodeEqualsTheInterpreter(t *testing.T) {
	program, err := vue2.New().Compile()
	if err != nil {
		t.Fatal(err)
	}
	pieces := strings.Split("<|</|>|/>|/|a|<a |<PRE>|<script|</script|<textarea>|</textarea>|<style>|</style>| |\n|=|\"|'|:|@|[|]|v-a:|"+
		"<!--|-->|-|<![|]>|<!DOCTYPE |é|😀|\uFEFF|\u00A0|\xFF", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		src := ""
		for range random.IntN(14) {
			src += pieces[random.IntN(len(pieces))]
		}
		var got []spec.Token
		covered := ""
		for token := range generated.NewScanner(src).All() {
			got = append(got, spec.Token{Kind: spec.Kind(token.Kind.String()), Start: token.Start, End: token.End})
			covered += src[token.Start:token.End]
		}
		if want, _ := program.Scan(src); !slices.Equal(got, want) || covered != src {
			t.Fatalf("%q:\n got %v\nwant %v", src, got, want)
		}
	}
}
