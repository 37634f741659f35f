// This program writes a lexer for Go.
package main

import (
	"log"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	comment   Kind = "Comment"
	ident     Kind = "Ident"
	integer   Kind = "Int"
	float     Kind = "Float"
	imaginary Kind = "Imag"
	char      Kind = "Char"
	str       Kind = "String"
	semicolon Kind = "Semicolon"
	illegal   Kind = "Illegal"

	badLiteral  Fault = "BadLiteral"
	openComment Fault = "OpenComment"
	stray       Fault = "Stray"

	keepComments Flag = "Comments"
	mayEnd       Flag = "MayEnd"
	brokeLine    Flag = "BrokeLine"

	start        StateName = "start"
	between      StateName = "between"
	code         StateName = "code"
	inComment    StateName = "inComment"
	atLineBreak  StateName = "atLineBreak"
	afterComment StateName = "afterComment"
)

// operators has each operator, and then its kind.
const operators = `+ Add  - Sub  * Mul  / Quo  % Rem  & And  | Or  ^ Xor  << Shl  >> Shr  &^ AndNot
	+= AddAssign  -= SubAssign  *= MulAssign  /= QuoAssign  %= RemAssign
	&= AndAssign  |= OrAssign  ^= XorAssign  <<= ShlAssign  >>= ShrAssign  &^= AndNotAssign
	&& LAnd  || LOr  <- Arrow  ++ Inc  -- Dec  == Eql  < Lss  > Gtr  = Assign  ! Not
	!= Neq  <= Leq  >= Geq  := Define  ... Ellipsis
	( LParen  [ LBrack  { LBrace  , Comma  . Period  ) RParen  ] RBrack  } RBrace  ; Semicolon  : Colon  ~ Tilde`

const keywords = `break case chan const continue default defer else fallthrough for func go goto
	if import interface map package range return select struct switch type var`

// enders are the operators and keywords after which a line break is a semicolon.
const enders = `++ -- ) ] } break continue fallthrough return`

// The literals, as the Go specification has them.
const (
	hex       = `[0-9a-fA-F]`
	decimals  = `\d(_?\d)*`
	hexDigits = hex + `(_?` + hex + `)*`
	exponent  = `[eE][-+]?` + decimals

	intLiteral   = `0|[1-9](_?\d)*|0[bB](_?[01])+|0[oO]?(_?[0-7])+|0[xX]_?` + hexDigits
	floatLiteral = `(` + decimals + `\.(` + decimals + `)?|\.` + decimals + `)(` + exponent + `)?|` + decimals + exponent +
		`|0[xX](_?` + hexDigits + `(\.(` + hexDigits + `)?)?|\.` + hexDigits + `)[pP][-+]?` + decimals
	escape = `\\([abfnrtv\\]|[0-7]{3}|x` + hex + `{2}|u` + hex + `{4}|U` + hex + `{8})`
)

// fixed returns the kinds and rules of the tokens that have one spelling.
func fixed() (kinds []Decl, rules []Rule) {
	add := func(text string, kind Kind) {
		rule := Match(regexp.QuoteMeta(text)).Emit(kind).Go(between)
		if slices.Contains(strings.Fields(enders), text) {
			rule = rule.Set(mayEnd)
		} else {
			rule = rule.Clear(mayEnd)
		}
		kinds, rules = append(kinds, kind.Means(text)), append(rules, rule)
	}
	for pair := range slices.Chunk(strings.Fields(operators), 2) {
		add(pair[0], Kind(pair[1]))
	}
	for _, word := range strings.Fields(keywords) {
		add(word, Kind(word))
	}
	return kinds, rules
}

func operand(pattern string, kind Kind) Rule {
	return Match(pattern).Emit(kind).Set(mayEnd).Go(between)
}

func golang() Spec {
	fixedKinds, fixedRules := fixed()
	return Spec{
		Name: "golang",
		Doc:  "splits Go source into the tokens that go/scanner gives.",
		Names: append(fixedKinds,
			comment.Means("a comment, if FlagComments is set"),
			ident.Means("a name"),
			integer.Means("12"),
			float.Means("1.5"),
			imaginary.Means("2i"),
			char.Means("'a'"),
			str.Means(`"text"`),
			illegal.Means("a character that starts no token"),
			stray.Means("no token starts with this character"),
			badLiteral.Means("the literal is not closed, or has a wrong escape or length"),
			openComment.Means("the comment is not closed"),
			keepComments.Means("comments are tokens; the semicolon for a line break in one then comes after it, and is empty").SetByCaller(),
			mayEnd.Means("the latest token can end a statement"),
			brokeLine.Means("this comment has a line break that is a semicolon"),
		),
		States: []StateDef{
			State(start,
				On(Lit("\uFEFF").Optional()).Skip().Go(between),
			),
			State(between,
				On(Many(Chars(" \t\r"))).Skip().Go(code),
			),
			State(code, append(fixedRules,
				Match(`\n`).If(mayEnd).Clear(mayEnd).Emit(semicolon).Go(between),
				Match(`\n`).Skip().Go(between),
				operand(`[\pL_][\pL\p{Nd}_]*`, ident),
				operand(intLiteral, integer),
				operand(floatLiteral, float),
				operand(`(`+decimals+`|`+intLiteral+`|`+floatLiteral+`)i`, imaginary),
				operand(`'([^'\\\n]|\\'|`+escape+`)'`, char),
				operand(`"([^"\\\n]|\\"|`+escape+`)*"|`+"`[^`]*`", str),
				operand(`'([^'\\\n]|\\.)*'?`, char).Report(badLiteral),
				operand(`"([^"\\\n]|\\.)*"?|`+"`[^`]*", str).Report(badLiteral),
				Match(`//.*`).Go(afterComment),
				Match(`/\*`).Go(inComment),
				On(Any).Report(stray).Emit(illegal).Go(between),
				AtEOF().If(mayEnd).Insert(semicolon),
			)...),
			State(inComment,
				On(Lit("*/")).Go(afterComment),
				On(Lit("\n")).If(mayEnd, keepComments).Clear(mayEnd).Set(brokeLine),
				At(Lit("\n")).If(mayEnd).Skip().Go(atLineBreak),
				On(Any),
				AtEOF().ReportSection(openComment).Go(afterComment),
			),
			State(atLineBreak,
				On(Lit("\n")).Clear(mayEnd).Emit(semicolon).Go(inComment),
			),
			State(afterComment,
				At().Unless(keepComments).Skip().Go(between),
				At().If(brokeLine).Clear(brokeLine).Emit(comment).Insert(semicolon).Go(between),
				At().Emit(comment).Go(between),
			),
		},
	}
}

func main() {
	log.SetFlags(0)
	if err := gen.WriteFile("scanner.go", golang()); err != nil {
		log.Fatal(err)
	}
}
