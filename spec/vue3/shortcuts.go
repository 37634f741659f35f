package vue3

import . "github.com/vuelex/vuelex/spec"

// withShortcuts puts rules that only buy speed before those of the grammar.
// Without them the tokens and the faults are the same.
func withShortcuts(s Spec) Spec { return withAttributesFirst(withoutYields(withFewerSteps(s))) }

// withAttributesFirst tries first the rules that fire most often in a tag.
func withAttributesFirst(s Spec) Spec {
	between := On(Some(space())).Emit(Space)
	return s.Replace(BeforeAttr, between).Prepend(BeforeAttr,
		between,
		On(Lit(":")).Emit(DirectiveName).Go(InArgument),
		At(letter()).Go(AttrStart),
	)
}

// withFewerSteps lets the most common input pass over a state.
func withFewerSteps(s Spec) Spec {
	equalsEnds := func(name Kind) Rule { return On(Lit("=")).Flush(name).Emit(Equals).Go(BeforeValue) }
	return s.
		Replace(AfterLess, blockName(), blockName(), At(Lit("tem")).Unless(Raw).Hold().Go(InTagName)). // <template> is no <textarea>
		Prepend(InEndName, On(Lit(">")).Flush(EndTag).Emit(TagClose).Yield().Go(InText)).
		Prepend(InAttrName, equalsEnds(AttrName)).
		Prepend(InDirective, equalsEnds(DirectiveName)).
		Prepend(InArgument, equalsEnds(Argument))
}

// withoutYields spares a caller that sets Untracked the yield after each tag,
// up to the first tag that can change a flag.
func withoutYields(s Spec) Spec {
	return s.
		Replace(AfterLess, blockName(), blockName(),
			At(Lit("svg")).If(Untracked).Clear(Untracked).Hold().Go(InTagName),
			At(Lit("math")).If(Untracked).Clear(Untracked).Hold().Go(InTagName),
		).
		Prepend(InEndName, On(Lit(">")).If(Untracked).Flush(EndTag).Emit(TagClose).Release().Go(InText)).
		Prepend(BeforeAttr,
			On(Lit(">")).If(Untracked).Emit(TagClose).Release().Go(Content),
			On(Lit("/>")).If(Untracked).Emit(SelfClose).Clear(Raw).Release().Go(InText),
		)
}
