// Package mapped builds a text out of generated code and parts of a source. It keeps
// what TypeScript needs to lead back: the mappings, and where errors count.
package mapped

import (
	"slices"

	"github.com/vuelex/vuelex/lexer/source"
)

// Kind is how the positions of a Mapping correspond. The values are TypeScript's.
type Kind uint8

// The kinds of mapping.
const (
	Verbatim Kind = iota // both ranges hold the same text
	Atom                 // the ranges correspond only as wholes
	Alias                // an atom that spells one name in two ways
)

// Features is a set of an editor's features that may follow a Mapping. The bits are TypeScript's.
type Features uint32

// The sets in use.
const (
	NoFeatures  Features = 0
	AllFeatures Features = 1<<20 - 1

	// Navigation is for a second copy of a text, which must not repeat its hints and symbols.
	Navigation = definition | typeDefinition | references | rename

	// Naming is for a name that the source spells in its own way, and so cannot be edited.
	Naming = hover | definition | typeDefinition | references

	hover, definition, typeDefinition, references, rename Features = 1, 8, 16, 64, 256
)

// A Mapping joins a range of the text to one of the source.
type Mapping struct {
	Generated, Original source.Range
	Kind                Kind
	Features            Features
}

// A Directive drops the errors that start in a range of the text.
type Directive struct {
	Generated source.Range

	// Expected is the comment that asks for an error there. It is empty if none is expected.
	Expected source.Range
}

// Text is the result of a Buffer. Both lists are ordered by their generated ranges, which do not overlap.
type Text struct {
	Code       string
	Mappings   []Mapping
	Directives []Directive
}

// A Buffer builds a Text. An error counts only if it starts in a mapped range that was not written muted.
type Buffer struct {
	src      string
	code     []byte
	mappings []Mapping
	counted  []Directive // where errors count, or are expected
	muted    int
	expects  bool // the last of counted is still open
}

// New returns an empty buffer for a source.
func New(src string) *Buffer { return &Buffer{src: src, code: make([]byte, 0, 2*len(src)+1024)} }

// Size estimates the bytes that the buffer holds.
func (b *Buffer) Size() int { return len(b.code) + 24*len(b.mappings) + 16*len(b.counted) }

// Write adds generated code.
func (b *Buffer) Write(parts ...string) {
	for _, part := range parts {
		b.code = append(b.code, part...)
	}
}

// Copy adds a part of the source.
func (b *Buffer) Copy(r source.Range) { b.Map(r.In(b.src), r, AllFeatures) }

// Point adds generated code whose errors are shown at r.
func (b *Buffer) Point(code string, r source.Range) { b.add(code, r, Atom, NoFeatures) }

// Name adds the name that r stands for.
func (b *Buffer) Name(name string, r source.Range) {
	if name == r.In(b.src) {
		b.add(name, r, Verbatim, AllFeatures)
	} else {
		b.add(name, r, Alias, Naming)
	}
}

// Map adds code that stands for r, verbatim if it can.
func (b *Buffer) Map(code string, r source.Range, features Features) {
	if code == r.In(b.src) {
		b.add(code, r, Verbatim, features)
	} else {
		b.add(code, r, Atom, features&Naming)
	}
}

func (b *Buffer) add(code string, original source.Range, kind Kind, features Features) {
	if code == "" {
		return
	}
	at := source.Range{Start: int32(len(b.code)), End: int32(len(b.code) + len(code))}
	b.code = append(b.code, code...)
	b.mappings = append(b.mappings, Mapping{at, original, kind, features})
	if b.muted == 0 && !b.expects {
		b.counted = append(b.counted, Directive{Generated: at})
	}
}

// Muted calls write, and drops all errors in what it adds.
func (b *Buffer) Muted(write func()) {
	b.muted++
	write()
	b.muted--
}

// Unmapped calls write, and takes all that it adds for generated code.
func (b *Buffer) Unmapped(write func()) {
	mappings := len(b.mappings)
	b.Muted(write)
	b.mappings = b.mappings[:mappings]
}

// Expecting calls write, and demands an error in what it adds, on behalf of a comment.
// Errors in generated code meet that demand too, so write must add none that is faulty by design.
func (b *Buffer) Expecting(comment source.Range, write func()) {
	if b.muted > 0 || b.expects {
		write()
		return
	}
	start := int32(len(b.code))
	b.expects = true
	write()
	b.expects = false
	b.counted = append(b.counted, Directive{source.Range{Start: start, End: int32(len(b.code))}, comment})
}

// Try calls write, and takes back what it has added unless accept agrees.
func (b *Buffer) Try(write func(), accept func(added []byte) bool) bool {
	code, mappings, counted := len(b.code), len(b.mappings), len(b.counted)
	write()
	if accept(b.code[code:]) {
		return true
	}
	b.code, b.mappings, b.counted = b.code[:code], b.mappings[:mappings], b.counted[:counted]
	return false
}

// Text returns what has been built.
func (b *Buffer) Text() Text {
	text := Text{Code: string(b.code), Mappings: slices.Clip(b.mappings)}
	var from int32
	ignore := func(to int32) {
		if from < to {
			text.Directives = append(text.Directives, Directive{Generated: source.Range{Start: from, End: to}})
		}
	}
	for _, d := range b.counted {
		ignore(d.Generated.Start)
		if d.Expected.Len() > 0 {
			text.Directives = append(text.Directives, d)
		}
		from = d.Generated.End
	}
	ignore(int32(len(b.code)))
	return text
}
