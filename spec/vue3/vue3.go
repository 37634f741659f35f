// Package vue3 states the tokenizer of Vue 3 as a spec.
//
// Its names are exported for specs that start from this one. The flags VPre,
// XML and SFCRoot depend on the open elements, so the machine yields after each
// tag for its caller to set them, as package lexer does.
package vue3

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	BOM            Kind = "BOM"
	Text           Kind = "Text"
	CharRef        Kind = "CharRef"
	OpenDelimiter  Kind = "OpenDelimiter"
	Expression     Kind = "Expression"
	CloseDelimiter Kind = "CloseDelimiter"
	StartTag       Kind = "StartTag"
	EndTag         Kind = "EndTag"
	TagClose       Kind = "TagClose"
	SelfClose      Kind = "SelfClose"
	Space          Kind = "Space"
	Slash          Kind = "Slash"
	AttrName       Kind = "AttrName"
	DirectiveName  Kind = "DirectiveName"
	Colon          Kind = "Colon"
	Argument       Kind = "Argument"
	Dot            Kind = "Dot"
	Modifier       Kind = "Modifier"
	Equals         Kind = "Equals"
	Value          Kind = "Value"
	CommentOpen    Kind = "CommentOpen"
	CommentText    Kind = "CommentText"
	CommentClose   Kind = "CommentClose"
	CDATAOpen      Kind = "CDATAOpen"
	CDATAText      Kind = "CDATAText"
	CDATAClose     Kind = "CDATAClose"
	Declaration    Kind = "Declaration"
	Instruction    Kind = "Instruction"
	Dropped        Kind = "Dropped"
)

// The flags.
const (
	BaseMode  Flag = "BaseMode"
	SFCRoot   Flag = "SFCRoot"
	XML       Flag = "XML"
	VPre      Flag = "VPre"
	Raw       Flag = "Raw"
	ClosedRaw Flag = "ClosedRaw"
	Title     Flag = "Title"
	Textarea  Flag = "Textarea"
	Untracked Flag = "Untracked"
)

// The registers.
const (
	Open     Register = "Open"
	Close    Register = "Close"
	RawLess  Register = "RawLess"
	RawSlash Register = "RawSlash"
	RawName  Register = "RawName"
)

// The faults.
const (
	EOFBeforeTagName      Fault = "EOFBeforeTagName"
	EOFInCDATA            Fault = "EOFInCDATA"
	EOFInComment          Fault = "EOFInComment"
	EOFInTag              Fault = "EOFInTag"
	EOFInInterpolation    Fault = "EOFInInterpolation"
	MissingEndTagName     Fault = "MissingEndTagName"
	MissingBracket        Fault = "MissingBracket"
	BadNameCharacter      Fault = "BadNameCharacter"
	BadUnquotedCharacter  Fault = "BadUnquotedCharacter"
	EqualsBeforeAttribute Fault = "EqualsBeforeAttribute"
	StraySlash            Fault = "StraySlash"
)

// New returns the spec.
func New() Spec { return withShortcuts(grammar()) }

func grammar() Spec {
	return Spec{
		Name:   "vue3",
		Doc:    "is the tokenizer of Vue 3. Package lexer drives it.",
		Names:  slices.Concat(kinds(), memory(), faults()),
		States: slices.Concat(textStates(), tagStates(), attributeStates(), directiveStates(), valueStates(), markupStates(), rawStates()),

		Pluggable: true,
	}
}

func kinds() []Decl {
	return []Decl{
		BOM.Means("a byte order mark at the start of the input"),
		Text.Means("text"),
		CharRef.Means("a character reference, in text or in a value"),
		OpenDelimiter.Means("the start of an interpolation"),
		Expression.Means("all between the delimiters of an interpolation"),
		CloseDelimiter.Means("the end of an interpolation"),
		StartTag.Means(`"<" and a name`),
		EndTag.Means(`"</" and a name, with any whitespace between them`),
		TagClose.Means(`the ">" of a start or end tag`),
		SelfClose.Means(`"/>", with any whitespace inside it`),
		Space.Means("whitespace in a tag"),
		Slash.Means(`a "/" in a tag that does not close it`),
		AttrName.Means("the name of a plain attribute"),
		DirectiveName.Means(`"v-name", or one of the shorthands ":", "@", "#" and "."`),
		Colon.Means("the colon between a directive's name and its argument"),
		Argument.Means("a directive's argument, with any brackets"),
		Dot.Means("the dot before a modifier"),
		Modifier.Means("a directive's modifier"),
		Equals.Means(`the "=" before a value`),
		Value.Means("a value with its quotes, or the part of it on one side of a CharRef"),
		CommentOpen.Means(`"<!--", or the "</" of an end tag whose name starts with no letter`),
		CommentText.Means("the inside of a comment"),
		CommentClose.Means("the end of a comment"),
		CDATAOpen.Means(`"<![CDATA["`),
		CDATAText.Means("the inside of a CDATA section"),
		CDATAClose.Means(`"]]>"`),
		Declaration.Means("a whole declaration, such as a doctype"),
		Instruction.Means("a whole processing instruction"),
		Dropped.Means("faulty input that Vue passes over"),
	}
}

func memory() []Decl {
	return []Decl{
		BaseMode.Means("no tag holds raw text").SetByCaller(),
		SFCRoot.Means("the top level of a component, where every tag but <template> holds raw text").SetByCaller(),
		XML.Means("in SVG or MathML, where no tag holds raw text").SetByCaller(),
		VPre.Means("under v-pre, where delimiters are text").SetByCaller(),
		Raw.Means("raw text has begun, or begins after this start tag").SetByCaller(),
		ClosedRaw.Means("an end tag has ended raw text; the caller clears it").SetByCaller(),
		Title.Means("the raw text is that of <title>").SetByCaller(),
		Textarea.Means("the raw text is that of <textarea>").SetByCaller(),
		Untracked.Means("the caller needs no yields until a v-pre, <svg> or <math> clears it").SetByCaller(),
		Open.Means("the opening delimiter", "{{").SetByCaller(),
		Close.Means("the closing delimiter", "}}").SetByCaller(),
		RawLess.Means("the first character of what ends raw text", "<").SetByCaller(),
		RawSlash.Means("the second character of what ends raw text", "/").SetByCaller(),
		RawName.Means("the rest of what ends raw text", "template").SetByCaller(),
	}
}

func faults() []Decl {
	return []Decl{
		EOFBeforeTagName.Means("the input ends where a tag's name should start"),
		EOFInCDATA.Means("the input ends inside a CDATA section"),
		EOFInComment.Means("the input ends inside a comment"),
		EOFInTag.Means("the input ends inside a tag"),
		EOFInInterpolation.Means("the input ends inside an interpolation"),
		MissingEndTagName.Means("an end tag has no name"),
		MissingBracket.Means("a dynamic argument lacks its closing bracket"),
		BadNameCharacter.Means("an attribute's name has a quote or a less-than sign"),
		BadUnquotedCharacter.Means("a value without quotes has a character that needs them"),
		EqualsBeforeAttribute.Means("an equals sign stands where an attribute's name should start"),
		StraySlash.Means("a slash stands inside a tag"),
	}
}

// whitespace is what HTML and Vue 3 count as such.
const whitespace = " \t\n\f\r"

func space() Class  { return Named("space", Chars(whitespace)) }
func letter() Class { return Named("letter", Or(Between('a', 'z'), Between('A', 'Z'))) }

// nameEnd is what ends the name in a start tag, and attrEnd that of an attribute.
func nameEnd() Class { return Chars(whitespace + "/>") }
func attrEnd() Class { return Chars(whitespace + "/>=") }

// endNameEnd is what ends the name in an end tag.
func endNameEnd() Class { return Chars(whitespace + ">") }
