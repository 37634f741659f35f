// Package usual reads the code that templates are mostly made of, several times
// faster than package js. It declines all other code, valid or not.
package usual

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/jstext"
	lex "github.com/vuelex/vuelex/internal/generated/usual"
)

// Reader keeps what it has found in the latest code. The zero Reader is ready.
type Reader struct {
	Names []lex.Token // in order, without the keys of objects, true, false and null

	scanner lex.Scanner
}

// mostParameters is how many are compared with each other.
const mostParameters = 16

// Read reports whether code is a usual expression, or usual parameters. Such
// code is valid, writes nothing, and nests less deeply than it is long.
func (r *Reader) Read(code string, parameters bool) bool {
	s := &r.scanner
	s.Reset(code)
	if parameters {
		s.Seek(0, lex.StateParameters)
	}
	names := s.Scan(r.Names[:0])
	for !s.Done() {
		names = s.Scan(names)
	}
	r.Names = names
	if s.Flags&lex.FlagAccepted == 0 || parameters && !areFewAndUnlike(code, names) {
		return false
	}
	for i := len(names) - 1; i >= 0; i-- {
		t := &names[i]
		if name := code[t.Start:t.End]; t.Kind != lex.Property && !jstext.IsOrdinary(name) && jstext.IsSpecial(name) {
			if t.Kind != lex.Variable || name != "true" && name != "false" && name != "null" {
				return false
			}
			r.Names = slices.Delete(r.Names, i, i+1)
		}
	}
	return true
}

func areFewAndUnlike(code string, names []lex.Token) bool {
	if len(names) > mostParameters {
		return false
	}
	for i, a := range names {
		if slices.ContainsFunc(names[:i], func(b lex.Token) bool { return code[a.Start:a.End] == code[b.Start:b.End] }) {
			return false
		}
	}
	return true
}

// IsOperation reports whether the expression has an operator outside all brackets.
func (r *Reader) IsOperation() bool { return r.scanner.Flags&lex.FlagOperated != 0 }

// IsMember reports whether an expression that is no operation ends in a property or an index.
func (r *Reader) IsMember() bool { return r.scanner.Flags&lex.FlagMember != 0 }

// IsOptional reports whether the expression has a "?." outside all brackets.
func (r *Reader) IsOptional() bool { return r.scanner.Flags&lex.FlagOptional != 0 }
