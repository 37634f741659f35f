package js

import . "github.com/vuelex/vuelex/spec"

// The states between tokens.
const (
	LineStart StateName = "LineStart"
	Code      StateName = "Code"
)

func codeStates() []StateDef {
	return Group("code",
		State(LineStart,
			On(Lit("-->")).Go(inLineComment),
			On(Some(space())).Skip(),
			On(Lit("/*")).Go(inFirstComment),
			At().Go(Code),
		),
		State(Code,
			On(nameStart(), Many(namePart())).Go(afterName),
			On(Some(space())).Skip(),
			On(lineEnd(), Many(Or(lineEnd(), space()))).Emit(LineBreak).Go(LineStart),

			On(Lit("(")).Emit(LParen),
			On(Lit(")")).Emit(RParen),
			On(Lit("[")).Emit(LBracket),
			On(Lit("]")).Emit(RBracket),
			On(Lit("{")).Emit(LBrace),
			On(Lit("}")).Emit(RBrace).Yield(),
			On(Lit(",")).Emit(Comma),
			On(Lit(";")).Emit(Semicolon),
			On(Lit(":")).Emit(Colon),
			On(Lit("...")).Emit(Ellipsis),
			On(Lit("."), digit()).Go(inFraction),
			On(Lit(".")).Emit(Dot),

			On(Lit("'")).Go(inSingleQuotes),
			On(Lit(`"`)).Go(inDoubleQuotes),
			At(Lit("`")).Go(InTemplate),
			On(Lit("0")).Go(afterZero),
			On(digit()).Go(inInteger),
			At(Lit(`\`)).Go(inEscapedName),
			On(Lit("#")).Before(Or(nameStart(), Chars(`\`))).Go(inPrivateName),

			On(Lit("//")).Go(inLineComment),
			On(Lit("/*")).Go(inComment),
			On(Lit("/=")).Emit(AssignOp).Yield(),
			On(Lit("/")).Emit(Product).Yield(),

			On(Lit("??=")).Emit(AssignOp),
			On(Lit("??")).Emit(Coalesce),
			On(Lit("?.")).NotBefore(digit()).Emit(QuestionDot),
			On(Lit("?")).Emit(Question),
			On(Lit("=>")).Emit(Arrow),
			On(Chars("=!"), Lit("==")).Emit(Equality),
			On(Chars("=!"), Lit("=")).Emit(Equality),
			On(Lit("=")).Emit(Assign),
			On(Lit("!")).Emit(Bang),
			On(Lit("~")).Emit(Tilde),
			On(Chars("+-*%&|^"), Lit("=")).Emit(AssignOp),
			On(Lit("&&=")).Emit(AssignOp),
			On(Lit("&&")).Emit(LogicalAnd),
			On(Lit("&")).Emit(Ampersand),
			On(Lit("||=")).Emit(AssignOp),
			On(Lit("||")).Emit(LogicalOr),
			On(Lit("|")).Emit(Pipe),
			On(Lit("^")).Emit(Caret),
			On(Lit("++")).Emit(Step),
			On(Lit("--")).Emit(Step),
			On(Chars("+-")).Emit(Sign),
			On(Lit("**=")).Emit(AssignOp),
			On(Lit("**")).Emit(Power),
			On(Chars("*%")).Emit(Product),

			On(Lit("<!--")).Go(inLineComment),
			On(Lit("<<=")).Emit(AssignOp).Yield(),
			On(Lit("<<")).Emit(Shift).Yield(),
			On(Lit(">>>=")).Emit(AssignOp).Yield(),
			On(Lit(">>>")).Emit(Shift).Yield(),
			On(Lit(">>=")).Emit(AssignOp).Yield(),
			On(Lit(">>")).Emit(Shift).Yield(),
			On(Chars("<>"), Lit("=")).Emit(OrEqual).Yield(),
			On(Lit("<")).Emit(Less),
			On(Lit(">")).Emit(Greater),

			On(Any).Emit(Stray),
			AtEOF(),
		).Entry(),
	)
}
