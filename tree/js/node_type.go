package js

// Type is where TypeScript is attached to JavaScript. X has the same range, and is
//
//   - the type itself, in a field named Type or Result;
//   - a *TypeArgs or a *TypeParams, in the fields of those names;
//   - the *TypeMember of an index signature, among the members of a class.
type Type struct {
	Range
	X TypeExpr
}

// Args returns the type arguments that t holds. It takes nil.
func (t *Type) Args() []TypeExpr {
	if args, ok := t.content().(*TypeArgs); ok {
		return args.List
	}
	return nil
}

// Params returns the type parameters that t holds. It takes nil.
func (t *Type) Params() []*TypeParam {
	if params, ok := t.content().(*TypeParams); ok {
		return params.List
	}
	return nil
}

func (t *Type) content() TypeExpr {
	if t == nil {
		return nil
	}
	return t.X
}

// TypeExpr is a type, or whatever else a [Type] can hold.
type TypeExpr interface {
	Node
	typeExpr()
}

// TypeArgs is type arguments with their angle brackets.
type TypeArgs struct {
	Range
	List []TypeExpr
}

// TypeParams is type parameters with their angle brackets.
type TypeParams struct {
	Range
	List []*TypeParam
}

// TypeParam is "Name extends Constraint = Default".
type TypeParam struct {
	Range
	Name                *Ident
	Constraint, Default TypeExpr // either may be nil
	Modifiers           Modifiers
}

// KeywordType is a type that is one reserved word: any, bigint, boolean,
// intrinsic, never, null, number, object, string, symbol, this, undefined, unknown or void.
type KeywordType struct {
	Range
	Name string
}

// LiteralType is a string, a number or a boolean used as a type.
type LiteralType struct {
	Range
	Value    *Literal
	Negative bool // a "-" comes first
}

// TemplateType is a template literal used as a type. It has one more text than types.
type TemplateType struct {
	Range
	Texts []TemplateText
	Types []TypeExpr
}

// TypeRef is a type's name with its arguments. The "const" of "as const" is one too.
type TypeRef struct {
	Range
	Name Expr // an *Ident, or a *Member for a.b.c
	Args []TypeExpr
}

// TypeQuery is "typeof Name<Args>".
type TypeQuery struct {
	Range
	Name Expr // an *Ident, or a *Member for a.b.c
	Args []TypeExpr
}

// ImportType is "import(Source).Name<Args>", with or without "typeof" before it.
type ImportType struct {
	Range
	Source     *Literal
	Attributes *Object // after "with", or nil
	Name       Expr    // an *Ident, a *Member for a.b.c, or nil
	Args       []TypeExpr
	Typeof     bool
}

// ArrayType is "Element[]".
type ArrayType struct {
	Range
	Element TypeExpr
}

// IndexedType is "X[Index]".
type IndexedType struct {
	Range
	X, Index TypeExpr
}

// TupleType is types in square brackets.
type TupleType struct {
	Range
	Elements []*TupleElement
}

// TupleElement is an item of a tuple type, at its longest "...Label?: Type".
type TupleElement struct {
	Range
	Label          *Ident // or nil
	Type           TypeExpr
	Optional, Rest bool
}

// UnionType is types joined by "|". After a leading "|" there may be only one.
type UnionType struct {
	Range
	List []TypeExpr
}

// IntersectionType is types joined by "&". After a leading "&" there may be only one.
type IntersectionType struct {
	Range
	List []TypeExpr
}

// FunctionType is "<TypeParams>(Params) => Result", or the signature of a [TypeMember].
type FunctionType struct {
	Range
	TypeParams    []*TypeParam
	Params        *Params
	Result        TypeExpr // nil for a signature that has none
	New, Abstract bool
}

// ObjectType is members in braces: a type literal, or the body of an interface.
type ObjectType struct {
	Range
	Members []*TypeMember
}

// TypeMemberKind tells the members of a type apart.
type TypeMemberKind uint8

// The kinds of member.
const (
	PropertySignature  TypeMemberKind = iota // key: Type
	MethodSignature                          // key(params): Result
	GetterSignature                          // get key(): Result
	SetterSignature                          // set key(param)
	CallSignature                            // (params): Result
	ConstructSignature                       // new (params): Result
	IndexSignature                           // [name: KeyType]: Type
)

// TypeMember is a member of an object type. Its range includes the ";" or "," that ends it.
type TypeMember struct {
	Range
	// Key is nil for a call or construct signature, and the *Typed name for an index signature.
	Key Expr
	// Type is that of a property or an index signature, or nil if it has none.
	// For all other kinds it is a *FunctionType.
	Type                         TypeExpr
	Kind                         TypeMemberKind
	Computed, Optional, Readonly bool
}

// Name returns the member's key as text, unless it has none or only running the code would tell.
func (m *TypeMember) Name() (name string, known bool) { return keyName(m.Key, m.Computed) }

// MappedModifier is what a mapped type does to "readonly" or to "?".
type MappedModifier uint8

// The modifiers.
const (
	ModifierKept    MappedModifier = iota
	ModifierAdded                  // written plainly, or with "+"
	ModifierRemoved                // written with "-"
)

// MappedType is "{ [Key in Keys as As]: Value }".
type MappedType struct {
	Range
	Key                *Ident
	Keys               TypeExpr
	As, Value          TypeExpr // either may be nil
	Readonly, Optional MappedModifier
}

// ConditionalType is "Check extends Extends ? Then : Else".
type ConditionalType struct {
	Range
	Check, Extends, Then, Else TypeExpr
}

// InferType is "infer Name extends Constraint".
type InferType struct {
	Range
	Name       *Ident
	Constraint TypeExpr // or nil
}

// TypeOperator is "keyof X", "readonly X" or "unique X".
type TypeOperator struct {
	Range
	Op string
	X  TypeExpr
}

// ParenType is a type in parentheses.
type ParenType struct {
	Range
	X TypeExpr
}

// TypePredicate is the result "Name is Type", "asserts Name is Type" or "asserts Name".
type TypePredicate struct {
	Range
	Name    *Ident   // a parameter, or "this"
	Type    TypeExpr // or nil
	Asserts bool
}

// Interface declares an interface.
type Interface struct {
	Range
	Name       *Ident
	TypeParams []*TypeParam
	Extends    []*TypeRef
	Body       *ObjectType
	Ambient    bool // written with "declare"
}

// TypeAlias is "type Name<TypeParams> = Type".
type TypeAlias struct {
	Range
	Name       *Ident
	TypeParams []*TypeParam
	Type       TypeExpr
	Ambient    bool // written with "declare"
}

// Enum declares an enum.
type Enum struct {
	Range
	Name    *Ident
	Members []*Property // each a Field, whose Value may be nil
	Const   bool
	Ambient bool // written with "declare"
}

// Namespace is "namespace a.b { … }", "module 'name' { … }" or "global { … }".
type Namespace struct {
	Range
	Path    []*Ident // a and b; none for the other two forms
	Source  *Literal // the name in quotes, or nil
	Body    *Block   // nil in "declare module 'name';"
	Global  bool
	Ambient bool // written with "declare"
}
