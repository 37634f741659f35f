package js_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/spec/js"
)

// Keywords are names, and spaces are skipped.
func ExampleNew() {
	program, err := js.New().Compile()
	if err != nil {
		log.Fatal(err)
	}
	const src = `typeof a?.b ?? 1n`
	tokens, _ := program.Scan(src)
	for _, t := range tokens {
		fmt.Printf("%s %q\n", t.Kind, src[t.Start:t.End])
	}
	// Output:
	// Name "typeof"
	// Name "a"
	// QuestionDot "?."
	// Name "b"
	// Coalesce "??"
	// BigInt "1n"
}
