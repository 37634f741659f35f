package vue3

import . "github.com/vuelex/vuelex/spec"

// The states of raw text (<script>, <style>, a component's blocks) and of
// RCDATA (<title>, <textarea>), which has references and interpolations too.
const (
	RawFirst    StateName = "rawFirst"
	InRaw       StateName = "inRaw"
	InRCDATA    StateName = "inRCDATA"
	RawAfterLT  StateName = "rawAfterLT"
	RawMismatch StateName = "rawMismatch"
)

// neverMatches is a RawName that no end tag has: a lowered character is no capital.
const neverMatches = "X"

// endsRawWith adds the actions that choose what ends raw text.
func endsRawWith(r Rule, less, slash, name string) Rule {
	r = r.Clear(Title, Textarea).Store(RawLess, less).Store(RawSlash, slash)
	if name != "" {
		r = r.Store(RawName, name)
	}
	return r
}

func rawStates() []StateDef {
	less, slash, name := RawLess.Lowered(), RawSlash.Lowered(), RawName.Lowered()
	endTag := func(first Item) Rule {
		return On(first, slash, name).Before(endNameEnd()).
			Flush(Text).Hold().Clear(Raw).Set(ClosedRaw).Go(InEndName)
	}
	return Group("raw text",
		// Vue examines one character closely, and from then on heeds only "<".
		State(RawFirst,
			endTag(less),
			On(less).Go(RawAfterLT),
			On(Any).Go(InRaw),
			AtEOF().Emit(Text),
		),
		State(InRaw,
			endTag(Lit("<")),
			On(Lit("<")).Go(RawAfterLT),
			On(Any),
			AtEOF().Emit(Text),
		),
		State(InRCDATA,
			endTag(Chars("<\x1C")), // lowering makes U+001C a "<"
			On(Chars("<\x1C")).Go(RawAfterLT),
			On(TextCharRef).Flush(Text).Emit(CharRef),
			On(Lit("&")),
			On(Open).Unless(VPre).Flush(Text).Hold().Emit(OpenDelimiter).Go(InInterpolation),
			On(Part(Open)).Unless(VPre),
			On(Any),
			AtEOF().Emit(Text),
		),
		State(RawAfterLT,
			On(slash, name).Go(Content),
			On(slash, Part(name)).Go(RawMismatch),
			On(slash).Go(RawMismatch),
			At().Go(RawMismatch),
		),
		// The character that spoils a match is text, even "&" or a delimiter.
		State(RawMismatch,
			At(Lit("<")).Go(InRaw),
			On(Any).Go(Content),
			AtEOF().Emit(Text),
		),
	)
}
