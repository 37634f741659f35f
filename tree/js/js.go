// Package js reads JavaScript and TypeScript: whole modules, with JSX,
// decorators, types and comments. It accepts what Babel's parser accepts when
// Vue's compiler sets it up for a script's language, early errors included.
//
// [Parse] gives the tree of a file, and [ParseRange] that of a script within a
// larger one. [Inspect] and [Preorder] walk a tree, and [ParentsIn] leads back up. [Resolve] finds each name's
// declaration and its uses; parsing alone spends no time on that.
//
// Ranges are bytes of the file. Patterns are made of the nodes that they look
// like, and parentheses are nodes.
package js

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/lexer/source"
)

// Lang is a language that scripts are written in.
type Lang uint8

// The languages.
const (
	JS  Lang = iota
	JSX      // JavaScript with JSX
	TS       // TypeScript, with its decorators
	TSX      // TypeScript with JSX, and so without <Type>casts
	DTS      // a declaration file, in which all stands as if under "declare"
)

// LangOf returns the language that a script's lang attribute or a file's name
// stands for, such as "ts" or "index.d.ts". An empty name stands for JS.
func LangOf(name string) (lang Lang, known bool) {
	dot := strings.LastIndexByte(name, '.')
	switch name[dot+1:] {
	case "js", "mjs", "cjs":
		return JS, true
	case "jsx":
		return JSX, true
	case "ts", "mts", "cts":
		if dot >= 0 && strings.HasSuffix(name[:dot], ".d") {
			return DTS, true
		}
		return TS, true
	case "tsx", "mtsx":
		return TSX, true
	}
	return JS, name == ""
}

// String returns "js", "jsx", "ts", "tsx" or "d.ts".
func (l Lang) String() string {
	if l > DTS {
		return fmt.Sprintf("Lang(%d)", uint8(l))
	}
	return [...]string{"js", "jsx", "ts", "tsx", "d.ts"}[l]
}

// HasTypes reports whether l is a kind of TypeScript.
func (l Lang) HasTypes() bool { return l >= TS }

// Options say how to read a module. The zero value reads JavaScript.
type Options struct {
	Lang Lang

	// Recover gives a tree along with a syntax error. What is half-typed is
	// finished with nodes that take no room, among them an *Ident without a name
	// where a name or an expression is missing. What fits nowhere is left out.
	Recover bool

	Limits source.Limits // ExpressionDepth bounds the nesting of statements and types too
}

// A Parser reuses its memory from one call to the next, so each tree is valid
// only until the next call. The zero value is ready. It is not safe for concurrent use.
type Parser struct {
	parser parser
	module Module
	meter  budget.Meter
}

// Parse reads src as a module. An error is a *source.ErrorList that holds the first
// syntax error, or wraps source.ErrLimit. No tree comes with it, but see Options.Recover.
func Parse(src string, opts Options) (*Module, error) {
	return new(Parser).Parse(src, opts)
}

// ParseRange is Parse for a part of src, such as the content of a <script> block.
func ParseRange(src string, within Range, opts Options) (*Module, error) {
	return new(Parser).ParseRange(src, within, opts)
}

// Parse is like the function Parse.
func (p *Parser) Parse(src string, opts Options) (*Module, error) {
	return p.ParseRange(src, Range{End: int32(len(src))}, opts)
}
