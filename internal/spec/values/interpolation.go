package values

import . "github.com/vuelex/vuelex/spec"

// The states of a Vue 2 text, of which InText is the entry.
const (
	InText          StateName = "inText"
	AfterOpen       StateName = "afterOpen"
	InInterpolation StateName = "inInterpolation"
)

func interpolationStates() []StateDef {
	// An interpolation has at least one character, so these rules serve before and after the first.
	character := []Rule{
		On(Lit("\r\n")).Unless(NoCRLF).Go(InInterpolation),
		On(Chars("\r\u2028\u2029")).Emit(Interrupted).Yield().Go(InText),
		On(Any).Go(InInterpolation),
		AtEOF().Skip(),
	}
	closer := On(Close).Flush(Interpolated).Skip().Go(InText)
	return Group("interpolations",
		State(InText,
			On(Open).Skip().Go(AfterOpen),
			On(Any),
			AtEOF().Skip(),
		).Entry(),
		State(AfterOpen, character...),
		State(InInterpolation, append([]Rule{closer}, character...)...),
	)
}
