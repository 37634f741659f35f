package vue2

import . "github.com/vuelex/vuelex/spec"

// The states of raw text: the content of <script>, <style> and <textarea>.
const (
	BeforeRaw StateName = "beforeRaw"
	InRaw     StateName = "inRaw"
)

func rawStates() []StateDef {
	return Group("raw text",
		State(BeforeRaw,
			At().Unless(Raw).Clear(DropsNewline).Go(Content),
			// Vue drops a second line break in a <textarea>, if that has an end tag.
			On(Lit("\n")).If(DropsNewline).Hold().Emit(Newline).Go(InRaw),
			At().Hold().Go(InRaw),
		),
		// Any end tag whose name starts with the element's will do.
		State(InRaw,
			On(Lit("</"), RawName.Folded(), Many(nameChar())).Before(Until(Chars(">"))).
				Flush(RawText).Emit(RawEndTag).Clear(Raw, DropsNewline).Go(InEndTag),
			On(Any),
			AtEOF().Retract().Emit(UnclosedRaw),
		),
	)
}
