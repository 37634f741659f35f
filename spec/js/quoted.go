package js

import . "github.com/vuelex/vuelex/spec"

// The states to which a parser seeks back. Each starts at the token's first character.
const (
	InTemplate StateName = "InTemplate"
	InRegexp   StateName = "InRegexp"
)

const (
	inSingleQuotes StateName = "inSingleQuotes"
	inDoubleQuotes StateName = "inDoubleQuotes"
	inTemplateText StateName = "inTemplateText"
	inPattern      StateName = "inPattern"
	inPatternClass StateName = "inPatternClass"
)

func quotedStates() []StateDef {
	quoted := func(name StateName, quote string) StateDef {
		return State(name,
			On(Some(Not(Chars(quote+"\\\n\r")))),
			On(Lit(quote)).Emit(String).Go(Code),
			On(Lit("\\\r\n")),
			On(Lit(`\`), Any),
			At().Emit(OpenString).Go(Code),
		)
	}
	return Group("quoted",
		quoted(inSingleQuotes, "'"),
		quoted(inDoubleQuotes, `"`),
		State(InTemplate,
			On(Any).Go(inTemplateText),
			AtEOF(),
		).Entry(),
		State(inTemplateText,
			On(Lit("`")).Emit(TemplateTail).Go(Code),
			On(Lit("${")).Emit(TemplateHead).Go(Code),
			On(Lit(`\`), Any),
			On(Any, Many(Not(Chars("`$\\")))),
			AtEOF().Emit(OpenTemplate),
		),
		State(InRegexp,
			On(Any).Go(inPattern),
			AtEOF(),
		).Entry(),
		State(inPattern,
			On(Some(Not(Chars(`/[\`+lineEnds)))),
			On(Lit("/"), Many(namePart())).Emit(Regexp).Go(Code),
			On(Lit("[")).Go(inPatternClass),
			On(Lit(`\`), Not(lineEnd())),
			At().Emit(OpenRegexp).Go(Code),
		),
		State(inPatternClass,
			On(Some(Not(Chars(`]\`+lineEnds)))),
			On(Lit("]")).Go(inPattern),
			On(Lit(`\`), Not(lineEnd())),
			At().Emit(OpenRegexp).Go(Code),
		),
	)
}
