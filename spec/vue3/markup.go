package vue3

import . "github.com/vuelex/vuelex/spec"

// The states of comments, CDATA sections and declarations.
const (
	AfterBang      StateName = "afterBang"
	CommentStart   StateName = "commentStart"
	InComment      StateName = "inComment"
	InBogusComment StateName = "inBogusComment"
	InCDATA        StateName = "inCDATA"
)

func markupStates() []StateDef {
	const gt = Lit(">")
	return Group("comments and declarations",
		// Vue looks for the ends of comments, CDATA and raw text with one variable.
		// That shows where Raw is left over from a start tag that was cut short.
		State(AfterBang,
			On(Lit("--")).Before(EOF).Emit(Dropped).Go(InComment),
			endsRawWith(On(Lit("--")), "-", "-", ">").Hold().Emit(CommentOpen).Go(CommentStart),
			On(Lit("[CDATA[")).Before(EOF).Emit(Dropped).Go(InCDATA),
			endsRawWith(On(Lit("[CDATA[")), "]", "]", ">").Hold().Emit(CDATAOpen).Go(InCDATA),
			// What follows "<!" or "<!-" cannot end the declaration, even if it is ">".
			On(Lit("-"), Any, Until(gt), gt).Emit(Declaration).Go(InText),
			On(Not(Chars("-")), Until(gt), gt).Emit(Declaration).Go(InText),
			At().Emit(Dropped).Go(TrailingText),
		),
		// The dashes that open a comment can also serve to close it.
		State(CommentStart,
			On(gt).Emit(CommentClose).Release().Go(InText),
			On(Lit("->")).Emit(CommentClose).Release().Go(InText),
			At().Go(InComment),
		),
		State(InComment,
			On(Lit("-->")).Flush(CommentText).Emit(CommentClose).Release().Go(InText),
			On(Any),
			AtEOF().Emit(CommentText).Report(EOFInComment),
		),
		// InBogusComment is an end tag whose name starts with no letter.
		State(InBogusComment,
			On(gt).Flush(CommentText).Emit(CommentClose).Release().Go(InText),
			On(Any),
			AtEOF().Emit(Text),
		),
		State(InCDATA,
			On(Lit("]]>")).Flush(CDATAText).Emit(CDATAClose).Release().Go(InText),
			On(Any),
			AtEOF().Emit(CDATAText).Report(EOFInCDATA),
		),
	)
}
