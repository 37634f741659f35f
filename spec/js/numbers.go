package js

import . "github.com/vuelex/vuelex/spec"

const (
	afterZero     StateName = "afterZero"
	inHexadecimal StateName = "inHexadecimal"
	inOctal       StateName = "inOctal"
	inBinary      StateName = "inBinary"
	inInteger     StateName = "inInteger"
	afterInteger  StateName = "afterInteger"
	afterRadix    StateName = "afterRadix"
	inFraction    StateName = "inFraction"
	afterFraction StateName = "afterFraction"
	inExponent    StateName = "inExponent"
	afterNumber   StateName = "afterNumber"
)

func digit() Class    { return Between('0', '9') }
func hexDigit() Class { return Or(digit(), Between('a', 'f'), Between('A', 'F')) }

func numberStates() []StateDef {
	octal, binary := Between('0', '7'), Chars("01")
	bigInt := On(Lit("n")).NotBefore(namePart()).Emit(BigInt).Go(Code)
	// digits is entered after a digit, so that a separator always stands between two.
	digits := func(name StateName, class Class, then ...Rule) StateDef {
		return State(name, append([]Rule{On(Some(class)), On(Lit("_"), class)}, then...)...)
	}
	return Group("numbers",
		State(afterZero,
			On(Fold("x"), hexDigit()).Go(inHexadecimal),
			On(Fold("o"), octal).Go(inOctal),
			On(Fold("b"), binary).Go(inBinary),
			On(Some(octal)).NotBefore(digit()).Go(afterNumber), // 017 is octal, and 018 is not
			On(Some(digit())).Go(afterInteger),
			bigInt,
			At().Go(afterInteger),
		),
		digits(inHexadecimal, hexDigit(), At().Go(afterRadix)),
		digits(inOctal, octal, At().Go(afterRadix)),
		digits(inBinary, binary, At().Go(afterRadix)),
		State(afterRadix, bigInt, At().Go(afterNumber)),
		digits(inInteger, digit(), bigInt, At().Go(afterInteger)),
		State(afterInteger,
			On(Lit("."), digit()).Go(inFraction),
			On(Lit(".")).Go(afterFraction),
			At().Go(afterFraction),
		),
		digits(inFraction, digit(), At().Go(afterFraction)),
		State(afterFraction,
			On(Fold("e"), digit()).Go(inExponent),
			On(Fold("e"), Chars("+-"), digit()).Go(inExponent),
			At().Go(afterNumber),
		),
		digits(inExponent, digit(), At().Go(afterNumber)),
		State(afterNumber,
			On(Some(namePart())).Emit(BadNumber).Go(Code),
			At().Emit(Number).Go(Code),
		),
	)
}
