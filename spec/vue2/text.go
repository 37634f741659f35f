package vue2

import . "github.com/vuelex/vuelex/spec"

// The states between tags.
const (
	Start   StateName = "start"
	Leading StateName = "leading"
	Content StateName = "content"
	InText  StateName = "inText"
	InTail  StateName = "inTail"
)

func textStates() []StateDef {
	const less, greater = Lit("<"), Lit(">")
	return Group("text",
		State(Start,
			On(Lit("\uFEFF")).Emit(BOM).Go(Leading),
			At().Go(Leading),
		),
		// Vue trims a template. A whole component is scanned from Content.
		State(Leading,
			On(Many(space())).Emit(Space).Go(Content),
		),
		State(Content,
			On(less).Before(nameStart()).Hold().Go(InStartName),
			On(Lit("</")).Before(nameStart(), Until(Chars(">"))).Hold().Go(InEndName),
			On(Not(Chars("<"))).Go(InText),
			On(Lit("<!--")).Hold().Emit(CommentOpen).Go(CommentStart),
			On(Lit("<!["), Until(Lit("]>")), Lit("]>")).Emit(Declaration),
			At(Lit("<![")).Go(InTail),
			On(Fold("<!doctype "), Some(Not(Chars(">"))), greater).Emit(Declaration),
			On(less).Before(Until(less)).Go(InText),
			At().Go(InTail),
		).Entry(),
		// Text runs over a doctype, and ends at the last "<" of the input whatever follows.
		State(InText,
			At(less, nameStart()).Emit(Text).Go(Content),
			At(Lit("</"), nameStart(), Until(Chars(">"))).Emit(Text).Go(Content),
			At(Lit("<!--")).Emit(Text).Go(Content),
			At(Lit("<![")).Emit(Text).Go(Content),
			On(less).Before(Until(less)),
			At(less).Emit(Text).Go(Content),
			On(Any),
			AtEOF().Emit(Text),
		),
		State(InTail,
			On(Any),
			AtEOF().Emit(Tail),
		),
	)
}
