// Package scout states the tokenizer that looks for typing mistakes in a Vue 3
// template that has errors.
//
// Vue's tokenizer heeds only what ends the construct that it is in, and so runs
// on through the file if that is missing. This one also stops at each mark that
// should not be there, such as a tag in an attribute's value. Each construct has
// an entry state, to which the caller seeks. A scan gives the next mark, after
// the Gap that lies before it.
package scout

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	Gap            Kind = "Gap"
	Break          Kind = "Break"
	Space          Kind = "Space"
	StartTag       Kind = "StartTag"
	EndTag         Kind = "EndTag"
	TagClose       Kind = "TagClose"
	SelfClose      Kind = "SelfClose"
	Equals         Kind = "Equals"
	Quote          Kind = "Quote"
	NextAttribute  Kind = "NextAttribute"
	CommentOpen    Kind = "CommentOpen"
	CommentClose   Kind = "CommentClose"
	OpenDelimiter  Kind = "OpenDelimiter"
	CloseDelimiter Kind = "CloseDelimiter"
)

// The registers.
const (
	Open  Register = "Open"
	Close Register = "Close"
	Ends  Register = "Ends"
)

// The states.
const (
	InText     StateName = "inText"
	InTag      StateName = "inTag"
	InUnquoted StateName = "inUnquoted"
	InValue    StateName = "inValue"
	InCode     StateName = "inCode"
	InComment  StateName = "inComment"
	InRaw      StateName = "inRaw"
)

// New returns the spec.
func New() Spec {
	return Spec{
		Name: "scout",
		Doc:  "finds the marks that show where a construct of a Vue 3 template was meant to end.",
		Names: []Decl{
			Gap.Means("all between two marks"),
			Break.Means("a line end and the whitespace after it"),
			Space.Means("whitespace in a tag"),
			StartTag.Means(`a "<" before a letter`),
			EndTag.Means(`"</"`),
			TagClose.Means(`a ">" that may end a tag`),
			SelfClose.Means(`"/>"`),
			Equals.Means(`the "=" before a value`),
			Quote.Means("a quotation mark"),
			NextAttribute.Means(`in a value, whitespace, a name and "=", if the value's quotation mark follows them`),
			CommentOpen.Means(`"<!--"`),
			CommentClose.Means(`"-->"`),
			OpenDelimiter.Means("the start of an interpolation"),
			CloseDelimiter.Means("the end of an interpolation"),
			Open.Means("the opening delimiter", "{{").SetByCaller(),
			Close.Means("the closing delimiter", "}}").SetByCaller(),
			Ends.Means("the quotation mark that ends the value", `"`).SetByCaller(),
		},
		States: Group("marks",
			stopsAt(InText, content(),
				mark(On(Lit("</")).NotBefore(letter()), EndTag), // its name is not typed yet
				On(Lit("<![CDATA["), Until(Lit("]]>"))),
			),
			stopsAt(InTag, markup(),
				mark(On(Some(space())), Space),
				mark(On(Lit("=")), Equals),
				mark(On(Chars(`"'`)), Quote),
				mark(On(Lit(">")), TagClose),
				mark(On(Lit("/"), Many(space()), Lit(">")), SelfClose),
				mark(On(Open), OpenDelimiter),
				On(Lit("["), Many(Not(space(), Chars("[]>"))), Lit("]")),
			),
			stopsAt(InUnquoted, markup(),
				mark(On(Some(space())), Space),
				mark(On(Lit(">")), TagClose),
			),
			stopsAt(InValue, content(),
				mark(On(Ends), Quote),
				mark(On(Some(space()), Or(letter(), Chars(":@#")), Many(Not(space(), Chars(`"'=<>`))), Lit("=")).Before(Ends), NextAttribute),
				On(Lit("=>")),
				On(Lit(">=")),
				mark(On(Lit(">")), TagClose),
				mark(On(Lit("/>")), SelfClose),
			),
			stopsAt(InCode, content(),
				mark(On(Close), CloseDelimiter),
				mark(On(Chars("\"'`")), Quote),
				On(Lit(`\`), Chars("\\\"'`")),
			),
			stopsAt(InComment, content(),
				mark(On(Lit("-->")), CommentClose),
			),
			stopsAt(InRaw, tags()),
		),
	}
}

// stopsAt returns a state with its own rules, and then the marks that it shares with others.
func stopsAt(name StateName, shared []Rule, own ...Rule) StateDef {
	return State(name, slices.Concat(own, shared, []Rule{On(Any), AtEOF().Emit(Gap)})...).Entry()
}

func mark(r Rule, kind Kind) Rule { return r.Flush(Gap).Emit(kind).Yield() }

func tags() []Rule {
	return []Rule{
		mark(On(Lit("</")).Before(letter()), EndTag),
		mark(On(Lit("<")).Before(letter()), StartTag),
	}
}

func markup() []Rule { return append(tags(), mark(On(Lit("<!--")), CommentOpen)) }

func content() []Rule {
	return append(markup(), mark(On(Open), OpenDelimiter), mark(On(Lit("\n"), Many(space())), Break))
}

func space() Class  { return Named("space", Chars(" \t\n\f\r")) }
func letter() Class { return Named("letter", Or(Between('a', 'z'), Between('A', 'Z'))) }
