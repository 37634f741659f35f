// This program writes the lexer of calc.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	Let      Kind = "Let"
	Name     Kind = "Name"
	Number   Kind = "Number"
	Operator Kind = "Operator"
	Quote    Kind = "Quote"
	Text     Kind = "Text"
	Open     Kind = "Open"
	Close    Kind = "Close"

	OpenString Fault = "OpenString"

	code   StateName = "code"
	quoted StateName = "quoted"
)

func calc() Spec {
	return Spec{
		Name: "lexer",
		Doc:  "splits a calc program into tokens.",
		Names: []Decl{
			Let.Means("the keyword"),
			Name.Means("a variable"),
			Number.Means("a decimal number"),
			Operator.Means("an operator or a parenthesis"),
			Quote.Means("either end of a string"),
			Text.Means("text in a string"),
			Open.Means(`the "${" that starts code in a string`),
			Close.Means(`the "}" that ends it`),
			OpenString.Means("the string has no closing quote"),
		},
		States: []StateDef{
			State(code,
				Match(`[\s\x{FEFF}]+|#.*`).Skip(),
				Match(`let`).Emit(Let),
				Match(`[\pL_][\pL\pN_]*`).Emit(Name),
				Match(`\d+(\.\d+)?`).Emit(Number),
				Match(`[-+*/()=]|==`).Emit(Operator),
				Match(`"`).Emit(Quote).Push(quoted),
				Match(`}`).Emit(Close).Pop(),
			),
			State(quoted,
				On(Lit(`"`)).Flush(Text).Emit(Quote).Pop(),
				On(Lit("${")).Flush(Text).Emit(Open).Push(code),
				On(Lit(`\`), Any),
				On(Any),
				AtEOF().Emit(Text).Report(OpenString),
			),
		},
	}
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("lexer/scanner.go", calc()); err != nil {
		log.Fatal(err)
	}
}
