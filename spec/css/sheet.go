package css

import . "github.com/vuelex/vuelex/spec"

// Sheet is the state between tokens.
const Sheet StateName = "Sheet"

func sheetStates() []StateDef {
	return Group("sheet",
		State(Sheet,
			On(Some(space())).Emit(Whitespace),
			On(Fold("url(")).Go(afterURLParen),
			On(nameStart(), Many(namePart())).Go(inIdent),

			On(Lit(":")).Emit(Colon),
			On(Lit(";")).Emit(Semicolon),
			On(Lit(",")).Emit(Comma),
			On(Lit("(")).Emit(LParen),
			On(Lit(")")).Emit(RParen),
			On(Lit("[")).Emit(LBracket),
			On(Lit("]")).Emit(RBracket),
			On(Lit("{")).Emit(LBrace),
			On(Lit("}")).Emit(RBrace),
			On(Lit(`"`)).Go(inDoubleQuotes),
			On(Lit("'")).Go(inSingleQuotes),
			On(Lit("/*"), Until(Lit("*/")), Lit("*/")).Emit(Comment),
			On(Lit("/*"), Many(Any)).Emit(OpenComment),
			On(Lit("<!--")).Emit(CDO),
			On(Lit("-->")).Emit(CDC),

			On(Lit("."), Some(digit())).Go(afterFraction),
			On(Lit(".")).Emit(Delim),
			On(Lit("-"), Or(nameStart(), Chars("-")), Many(namePart())).Go(inIdent),
			On(Lit(`-`)).Before(Lit(`\`)).NotBefore(Lit(`\`), lineEnd()).Go(inIdent),
			On(Lit("#"), Some(namePart())).Go(inHash),
			On(Lit("#")).Before(Lit(`\`)).NotBefore(Lit(`\`), lineEnd()).Go(inHash),
			On(Lit("@")).Go(afterAt),
			At(Lit(`\`)).NotBefore(Lit(`\`), lineEnd()).Go(inIdent),

			On(Some(digit())).Go(afterInteger),
			On(sign(), Some(digit())).Go(afterInteger),
			On(sign(), Lit("."), Some(digit())).Go(afterFraction),
			On(Any).Emit(Delim),
			AtEOF(),
		),
	)
}
