package vue2

import . "github.com/vuelex/vuelex/spec"

// The states of attributes and their values.
const (
	BeforeAttr    StateName = "beforeAttr"
	AfterAttrName StateName = "afterAttrName"
	BeforeValue   StateName = "beforeValue"
)

// Whitespace and "=" are consumed only if what follows them is whole, as an
// unfinished tag is dropped just as far as its last whole attribute.
func attributeStates() []StateDef {
	const equals = Lit("=")
	double, single := Chars(`"`), Chars("'")
	name := Named("attrName", Not(space(), Chars(`"'<>/=`)))
	unquoted := Named("unquoted", Not(space(), Chars("\"'<>=`")))
	// Brackets may hold any character but "=", even ">".
	bracketed := func(directive ...Item) Rule {
		return On(append(directive, Lit("["), Not(Chars("=")), Until(Chars("]=")), Lit("]"), Many(name))...)
	}
	return Group("attributes",
		State(BeforeAttr,
			At(Lit(">")).Go(TagEnd),
			On(Some(space())).Before(Or(name, Chars(">"))).Emit(Space),
			On(Some(space())).Before(Lit("/>")).Emit(Space),
			bracketed(Chars(":@#")).Emit(BracketedName).Go(AfterAttrName),
			bracketed(Lit("v-"), Some(word()), Lit(":")).Emit(BracketedName).Go(AfterAttrName),
			On(Some(name)).Emit(AttrName).Go(AfterAttrName),
			At().Go(TagEnd),
		),
		State(AfterAttrName,
			On(equals).Before(Many(space()), double, Until(double)).Emit(Equals).Go(BeforeValue),
			On(equals).Before(Many(space()), single, Until(single)).Emit(Equals).Go(BeforeValue),
			On(equals).Before(Many(space()), unquoted).Emit(Equals).Go(BeforeValue),
			On(Some(space())).Before(equals, Many(space()), double, Until(double)).Emit(Space),
			On(Some(space())).Before(equals, Many(space()), single, Until(single)).Emit(Space),
			On(Some(space())).Before(equals, Many(space()), unquoted).Emit(Space),
			At().Go(BeforeAttr),
		),
		// Vue forgives a closing quote that is repeated.
		State(BeforeValue,
			On(double, Many(Not(double)), Many(double)).Emit(Value).Go(BeforeAttr),
			On(single, Many(Not(single)), Many(single)).Emit(Value).Go(BeforeAttr),
			On(Some(space())).Emit(Space),
			On(Many(unquoted)).Emit(Value).Go(BeforeAttr),
		),
	)
}
