package values

import (
	"unicode"

	. "github.com/vuelex/vuelex/spec"
)

// InLoop is the entry state for the value of v-for.
const InLoop StateName = "inLoop"

func loopStates() []StateDef {
	space := Named("space", Or(Between('\t', '\r'), Unicode(unicode.Zs), Chars("\u2028\u2029\uFEFF")))
	return Group("v-for",
		State(InLoop,
			On(space, Lit("in")).Before(space).Emit(Aliases).Yield(),
			On(space, Lit("of")).Before(space).Emit(Aliases).Yield(),
			On(Any),
			AtEOF().Skip(),
		).Entry(),
	)
}
