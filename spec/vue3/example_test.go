package vue3_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/spec/vue3"
)

// The interpreter runs the spec as it is, with no code generated.
func ExampleNew() {
	program, err := vue3.New().Compile()
	if err != nil {
		log.Fatal(err)
	}
	const src = `<a :b>{{c}}`
	tokens, _ := program.Scan(src)
	for _, t := range tokens {
		fmt.Printf("%s %q\n", t.Kind, src[t.Start:t.End])
	}
	// Output:
	// StartTag "<a"
	// Space " "
	// DirectiveName ":"
	// Argument "b"
	// TagClose ">"
	// OpenDelimiter "{{"
	// Expression "c"
	// CloseDelimiter "}}"
}
