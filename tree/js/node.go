package js

import (
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/lexer/source"
)

// Range is a span of the file in bytes.
type Range = source.Range

// Node is any part of a syntax tree.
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
	Keyword // this, super, new.target, import.meta, or the import of import()
)

// Literal is an expression without parts.
type Literal struct {
	Range
	Kind LiteralKind
	Raw  string // the JavaScript, quotes and escapes included
}

// Value returns what a string stands for, without its quotes and escapes. For any other literal it returns Raw, and for nil "".
func (x *Literal) Value() string {
	if x == nil {
		return ""
	}
	if x.Kind != String || len(x.Raw) < 2 {
		return x.Raw
	}
	value, _ := unescape(x.Raw[1 : len(x.Raw)-1])
	return value
}

// Template is a template literal. It has one more text than expressions.
type Template struct {
	Range
	Tag      Expr  // or nil
	TypeArgs *Type // or nil
	Exprs    []Expr
	Texts    []TemplateText
}

// TemplateText is a stretch of a template's text, without the "`", "${" or "}" around it. It is no node.
type TemplateText struct {
	Range
	Raw string
}

// Value returns what the text stands for: its escapes are decoded, and each line ends in "\n".
func (t TemplateText) Value() string {
	value, _ := unescape(strings.ReplaceAll(strings.ReplaceAll(t.Raw, "\r\n", "\n"), "\r", "\n"))
	return value
}

// Array is an array literal or pattern.
type Array struct {
	Range
	Elements []Expr // nil for a hole
	brackets
}

// Object is an object literal or pattern.
type Object struct {
	Range
	Properties []Expr // each a *Property or a *Spread
	brackets
}

// brackets is what turning a literal into a pattern needs to know.
type brackets struct {
	trailingComma bool
	assigned      bool // it has been found to be a valid target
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

	// Only for the members of a class.
	Optional   bool // written with "?"
	Modifiers  Modifiers
	Decorators *Decorators // or nil
}

// Name returns the key as text, unless only running the code would tell.
func (property *Property) Name() (name string, known bool) {
	return keyName(property.Key, property.Computed)
}

func keyName(key Expr, computed bool) (name string, known bool) {
	switch key := key.(type) {
	case *Ident:
		if !computed {
			return key.Name, true
		}
	case *Literal:
		if key.Kind == Number {
			return numberName(key.Raw), true
		}
		if key.Kind == String {
			return key.Value(), true
		}
	case *Template:
		if key.Tag == nil && len(key.Texts) == 1 {
			return key.Texts[0].Value(), true
		}
	}
	return "", false
}

// numberName returns the key that a number makes: 0x10 and 16.0 both make "16".
func numberName(raw string) string {
	if n, err := strconv.ParseUint(raw, 0, 53); err == nil {
		return strconv.FormatUint(n, 10)
	}
	if n, err := strconv.ParseFloat(strings.ReplaceAll(raw, "_", ""), 64); err == nil && (n == 0 || 1e-6 <= n && n < 1e21) {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return raw
}

// nameOf returns the text of a name or a string.
func nameOf(x Expr) string {
	name, _ := keyName(x, false)
	return name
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
	chained     bool // there is a "?." here or before
}

// InOptionalChain reports whether m has a "?.", or follows one with no parenthesis
// between them, as in a?.b().c. Such a member cannot be assigned to.
func (m *Member) InOptionalChain() bool { return m != nil && m.chained }

// Call is a call, or the use of "new".
type Call struct {
	Range
	Callee   Expr
	TypeArgs *Type // or nil
	Args     []Expr
	New      bool
	Optional bool // written with "?."
	chained  bool // there is a "?." here or before
}

// Filter is "X | Name(Args)" in a Vue 2 template. Package expr makes it, and no module has one.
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
	Ambient                 bool // written with "declare"
}

// Class is a class, as an expression or a statement.
type Class struct {
	Range
	Name    *Ident // or nil
	Extends Expr   // or nil
	Members []Node // each a *Property, a static *Block, or the *Type of an index signature
	Ambient bool   // written with "declare"

	Abstract    bool
	Decorators  *Decorators // or nil
	TypeParams  *Type       // or nil
	ExtendsArgs *Type       // the type arguments after Extends, or nil
	Implements  []*TypeRef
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

// Typed is a pattern with TypeScript's "?", a type, a decorator or a modifier such as "private".
type Typed struct {
	Range
	Target   Expr
	Type     *Type // or nil
	Optional bool
	Property bool // a constructor's parameter with a modifier

	Modifiers  Modifiers
	Decorators *Decorators // or nil
}

// Decorators is the decorators before a class, a member or a parameter.
type Decorators struct {
	Range
	List []Expr // without their "@"
}

// Modifiers is a set of TypeScript's words before a member, a parameter or a type parameter.
type Modifiers uint16

// The modifiers.
const (
	PublicModifier Modifiers = 1 << iota
	ProtectedModifier
	PrivateModifier
	DeclareModifier
	AbstractModifier
	StaticModifier
	OverrideModifier
	ReadonlyModifier
	ConstModifier
	InModifier
	OutModifier
)
