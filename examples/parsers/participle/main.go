// Participle lists the definitions on its standard input, such as "let x = 2 * y",
// with the lexer of examples/calc and a grammar for github.com/alecthomas/participle.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/alecthomas/participle/v2"
)

type program struct {
	Definitions []definition `parser:"@@*"`
}

type definition struct {
	Name  string   `parser:"Let @Name '='"`
	Terms []string `parser:"@(Number | Name) (@('+' | '-' | '*' | '/') @(Number | Name))*"`
}

func list(r io.Reader) error {
	parser, err := participle.Build[program](participle.Lexer(adapter{}))
	if err != nil {
		return err
	}
	parsed, err := parser.Parse("", r)
	if err != nil {
		return err
	}
	for _, d := range parsed.Definitions {
		fmt.Println(d.Name, "is", d.Terms)
	}
	return nil
}

func main() {
	log.SetFlags(0)
	if err := list(os.Stdin); err != nil {
		log.Fatal(err)
	}
}
