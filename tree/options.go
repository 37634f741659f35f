package tree

import "github.com/vuelex/vuelex/lexer"

// Mode is what the input is taken to be.
type Mode = lexer.Mode

// The modes.
const (
	HTML = lexer.HTML // a template for the browser
	SFC  = lexer.SFC  // a whole .vue file
	Base = lexer.Base // a template for any platform, with no knowledge of HTML's tags
)

// Namespace is the markup language that an element belongs to.
type Namespace = lexer.Namespace

// The namespaces.
const (
	NamespaceHTML   = lexer.NamespaceHTML
	NamespaceSVG    = lexer.NamespaceSVG
	NamespaceMathML = lexer.NamespaceMathML
)

// Delimiters enclose an interpolation. An empty one stands for its default, "{{" or "}}".
type Delimiters = lexer.Delimiters

// Whitespace is Vue's option of that name.
type Whitespace uint8

// The whitespace modes.
const (
	DefaultWhitespace Whitespace = iota // Condense in Vue 3; Vue 2 has a mode of its own for it
	Condense
	Preserve
)

// Comments says whether a template's comments are kept.
type Comments uint8

// The choices for comments.
const (
	DefaultComments Comments = iota // as in Vue: kept in Vue 3, except in production code, and dropped in Vue 2
	KeepComments
	DropComments
)

// Options configure a parse. The zero value is Vue's default for a browser template.
type Options struct {
	Mode       Mode
	Whitespace Whitespace
	Comments   Comments
	Namespace  Namespace // of the top-level elements
	Delimiters Delimiters
	Limits     Limits

	// BlocksOnly, in SFC mode, builds the top level alone. What lies inside a
	// block is listed as skipped, and is not checked for errors.
	BlocksOnly bool

	// Recover gives a faulty input the tree that its author most likely meant, and
	// not the one that Vue builds. What lacks its closing quote, ">", delimiter, "-->"
	// or end tag is ended where it was meant to end, and is marked as Damaged. The
	// errors then name those mistakes, and leave out what merely follows from them.
	//
	// It changes nothing for an input without errors. In one with errors,
	// CheckExpression may be called twice for the same code.
	Recover bool

	// Tokenizer reads a changed syntax. Nil means Vue's own.
	Tokenizer *lexer.Tokenizer

	// The tag predicates are Vue's options of the same names. Nil means the mode's own.
	IsCustomElement    func(tag string) bool // never a component
	IsNativeTag        func(tag string) bool // any other tag is a component
	IsBuiltInComponent func(tag string) bool // a component even if it is native
	IsVoidTag          func(tag string) bool // never has content
	IsPreTag           func(tag string) bool // keeps its whitespace
	IsIgnoreNewlineTag func(tag string) bool // drops a newline after its start tag

	// CheckExpression, if set, is called for each piece of JavaScript where Vue
	// would parse it, so that its diagnostics come in Vue's order. It returns
	// nil for valid code. An error ends the parse and is returned without a
	// tree. Package expr has an implementation.
	CheckExpression func(src string, code Piece, place Place) (*Diagnostic, error)
}

// Place is where a piece of JavaScript stands, which decides its grammar and
// how character references in it were decoded.
type Place uint8

// The places.
const (
	InInterpolation Place = iota // an expression, decoded as text
	InArgument                   // an expression, not decoded; its range includes the brackets
	InValue                      // an expression, decoded as an attribute
	InHandler                    // the value of v-on: statements if it has a ";", or else an expression
	InParameters                 // the value of v-slot, or a v-for alias
)
