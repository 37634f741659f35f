package vue2

import "github.com/vuelex/vuelex/tree"

// Options configure a parse. The zero value is Vue 2's default for a browser template.
type Options struct {
	// SFC says that the source is a whole .vue file. Its <template> block is
	// read, and ranges are offsets in the file.
	SFC bool

	// Comments keeps comments, which Vue 2 otherwise drops.
	Comments bool

	// Whitespace between tags becomes one space by default, as with
	// tree.Preserve. With tree.Condense it is dropped if it has a line break,
	// and runs of it inside a text become one space.
	Whitespace tree.Whitespace

	// Delimiters enclose an interpolation. As in Vue, one between delimiters
	// that are set, even to "{{" and "}}", cannot contain a carriage return.
	Delimiters tree.Delimiters

	Limits tree.Limits
}
