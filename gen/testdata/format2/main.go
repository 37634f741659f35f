// This program prints what the lexer makes of some inputs.
package main

import (
	"fmt"

	"stored/format2/sampler/lexer"
)

func main() {
	s := lexer.NewScanner("")
	for _, src := range []string{
		"if if SeLect 12px 345% (a (b)) )\nREM no\nstream\n\n(é",
		"a <<ONE <<-'TWO' <<'x\nTWO\nONE\nONE more\nTWO\nb <<END\nopen",
		"<<A\nA",
	} {
		s.Reset(src)
		for token := range s.All() {
			fmt.Printf("%v %v %q\n", s.Position(token.Start), token.Kind, s.Text(token))
		}
		for _, e := range s.Errors {
			fmt.Println(e.Start, e.End, e.Fault)
		}
		fmt.Println(s.Flags, s.RegLabel)
	}
	fmt.Println(lexer.KindError, lexer.Document, lexer.Stream, lexer.FaultUnopened, lexer.FlagMayEnd, lexer.StateLine)
}
