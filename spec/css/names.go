package css

import (
	"slices"
	"unicode"

	. "github.com/vuelex/vuelex/spec"
)

const (
	inIdent     StateName = "inIdent"
	inHash      StateName = "inHash"
	afterAt     StateName = "afterAt"
	inAtKeyword StateName = "inAtKeyword"
	inUnit      StateName = "inUnit"
	inEscape    StateName = "inEscape"
	afterHex    StateName = "afterHex"
)

// nameStart has NUL, which CSS reads as U+FFFD.
func nameStart() Class {
	return Named("nameStart", Or(Between('a', 'z'), Between('A', 'Z'), Chars("_\x00"), Between(0x80, unicode.MaxRune)))
}

func namePart() Class { return Named("namePart", Or(nameStart(), digit(), Chars("-"))) }

// escape passes a backslash with what it escapes, and comes back.
func escape() Rule { return On(Lit(`\`)).NotBefore(lineEnd()).Push(inEscape) }

// atName has the rules that go to a state if a name starts here.
func atName(state StateName) []Rule {
	return []Rule{
		On(nameStart(), Many(namePart())).Go(state),
		At(Lit("-"), Or(nameStart(), Chars("-"))).Go(state),
		At(Lit(`-\`)).NotBefore(Lit(`-\`), lineEnd()).Go(state),
		At(Lit(`\`)).NotBefore(Lit(`\`), lineEnd()).Go(state),
	}
}

func nameStates() []StateDef {
	name := func(state StateName, ends ...Rule) StateDef {
		return State(state, append([]Rule{On(Some(namePart())), escape()}, ends...)...)
	}
	var hexEscapes []Rule
	for digits := 6; digits > 0; digits-- {
		hexEscapes = append(hexEscapes, On(slices.Repeat([]Item{hexDigit()}, digits)...).Go(afterHex))
	}
	return Group("names",
		name(inIdent, On(Lit("(")).Emit(Function).Go(Sheet), At().Emit(Ident).Go(Sheet)),
		name(inHash, At().Emit(Hash).Go(Sheet)),
		State(afterAt, append(atName(inAtKeyword), At().Emit(Delim).Go(Sheet))...),
		name(inAtKeyword, At().Emit(AtKeyword).Go(Sheet)),
		name(inUnit, At().Emit(Dimension).Go(Sheet)),
		State(inEscape, append(hexEscapes, On(Any).Pop(), At().Pop())...),
		State(afterHex, // one space ends the digits, and belongs to them
			On(Lit("\r\n")).Pop(),
			On(space()).Pop(),
			At().Pop(),
		),
	)
}
