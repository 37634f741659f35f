package css

import . "github.com/vuelex/vuelex/spec"

const (
	inDoubleQuotes StateName = "inDoubleQuotes"
	inSingleQuotes StateName = "inSingleQuotes"
	afterURLParen  StateName = "afterURLParen"
	inURL          StateName = "inURL"
	inBadURL       StateName = "inBadURL"
)

func quotedStates() []StateDef {
	quoted := func(name StateName, mark string) StateDef {
		return State(name,
			On(Some(Not(Chars(mark+`\`+lineEnds)))),
			On(Lit(mark)).Emit(String).Go(Sheet),
			On(Lit("\\\r\n")),
			On(Lit(`\`), lineEnd()),
			On(Lit(`\`)).Push(inEscape),
			On(lineEnd()).If(LongStrings),
			At(lineEnd()).Emit(BadString).Go(Sheet),
			AtEOF().Emit(OpenString),
		)
	}
	control := Or(Between(0x01, 0x1F), Chars("\x7F"))
	return Group("strings and URLs",
		quoted(inDoubleQuotes, `"`),
		quoted(inSingleQuotes, "'"),
		State(afterURLParen,
			At(Many(space()), quote()).Emit(Function).Go(Sheet),
			On(Some(space())).Go(inURL),
			At().Go(inURL),
		),
		State(inURL,
			On(Some(Not(space(), quote(), control, Chars(`()\`)))),
			On(Many(space()), Lit(")")).Emit(URL).Go(Sheet),
			escape(),
			At().Go(inBadURL),
		),
		State(inBadURL,
			On(Lit(")")).Emit(BadURL).Go(Sheet),
			On(Lit(`\`), Any),
			On(Any, Many(Not(Chars(`)\`)))),
			AtEOF().Emit(OpenURL),
		),
	)
}
