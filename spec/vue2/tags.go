package vue2

import . "github.com/vuelex/vuelex/spec"

// The states of start and end tags.
const (
	InStartName    StateName = "inStartName"
	AfterStartName StateName = "afterStartName"
	InEndName      StateName = "inEndName"
	AfterEndName   StateName = "afterEndName"
	InEndTag       StateName = "inEndTag"
	TagEnd         StateName = "tagEnd"
	AfterTag       StateName = "afterTag"
)

func tagStates() []StateDef {
	named := func(name Fold) Rule { return On(name).NotBefore(nameChar()) }
	localName := On(Lit(":"), nameStart(), Many(nameChar()))
	return Group("tags",
		State(InStartName,
			named("script").Set(Raw).Store(RawName, "script").Go(AfterStartName),
			named("style").Set(Raw).Store(RawName, "style").Go(AfterStartName),
			named("textarea").Set(Raw, DropsNewline).Store(RawName, "textarea").Go(AfterStartName),
			named("pre").Set(DropsNewline).Go(AfterStartName),
			On(Many(nameChar())).Go(AfterStartName),
		),
		State(AfterStartName,
			localName.Clear(Raw, DropsNewline).Emit(StartTag).Go(BeforeAttr),
			At().Emit(StartTag).Go(BeforeAttr),
		),
		State(InEndName,
			On(Many(nameChar())).Go(AfterEndName),
		),
		State(AfterEndName,
			localName.Emit(EndTag).Go(InEndTag),
			At().Emit(EndTag).Go(InEndTag),
		),
		State(InEndTag,
			At(Lit(">")).Go(TagEnd),
			On(Some(space())).Emit(Space),
			On(Many(Not(Chars(">")))).Emit(Junk).Go(TagEnd),
		),
		// Vue drops what it has read of a start tag that does not end, and goes on with text.
		State(TagEnd,
			On(Lit(">")).Emit(TagClose).Release().Go(AfterTag),
			On(Lit("/>")).Emit(SelfClose).Release().Clear(Raw).Go(AfterTag),
			At().Retract().Emit(Unfinished).Clear(Raw, DropsNewline).Go(InText),
		),
		State(AfterTag,
			At().Unless(Raw, DropsNewline).Go(Content),
			On(Lit("\n")).If(DropsNewline).Emit(Newline).Go(BeforeRaw),
			At().Go(BeforeRaw),
		),
	)
}
