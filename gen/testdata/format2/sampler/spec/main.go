// This program writes a lexer that uses every construct that the second release added.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	Word      Kind = "Word"
	Keyword   Kind = "Keyword"
	Number    Kind = "Number"
	Unit      Kind = "Unit"
	Bracket   Kind = "Bracket"
	Semicolon Kind = "Semicolon"
	Document  Kind = "Document"
	Stream    Kind = "Stream"
	bad       Kind = "Error"

	Unopened Fault = "Unopened"
	Unclosed Fault = "Unclosed"

	MayEnd Flag = "MayEnd"

	Label Register = "Label"
)

func sampler() Spec {
	name := Label.Captures(Some(Between('A', 'Z')))
	s := Spec{
		Name:      "lexer",
		Doc:       "is a sampler of the spec language.",
		Pluggable: true, ShortInputs: true,
		Names: []Decl{
			Word.Means(""), Keyword.Means(""), Number.Means(""), Unit.Means(""), Bracket.Means(""), Semicolon.Means(""),
			Document.Means(""), Stream.Means(""), bad.Means(""),
			Unopened.Means("closes nothing"), Unclosed.Means("not closed"), MayEnd.Means(""), Label.Means("", ""),
		},
		States: []StateDef{
			State("code",
				On(Lit("<<"), Lit("-").Optional(), Lit("'").Then(name, Lit("'")).Or(name)).Enqueue(Label).Emit(Stream),
				Match(`\n`).If(MayEnd).Clear(MayEnd).Insert(Semicolon).Skip().Go("next"),
				Match(`\n`).Skip().Go("next"),
				Match(` +`).Skip(),
				Match(`\d+`).Before(Lit("px")).Emit(Unit),
				Match(`\d+`).NotBefore(Lit("%")).Emit(Number).Set(MayEnd),
				Match(`[a-z]+`).Unless(MayEnd).EmitKeyword(map[string]Kind{"if": Keyword, "stream": Stream}, Word).Set(MayEnd),
				Match(`[a-zA-Z]+`).EmitFoldedKeyword(map[string]Kind{"select": Keyword}, Word),
				Match(`\(`).Emit(Bracket).Push("code"),
				Match(`\)`).IfPushed().Emit(Bracket).Pop(),
				Match(`\)`).UnlessPushed().Skip(),
				AtEOF().IfPushed().Report(Unclosed),
			),
			State("next",
				At().UnlessQueued(Label).Go("code"),
				At().IfQueued(Label).Dequeue(Label).Go("line"),
			),
			State("line",
				On(Label, Lit("\n").Or(EOF)).Flush(Document).Emit(Stream).Go("next"),
				On(Until(Lit("\n")).Then(Any).Or(Some(Any))),
				AtEOF().ReportSection(Unclosed).Emit(Document),
			),
		},
	}
	s = s.Replace("code", Match(`\)`).UnlessPushed(), Match(`\)`).UnlessPushed().Report(Unopened).Emit(bad))
	return s.Prepend("code", On(Fold("rem "), Many(Not(Chars("\n")))).Skip())
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("lexer/scanner.go", sampler()); err != nil {
		log.Fatal(err)
	}
}
