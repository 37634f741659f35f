package vue3

import . "github.com/vuelex/vuelex/spec"

// The states of text and interpolations.
const (
	Start           StateName = "start"
	Content         StateName = "content"
	InText          StateName = "inText"
	InInterpolation StateName = "inInterpolation"
	TrailingText    StateName = "trailingText"
)

func textStates() []StateDef {
	return Group("text",
		State(Start,
			On(Lit("\uFEFF")).Emit(BOM).Go(InText),
			At().Go(InText),
		),
		// Content is what follows a start tag or an interpolation. Raw can be left
		// over from a start tag that "</" cut short, and Vue then takes it up here.
		State(Content,
			At().Unless(Raw).Go(InText),
			At().If(Title).Go(InRCDATA),
			At().If(Textarea).Unless(SFCRoot).Go(InRCDATA),
			At().Go(RawFirst),
		),
		State(InText,
			On(Lit("<")).Flush(Text).Go(AfterLess),
			On(TextCharRef).Flush(Text).Emit(CharRef),
			On(Lit("&")),
			On(Open).Unless(VPre).Flush(Text).Hold().Emit(OpenDelimiter).Go(InInterpolation),
			On(Part(Open)).Unless(VPre).Go(Content), // a partial match is never looked at again
			On(Any),
			AtEOF().Emit(Text),
		),
		State(InInterpolation,
			On(Close).Flush(Expression).Emit(CloseDelimiter).Release().Go(Content),
			On(Part(Close)),
			On(Any),
			AtEOF().Retract().ReportSection(EOFInInterpolation).Emit(Text),
		),
		// TrailingText is the remainder of a construct that never ends.
		State(TrailingText,
			On(Any),
			AtEOF().Emit(Text),
		),
	)
}
