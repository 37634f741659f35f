// This program writes the guide's changed Vue syntax, and one with more changes.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/vue3"
)

func guide() Spec {
	// the guide's spec
	return s
}

// more declares its names first, so that all of Vue's get other numbers.
func more() Spec {
	const left, body, right, aside Kind = "Left", "Body", "Right", "Aside"
	const openNote Fault = "OpenNote"
	s := guide()
	s.Name = "more"
	s.Names = append([]Decl{
		left.Means(""), body.Means(""), right.Means(""), aside.Means(""), Flag("Spare").Means(""), openNote.Means("the note never ends"),
	}, s.Names...)
	s.States = append(s.States, State("inNote",
		On(Lit("*)")).Flush(body).Emit(right).Go(vue3.InText),
		On(Any),
		AtEOF().Report(openNote).Emit(body),
	))
	return s.Prepend(vue3.InText, On(Lit("(*")).Flush(vue3.Text).Emit(left).Go("inNote")).
		Prepend(vue3.BeforeAttr, On(Lit("/*"), Until(Lit("*/")), Lit("*/")).Emit(aside)).
		Prepend(vue3.AttrStart, On(Lit("x-")).Go(vue3.InDirective))
}

func main() {
	for _, s := range []Spec{guide(), more()} {
		if err := gen.WriteFile(s.Name+"/scanner.go", s); err != nil {
			log.Fatal(err)
		}
	}
}
