// This program prints what the two lexers make of some inputs.
package main

import (
	"fmt"
	"strings"

	calc "stored/format1/calc/lexer"
	sampler "stored/format1/sampler/lexer"
)

func main() {
	c := calc.NewScanner("let π = 3.14 # note\n\"is ${π * \"${2}\"}\\\"\" ? \xFF \"open")
	for token := range c.All() {
		fmt.Printf("%v %v %q\n", c.Position(token.Start), token.Kind, c.Text(token))
	}
	for _, e := range c.Errors {
		fmt.Println(e.Start, e.End, e.Fault)
	}

	s := sampler.NewScanner("")
	for _, src := range []string{
		"a &amp; b <!c!> <é d <Été>e &lt; </x </ÉTé>f",
		"{{ 1_.5 'a b' #c;\n été QUIET quieter ?}}<!a!>{{!}}<!b!>\n<ab></a",
		strings.Repeat("long text ", 8) + "{{ 1" + strings.Repeat("_", 40) + "a" + strings.Repeat(" ", 2000) + "#",
	} {
		s.Reset(src)
		s.MaxErrors = 3
		for token := range s.All() {
			if token.Kind != sampler.Unmatched {
				fmt.Printf("%v %v %q\n", s.Position(token.Start), token.Kind, s.Text(token))
			}
		}
		for _, e := range s.Errors {
			fmt.Println(e.Start, e.End, e.Fault)
		}
		fmt.Println(s.Omitted, s.Flags, s.RegLabel)
	}
	s.Reset("skipped 12}}a[[b")
	s.RegOpener = "[["
	s.Seek(len("skipped "), sampler.StateCode)
	fmt.Println(s.Scan(make([]sampler.Token, 0, 32)), s.Done(), s.Yielded(), s.Held())
}
