package js

import . "github.com/vuelex/vuelex/spec"

const (
	inLineComment  StateName = "inLineComment"
	inComment      StateName = "inComment"
	inFirstComment StateName = "inFirstComment" // of its line, so that "-->" may follow
	inLongComment  StateName = "inLongComment"  // past its first line
)

func commentStates() []StateDef {
	withinLine := func(name, then StateName) StateDef {
		return State(name,
			On(Lit("*/")).If(Module).Emit(BlockComment).Go(then),
			On(Lit("*/")).Skip().Go(then),
			On(lineEnd()).Go(inLongComment),
			On(Any, Many(Not(Chars("*"+lineEnds)))),
			AtEOF().Emit(OpenComment),
		)
	}
	return Group("comments",
		State(inLineComment,
			On(Some(Not(lineEnd()))),
			At().Emit(LineComment).Go(Code),
		).Entry(), // for the "#!" line that a file may start with
		withinLine(inComment, Code),
		withinLine(inFirstComment, LineStart),
		State(inLongComment,
			On(Lit("*/")).Emit(LineBreak).Go(LineStart),
			On(Any, Many(Not(Chars("*")))),
			AtEOF().Emit(OpenComment),
		),
	)
}
