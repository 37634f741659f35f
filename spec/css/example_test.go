package css_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/spec/css"
)

func ExampleNew() {
	program, err := css.New().Compile()
	if err != nil {
		log.Fatal(err)
	}
	const src = `.a{top:-1.5em}`
	tokens, _ := program.Scan(src)
	for _, t := range tokens {
		fmt.Printf("%s %q\n", t.Kind, src[t.Start:t.End])
	}
	// Output:
	// Delim "."
	// Ident "a"
	// LBrace "{"
	// Ident "top"
	// Colon ":"
	// Dimension "-1.5em"
	// RBrace "}"
}
