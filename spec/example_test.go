package spec_test

import (
	"fmt"
	"log"

	. "github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/vue3"
)

func Example() {
	const name, text Kind = "Name", "String"
	program, err := Spec{
		Name:  "words",
		Names: []Decl{name.Means("letters"), text.Means("text in quotes")},
		States: []StateDef{
			State("between",
				Match(`\pL+`).Emit(name),
				Match(` +`).Skip(),
				On(Lit(`"`)).Go("quoted"),
			),
			State("quoted",
				On(Lit(`"`)).Emit(text).Go("between"),
				On(Any),
				AtEOF().Emit(text),
			),
		},
	}.Compile()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Scan(`say "hi"!`))
	// Output: [{Name 0 3} {String 4 8} {Unmatched 8 9}] [{Unmatched 8 9}]
}

// This tokenizer reads "%" as a shorthand for a directive, and "{# ... #}" as a comment.
func ExampleSpec_Prepend() {
	const note Kind = "Note"
	s := vue3.New()
	s.Name = "myvue"
	s.Names = append(s.Names, note.Means("a comment between {# and #}"))
	s = s.Prepend(vue3.InText,
		On(Lit("{#"), Until(Lit("#}")), Lit("#}")).Flush(vue3.Text).Emit(note),
	)
	s = s.Replace(vue3.AttrStart, On(Chars(":@#.")),
		On(Chars(":@#.%")).Emit(vue3.DirectiveName).Go(vue3.InArgument),
	)

	program, err := s.Compile()
	if err != nil {
		log.Fatal(err)
	}
	const src = `<p %id>a{# b #}`
	tokens, _ := program.Scan(src)
	for _, t := range tokens {
		if t.Kind == note || t.Kind == vue3.DirectiveName {
			fmt.Println(t.Kind, src[t.Start:t.End])
		}
	}
	// Output:
	// DirectiveName %
	// Note {# b #}
}
