// Calc prints the tokens of its argument. It is the example of docs/generator.md.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

//go:generate go run ./spec

func main() {
	s := lexer.NewScanner(strings.Join(os.Args[1:], " "))
	for token := range s.All() {
		fmt.Printf("%v %v %q\n", s.Position(token.Start), token.Kind, s.Text(token))
	}
	for _, e := range s.Errors {
		fmt.Printf("%v error: %v\n", s.Position(e.Start), e.Fault)
	}
}
