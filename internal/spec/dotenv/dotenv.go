// Package dotenv states the dialect of .env files that Vite reads: the lines of
// a file, and the references to other variables in a value.
package dotenv

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token.
const (
	Name         Kind = "Name"
	Bare         Kind = "Bare"
	Quoted       Kind = "Quoted"
	DoubleQuoted Kind = "DoubleQuoted"

	Text     Kind = "Text"
	Dollar   Kind = "Dollar"
	Variable Kind = "Variable"
	Open     Kind = "Open"
	Close    Kind = "Close"
)

// The states, of which LineStart and InValue are entries.
const (
	LineStart   StateName = "lineStart"
	inName      StateName = "inName"
	beforeValue StateName = "beforeValue"
	restOfLine  StateName = "restOfLine"
	InValue     StateName = "inValue"
)

// New returns the spec.
func New() Spec {
	return Spec{
		Name: "dotenv",
		Doc:  "reads .env files, and the references in their values.",
		Names: []Decl{
			Name.Means(`the name of a variable, with any spaces after it and the "="`),
			Bare.Means("a value without quotes, with any spaces after it"),
			Quoted.Means("a value with its single quotes or backticks"),
			DoubleQuoted.Means(`a value with its double quotes, in which \n is a line break`),
			Text.Means("in a value, what stands for itself"),
			Dollar.Means("a dollar sign with a backslash before it"),
			Variable.Means("a dollar sign and a name"),
			Open.Means(`"${"`),
			Close.Means(`"}"`),
		},
		States:      slices.Concat(lineStates(), valueStates()),
		ShortInputs: true,
	}
}

func lineStates() []StateDef {
	const lineEnd = Lit("\n")
	blank := Chars(" \t")
	// No quote can be escaped, and one that is never closed is part of a bare value.
	between := func(quote Lit) Rule { return On(quote, Until(quote), quote) }
	return Group("lines",
		State(LineStart,
			On(Some(Or(blank, Chars("\n")))).Skip(),
			At(Chars("#=")).Go(restOfLine),
			On(Lit("export "), Many(blank)).Skip().Go(inName),
			AtEOF(),
			At().Go(inName),
		).Entry(),
		// A line without "=" sets nothing.
		State(inName,
			On(Lit("=")).Emit(Name).Go(beforeValue),
			On(lineEnd).Skip().Go(LineStart),
			On(Any),
			AtEOF().Skip(),
		),
		State(beforeValue,
			On(Some(blank)).Skip(),
			between(`"`).Emit(DoubleQuoted).Go(restOfLine),
			between(`'`).Emit(Quoted).Go(restOfLine),
			between("`").Emit(Quoted).Go(restOfLine),
			On(Some(Not(Chars("#\n")))).Emit(Bare).Go(restOfLine),
			At().Go(restOfLine),
		),
		State(restOfLine,
			On(lineEnd).Skip().Go(LineStart),
			On(Any),
			AtEOF().Skip(),
		),
	)
}

func valueStates() []StateDef {
	return Group("references",
		State(InValue,
			Match(`\\\$`).Emit(Dollar),
			Match(`\$[A-Za-z_]\w*`).Emit(Variable),
			Match(`\$\{`).Emit(Open),
			Match(`\}`).Emit(Close),
			Match(`[^\\$}]+|[\\$]`).Emit(Text),
		).Entry(),
	)
}
