// Package code prepares the JavaScript in a template for output. It finds the
// names in each piece, decides where each lives, and copies the piece with
// those names rewritten: count becomes _ctx.count, or count.value.
package code

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// Expr is one piece of code: an expression, a handler's statements, or a parameter list.
type Expr struct {
	tree.Range        // in the file
	Text       string // with character references decoded; empty if it is blank
	Names      []Name // in order
	Shape      Shape
	Word       bool // Text is one name or keyword, with no space around it

	// Loose code needs parentheses to be an operand, as "a, b" does. A loose
	// parameter list cannot be continued, as "...rest" cannot.
	Loose bool

	// What Scope.Resolve finds.
	Const Constness
	Reach Reach

	place       tree.Place
	verbatim    bool // Text is written just so in the file
	varies      bool // it reads a variable, or calls or looks into a value that has a name
	variable    bool // it is one name, once parentheses and casts are taken off
	typed       bool // it has TypeScript in it
	endsInType  bool // as "a as B" does
	unbalanced  bool // it is valid only in parentheses, as "a) + (b" is
	misread     bool // it was read as statements, and must be valid as a value
	needsVerify bool // it may be valid only outside a module, or only with TypeScript
}

// Simple reports whether Vue keeps the code in one piece. Some of its shortcuts apply only to such code.
func (e *Expr) Simple() bool { return e.Word || len(e.Names) == 0 }

// VariableKind returns the kind of the binding that resolved code is the name of, if it is one.
func (e *Expr) VariableKind() script.BindingKind {
	if !e.variable {
		return 0
	}
	return e.Names[0].kind
}

// Shape is the kind of an expression, once parentheses and casts are taken off.
type Shape uint8

// The shapes.
const (
	Other    Shape = iota
	Path           // a variable or a member, which can be called or assigned to
	Function       // a function that is written in place
	Chain          // a Path with "?.", which cannot be assigned to
)

// Constness is how much is known of a value before it is rendered. Each level includes those below it.
type Constness uint8

// The levels.
const (
	Varying  Constness = iota
	Stable             // the same in each render of one instance, so it needs no patch
	Shared             // the same for all instances, so it can be hoisted
	Foldable           // known while compiling, so it can become HTML
)

// Name is an identifier in an Expr, other than the key of a property.
type Name struct {
	Text       string
	Start, End int32 // in the Expr's Text
	Role       Role

	use       use
	shorthand bool // it is the key of its property too
	inNew     bool // it starts what "new" is applied to

	// For an assignment, the operator and the value; for ++ and --, the whole operation.
	operation tree.Range

	// What Scope.Resolve finds.
	home home
	kind script.BindingKind
}

// Role is what a name is to the code around it.
type Role uint8

// The roles.
const (
	Mention  Role = iota // a property, a label, or the code's own variable
	Free                 // a variable that the code does not declare
	Global               // free, and one of JavaScript's that templates may use
	Declared             // a parameter that the template's code may use
)

// use is what is done to a free variable.
type use uint8

const (
	read         use = iota
	assigned         // a = b, a += b
	updated          // a++
	destructured     // [a] = b, and any other way to write it
)

// home is where a name is looked up when the code runs.
type home uint8

const (
	asWritten home = iota
	inComponent
)
