package vue2

import "github.com/vuelex/vuelex/tree"

// Options configure a parse. The zero value is Vue 2's default for a browser template.
type Options struct {
	// With tree.SFC the source is a whole .vue file. Its <template> block is read,
	// and ranges are offsets in the file. Vue 2 has no tree.Base, and reads it as tree.HTML.
	Mode tree.Mode

	// Comments are dropped, unless this is tree.KeepComments.
	Comments tree.Comments

	// Whitespace between tags becomes one space by default, as with
	// tree.Preserve. With tree.Condense it is dropped if it has a line break,
	// and runs of it inside a text become one space.
	Whitespace tree.Whitespace

	// Delimiters enclose an interpolation. As in Vue, one between delimiters
	// that are set, even to "{{" and "}}", cannot contain a carriage return.
	Delimiters tree.Delimiters

	Limits tree.Limits
}
