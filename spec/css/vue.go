package css

import (
	"unicode"

	. "github.com/vuelex/vuelex/spec"
)

// The two passes in which Vue finds v-bind().
const (
	// Comments gives only the comments, those of Sass and Less included.
	Comments StateName = "Comments"
	// Bindings gives only v-bind(, parentheses and quotes, wherever they stand.
	Bindings StateName = "Bindings"
)

const (
	pastDoubleQuotes StateName = "pastDoubleQuotes"
	pastSingleQuotes StateName = "pastSingleQuotes"
	pastURL          StateName = "pastURL"
)

func vueStates() []StateDef {
	word := Named("word", Or(Between('a', 'z'), Between('A', 'Z'), digit(), Chars("-_"), Between(0x80, unicode.MaxRune)))
	scriptSpace := Named("scriptSpace", Or(space(), Chars("\v\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF"), Between('\u2000', '\u200A')))
	// past skips text in which no comment starts, through the first of ends that is not escaped.
	past := func(name StateName, ends string) StateDef {
		return State(name,
			On(Chars(ends)).Skip().Go(Comments),
			On(Lit("\\\r\n")),
			On(Lit(`\`), Any),
			On(Any, Many(Not(Chars(ends+`\`)))),
			AtEOF().Skip(),
		)
	}
	return Group("v-bind",
		State(Comments,
			On(Fold("url("), Many(space())).NotBefore(quote()).Go(pastURL),
			On(Some(word)).Skip(),
			On(Lit("/*"), Until(Lit("*/")), Lit("*/")).Emit(Comment),
			On(Lit("/*"), Many(Any)).Emit(OpenComment),
			On(Lit("//"), Many(Not(Chars("\r\n")))).Emit(Comment),
			On(Lit(`"`)).Go(pastDoubleQuotes),
			On(Lit("'")).Go(pastSingleQuotes),
			On(Lit(`\`), Or(word, Chars(`\`)), Many(word)).Skip(),
			On(Lit(`\`), Any).Skip(),
			On(Any, Many(Not(word, quote(), Chars(`/\`)))).Skip(),
			AtEOF(),
		).Entry(),
		past(pastDoubleQuotes, "\"\r\n"),
		past(pastSingleQuotes, "'\r\n"),
		past(pastURL, ")"),
		State(Bindings,
			On(Lit("v-bind"), Many(scriptSpace), Lit("(")).Emit(Binding),
			On(Lit("(")).Emit(LParen),
			On(Lit(")")).Emit(RParen),
			On(Lit("'")).Emit(SingleQuote),
			On(Lit(`"`)).Emit(DoubleQuote),
			On(Any, Many(Not(quote(), Chars("v()")))).Skip(),
			AtEOF(),
		).Entry(),
	)
}
