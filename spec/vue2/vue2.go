// Package vue2 states the tokenizer of Vue 2 as a spec.
//
// The machine needs nothing from the tree: a start tag alone decides whether raw
// text follows. It finds neither interpolations nor character references, which
// Vue 2 looks for in a later pass.
package vue2

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	BOM           Kind = "BOM"
	Text          Kind = "Text"
	RawText       Kind = "RawText"
	Tail          Kind = "Tail"
	UnclosedRaw   Kind = "UnclosedRaw"
	Newline       Kind = "Newline"
	StartTag      Kind = "StartTag"
	EndTag        Kind = "EndTag"
	RawEndTag     Kind = "RawEndTag"
	TagClose      Kind = "TagClose"
	SelfClose     Kind = "SelfClose"
	Space         Kind = "Space"
	AttrName      Kind = "AttrName"
	BracketedName Kind = "BracketedName"
	Equals        Kind = "Equals"
	Value         Kind = "Value"
	CommentOpen   Kind = "CommentOpen"
	CommentText   Kind = "CommentText"
	CommentClose  Kind = "CommentClose"
	Declaration   Kind = "Declaration"
	Junk          Kind = "Junk"
	Unfinished    Kind = "Unfinished"
)

// The flags.
const (
	Raw          Flag = "Raw"
	DropsNewline Flag = "DropsNewline"
)

// RawName is the one register.
const RawName Register = "RawName"

// New returns the spec.
func New() Spec {
	return Spec{
		Name:   "vue2",
		Doc:    "is the tokenizer of Vue 2. Packages lexer and tree/vue2 drive it.",
		Names:  names(),
		States: slices.Concat(textStates(), tagStates(), attributeStates(), commentStates(), rawStates()),
	}
}

func names() []Decl {
	return []Decl{
		BOM.Means("a byte order mark at the start of the input"),
		Text.Means("text"),
		RawText.Means("the content of <script>, <style> or <textarea>"),
		Tail.Means("the rest of the input, from markup that never ends; Vue takes it for text"),
		UnclosedRaw.Means("the rest of the input, where raw text has no end tag"),
		Newline.Means("a line break that Vue drops after <pre> or <textarea>"),
		StartTag.Means(`"<" and a name`),
		EndTag.Means(`"</" and a name`),
		RawEndTag.Means(`"</" and a name that ends raw text, and may be longer than the element's`),
		TagClose.Means(`the ">" of a start or end tag`),
		SelfClose.Means(`"/>"`),
		Space.Means("whitespace in a tag, or before the template"),
		AttrName.Means("the whole name of an attribute or a directive"),
		BracketedName.Means("the whole name of a directive whose argument starts with a pair of brackets"),
		Equals.Means(`the "=" before a value`),
		Value.Means("a value, with any quotes"),
		CommentOpen.Means(`"<!--"`),
		CommentText.Means("the inside of a comment"),
		CommentClose.Means("the end of a comment"),
		Declaration.Means("a whole doctype or conditional comment"),
		Junk.Means("what follows the name in an end tag"),
		Unfinished.Means("the part of a start tag that Vue reads before it gives the tag up"),

		Raw.Means("raw text follows this start tag"),
		DropsNewline.Means("a line break is dropped after this start tag"),
		RawName.Means("the name of the element that holds raw text", "script"),
	}
}

// space is whitespace as JavaScript has it.
func space() Class {
	return Named("space", Or(Chars(" \t\n\v\f\r\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF"), Between(0x2000, 0x200A)))
}

func nameStart() Class {
	return Named("nameStart", Or(Between('a', 'z'), Between('A', 'Z'), Chars("_")))
}

// word is what a directive's name is made of.
func word() Class { return Named("word", Or(nameStart(), Between('0', '9'), Chars("-"))) }

// nameChar is what HTML allows in the name of a custom element, as far as U+FFFD.
func nameChar() Class {
	return Named("nameChar", Or(word(), Chars(".\u00B7\u200C\u200D\u203F\u2040"),
		Between(0xC0, 0xD6), Between(0xD8, 0xF6), Between(0xF8, 0x37D), Between(0x37F, 0x1FFF),
		Between(0x2070, 0x218F), Between(0x2C00, 0x2FEF), Between(0x3001, 0xD7FF),
		Between(0xF900, 0xFDCF), Between(0xFDF0, 0xFFFD)))
}
