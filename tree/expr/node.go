package expr

import "github.com/vuelex/vuelex/tree"

// Range is a span of the file in bytes. It covers the code as it is written:
// the range of the operation in "a &amp;&amp; b" is 14 bytes long.
type Range = tree.Range

// Node is any part of a syntax tree. These nodes have what the code in a template
// needs. Those of package js, which [Expression] has too, also have the parts of types.
type Node interface {
	Span() Range
	node()
}

// Expr is an expression or a pattern. Patterns are made of the nodes that they
// look like: *Ident, *Array, *Object, *Spread, *Assign for a default, and *Typed.
type Expr interface {
	Node
	expr()
}

// Ident is a name: a variable, a property, a label, or a "#private" member.
type Ident struct {
	Range
	Name string // with escapes decoded
}

// LiteralKind tells literals apart.
type LiteralKind uint8

// The kinds of literal.
const (
	Number LiteralKind = iota
	BigInt
	String
	Regexp
	Boolean
	Null
	Keyword // this, super, new.target, or the import of import()
)

// Literal is an expression without parts.
type Literal struct {
	Range
	Kind LiteralKind
	Raw  string // the JavaScript, quotes and escapes included
}

// Template is a template literal.
type Template struct {
	Range
	Tag      Expr  // or nil
	TypeArgs *Type // or nil
	Exprs    []Expr
}

// Array is an array literal or pattern.
type Array struct {
	Range
	Elements []Expr // nil for a hole
}

// Object is an object literal or pattern.
type Object struct {
	Range
	Properties []Expr // each a *Property or a *Spread
}

// PropertyKind tells the members of objects and classes apart.
type PropertyKind uint8

// The kinds of property.
const (
	Field     PropertyKind = iota // key: value, or a class's key = value
	Shorthand                     // the Key is also the Value, or the Target of a Value that gives a default
	Method
	Getter
	Setter
)

// Property is a member of an object or a class.
type Property struct {
	Range
	Key      Expr
	Type     *Type // of a class's field, or nil
	Value    Expr  // a *Function for methods and accessors; nil for a class's field that has none
	Kind     PropertyKind
	Computed bool // the key is in brackets
	Static   bool
}

// Spread is "...X", which in a pattern takes the rest.
type Spread struct {
	Range
	X Expr
}

// Unary is an operator with one operand. That includes "++", "await", "yield" and "yield*".
type Unary struct {
	Range
	Op      string
	X       Expr // nil for a bare yield
	Postfix bool
}

// Binary is an arithmetic, relational or logical operation.
type Binary struct {
	Range
	Op   string
	X, Y Expr
}

// Assign is an assignment, or a pattern with its default or initial value.
type Assign struct {
	Range
	Op            string // "=", "+=" and so on
	Target, Value Expr
}

// Conditional is "Test ? Then : Else".
type Conditional struct {
	Range
	Test, Then, Else Expr
}

// Member is "X.Property" or "X[Property]".
type Member struct {
	Range
	X, Property Expr
	Computed    bool // written with brackets
	Optional    bool // written with "?."
}

// Call is a call, or the use of "new".
type Call struct {
	Range
	Callee   Expr
	TypeArgs *Type // or nil
	Args     []Expr
	New      bool
	Optional bool // written with "?."
}

// Filter is Vue 2's "X | Name(Args)".
//
// Vue copies any code after the arguments, as in "X | f(a)(b)" or "X | f(a) + b".
// That code lies in the filter's range, and its operands come last in Args.
type Filter struct {
	Range
	X    Expr
	Name *Ident
	Args []Expr
}

// Sequence is expressions joined by commas.
type Sequence struct {
	Range
	List []Expr
}

// Paren is an expression in parentheses.
type Paren struct {
	Range
	X Expr
}

// Params is a parameter list. Its range includes the parentheses, if it has any.
type Params struct {
	Range
	List []Expr
}

// Function is a function, a method or an arrow function, as an expression or a statement.
type Function struct {
	Range
	Name       *Ident // or nil
	TypeParams *Type  // or nil
	Params     *Params
	Result     *Type // or nil
	Body       Node  // a *Block, an arrow's Expr, or nil for a signature

	Arrow, Async, Generator bool
}

// Class is a class, as an expression or a statement.
type Class struct {
	Range
	Name    *Ident // or nil
	Extends Expr   // or nil
	Members []Node // each a *Property, a static *Block, or the *Type of an index signature
	Ambient bool   // written with "declare"
}

// CastKind tells TypeScript's operators apart.
type CastKind uint8

// The kinds of cast.
const (
	As            CastKind = iota // X as Type
	Satisfies                     // X satisfies Type
	NonNull                       // X!
	Assertion                     // <Type>X
	Instantiation                 // X<Type>
)

// Cast is an expression with a TypeScript operator, which leaves its value as it is.
type Cast struct {
	Range
	Kind CastKind
	X    Expr
	Type *Type // nil for NonNull
}

// Typed is a pattern with TypeScript's "?", a type or a modifier such as "private".
type Typed struct {
	Range
	Target   Expr
	Type     *Type // or nil
	Optional bool
	Property bool // a constructor's parameter with a modifier
}

// Type is TypeScript that is checked but has no parts in the tree, as no name
// in it is a reference: a type, or type parameters or arguments with their
// angle brackets. As a statement it declares a type, an enum or a namespace.
type Type struct {
	Range
}

func (*Ident) node()       {}
func (*Literal) node()     {}
func (*Template) node()    {}
func (*Array) node()       {}
func (*Object) node()      {}
func (*Property) node()    {}
func (*Spread) node()      {}
func (*Unary) node()       {}
func (*Binary) node()      {}
func (*Assign) node()      {}
func (*Conditional) node() {}
func (*Member) node()      {}
func (*Call) node()        {}
func (*Filter) node()      {}
func (*Sequence) node()    {}
func (*Paren) node()       {}
func (*Params) node()      {}
func (*Function) node()    {}
func (*Class) node()       {}
func (*Cast) node()        {}
func (*Typed) node()       {}
func (*Type) node()        {}

func (*Ident) expr()       {}
func (*Literal) expr()     {}
func (*Template) expr()    {}
func (*Array) expr()       {}
func (*Object) expr()      {}
func (*Property) expr()    {}
func (*Spread) expr()      {}
func (*Unary) expr()       {}
func (*Binary) expr()      {}
func (*Assign) expr()      {}
func (*Conditional) expr() {}
func (*Member) expr()      {}
func (*Call) expr()        {}
func (*Filter) expr()      {}
func (*Sequence) expr()    {}
func (*Paren) expr()       {}
func (*Function) expr()    {}
func (*Class) expr()       {}
func (*Cast) expr()        {}
func (*Typed) expr()       {}
