// Package usual states a machine that accepts the code that templates are mostly
// made of, and lists its names, in one pass and without a tree.
//
// It only buys speed. It accepts expressions that write nothing and declare
// nothing, and the plainest parameters. What it does not accept may well be
// valid, and is for package js to read.
package usual

import (
	"slices"

	. "github.com/vuelex/vuelex/spec"
)

//go:generate go run generate.go

// The kinds of token. All else is skipped. Keywords are names too.
const (
	Variable  Kind = "Variable"
	Shorthand Kind = "Shorthand"
	Property  Kind = "Property"
	Parameter Kind = "Parameter"
)

// The flags.
const (
	Accepted  Flag = "Accepted"
	Operated  Flag = "Operated"
	Member    Flag = "Member"
	Optional  Flag = "Optional"
	Less      Flag = "Less"
	Logical   Flag = "Logical"
	Coalesced Flag = "Coalesced"
)

// The states.
const (
	Operand    StateName = "Operand"
	Parameters StateName = "Parameters"

	operator      StateName = "operator"
	afterOperator StateName = "afterOperator"
	afterInteger  StateName = "afterInteger"
	afterDot      StateName = "afterDot"
	afterOptional StateName = "afterOptional"
	afterThen     StateName = "afterThen"
	afterGroup    StateName = "afterGroup"
	afterIndex    StateName = "afterIndex"
	inArguments   StateName = "inArguments"
	afterArgument StateName = "afterArgument"
	inArray       StateName = "inArray"
	afterElement  StateName = "afterElement"
	inObject      StateName = "inObject"
	afterComputed StateName = "afterComputed"
	afterKey      StateName = "afterKey"
	afterProperty StateName = "afterProperty"
	inTemplate    StateName = "inTemplate"
	afterInserted StateName = "afterInserted"
	inPattern     StateName = "inPattern"
	inAlias       StateName = "inAlias"
	afterAlias    StateName = "afterAlias"
	afterPattern  StateName = "afterPattern"
	unusual       StateName = "unusual"
)

// New returns the spec.
func New() Spec {
	return Spec{
		Name: "usual",
		Doc:  "accepts the code that templates are mostly made of, and lists its names.",
		Names: []Decl{
			Variable.Means("a name that stands as an operand"),
			Shorthand.Means("a name that is both the key and the value of a property"),
			Property.Means(`a name after "." or "?."`),
			Parameter.Means("a name that is declared"),

			Accepted.Means("the whole input has been accepted"),
			Operated.Means("there is an operator outside all brackets"),
			Member.Means("the latest operand ends in a property or an index"),
			Optional.Means(`there is a "?." outside all brackets`),
			Less.Means(`there has been a "<", which a ">" could make the start of type arguments`),
			Logical.Means(`there has been a "&&" or a "||", which cannot be mixed with "??"`),
			Coalesced.Means(`there has been a "??"`),
		},
		States: slices.Concat(operandStates(), bracketStates(), objectStates(), parameterStates(), []StateDef{
			State(unusual, On(Any), AtEOF().Skip()),
		}),

		ShortInputs: true,
	}
}

func operandStates() []StateDef {
	binary := func(text Lit) Rule { return skip(text).Go(afterOperator) }
	return Group("operands and operators",
		strict(Operand,
			On(name()).Emit(Variable).Go(operator),
			skip(spaces()),
			skip(quoted("'")).Go(operator),
			skip(quoted(`"`)).Go(operator),
			skip(Lit("!")).Go(afterOperator),
			skip(Lit("{")).Go(inObject),
			skip(Lit("[")).Go(inArray),
			nested(Lit("("), afterGroup),
			On(Lit("`")).Go(inTemplate),
			skip(Lit("0")).Go(afterInteger),
			skip(Some(digit())).Go(afterInteger),
			minus(),
		),
		State(afterInteger,
			skip(Lit("."), Some(digit())).Go(operator),
			At(Lit(".")).Go(unusual),
			At().Go(operator),
		),
		strict(operator,
			At(EOF).UnlessPushed().Set(Accepted).Go(unusual),
			skip(Lit(".")).Go(afterDot),
			skip(spaces()),
			At(Chars(")]},:")).IfPushed().Pop(),
			skip(Lit("(")).Go(inArguments),
			nested(Lit("["), afterIndex),
			skip(Lit("?.")).UnlessPushed().Set(Optional).Go(afterOptional),
			skip(Lit("?.")).Go(afterOptional),
			skip(Lit("??")).Unless(Logical).Set(Coalesced).Go(afterOperator),
			nested(Lit("?"), afterThen),
			skip(Lit("&&")).Unless(Coalesced).Set(Logical).Go(afterOperator),
			skip(Lit("||")).Unless(Coalesced).Set(Logical).Go(afterOperator),
			binary("==="), binary("=="), binary("!=="), binary("!="), binary("<="),
			skip(Lit("<")).Unless(Less).Set(Less).Go(afterOperator),
			skip(Lit(">=")).Unless(Less).Go(afterOperator),
			skip(Lit(">")).Unless(Less).Go(afterOperator),
			binary("+"), binary("*"), binary("/"), binary("%"), minus(),
		),
		State(afterOperator,
			At().IfPushed().Go(Operand),
			At().Set(Operated).Go(Operand),
		),
		strict(afterDot, On(name()).Emit(Property).Set(Member).Go(operator)),
		State(afterOptional,
			At(Chars("([")).Go(operator),
			At().Go(afterDot),
		),
		strict(afterThen, skip(Lit(":")).Go(afterOperator)),
	)
}

func bracketStates() []StateDef {
	list := func(inside, afterItem StateName, closer Lit) []StateDef {
		return []StateDef{
			State(inside,
				closes(closer),
				skip(spaces()),
				nested(Lit("..."), afterItem),
				At().Push(Operand).Go(afterItem),
			),
			strict(afterItem, closes(closer), skip(Lit(",")).Go(inside)),
		}
	}
	return Group("brackets", slices.Concat(list(inArguments, afterArgument, ")"), list(inArray, afterElement, "]"), []StateDef{
		strict(afterGroup,
			At(Lit(")"), Many(space()), EOF).Unless(Operated).Go(unusual), // its shape would be that of its inside
			closes(")"),
		),
		strict(afterIndex, skip(Lit("]")).Set(Member).Go(operator)),
		strict(inTemplate,
			closes("`"),
			nested(Lit("${"), afterInserted),
			On(Not(Chars(neverInText))),
		),
		strict(afterInserted, On(Lit("}")).Go(inTemplate)),
	})...)
}

func objectStates() []StateDef {
	return Group("objects",
		strict(inObject,
			skip(spaces()),
			closes("}"),
			At(Chars(`'"`).Optional(), Lit("__proto__")).Go(unusual), // which an object may have only once
			skip(name()).Before(Lit(":")).Go(afterKey),
			On(name()).Emit(Shorthand).Go(afterProperty),
			skip(quoted("'")).Go(afterKey),
			skip(quoted(`"`)).Go(afterKey),
			nested(Lit("["), afterComputed),
			nested(Lit("..."), afterProperty),
		),
		strict(afterComputed, skip(Lit("]")).Go(afterKey)),
		strict(afterKey, nested(Lit(":"), afterProperty)),
		strict(afterProperty, skip(Lit(",")).Go(inObject), closes("}"), skip(spaces())),
	)
}

// parameterStates accept one name, or a pattern such as { a, b: c }.
func parameterStates() []StateDef {
	return Group("parameters",
		strict(Parameters,
			On(name()).Emit(Parameter).Go(afterPattern),
			skip(Lit("{")).Go(inPattern),
		).Entry(),
		strict(inPattern,
			skip(spaces()),
			skip(name(), Lit(":")).Go(inAlias),
			On(name()).Emit(Parameter).Go(afterAlias),
			skip(Lit("}")).Go(afterPattern),
		),
		strict(inAlias, skip(spaces()), On(name()).Emit(Parameter).Go(afterAlias)),
		strict(afterAlias, skip(spaces()), skip(Lit(",")).Go(inPattern), skip(Lit("}")).Go(afterPattern)),
		strict(afterPattern, At(EOF).Set(Accepted).Go(unusual)),
	)
}

// strict returns a state that gives up on whatever its rules do not take.
func strict(name StateName, rules ...Rule) StateDef {
	return State(name, append(rules, At().Go(unusual))...)
}

func skip(items ...Item) Rule { return On(items...).Skip() }

// nested reads an expression after an opener, and then goes on in a state.
func nested(opener Lit, then StateName) Rule { return skip(opener).Push(Operand).Go(then) }

// closes ends an operand that is no member.
func closes(closer Lit) Rule { return skip(closer).Clear(Member).Go(operator) }

func minus() Rule { return skip(Lit("-")).NotBefore(Lit("-")).Go(afterOperator) }

// neverInText has the backslash, since an escape may be faulty, and the
// semicolon, which makes Vue read a handler as statements wherever it stands.
const neverInText = `\;`

func quoted(quote Lit) Item {
	return quote.Then(Many(Not(Chars(string(quote)+neverInText+"\n\r"))), quote)
}

func name() Item {
	start := Named("nameStart", Or(Between('a', 'z'), Between('A', 'Z'), Chars("$_")))
	return start.Then(Many(Named("namePart", Or(start, digit()))))
}

func digit() Class { return Between('0', '9') }
func space() Class { return Named("space", Chars(" \t\n\r")) }
func spaces() Item { return Some(space()) }
