// Package values states, as one spec, the small languages that Vue reads inside
// a text or an attribute's value once that is decoded: the keyword of v-for, an
// inline style, a srcset and, in Vue 2, interpolations, filters, the target of
// v-model, the form of a handler, and the pattern of a regular expression.
//
// Each language has an entry state, to which the caller seeks. The tokens mark
// only what the caller needs, and the rest is skipped.
package values

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	Aliases      Kind = "Aliases"
	Interpolated Kind = "Interpolated"
	Interrupted  Kind = "Interrupted"
	Pipe         Kind = "Pipe"
	Bracket      Kind = "Bracket"
	Path         Kind = "Path"
	FunctionHead Kind = "FunctionHead"
	Property     Kind = "Property"
	Value        Kind = "Value"
	Comment      Kind = "Comment"
	Address      Kind = "Address"
	Descriptor   Kind = "Descriptor"
	Comma        Kind = "Comma"
	GroupStart   Kind = "GroupStart"
	Boundary     Kind = "Boundary"
	Quantifier   Kind = "Quantifier"
	Atom         Kind = "Atom"
	ClassAtom    Kind = "ClassAtom"
)

// The flags.
const (
	NoCRLF     Flag = "NoCRLF"
	Multiline  Flag = "Multiline"
	EveryComma Flag = "EveryComma"
)

// The registers.
const (
	Open  Register = "Open"
	Close Register = "Close"
)

// New returns the spec.
func New() Spec {
	return Spec{
		Name: "values",
		Doc:  "reads the small languages inside the texts and the attribute values of a template.",
		Names: []Decl{
			Aliases.Means(`the value of v-for, up to and with its "in" or "of"`),
			Interpolated.Means("the code between two delimiters"),
			Interrupted.Means("what follows an opening delimiter, up to and with a line end that no interpolation can span"),
			Pipe.Means(`a "|" that stands alone`),
			Bracket.Means("an opening or a closing bracket"),
			Path.Means("a name and the plain property accesses after it"),
			FunctionHead.Means("the start of an arrow function or of a function expression"),
			Property.Means("the name of a CSS property, with its colon"),
			Value.Means("the value of a CSS property"),
			Comment.Means("a comment in an inline style"),
			Address.Means("the address of an image in a srcset"),
			Descriptor.Means(`a word after that address, such as "2x"`),
			Comma.Means("the comma between two images"),
			GroupStart.Means(`in a regular expression, a "(" with what tells the kind of group, or a "(?" that lacks that`),
			Boundary.Means(`a "|", or an assertion that is no group`),
			Quantifier.Means("a quantifier"),
			Atom.Means("any other character or escape outside a class, or the end of a class"),
			ClassAtom.Means("a character or an escape in a class"),

			NoCRLF.Means(`an interpolation cannot span "\r\n"`).SetByCaller(),
			Multiline.Means("the value of a CSS property may span lines, as in Vue 3").SetByCaller(),
			EveryComma.Means("a comma ends an address even with no space after it, as in Vue 3 and unlike in HTML").SetByCaller(),
			Open.Means("the delimiter that opens an interpolation", "{{").SetByCaller(),
			Close.Means("the delimiter that closes an interpolation", "}}").SetByCaller(),
		},
		States: slices.Concat(loopStates(), interpolationStates(), filterStates(), targetStates(), handlerStates(),
			styleStates(), srcsetStates(), patternStates()),

		ShortInputs: true,
	}
}

// Whitespace as JavaScript has it, for use in a class and as one.
const (
	spaces       = `\t-\r\p{Zs}\x{2028}\x{2029}\x{FEFF}`
	spacePattern = `[` + spaces + `]`
)

// lineEnds are the characters that end a line in JavaScript.
const lineEnds = "\n\r\u2028\u2029"
