// Package css states the tokenizer of CSS as a spec, after CSS Syntax Level 3.
//
// Tokens tile the input: whitespace and comments are tokens too. Faulty input is
// tokens of kinds of its own. Escapes are passed and not decoded, so only the
// letters "url" themselves start a URL.
//
// Vue looks for v-bind() in a style of any language, by rules of its own. The
// entry states Comments and Bindings follow those, and skip all else.
package css

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	Whitespace  Kind = "Whitespace"
	Comment     Kind = "Comment"
	Ident       Kind = "Ident"
	Function    Kind = "Function"
	AtKeyword   Kind = "AtKeyword"
	Hash        Kind = "Hash"
	String      Kind = "String"
	URL         Kind = "URL"
	Number      Kind = "Number"
	Percentage  Kind = "Percentage"
	Dimension   Kind = "Dimension"
	Delim       Kind = "Delim"
	CDO         Kind = "CDO"
	CDC         Kind = "CDC"
	Colon       Kind = "Colon"
	Semicolon   Kind = "Semicolon"
	Comma       Kind = "Comma"
	LParen      Kind = "LParen"
	RParen      Kind = "RParen"
	LBracket    Kind = "LBracket"
	RBracket    Kind = "RBracket"
	LBrace      Kind = "LBrace"
	RBrace      Kind = "RBrace"
	BadString   Kind = "BadString"
	BadURL      Kind = "BadURL"
	OpenString  Kind = "OpenString"
	OpenURL     Kind = "OpenURL"
	OpenComment Kind = "OpenComment"
	Binding     Kind = "Binding"
	SingleQuote Kind = "SingleQuote"
	DoubleQuote Kind = "DoubleQuote"
)

// LongStrings lets a string go on past the end of its line, as Vue's compiler does.
const LongStrings Flag = "LongStrings"

// New returns the spec.
func New() Spec {
	return Spec{
		Name:   "css",
		Doc:    "is the tokenizer of CSS.",
		Names:  append(kinds(), LongStrings.Means("a string goes on past the end of its line").SetByCaller()),
		States: slices.Concat(sheetStates(), nameStates(), numberStates(), quotedStates(), vueStates()),
	}
}

func kinds() []Decl {
	return []Decl{
		Whitespace.Means("spaces, tabs and line ends"),
		Comment.Means(`a block comment; in the state Comments, also one from "//" to the end of the line`),
		Ident.Means("a name"),
		Function.Means(`a name and "("`),
		AtKeyword.Means(`"@" and a name`),
		Hash.Means(`"#" and the characters of a name`),
		String.Means("a string with its quotes"),
		URL.Means(`"url(", an address without quotes, and ")"`),
		Number.Means("a number with its sign"),
		Percentage.Means(`a number and "%"`),
		Dimension.Means("a number and a unit"),
		Delim.Means("a character that starts no other token"),
		CDO.Means("<!--"),
		CDC.Means("-->"),
		Colon.Means(":"),
		Semicolon.Means(";"),
		Comma.Means(","),
		LParen.Means("("),
		RParen.Means(")"),
		LBracket.Means("["),
		RBracket.Means("]"),
		LBrace.Means("{"),
		RBrace.Means("}"),
		BadString.Means("a string that its line cuts off"),
		BadURL.Means(`a URL with a quote, a "(", a control character or a space inside`),
		OpenString.Means("a string that the input cuts off"),
		OpenURL.Means("a URL that the input cuts off"),
		OpenComment.Means("a block comment that the input cuts off"),
		Binding.Means(`in the state Bindings, "v-bind" through its "("`),
		SingleQuote.Means("in the state Bindings, a single quote"),
		DoubleQuote.Means("in the state Bindings, a double quote"),
	}
}

const lineEnds = "\n\r\f"

func lineEnd() Class { return Named("lineEnd", Chars(lineEnds)) }
func space() Class   { return Named("space", Chars(" \t"+lineEnds)) }
func quote() Class   { return Chars(`"'`) }
