package js

// Module is the tree of a whole file, or of a script in a larger file.
type Module struct {
	Range
	Source   string // the whole file, which all ranges refer to
	Body     []Stmt
	Comments []Comment // in order

	// For Resolve.
	names int // at least as many as it has
	bytes int // the memory that it was counted as
}

// Comment is a comment with its "//" or its "/*" and "*/". It is no node.
type Comment struct {
	Range
	Text string
}

// Import is an import declaration.
type Import struct {
	Range
	Specifiers []*ImportSpecifier
	Source     *Literal
	Attributes *Object // after "with", or nil
	TypeOnly   bool    // written "import type"
}

// ImportKind tells the ways to import a name apart.
type ImportKind uint8

// The kinds of import.
const (
	NamedImport     ImportKind = iota // { a } or { a as b }
	DefaultImport                     // a
	NamespaceImport                   // * as a
)

// ImportSpecifier is one name that an import declares.
type ImportSpecifier struct {
	Range
	Imported Expr // of a NamedImport: an *Ident or a string. Without "as" it is Local itself
	Local    *Ident
	Kind     ImportKind
	TypeOnly bool // written with a "type" of its own
}

// Name returns the name that the other module exports: a name, "default" or "*".
func (s *ImportSpecifier) Name() string {
	switch s.Kind {
	case DefaultImport:
		return "default"
	case NamespaceImport:
		return "*"
	}
	return nameOf(s.Imported)
}

// ImportAlias is TypeScript's "import Name = Target" or "import Name = require(Source)".
type ImportAlias struct {
	Range
	Name     *Ident
	Target   Expr     // an *Ident or a *Member, or nil
	Source   *Literal // or nil
	TypeOnly bool
}

// Export is "export" before a declaration.
type Export struct {
	Range
	// A *Declaration, *Function, *Class, *Interface, *TypeAlias, *Enum, *Namespace or *ImportAlias.
	Declaration Stmt
}

// ExportDefault is "export default X".
type ExportDefault struct {
	Range
	// An Expr or an *Interface. A *Function or a *Class that has a name declares it.
	X Node
}

// ExportList is "export { a, b as c }", with or without "from".
type ExportList struct {
	Range
	Specifiers []*ExportSpecifier
	Source     *Literal // or nil
	Attributes *Object  // after "with", or nil
	TypeOnly   bool     // written "export type"
}

// ExportSpecifier is "Local as Exported". Each is an *Ident or a string, and without "as" they are one node.
type ExportSpecifier struct {
	Range
	Local, Exported Expr
	TypeOnly        bool // written with a "type" of its own
}

// Names returns the two names, without any quotes.
func (s *ExportSpecifier) Names() (local, exported string) {
	return nameOf(s.Local), nameOf(s.Exported)
}

// ExportAll is "export * from Source" or "export * as As from Source".
type ExportAll struct {
	Range
	As         Expr // an *Ident or a string, or nil
	Source     *Literal
	Attributes *Object // after "with", or nil
	TypeOnly   bool
}

// Name returns the name after "as", or "".
func (e *ExportAll) Name() string { return nameOf(e.As) }

// ExportAssign is TypeScript's "export = X".
type ExportAssign struct {
	Range
	X Expr
}

// ExportGlobal is TypeScript's "export as namespace Name".
type ExportGlobal struct {
	Range
	Name *Ident
}
