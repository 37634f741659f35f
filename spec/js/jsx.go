package js

import . "github.com/vuelex/vuelex/spec"

// The states to which a parser seeks for JSX. Only it knows what follows a ">" or a "}", so both yield.
const (
	InTag      StateName = "InTag"
	InChildren StateName = "InChildren"
)

func jsxStates() []StateDef {
	quoted := func(quote string) Rule {
		return On(Lit(quote), Until(Lit(quote)), Lit(quote)).Emit(JSXText)
	}
	return Group("jsx",
		State(InTag,
			On(nameStart(), Many(Or(namePart(), Chars("-")))).Emit(Name),
			On(Some(Or(space(), lineEnd()))).Skip(),
			quoted(`"`),
			quoted("'"),
			On(Lit("//"), Many(Not(lineEnd()))).Emit(LineComment),
			On(Lit("/*"), Until(Lit("*/")), Lit("*/")).Emit(BlockComment),
			On(Lit("/*")).Go(inComment),
			On(Lit("/")).Emit(Product),
			On(Lit("=")).Emit(Assign),
			On(Lit(".")).Emit(Dot),
			On(Lit(":")).Emit(Colon),
			On(Lit("{")).Emit(LBrace).Go(Code),
			On(Lit("<")).Emit(Less).Yield(),
			On(Lit(">")).Emit(Greater).Yield(),
			On(Chars(`"'`)).Emit(OpenString),
			On(Any).Emit(Stray),
			AtEOF(),
		).Entry(),
		State(InChildren,
			On(Some(Not(Chars("<{")))).Emit(JSXText),
			On(Lit("<")).Emit(Less).Go(InTag),
			On(Lit("{")).Emit(LBrace).Go(Code),
			AtEOF(),
		).Entry(),
	)
}
