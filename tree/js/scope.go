package js

import (
	"cmp"
	"fmt"
	"slices"
)

// Scopes is what the names in a module mean.
type Scopes struct {
	Top  *Scope
	Refs []Ref // every use of a name, in the order of the source

	declared []definition // in the order of the source
}

type definition struct {
	name   *Ident
	symbol *Symbol
	next   int32 // the index of the next in the same scope
}

// SymbolOf returns what a name declares or refers to. It is nil for a free
// name, and for one that is no variable or type, such as a property or a label.
func (s *Scopes) SymbolOf(name *Ident) *Symbol {
	if ref := s.RefOf(name); ref != nil {
		return ref.Symbol
	}
	if name == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.declared, name.Start, func(d definition, at int32) int { return cmp.Compare(d.name.Start, at) })
	if !found || s.declared[i].name != name {
		return nil
	}
	return s.declared[i].symbol
}

// RefOf returns the use that name is, or nil if it is none.
func (s *Scopes) RefOf(name *Ident) *Ref {
	if name == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.Refs, name.Start, func(r Ref, at int32) int { return cmp.Compare(r.Ident.Start, at) })
	if !found || s.Refs[i].Ident != name {
		return nil
	}
	return &s.Refs[i]
}

// Scope is a part of the code that can declare names.
type Scope struct {
	Node    Node   // what opens it: a *Module, a *Function, a *Block, a loop and so on
	Parent  *Scope // nil for the top
	Symbols []*Symbol

	depth int32
}

// Meaning is what a name can stand for. TypeScript lets a value and a type share a name.
type Meaning uint8

// The meanings. A class has the first two, and an import all three.
const (
	ValueMeaning Meaning = 1 << iota
	TypeMeaning
	NamespaceMeaning // it can come before a dot in a type
)

// SymbolKind is what declares a name.
type SymbolKind uint8

// The kinds of symbol.
const (
	VarSymbol SymbolKind = iota
	LetSymbol
	ConstSymbol // also "using"
	FunctionSymbol
	ClassSymbol
	ParamSymbol // of a function or of a catch clause
	ImportSymbol
	EnumSymbol
	EnumMemberSymbol
	NamespaceSymbol
	TypeSymbol // an interface or an alias
	TypeParamSymbol
)

// String returns a word for the kind, such as "const", "param" or "enum member".
func (k SymbolKind) String() string {
	names := [...]string{"var", "let", "const", "function", "class", "param", "import", "enum", "enum member", "namespace", "type", "type param"}
	if int(k) >= len(names) {
		return fmt.Sprintf("SymbolKind(%d)", uint8(k))
	}
	return names[k]
}

// Symbol is something that a scope declares. Declarations that merge, such as
// those of a repeated "var", of overloads or of one interface, make one symbol.
type Symbol struct {
	Name        string
	Ident       *Ident // in its first declaration
	Declaration Node   // that one: a *Declaration, an *ImportSpecifier, the *Function that has the parameter, and so on
	Scope       *Scope
	Uses        []*Ref // in the order of the source
	Kind        SymbolKind
	Meaning     Meaning

	useCount int32
}

// Ref is a use of a name. Property names and labels are none.
type Ref struct {
	Ident  *Ident
	Symbol *Symbol // nil if the name is free
	Scope  *Scope  // the innermost around it

	// They are about the variable itself: "a.b = 1" reads a, and "a++" does both.
	Read, Write bool
	Shorthand   bool // it is a property's key too, as in { a }
	InType      bool // it is in a type, and so gone when the code runs

	meaning Meaning // that it looks for
}

// Resolve finds the scopes of a module. Several modules of one file, such as
// the two scripts of a component, share one top scope.
//
// An error wraps source.ErrLimit: the trees and their scopes together need
// more than 1 GiB of memory. A [Resolver] can have another limit.
func Resolve(modules ...*Module) (*Scopes, error) { return new(Resolver).Resolve(modules...) }
