package tree

// Node is a *Root, *Element, *Attribute, *Text, *Interpolation or *Comment.
//
// Every query and walk takes a nil node, such as the Parent of a top-level one
// or the result of a search that failed, and finds nothing in it.
type Node interface {
	Span() Range
	node()
}

// Root is a parsed template or component. Its range is the whole source.
type Root struct {
	Range
	Source   string
	Children []Node

	// Skipped lists, in order, the source that belongs to no node and is not
	// plain whitespace: a byte order mark, a doctype, a stray end tag, a tag
	// that is cut off, a dropped comment. Vue joins the text on both sides of
	// such a range, so it can lie inside a Text.
	Skipped []Range

	opts  Options
	index *index // nil for a Root that was not parsed
}

// Options returns those with which r was parsed, but for CheckExpression.
func (r *Root) Options() Options {
	if r == nil {
		return Options{}
	}
	return r.opts
}

// ElementKind is what Vue compiles an element to. The values are Vue's.
type ElementKind uint8

// The kinds of element.
const (
	PlainElement ElementKind = iota // a native or custom element, and anything under v-pre
	Component
	Slot     // <slot>
	Template // <template> with v-if, v-else-if, v-else, v-for or v-slot
)

// String returns "element", "component", "slot" or "template".
func (k ElementKind) String() string {
	switch k {
	case Component:
		return "component"
	case Slot:
		return "slot"
	case Template:
		return "template"
	}
	return "element"
}

// Element is a start tag, its content and its end tag.
type Element struct {
	Range
	Tag      string // as written
	Attrs    []Attribute
	Children []Node
	Parent   *Element // nil at the top level

	StartTag Range // from "<" through ">"
	EndTag   Range // from "</" through ">"; empty, at End, if there is none
	EndName  Range // the name in the end tag; empty likewise

	// Block is set for the top-level elements in SFC mode: the content that Vue
	// takes for the block. It is empty if the element is never closed.
	Block Range

	Kind        ElementKind
	Namespace   Namespace
	SelfClosing bool // the start tag ends in "/>"
	Void        bool // the tag is one that never has content, such as <br>
	Damaged     bool // with Options.Recover: it lacks its end tag, or a tag lacks its ">"
}

// NameRange returns the range of the name in the start tag.
func (e *Element) NameRange() Range {
	if e == nil {
		return Range{}
	}
	return Range{Start: e.Start + 1, End: e.Start + 1 + int32(len(e.Tag))}
}

// Quote is how an attribute's value is written.
type Quote uint8

// The ways to write a value.
const (
	NoValue Quote = iota // the attribute has no "="
	Unquoted
	SingleQuoted
	DoubleQuoted
)

// Attribute is a plain attribute or a directive.
type Attribute struct {
	Range
	Name       string // as written, such as "class" or "@click.stop"
	Value      string // decoded; a class attribute's whitespace is condensed
	ValueRange Range  // without quotes; empty, at End, if there is no value

	// Directive is nil for a plain attribute. Under v-pre all attributes are
	// plain but v-pre itself.
	Directive *Directive

	Quote   Quote
	Damaged bool // with Options.Recover: the value lacks its closing quote
}

// NameRange returns the range of Name.
func (a *Attribute) NameRange() Range {
	if a == nil {
		return Range{}
	}
	return Range{Start: a.Start, End: a.Start + int32(len(a.Name))}
}

// QuotedRange returns the range of the value with its quotes, if it has any.
func (a *Attribute) QuotedRange() Range {
	if a == nil {
		return Range{}
	}
	if a.Quote == SingleQuoted || a.Quote == DoubleQuoted {
		return Range{Start: a.ValueRange.Start - 1, End: min(a.ValueRange.End+1, a.End)}
	}
	return a.ValueRange
}

// Directive is the parts of a directive's name. Its expression is the attribute's Value.
type Directive struct {
	// Name lacks "v-" and spells out shorthands: "bind", "on", "slot", "if".
	// It is empty for the faulty "v-", which Vue takes for a plain attribute.
	Name string

	// Arg has an empty range if there is no argument. The range of a dynamic
	// argument includes the brackets, and its Content does not. Dots belong to
	// the argument of v-slot, which has no modifiers.
	Arg Piece

	// Modifiers lack their dots. The shorthand ".name" has the modifier "prop", at the dot.
	Modifiers []Piece

	For     *For // set for a v-for whose value has "in" or "of"
	Dynamic bool // Arg is an expression, written in brackets
}

// For is the parts of "(value, key, index) in source". An absent alias has no Content.
type For struct {
	Value, Key, Index, Source Piece
}

// Piece is a part of a node: decoded text, and where it is written.
type Piece struct {
	Range
	Content string
}

// Text is a run of characters.
type Text struct {
	Range
	Content string // decoded, with the whitespace option applied
	Raw     string // as written
	Parent  *Element
}

// Interpolation is an expression between delimiters. Its range includes them.
type Interpolation struct {
	Range
	Expression Piece // without outer whitespace
	Parent     *Element
	Damaged    bool // with Options.Recover: it lacks its closing delimiter, or a part of it
}

// Comment is an HTML comment, or an end tag whose name starts with no letter.
type Comment struct {
	Range
	Body    Piece // without "<!--" and "-->"
	Parent  *Element
	Damaged bool // with Options.Recover: it lacks its "-->"
}

func (*Root) node()          {}
func (*Element) node()       {}
func (*Attribute) node()     {}
func (*Text) node()          {}
func (*Interpolation) node() {}
func (*Comment) node()       {}

// isNil reports whether n is nil, or holds a nil pointer.
func isNil(n Node) bool {
	switch n := n.(type) {
	case *Root:
		return n == nil
	case *Element:
		return n == nil
	case *Attribute:
		return n == nil
	case *Text:
		return n == nil
	case *Interpolation:
		return n == nil
	case *Comment:
		return n == nil
	}
	return n == nil
}
