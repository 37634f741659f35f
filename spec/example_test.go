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

// These states give a token for each block that a line's indentation opens or closes.
func ExampleRule_Measure() {
	const word, indent, dedent Kind = "Word", "Indent", "Dedent"
	states := []StateDef{
		State("lineStart",
			On(Many(Chars(" \t"))).Measure().Skip().Go("measured"),
		),
		State("measured",
			At().IfShallower().Dedent().Insert(dedent),
			At().IfDeeper().Indent().Insert(indent).Go("line"),
			At().Go("line"),
		),
		State("line",
			Match(`\w+`).Emit(word),
			Match(`\r?\n`).Skip().Go("lineStart"),
		),
	}
	program, err := Spec{Name: "outline", Names: []Decl{word.Means(""), indent.Means(""), dedent.Means("")}, States: states}.Compile()
	if err != nil {
		log.Fatal(err)
	}
	tokens, _ := program.Scan("a\n b\n  c\nd\n")
	fmt.Println(tokens)
	// Output: [{Word 0 1} {Indent 3 3} {Word 3 4} {Indent 7 7} {Word 7 8} {Dedent 9 9} {Dedent 9 9} {Word 9 10}]
}
