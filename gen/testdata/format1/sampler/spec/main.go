// This program writes a lexer that uses every construct of the first release,
// and so every function of package scan.
package main

import (
	"log"
	"unicode"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	Word      Kind = "Word"
	Number    Kind = "Number"
	Text      Kind = "Text"
	Reference Kind = "Reference"
	Fence     Kind = "Fence"
	Remark    Kind = "Remark"

	Unclosed Fault = "Unclosed"
	Stray    Fault = "Stray"

	Quiet Flag = "Quiet"

	Opener Register = "Opener"
	Label  Register = "Label"
)

func sampler() Spec {
	letter := Named("letter", Unicode(unicode.Letter))
	return Spec{
		Name: "lexer",
		Doc:  "is a sampler of the spec language.",
		Names: []Decl{
			Word.Means(""), Number.Means(""), Text.Means(""), Reference.Means(""), Fence.Means(""), Remark.Means(""),
			Unclosed.Means("not closed"), Stray.Means("out of place"),
			Quiet.Means("").SetByCaller(), Opener.Means("", "{{").SetByCaller(), Label.Means("", ""),
		},
		States: append(Group("prose",
			State("text",
				On(Opener).Flush(Text).Emit(Fence).Push("code"),
				On(TextCharRef).Flush(Text).Emit(Reference),
				On(Lit("<!"), Until(Lit("!>")), Lit("!>")).Unless(Quiet).Flush(Text).Emit(Remark),
				On(Lit("<")).Before(letter).Flush(Text).Hold().Emit(Fence).Go("label"),
				On(Any),
				AtEOF().Emit(Text),
			),
			State("label",
				On(Some(letter)).Before(Lit(">")).Capture(Label).Emit(Word).Release().Go("raw"),
				At().Retract().Go("text"),
			),
			State("raw",
				On(Lit("</"), Label.Folded(), Lit(">")).Flush(Text).Emit(Fence).Store(Label, "").Yield().Go("text"),
				On(Lit("</"), Part(Label.Lowered())).Report(Stray),
				On(AttrCharRef).Flush(Text).Emit(Reference),
				On(Any),
				AtEOF().ReportSection(Unclosed).Emit(Text),
			),
		),
			State("code",
				On(Lit("}}")).Emit(Fence).Pop(),
				On(Fold("quiet")).NotBefore(letter).Set(Quiet).Skip(),
				On(Lit("!")).If(Quiet).Clear(Quiet).Skip(),
				On(Lit("#"), Until(Chars("\n;")), Many(Or(Chars("\n;"), Between('\t', '\r')))).Emit(Remark),
				On(Lit("'"), Many(Not(Chars("'\n"))), Lit("'")).Emit(Text),
				Match(`\pL+`).Emit(Word),
				Match(`\d+(_*\.\d+)?`).Emit(Number),
				Match(`\s+`).Skip(),
				At(EOF).Report(Unclosed),
			).Entry(),
		),
	}
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("lexer/scanner.go", sampler()); err != nil {
		log.Fatal(err)
	}
}
