package lexer

import "github.com/vuelex/vuelex/lexer/source"

// Dialect is the Vue version whose grammar is followed.
type Dialect uint8

// The dialects.
const (
	Vue3 Dialect = iota
	Vue2
)

// Mode is what Vue 3 takes its input to be.
type Mode = source.Mode

// The modes.
const (
	HTML = source.HTML // a template for the browser
	SFC  = source.SFC  // a whole .vue file
	Base = source.Base // a template for any platform, with no knowledge of HTML's tags
)

// Namespace is the markup language that an element belongs to.
type Namespace = source.Namespace

// The namespaces.
const (
	NamespaceHTML   = source.NamespaceHTML
	NamespaceSVG    = source.NamespaceSVG
	NamespaceMathML = source.NamespaceMathML
)

// Delimiters enclose an interpolation. An empty one stands for its default, "{{" or "}}".
type Delimiters = source.Delimiters

// Options configure Tokens. The zero value reads a Vue 3 template for the browser.
// Vue 2 has no use for any but Dialect: it finds interpolations after tokenizing.
type Options struct {
	Dialect    Dialect
	Mode       Mode
	Namespace  Namespace // of the top-level elements
	Delimiters Delimiters

	// IsVoidTag reports whether a tag never has content. Nil means the mode's own list.
	IsVoidTag func(tag string) bool

	// Tokenizer reads a changed syntax. Nil means Vue's own.
	Tokenizer *Tokenizer
}
