package values

import . "github.com/vuelex/vuelex/spec"

// Vue 2 does not parse JavaScript. These states make its guesses at the shape of
// code, so they know less than spec/js does: no comments, and only ASCII names.

// The states of an expression that may have filters, of which BeforeOperand is the entry.
const (
	BeforeOperand StateName = "beforeOperand"
	AfterOperand  StateName = "afterOperand"
)

func filterStates() []StateDef {
	// A quote after a backslash never closes, even if that backslash is itself escaped.
	quoted := func(quote string) string { return quote + `([^\\` + quote + `]|\\+[^\\])*(` + quote + `|\\*)` }
	return Group("filters",
		State(BeforeOperand,
			Match(`\|`).Emit(Pipe),
			Match(`\|\|+`).Skip(),
			Match(`[)\]]`).Emit(Bracket).Go(AfterOperand),
			Match(`[(\[{}]`).Emit(Bracket),
			Match(`[\w$.+-]+ *`).Skip().Go(AfterOperand),
			Match(quoted(`"`)+"|"+quoted(`'`)+"|"+quoted("`")+"|"+quoted(`/`)).Skip(),
			On(Any).Skip(),
		).Entry(),
		// Only here does a "/" divide.
		State(AfterOperand,
			On(Lit(" ")).Skip(),
			On(Lit("/")).Skip().Go(BeforeOperand),
			At().Go(BeforeOperand),
		),
	)
}

// The states of the target of v-model or .sync, of which TargetStart is the entry.
const (
	TargetStart StateName = "targetStart"
	InTarget    StateName = "inTarget"
)

func targetStates() []StateDef {
	return Group("assignment targets",
		// The first character counts neither as a bracket nor as a quote.
		State(TargetStart,
			On(Any).Skip().Go(InTarget),
			AtEOF(),
		).Entry(),
		State(InTarget,
			Match(`[\[\]]`).Emit(Bracket),
			Match(`"[^"]*"?|'[^']*'?|[^"'\[\]]+`).Skip(),
		),
	)
}

// HandlerStart is the entry state for the value of v-on. Only its first token counts.
const HandlerStart StateName = "handlerStart"

func handlerStates() []StateDef {
	const (
		name  = `[A-Za-z_$][\w$]*`
		index = name + `|\d+|"[^"]*"|'[^']*'`
	)
	return Group("handlers",
		State(HandlerStart,
			Match(name+`(\.`+name+`|\[(`+index+`)\])*`).Emit(Path).Yield(),
			Match(`([\w$]+|\([^)]*\))`+spacePattern+`*=>`).Emit(FunctionHead).Yield(),
			Match(`function(`+spacePattern+`+[\w$]+)?`+spacePattern+`*\(`).Emit(FunctionHead).Yield(),
			On(Any).Skip().Yield(),
		).Entry(),
	)
}
