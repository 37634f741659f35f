// This program writes a lexer for Python.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	name      Kind = "Name"
	number    Kind = "Number"
	str       Kind = "String"
	op        Kind = "Op"
	comment   Kind = "Comment"
	newline   Kind = "Newline"
	nl        Kind = "NL"
	indent    Kind = "Indent"
	dedent    Kind = "Dedent"
	endMarker Kind = "EndMarker"

	badDedent   Fault = "BadDedent"
	openString  Fault = "OpenString"
	openBracket Fault = "OpenBracket"

	brackets Register = "Brackets"

	start     StateName = "start"
	lineStart StateName = "lineStart"
	blankLine StateName = "blankLine"
	measured  StateName = "measured"
	closing   StateName = "closing"
	code      StateName = "code"
)

const (
	digits   = `\d(_?\d)*`
	exponent = `[eE][-+]?` + digits
	float    = `(` + digits + `\.(` + digits + `)?|\.` + digits + `)(` + exponent + `)?|` + digits + exponent
	integer  = `0[xX](_?[0-9a-fA-F])+|0[bB](_?[01])+|0[oO](_?[0-7])+|0(_?0)*|[1-9](_?\d)*`

	prefix = `(?i:[rubf]|[bf]r|r[bf])?`
	escape = `\\(\r\n|(?s:.))`
)

// short and long return the pattern of a string up to its closing quotes.
func short(quote string) string { return prefix + quote + `([^\n\\` + quote + `]|` + escape + `)*` }
func long(quote string) string {
	return prefix + quote + `{3}(` + quote + `{0,2}([^\\` + quote + `]|` + escape + `))*`
}

func python() Spec {
	blanks, lineBreak := Many(Chars(" \t\f")), Lit("\n").Or(Lit("\r\n"))
	return Spec{
		Name: "python",
		Doc:  "splits Python source into the tokens that the module tokenize of Python 3.11 gives.",
		Names: []Decl{
			name.Means("a name or a keyword"),
			number.Means("1, 1.5 or 2j"),
			str.Means("a string, with its prefix"),
			op.Means("an operator or a delimiter"),
			comment.Means("from # to the end of the line"),
			newline.Means("the end of a statement"),
			nl.Means("any other end of a line"),
			indent.Means("the indentation that opens a block"),
			dedent.Means("the end of a block"),
			endMarker.Means("the end of the input"),
			badDedent.Means("no open block has this indentation"),
			openString.Means("the string is not closed"),
			openBracket.Means("a bracket is not closed"),
			brackets.Counts("the open brackets, inside which lines go on"),
		},
		States: []StateDef{
			State(start,
				On(Lit("\uFEFF").Optional()).Skip().Go(lineStart),
			),
			State(lineStart,
				On(blanks).Before(Lit("#").Or(lineBreak)).Skip().Go(blankLine),
				On(blanks, EOF).Skip().Go(blankLine),
				On(blanks).Measure().Go(measured),
			),
			State(blankLine,
				On(Lit("#"), Many(Not(Chars("\r\n")))).Before(EOF).Emit(comment).Insert(nl),
				On(Lit("#"), Many(Not(Chars("\r\n")))).Emit(comment),
				On(lineBreak.Or(Lit("\r"))).Emit(nl).Go(lineStart),
				AtEOF().Measure().Go(closing),
			),
			State(measured,
				At().IfDeeper().Indent().Emit(indent).Go(code),
				At().Skip().Go(closing),
			),
			State(closing,
				At().IfShallower().Dedent().Insert(dedent),
				At().IfDeeper().Report(badDedent).Go(code),
				AtEOF().Insert(endMarker),
				At().Go(code),
			),
			State(code,
				Match(`[ \t\f]+|\\\r?\n`).Named("space").Skip(),
				Match(`\r?\n`).UnlessZero(brackets).Emit(nl),
				Match(`\r?\n`).Emit(newline).Go(lineStart),
				Match(`#[^\r\n]*`).Named("comment").Emit(comment),
				Match(`[\pL\p{Nl}_][\pL\pN\p{Mn}\p{Mc}\p{Pc}·]*`).Named("name").Emit(name),
				Match(integer+`|`+float+`|(`+digits+`|`+float+`)[jJ]`).Named("number").Emit(number),
				Match(short(`"`)+`"|`+short(`'`)+`'|`+long(`"`)+`"""|`+long(`'`)+`'''`).Named("string").Emit(str),
				Match(short(`"`)+`|`+short(`'`)+`|`+long(`"`)+`|`+long(`'`)).Named("open string").Report(openString).Emit(str),
				Match(`[(\[{]`).Increment(brackets).Emit(op),
				Match(`[)\]}]`).Decrement(brackets).Emit(op),
				Match(`([-+*/%&|^@=<>:]|\*\*|//|<<|>>)=?|!=|->|\.\.\.|[~,;.]`).Named("operator").Emit(op),
				AtEOF().UnlessZero(brackets).Report(openBracket).Zero(brackets).Go(code),
				AtEOF().Insert(newline).Measure().Go(closing),
			),
		},
	}
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("scanner.go", python()); err != nil {
		log.Fatal(err)
	}
}
