package css

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

const (
	afterInteger  StateName = "afterInteger"
	afterFraction StateName = "afterFraction"
	afterNumber   StateName = "afterNumber"
)

func digit() Class    { return Between('0', '9') }
func hexDigit() Class { return Named("hexDigit", Or(digit(), Between('a', 'f'), Between('A', 'F'))) }
func sign() Class     { return Chars("+-") }

func numberStates() []StateDef {
	return Group("numbers",
		State(afterInteger,
			On(Lit("."), Some(digit())).Go(afterFraction),
			At().Go(afterFraction),
		),
		State(afterFraction,
			On(Fold("e"), Some(digit())).Go(afterNumber),
			On(Fold("e"), sign(), Some(digit())).Go(afterNumber),
			At().Go(afterNumber),
		),
		State(afterNumber, slices.Concat(atName(inUnit), []Rule{
			On(Lit("%")).Emit(Percentage).Go(Sheet),
			At().Emit(Number).Go(Sheet),
		})...),
	)
}
