package values

import . "github.com/vuelex/vuelex/spec"

// The states of a regular expression's pattern, of which InPattern is the entry.
// The grammar is the one that ECMAScript gives web browsers, without the flags u and v.
const (
	InPattern StateName = "inPattern"
	InClass   StateName = "inClass"
)

func patternStates() []StateDef {
	const escape = `\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|[0-3][0-7]{0,2}|[4-7][0-7]?|[^c])`
	return Group("regular expressions",
		State(InPattern,
			Match(`\((\?(:|<?[=!]|<[^=!>][^>]*>)?)?`).Emit(GroupStart),
			Match(`[|^$]|\\[bB]`).Emit(Boundary),
			Match(`([*+?]|\{\d+(,\d*)?\})\??`).Emit(Quantifier),
			Match(`\[\^?`).Skip().Go(InClass),
			Match(escape+`|(?s).`).Emit(Atom),
		).Entry(),
		State(InClass,
			Match(`\]`).Emit(Atom).Go(InPattern),
			Match(escape+`|\\c\w|(?s).`).Emit(ClassAtom),
		),
	)
}
