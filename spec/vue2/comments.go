package vue2

import . "github.com/vuelex/vuelex/spec"

// The states of comments.
const (
	CommentStart StateName = "commentStart"
	InComment    StateName = "inComment"
)

func commentStates() []StateDef {
	return Group("comments",
		// The dashes that open a comment can also serve to close it.
		State(CommentStart,
			On(Lit(">")).Emit(CommentClose).Release().Go(Content),
			On(Lit("->")).Emit(CommentClose).Release().Go(Content),
			At().Go(InComment),
		),
		State(InComment,
			On(Lit("-->")).Flush(CommentText).Emit(CommentClose).Release().Go(Content),
			On(Any),
			AtEOF().Retract().Emit(Tail),
		),
	)
}
