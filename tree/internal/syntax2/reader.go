// Package syntax2 is the grammar of what stands inside a Vue 2 template's texts
// and attributes. Package vue2 compiles by it and package expr analyses by it,
// so the two agree on what is code.
//
// Vue 2 does not parse JavaScript, but guesses at its shape. The guesses are
// stated in internal/spec/values, and this package assembles their tokens.
package syntax2

import (
	"cmp"
	"iter"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/values"
)

// Part is a range of a string, in bytes.
type Part struct{ Start, End int }

// In returns the text of the part.
func (p Part) In(s string) string { return s[p.Start:p.End] }

// trimmed returns s[start:end] without outer whitespace.
func trimmed(s string, start, end int) Part {
	start = end - len(jstext.TrimStart(s[start:end]))
	return Part{start, start + len(jstext.TrimEnd(s[start:end]))}
}

// Reader reads decoded texts and values, and reuses its memory. A list that one
// of its methods returns lasts until that method is called again.
type Reader struct {
	machine values.Scanner
	batch   [16]values.Token

	open, close string
	flags       values.Flags

	interpolations, stages []Part
	gauge                  budget.Gauge[[2]Part] // for the longer of those
}

// Count has an account, which may be nil, pay for the lists from now on.
func (r *Reader) Count(account *budget.Account) { r.gauge.Start(account) }

// SetDelimiters chooses what encloses an interpolation. Two empty strings mean the default.
// It must be called before the methods that look for interpolations.
func (r *Reader) SetDelimiters(open, closer string) {
	r.open, r.close, r.flags = cmp.Or(open, "{{"), cmp.Or(closer, "}}"), 0
	if open != "" || closer != "" {
		r.flags = values.FlagNoCRLF
	}
}

// start has the machine read s from an entry state.
func (r *Reader) start(s string, entry values.State) {
	r.machine.Reset(s)
	r.machine.Seek(0, entry)
}

// tokens yields what is left of the machine's tokens.
func (r *Reader) tokens() iter.Seq[values.Token] {
	return func(yield func(values.Token) bool) {
		for !r.machine.Done() {
			for _, token := range r.machine.Scan(r.batch[:0]) {
				if !yield(token) {
					return
				}
			}
		}
	}
}

// Interpolations returns the code between each pair of delimiters in text, with its whitespace.
func (r *Reader) Interpolations(text string) []Part {
	if len(text) <= len(r.open)+len(r.close) || strings.IndexByte(text, r.open[0]) < 0 {
		return nil
	}
	r.start(text, values.StateInText)
	r.machine.RegOpen, r.machine.RegClose, r.machine.Flags = r.open, r.close, r.flags
	found := r.interpolations[:0]
	for token := range r.tokens() {
		if token.Kind == values.Interpolated {
			found = append(found, Part{token.Start, token.End})
			r.gauge.Reach(len(found))
			continue
		}
		// The next opening delimiter may itself hold the line end.
		lineEnd := strings.LastIndexAny(text[:token.End], "\r\u2028\u2029")
		r.machine.Seek(lineEnd-len(r.open)+1, values.StateInText)
	}
	r.interpolations = found
	return found
}

// Delimited widens one of the Interpolations by its delimiters.
func (r *Reader) Delimited(code Part) Part {
	return Part{code.Start - len(r.open), code.End + len(r.close)}
}

// Declarations yields the properties and the values of an inline style, without outer whitespace.
func (r *Reader) Declarations(style string) iter.Seq2[string, string] {
	return func(yield func(property, value string) bool) {
		r.start(style, values.StateInProperty)
		property := ""
		for token := range r.tokens() {
			if token.Kind == values.Property {
				property = style[token.Start : token.End-len(":")]
			} else if !yield(jstext.Trim(property), jstext.Trim(style[token.Start:token.End])) {
				return
			}
		}
	}
}
