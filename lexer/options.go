package lexer

// Dialect is the Vue version whose grammar is followed.
type Dialect uint8

// The dialects.
const (
	Vue3 Dialect = iota
	Vue2
)

// Mode is what Vue 3 takes its input to be.
type Mode uint8

// The modes.
const (
	HTML Mode = iota // a template for the browser
	SFC              // a whole .vue file: top-level elements other than <template> hold raw text
	Base             // a template for any platform: no void, raw text or native tags, and no namespaces
)

// Namespace is the markup language that an element belongs to. The values are Vue's.
type Namespace uint8

// The namespaces.
const (
	NamespaceHTML Namespace = iota
	NamespaceSVG
	NamespaceMathML
)

// Delimiters enclose an interpolation. An empty one stands for its default, "{{" or "}}".
type Delimiters struct {
	Open, Close string
}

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
