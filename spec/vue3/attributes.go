package vue3

import . "github.com/vuelex/vuelex/spec"

// The states of attributes, directives and their values.
const (
	BeforeAttr     StateName = "beforeAttr"
	AfterSlash     StateName = "afterSlash"
	AttrStart      StateName = "attrStart"
	InAttrName     StateName = "inAttrName"
	AfterAttrName  StateName = "afterAttrName"
	InDirective    StateName = "inDirective"
	InArgument     StateName = "inArgument"
	InBrackets     StateName = "inBrackets"
	InModifier     StateName = "inModifier"
	BeforeValue    StateName = "beforeValue"
	InDoubleQuotes StateName = "inDoubleQuotes"
	InSingleQuotes StateName = "inSingleQuotes"
	InUnquoted     StateName = "inUnquoted"
)

func attributeStates() []StateDef {
	return Group("attributes",
		State(BeforeAttr,
			On(Some(space())).Emit(Space),
			On(Lit(">")).Emit(TagClose).Yield().Go(Content),
			On(Lit("/>")).Emit(SelfClose).Clear(Raw).Yield().Go(InText),
			On(Lit("/")).Report(StraySlash).Go(AfterSlash),
			At(Lit("</")).Yield().Go(InText), // an editor's half-typed tag ends here
			On(Lit("=")).Report(EqualsBeforeAttribute).Go(InAttrName),
			At().Go(AttrStart),
		),
		State(AfterSlash,
			On(Many(space()), Lit(">")).Emit(SelfClose).Clear(Raw).Yield().Go(InText),
			At().Emit(Slash).Go(BeforeAttr),
		),
		State(AttrStart,
			On(Chars(":@#.")).Emit(DirectiveName).Go(InArgument),
			On(Lit("v-pre")).Before(Or(attrEnd(), Chars(":."))).Set(VPre).Clear(Untracked).Go(InDirective),
			On(Lit("v-")).Go(InDirective),
			On(Any).Go(InAttrName),
			AtEOF().Report(EOFInTag),
		),
		State(InAttrName,
			At(attrEnd()).Emit(AttrName).Go(AfterAttrName),
			On(Chars(`"'<`)).Report(BadNameCharacter),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(AfterAttrName,
			On(Lit("=")).Emit(Equals).Go(BeforeValue),
			On(Some(space())).Emit(Space),
			At(Chars("/>")).Go(BeforeAttr),
			At().Go(AttrStart),
		),
	)
}

func directiveStates() []StateDef {
	return Group("directives",
		State(InDirective,
			At(attrEnd()).Emit(DirectiveName).Go(AfterAttrName),
			On(Lit(":")).Flush(DirectiveName).Emit(Colon).Go(InArgument),
			On(Lit(".")).Flush(DirectiveName).Emit(Dot).Go(InModifier),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(InArgument,
			At(attrEnd()).Emit(Argument).Go(AfterAttrName),
			On(Lit(".")).Flush(Argument).Emit(Dot).Go(InModifier),
			On(Lit("[")).Go(InBrackets),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(InBrackets,
			On(Lit("]")).Go(InArgument),
			// Vue reports the slash first.
			On(Lit("/")).NotBefore(Lit(">")).Flush(Argument).Report(StraySlash).Report(MissingBracket).Go(AfterSlash),
			At(attrEnd()).Emit(Argument).Report(MissingBracket).Go(AfterAttrName),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
		State(InModifier,
			At(attrEnd()).Emit(Modifier).Go(AfterAttrName),
			On(Lit(".")).Flush(Modifier).Emit(Dot),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
	)
}

func valueStates() []StateDef {
	quoted := func(name StateName, quote Lit) StateDef {
		return State(name,
			On(quote).Emit(Value).Go(BeforeAttr),
			On(AttrCharRef).Flush(Value).Emit(CharRef),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		)
	}
	return Group("values",
		State(BeforeValue,
			On(Lit(`"`)).Go(InDoubleQuotes),
			On(Lit("'")).Go(InSingleQuotes),
			On(Some(space())).Emit(Space),
			At().Go(InUnquoted),
		),
		quoted(InDoubleQuotes, `"`),
		quoted(InSingleQuotes, "'"),
		State(InUnquoted,
			At(Chars(whitespace+">")).Emit(Value).Go(BeforeAttr),
			On(Chars("\"'<=`")).Report(BadUnquotedCharacter),
			On(AttrCharRef).Flush(Value).Emit(CharRef),
			On(Any),
			AtEOF().Report(EOFInTag).Emit(Dropped),
		),
	)
}
