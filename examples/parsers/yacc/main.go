// Yacc computes a definition such as "let x = 2 * (3 + 4)", with the lexer of
// examples/calc and a parser that goyacc writes.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

//go:generate go tool goyacc -l -v "" -o parser.go grammar.y

// parser is what the grammar's actions work on.
type parser struct {
	adapter
	name  string
	value float64
}

func (p *parser) number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.Error("the number is too large")
	}
	return value
}

func compute(src string) (name string, value float64, err error) {
	p := &parser{adapter: adapter{Scanner: lexer.NewScanner(src)}}
	yyParse(p)
	if len(p.Errors) > 0 {
		return "", 0, p.Errors[0]
	}
	return p.name, p.value, p.err
}

func main() {
	log.SetFlags(0)
	name, value, err := compute(strings.Join(os.Args[1:], " "))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(name, "is", value)
}
