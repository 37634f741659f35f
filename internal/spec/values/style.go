package values

import . "github.com/vuelex/vuelex/spec"

// The states of a style attribute. Vue 3 first removes the comments that the entry
// AmongComments finds. Both versions then read the declarations from InProperty.
const (
	AmongComments StateName = "amongComments"
	InProperty    StateName = "inProperty"
	InValue       StateName = "inValue"
	AfterValue    StateName = "afterValue"
)

func styleStates() []StateDef {
	const colon, semicolon, closer = Lit(":"), Lit(";"), Lit(")")
	// A semicolon ends a declaration unless the next parenthesis is a closing one.
	toParenthesis := Many(Not(Chars("()")))
	separator := On(semicolon).NotBefore(toParenthesis, closer)
	return Group("inline styles",
		State(AmongComments,
			Match(`/\*([^*]|\*+[^*/])*\*+/`).Emit(Comment),
			Match(`(?s)"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\\.|.`).Skip(),
		).Entry(),
		State(InProperty,
			separator.Skip(),
			On(colon).Before(Chars(lineEnds)).If(Multiline).Emit(Property).Go(InValue),
			On(colon).Before(Not(Chars(";"+lineEnds))).Emit(Property).Go(InValue),
			On(colon).Before(semicolon, toParenthesis, closer).Emit(Property).Go(InValue),
			On(Any),
			AtEOF().Skip(),
		).Entry(),
		State(InValue,
			separator.Flush(Value).Skip().Go(InProperty),
			At(Chars(lineEnds)).Unless(Multiline).Emit(Value).Go(AfterValue),
			On(Any),
			AtEOF().Emit(Value),
		),
		// What follows the value's first line is lost.
		State(AfterValue,
			separator.Skip().Go(InProperty),
			On(Any),
			AtEOF().Skip(),
		),
	)
}
