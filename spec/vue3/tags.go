package vue3

import . "github.com/vuelex/vuelex/spec"

// The states of start and end tags.
const (
	AfterLess       StateName = "afterLess"
	InTagName       StateName = "inTagName"
	InBlockName     StateName = "inBlockName"
	MaybeRawName    StateName = "maybeRawName"
	BeforeEndName   StateName = "beforeEndName"
	InEndName       StateName = "inEndName"
	AfterEndName    StateName = "afterEndName"
	InEndTagRemains StateName = "inEndTagRemains"
)

// blockName comes before any other rule for a start tag.
func blockName() Rule { return At(letter()).If(SFCRoot).Go(InBlockName) }

func tagStates() []StateDef {
	// Vue wants the first two letters of a raw-text tag in lower case.
	maybeRaw := func(at Rule, name string) Rule {
		return endsRawWith(at.Unless(BaseMode, XML), "<", "/", name).Go(MaybeRawName)
	}
	return Group("tags",
		State(AfterLess,
			On(Lit("/")).Go(BeforeEndName),
			blockName(),
			maybeRaw(At(Lit("sc")), "script"),
			maybeRaw(At(Lit("st")), "style"),
			At(Lit("s"), EOF).Unless(BaseMode, XML).Emit(Dropped).Go(TrailingText),
			maybeRaw(At(Lit("ti")), "title").Set(Title),
			maybeRaw(At(Lit("te")), "textarea").Set(Textarea),
			At(Lit("t"), EOF).Unless(BaseMode, XML).Emit(Dropped).Go(TrailingText),
			At(letter()).Hold().Go(InTagName),
			On(Lit("!")).Go(AfterBang),
			On(Lit("?"), Until(Lit(">")), Lit(">")).Emit(Instruction).Go(InText),
			On(Lit("?")).Emit(Dropped).Go(TrailingText),
			At(Any).Go(InText),
			AtEOF().Report(EOFBeforeTagName).Emit(Text),
		),
		State(InTagName,
			At(nameEnd()).Emit(StartTag).Go(BeforeAttr),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(InBlockName,
			At(Many(Not(nameEnd())), EOF).Emit(Dropped).Go(TrailingText),
			On(Lit("template")).Before(nameEnd()).Hold().Go(InTagName),
			endsRawWith(On(Some(Not(nameEnd(), Between(0x100, 0x10FFFF)))).Before(nameEnd()), "<", "/", "").
				Capture(RawName).Set(Raw).Hold().Go(InTagName),
			// Vue keeps one byte for each character of the name, so this block never closes.
			endsRawWith(At(), "<", "/", neverMatches).Set(Raw).Hold().Go(InTagName),
		),
		State(MaybeRawName,
			At(RawName.Lowered(), nameEnd()).Set(Raw).Hold().Go(InTagName),
			At(Part(RawName.Lowered()), EOF).Set(Raw).Emit(Dropped).Go(TrailingText),
			At().Clear(Raw).Hold().Go(InTagName),
		),
		State(BeforeEndName,
			At(letter()).Hold().Go(InEndName),
			On(Some(space())),
			On(Lit(">")).Report(MissingEndTagName).Emit(Dropped).Go(InText),
			At(Until(Lit(">"))).Hold().Emit(CommentOpen).Go(InBogusComment),
			At(Any).Emit(Dropped).Go(InBogusComment),
			AtEOF().Report(EOFBeforeTagName).Emit(Text),
		),
		State(InEndName,
			At(endNameEnd()).Emit(EndTag).Go(AfterEndName),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(AfterEndName,
			On(Lit(">")).Emit(TagClose).Yield().Go(InText),
			On(Some(space())).Emit(Space),
			At().Go(InEndTagRemains),
		),
		State(InEndTagRemains,
			At(Lit(">")).Emit(Dropped).Go(AfterEndName),
			On(Any),
			AtEOF().Emit(Dropped).Yield(),
		),
	)
}
