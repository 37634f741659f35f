// Package source has what every layer shares: ranges, diagnostics, limits, and
// the options that say what kind of text is read. It depends on no tokenizer.
//
// Packages lexer and tree declare these names again, as aliases, so a program
// that uses either need not import this one.
package source

// Range is a span of the source in bytes, from Start up to but not including End.
type Range struct {
	Start, End int32
}

// Span returns r. Nodes and tokens embed their Range, and so have this method.
func (r Range) Span() Range { return r }

// Len returns the number of bytes in r.
func (r Range) Len() int { return int(r.End - r.Start) }

// In returns the text of r as it is written in src.
func (r Range) In(src string) string { return src[r.Start:r.End] }
