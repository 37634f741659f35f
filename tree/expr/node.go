package expr

import (
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Range is a span of the file in bytes. It covers the code as it is written:
// the range of the operation in "a &amp;&amp; b" is 14 bytes long.
type Range = tree.Range

// The nodes are those of package js, which describes each. Only [Filter] is this package's own.
// As a statement, a *Type stands for the declaration of a type, an enum or a namespace.
type (
	Node         = js.Node
	Expr         = js.Expr
	Ident        = js.Ident
	LiteralKind  = js.LiteralKind
	Literal      = js.Literal
	Template     = js.Template
	Array        = js.Array
	Object       = js.Object
	PropertyKind = js.PropertyKind
	Property     = js.Property
	Spread       = js.Spread
	Unary        = js.Unary
	Binary       = js.Binary
	Assign       = js.Assign
	Conditional  = js.Conditional
	Member       = js.Member
	Call         = js.Call
	Sequence     = js.Sequence
	Paren        = js.Paren
	Params       = js.Params
	Function     = js.Function
	Class        = js.Class
	CastKind     = js.CastKind
	Cast         = js.Cast
	Typed        = js.Typed
	Type         = js.Type
	Stmt         = js.Stmt
	Block        = js.Block
	Evaluate     = js.Evaluate
	Declaration  = js.Declaration
	If           = js.If
	For          = js.For
	ForEach      = js.ForEach
	While        = js.While
	With         = js.With
	Jump         = js.Jump
	Labeled      = js.Labeled
	Switch       = js.Switch
	Case         = js.Case
	Try          = js.Try
	Empty        = js.Empty
)

// The kinds of literal.
const (
	Number  = js.Number
	BigInt  = js.BigInt
	String  = js.String
	Regexp  = js.Regexp
	Boolean = js.Boolean
	Null    = js.Null
	Keyword = js.Keyword
)

// The kinds of property.
const (
	Field     = js.Field
	Shorthand = js.Shorthand
	Method    = js.Method
	Getter    = js.Getter
	Setter    = js.Setter
)

// The kinds of cast.
const (
	As            = js.As
	Satisfies     = js.Satisfies
	NonNull       = js.NonNull
	Assertion     = js.Assertion
	Instantiation = js.Instantiation
)

func isPrivate(name *Ident) bool { return strings.HasPrefix(name.Name, "#") }

// isDirective reports whether s is a string alone, as "use strict" is.
func isDirective(s Stmt) bool {
	if s, ok := s.(*Evaluate); ok {
		literal, ok := s.X.(*Literal)
		return ok && literal.Kind == String
	}
	return false
}
