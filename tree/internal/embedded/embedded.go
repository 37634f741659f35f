// Package embedded describes the code that is embedded in a template, as package
// expr hands it to js.Parser.ParseEmbedded.
package embedded

import (
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/lexer/source"
)

// Range is a span of the file in bytes.
type Range = source.Range

// Goal is what a piece of code is read as. None is strict, or part of a module.
type Goal uint8

// The goals.
const (
	Item         Goal = iota // one expression, as it is read between parentheses
	Expression               // expressions joined by commas
	Script                   // statements
	FunctionBody             // statements that may return
)

// Frame is tokens that are played around the code, and take no room.
type Frame struct{ Before, After []lex.Kind }

// Piece is a request to read code, and after that what went wrong.
type Piece struct {
	Code     Source
	Goal     Goal
	Frame    *Frame // or nil
	Plain    bool   // the code is JavaScript without TypeScript, and stands in a function
	Mend     bool   // faulty code is repaired first, as js.Options.Recover says
	MaxDepth int
	Account  *budget.Account // or nil. It counts the nodes from the next sweep on
	Sweep    bool            // the nodes of earlier pieces may be reused; the parser clears this

	Fault   Fault
	Refusal error       // wraps source.ErrLimit
	Tokens  []lex.Token // with a frame, all that were scanned. Their offsets are in Code.Text
}

// Fault is a syntax error. Most are forgotten when the parser tries another
// reading, so the message is put together late.
type Fault struct {
	Culprit Range
	Format  string // empty if there is no fault; "%s" stands for Detail, and "%w" for Wanted
	Detail  string // from the source
	Wanted  string
}

// Failed reports whether there is a fault.
func (f *Fault) Failed() bool { return f.Format != "" }

// Message returns the fault in words.
func (f *Fault) Message() string {
	return strings.Replace(strings.Replace(f.Format, "%w", f.Wanted, 1), "%s", message.Clip(f.Detail), 1)
}

// What is wanted in a list in parentheses: at the end of the code, and elsewhere.
const (
	WantedParen        = `")"`
	WantedCommaOrParen = `"," or ")"`
)
