package vue2_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/spec/vue2"
)

// To the tokenizer of Vue 2, a directive is a name and an interpolation is text.
func ExampleNew() {
	program, err := vue2.New().Compile()
	if err != nil {
		log.Fatal(err)
	}
	const src = `<a :b>{{c}}</a>`
	tokens, _ := program.Scan(src)
	for _, t := range tokens {
		fmt.Printf("%s %q\n", t.Kind, src[t.Start:t.End])
	}
	// Output:
	// StartTag "<a"
	// Space " "
	// AttrName ":b"
	// TagClose ">"
	// Text "{{c}}"
	// EndTag "</a"
	// TagClose ">"
}
