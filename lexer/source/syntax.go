package source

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
