// This program writes the JSON lexer.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

func json() Spec {
	s := Spec{Name: "json", Doc: "is a lexer of JSON (RFC 8259), for the comparison with one that is written by hand."}
	rules := []Rule{Match(`[ \t\r\n]+`).Skip()}
	token := func(kind Kind, pattern string) {
		s.Names = append(s.Names, kind.Means(pattern))
		rules = append(rules, Match(pattern).Emit(kind))
	}
	token("String", `"([^"\\\x00-\x1F]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"`)
	token("Number", `-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?`)
	token("Literal", `true|false|null`)
	token("Comma", `,`)
	token("Colon", `:`)
	token("OpenObject", `\{`)
	token("CloseObject", `\}`)
	token("OpenArray", `\[`)
	token("CloseArray", `\]`)
	s.States = []StateDef{State("value", rules...)}
	return s
}

func main() {
	if err := gen.WriteFile("scanner.go", json()); err != nil {
		log.Fatal(err)
	}
}
