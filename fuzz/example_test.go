package fuzz_test

import (
	"fmt"
	"strings"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/tree"
)

func ExampleCheck() {
	fmt.Println(fuzz.Check(fuzz.Input{Source: `<p v-if="a +">{{ b </div>`}))
	// Output: <nil>
}

// A tool that takes each "<!--" for a comment is wrong, and the shrinker shows where.
func ExampleDamaged() {
	countComments := func(src string) int { return strings.Count(src, "<!--") }

	result := prop.ForAll(func(in fuzz.Input) bool {
		root, _ := tree.Parse(in.Source, tree.Options{})
		comments := 0
		for range tree.All[*tree.Comment](root) {
			comments++
		}
		return countComments(in.Source) <= comments
	}, fuzz.Damaged(fuzz.Templates(lexer.Vue3))).Check(gopter.DefaultTestParametersWithSeed(1))

	fmt.Println(result.Status, result.Args[0].Arg)
	// Output: FAILED "<!--"
}

func ExampleSeeds() {
	const word, arrow, other spec.Kind = "Word", "Arrow", "Other"
	program, err := spec.Spec{
		Name:  "words",
		Names: []spec.Decl{word.Means("letters"), arrow.Means("->"), other.Means("any other character")},
		States: []spec.StateDef{spec.State("between",
			spec.On(spec.Some(spec.Between('a', 'z'))).Emit(word),
			spec.On(spec.Lit("->")).Emit(arrow),
			spec.On(spec.Any).Emit(other),
			spec.AtEOF(),
		)},
	}.Compile()
	if err != nil {
		panic(err)
	}
	fmt.Println(fuzz.Cover(program, []string{"two words"}))
	fmt.Println(fuzz.Cover(program, fuzz.Seeds(program)))
	// Output:
	// words: 3 of 4 rules
	// words: 4 of 4 rules
}
