// Package js states the tokenizer of JavaScript and TypeScript as a spec.
//
// Only a parser can tell whether a "/" starts a regular expression, whether a
// "}" goes on with a template literal, and whether ">>" closes two lists of
// types. The machine takes each for an operator and yields. A caller that
// knows better seeks back, to the state InRegexp, InTemplate or Code.
//
// Keywords are names, and faulty input is tokens of kinds of its own. Spaces and
// block comments within a line are skipped, unless the flag Module is set. For
// JSX, the caller seeks to the states InTag and InChildren.
package js

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	LineBreak    Kind = "LineBreak"
	LineComment  Kind = "LineComment"
	Name         Kind = "Name"
	EscapedName  Kind = "EscapedName"
	PrivateName  Kind = "PrivateName"
	Number       Kind = "Number"
	BigInt       Kind = "BigInt"
	String       Kind = "String"
	Regexp       Kind = "Regexp"
	TemplateHead Kind = "TemplateHead"
	TemplateTail Kind = "TemplateTail"
	LParen       Kind = "LParen"
	RParen       Kind = "RParen"
	LBracket     Kind = "LBracket"
	RBracket     Kind = "RBracket"
	LBrace       Kind = "LBrace"
	RBrace       Kind = "RBrace"
	Comma        Kind = "Comma"
	Semicolon    Kind = "Semicolon"
	Colon        Kind = "Colon"
	Dot          Kind = "Dot"
	Ellipsis     Kind = "Ellipsis"
	Question     Kind = "Question"
	QuestionDot  Kind = "QuestionDot"
	Arrow        Kind = "Arrow"
	Assign       Kind = "Assign"
	AssignOp     Kind = "AssignOp"
	Step         Kind = "Step"
	Bang         Kind = "Bang"
	Tilde        Kind = "Tilde"
	Coalesce     Kind = "Coalesce"
	LogicalOr    Kind = "LogicalOr"
	LogicalAnd   Kind = "LogicalAnd"
	Pipe         Kind = "Pipe"
	Caret        Kind = "Caret"
	Ampersand    Kind = "Ampersand"
	Equality     Kind = "Equality"
	Less         Kind = "Less"
	Greater      Kind = "Greater"
	OrEqual      Kind = "OrEqual"
	Shift        Kind = "Shift"
	Sign         Kind = "Sign"
	Product      Kind = "Product"
	Power        Kind = "Power"
	Stray        Kind = "Stray"
	BadNumber    Kind = "BadNumber"
	OpenString   Kind = "OpenString"
	OpenTemplate Kind = "OpenTemplate"
	OpenRegexp   Kind = "OpenRegexp"
	OpenComment  Kind = "OpenComment"
	BlockComment Kind = "BlockComment"
	JSXText      Kind = "JSXText"
)

// Module is the flag that the caller sets to scan a module.
const Module Flag = "Module"

// New returns the spec.
func New() Spec {
	return Spec{
		Name:   "js",
		Doc:    "is the tokenizer of JavaScript and TypeScript. Package tree/js drives it.",
		Names:  names(),
		States: slices.Concat(codeStates(), nameStates(), numberStates(), quotedStates(), commentStates(), jsxStates()),
	}
}

func names() []Decl {
	return []Decl{
		LineBreak.Means("line ends with the spaces among and after them, or a block comment that has one"),
		LineComment.Means(`a comment from "//", "<!--" or "-->" to the end of the line`),
		Name.Means("an identifier or a keyword"),
		EscapedName.Means("a name with a backslash in it"),
		PrivateName.Means(`"#" and a name`),
		Number.Means("a number"),
		BigInt.Means(`an integer that ends in "n"`),
		String.Means("a string with its quotes"),
		Regexp.Means("a regular expression with its flags"),
		TemplateHead.Means(`a template's text from its start or a "}" through "${"`),
		TemplateTail.Means(`a template's text from its start or a "}" through its end`),
		LParen.Means("("),
		RParen.Means(")"),
		LBracket.Means("["),
		RBracket.Means("]"),
		LBrace.Means("{"),
		RBrace.Means("}"),
		Comma.Means(","),
		Semicolon.Means(";"),
		Colon.Means(":"),
		Dot.Means("."),
		Ellipsis.Means("..."),
		Question.Means("?"),
		QuestionDot.Means("?."),
		Arrow.Means("=>"),
		Assign.Means("="),
		AssignOp.Means("+=, &&= and their like"),
		Step.Means("++ or --"),
		Bang.Means("!"),
		Tilde.Means("~"),
		Coalesce.Means("??"),
		LogicalOr.Means("||"),
		LogicalAnd.Means("&&"),
		Pipe.Means("|"),
		Caret.Means("^"),
		Ampersand.Means("&"),
		Equality.Means("==, !=, === or !=="),
		Less.Means("<"),
		Greater.Means(">"),
		OrEqual.Means("<= or >="),
		Shift.Means("<<, >> or >>>"),
		Sign.Means("+ or -"),
		Product.Means("*, / or %"),
		Power.Means("**"),
		Stray.Means("a character that starts no token"),
		BadNumber.Means("a number that runs into a letter, a misplaced separator or a wrong digit"),
		OpenString.Means("a string that its line or the input cuts off"),
		OpenTemplate.Means("a template's text that the input cuts off"),
		OpenRegexp.Means("a regular expression that its line or the input cuts off"),
		OpenComment.Means("a block comment that the input cuts off"),
		BlockComment.Means("in a module, a block comment within a line; in a JSX tag, any block comment"),
		JSXText.Means("text between JSX tags, or an attribute's value with its quotes"),
		Module.Means(`says that the input is a module, where block comments are tokens, "<!--" and "-->" start none, and "<" yields, as JSX may follow`).SetByCaller(),
	}
}

const lineEnds = "\n\r\u2028\u2029"

func lineEnd() Class { return Named("lineEnd", Chars(lineEnds)) }

// space is JavaScript's whitespace within a line.
func space() Class {
	return Named("space", Or(Chars(" \t\v\f\u00A0\u1680\u202F\u205F\u3000\uFEFF"), Between('\u2000', '\u200A')))
}
