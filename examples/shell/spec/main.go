// This program writes a lexer for a part of the shell's language: words,
// operators, command substitution and here-documents.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	word       Kind = "Word"
	keyword    Kind = "Keyword"
	operator   Kind = "Operator"
	descriptor Kind = "Descriptor"
	newline    Kind = "Newline"
	opener     Kind = "Open"
	closer     Kind = "Close"
	hereStart  Kind = "HereStart"
	hereText   Kind = "HereText"
	hereEnd    Kind = "HereEnd"

	unclosed     Fault = "Unclosed"
	unopened     Fault = "Unopened"
	unclosedHere Fault = "UnclosedHere"

	inArguments Flag = "InArguments"

	label  Register = "Label"
	indent Register = "Indent"

	command  StateName = "command"
	nextHere StateName = "nextHere"
	hereLine StateName = "hereLine"
)

func shell() Spec {
	const piece = `(\$*([^\s|&;<>()$'"\\#]|\\[^\r\n]|'[^']*'|"([^"\\]|\\(?s:.))*")|\$+#)`
	const words = piece + `(` + piece + `|#)*`
	closers := map[string]Kind{"fi": keyword, "done": keyword, "}": keyword}

	blanks, lineEnd := Many(Chars(" \t")), Lit("\n").Or(Lit("\r\n"), EOF)
	quoted := func(quote Lit) Item {
		return quote.Then(label.Captures(Some(Not(Chars(string(quote)+"\n")))), quote)
	}
	name := quoted("'").Or(quoted(`"`), label.Captures(Some(Not(Chars(" \t\r\n|&;<>()'\"")))))
	// Each here-document waits for the end of the line, with its label and the indent that its last line may have.
	announce := func(rule Rule) Rule { return rule.Enqueue(label).Enqueue(indent).Emit(hereStart) }

	return Spec{
		Name: "shell",
		Doc:  "splits a shell script into tokens.",
		Names: []Decl{
			word.Means("a word, with its quotes"),
			keyword.Means("a reserved word at the start of a command"),
			operator.Means("a separator or a redirection"),
			descriptor.Means(`the number before a redirection, as in "2>"`),
			newline.Means("the end of a line"),
			opener.Means(`"$(" or "("`),
			closer.Means(`")"`),
			hereStart.Means(`"<<" and a label`),
			hereText.Means("the lines of a here-document"),
			hereEnd.Means("the line with its label"),
			unclosed.Means(`a "(" is not closed`),
			unopened.Means(`this ")" closes nothing`),
			unclosedHere.Means("a here-document is not closed"),
			inArguments.Means("the command has a word already"),
			label.Means("what ends a here-document", ""),
			indent.Means(`a tab after "<<-", or else empty`, ""),
		},
		States: []StateDef{
			State(command,
				announce(On(Lit("<<-"), blanks, name).Store(indent, "\t")),
				announce(On(Lit("<<"), blanks, name).Store(indent, "")),
				Match(`[ \t]+|\\\r?\n|#[^\r\n]*`).Skip(),
				Match(`\r?\n`).Emit(newline).Clear(inArguments).Go(nextHere),
				Match(`\d+`).Before(Chars("<>")).Emit(descriptor),
				Match(`if|then|elif|else|while|until|do|\{`).Unless(inArguments).Emit(keyword),
				Match(words).Unless(inArguments).EmitKeyword(closers, word).Set(inArguments),
				Match(words).Emit(word),
				Match(`(`+words+`)?\$+`).NotBefore(Lit("(")).Emit(word).Set(inArguments),
				Match(`[|&;]|\|\||&&`).Emit(operator).Clear(inArguments),
				Match(`[<>]&?|>>|<<<`).Emit(operator),
				Match(`\$?\(`).Emit(opener).Clear(inArguments).Push(command),
				Match(`\)`).IfPushed().Emit(closer).Set(inArguments).Pop(),
				Match(`\)`).Report(unopened).Emit(closer),
				AtEOF().IfQueued(label).Go(nextHere),
				AtEOF().IfPushed().Report(unclosed),
			),
			State(nextHere,
				At().IfQueued(label).Dequeue(label).Dequeue(indent).Go(hereLine),
				At().Go(command),
			),
			State(hereLine,
				On(indent.Then(Many(Chars("\t"))).Optional(), label, lineEnd).Flush(hereText).Emit(hereEnd).Go(nextHere),
				On(Until(Lit("\n")).Then(Any).Or(Some(Any))),
				AtEOF().Emit(hereText).Report(unclosedHere).Go(nextHere),
			),
		},
	}
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("scanner.go", shell()); err != nil {
		log.Fatal(err)
	}
}
