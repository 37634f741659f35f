package expr

import (
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Range is a span of the file in bytes. It covers the code as it is written:
// the range of the operation in "a &amp;&amp; b" is 14 bytes long.
type Range = tree.Range

// These nodes are those of package js, which describes their fields. Only Filter is this package's own.

// Node is any part of a syntax tree.
type Node = js.Node

// Expr is an expression or a pattern. Patterns are made of the nodes that they
// look like: *Ident, *Array, *Object, *Spread, *Assign for a default, and *Typed.
type Expr = js.Expr

// Ident is a name: a variable, a property, a label, or a "#private" member.
type Ident = js.Ident

// LiteralKind tells literals apart.
type LiteralKind = js.LiteralKind

// Literal is an expression without parts.
type Literal = js.Literal

// Template is a template literal.
type Template = js.Template

// Array is an array literal or pattern.
type Array = js.Array

// Object is an object literal or pattern.
type Object = js.Object

// PropertyKind tells the members of objects and classes apart.
type PropertyKind = js.PropertyKind

// Property is a member of an object or a class.
type Property = js.Property

// Spread is "...X", which in a pattern takes the rest.
type Spread = js.Spread

// Unary is an operator with one operand. That includes "++", "await", "yield" and "yield*".
type Unary = js.Unary

// Binary is an arithmetic, relational or logical operation.
type Binary = js.Binary

// Assign is an assignment, or a pattern with its default or initial value.
type Assign = js.Assign

// Conditional is "Test ? Then : Else".
type Conditional = js.Conditional

// Member is "X.Property" or "X[Property]".
type Member = js.Member

// Call is a call, or the use of "new".
type Call = js.Call

// Sequence is expressions joined by commas.
type Sequence = js.Sequence

// Paren is an expression in parentheses.
type Paren = js.Paren

// Params is a parameter list. Its range includes the parentheses, if it has any.
type Params = js.Params

// Function is a function, a method or an arrow function, as an expression or a statement.
type Function = js.Function

// Class is a class, as an expression or a statement.
type Class = js.Class

// CastKind tells TypeScript's operators apart.
type CastKind = js.CastKind

// Cast is an expression with a TypeScript operator, which leaves its value as it is.
type Cast = js.Cast

// Typed is a pattern with TypeScript's "?", a type or a modifier such as "private".
type Typed = js.Typed

// Type is TypeScript in which no name is a reference: a type, or type parameters or
// arguments with their angle brackets. Its field X has the parts. As a statement it
// declares a type, an enum or a namespace, and has none.
type Type = js.Type

// Stmt is a statement. A *Function, a *Class and a *Type are statements too.
type Stmt = js.Stmt

// Block is a list of statements. Only a handler's own has no braces.
type Block = js.Block

// Evaluate is an expression used as a statement.
type Evaluate = js.Evaluate

// Declaration declares variables.
type Declaration = js.Declaration

// If is an if statement.
type If = js.If

// For is "for (Init; Test; Update) Body". All but Body may be nil.
type For = js.For

// ForEach is a for…in or for…of loop.
type ForEach = js.ForEach

// While is a while or do…while loop.
type While = js.While

// With is a with statement.
type With = js.With

// Jump is a return, throw, break, continue or debugger statement.
type Jump = js.Jump

// Labeled is a statement with a label.
type Labeled = js.Labeled

// Switch is a switch statement.
type Switch = js.Switch

// Case is a clause of a switch statement.
type Case = js.Case

// Try is a try statement. All but Body may be nil.
type Try = js.Try

// Empty is a statement that does nothing, such as a lone ";".
type Empty = js.Empty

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
