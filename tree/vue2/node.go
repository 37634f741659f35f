package vue2

import "github.com/vuelex/vuelex/tree"

// Range is a span of the source in bytes.
type Range = tree.Range

// Node is a *Root, *Element, *Attribute, *Text, *DynamicText or *Comment.
type Node interface {
	Span() Range
	node()
}

// Root is a parsed template. Its range is the whole source.
type Root struct {
	Range
	Source string

	// Element is the one root element, or nil. Roots that follow it with
	// v-else-if or v-else are its Branches, and any others are dropped.
	Element *Element

	// Descriptor has the blocks of a source that is read with tree.SFC, and is nil otherwise.
	Descriptor *Descriptor

	// The warnings are what Vue calls tips.
	tree.WarningList

	limits tree.Limits // for Generate
}

// Origin is how an element came to be.
type Origin uint8

// The origins. An element that Vue makes up has the range of the one that it is made from.
const (
	Written     Origin = iota // from a tag in the source
	SlotWrapper               // the <template> around the content of a component that has v-slot itself
	TypeBranch                // one of three copies of an <input v-model> whose type is bound
)

// Element is Vue's node of type 1. Its strings, but for Tag, are
// JavaScript: key="a" gives the Key `"a"`, and :key="a" gives `a`.
type Element struct {
	Range
	Tag      string
	Parent   *Element
	Children []Node // without scoped slots and else branches

	// Attrs are the attributes as written. The fields below are what they mean.
	Attrs []Attribute

	Bindings   []Binding   // attributes and DOM properties, static or bound
	Handlers   []Handler   // those of one event are adjacent; native ones come last
	Directives []Directive // those that no other field stands for, such as v-model and v-show

	For *For

	// Branches is the chain that a v-if starts. The first is the element itself.
	Branches []Branch
	ElseIf   string

	Key, Ref  string
	Component string // the value of "is"

	StaticClass, ClassBinding string
	StaticStyle, StyleBinding string

	SlotName    string     // the name of a <slot>
	SlotTarget  string     // the slot that the element fills
	SlotScope   string     // a scoped slot's parameters, or EmptySlotScope
	ScopedSlots []*Element // one for each SlotTarget

	vueEnd    int32
	Origin    Origin
	Namespace tree.Namespace

	Else, Once        bool
	Pre               bool // has v-pre
	Verbatim          bool // has v-pre, or lies inside an element that does
	RefInFor          bool
	SlotTargetDynamic bool
	InlineTemplate    bool
	HasBindings       bool // has a directive other than v-if, v-for and their like
	Plain             bool // needs no data object
	Forbidden         bool // a <style> or a script; Vue keeps one only as the root

	// Optimize sets these.
	Static      bool // never changes
	StaticRoot  bool // is rendered once, by a static render function
	StaticInFor bool // is static or has v-once, inside a v-for
}

// EmptySlotScope is the SlotScope of a v-slot without parameters.
const EmptySlotScope = "_empty_"

// Attr returns the attribute of that name that Vue goes by, or nil. A nil element has none.
func (e *Element) Attr(name string) *Attribute {
	if e == nil {
		return nil
	}
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Name == name && !a.Overridden {
			return a
		}
	}
	return nil
}

func (e *Element) attrValue(name string) string { return e.Attr(name).value() }

// loops reports whether e has a v-for with something to loop over.
func (e *Element) loops() bool { return e.For != nil && e.For.Source != "" }

// isElse reports whether e continues a v-if chain.
func (e *Element) isElse() bool { return e.Else || e.ElseIf != "" }

// elseBranches returns the chain without e itself.
func (e *Element) elseBranches() []Branch { return e.Branches[min(1, len(e.Branches)):] }

// Attribute is an attribute as written. The type that Vue adds to a TypeBranch has an empty range.
type Attribute struct {
	Range
	Name  string
	Value string // with &lt; &gt; &quot; &amp; and &#39; decoded, and no other reference

	Consumed   bool // went into a field of its own, such as Key or For, and left Vue's attrsList
	Overridden bool // is hidden from Vue's attrsMap, as by a later one of the same name

	follows int32 // the end of the name or the attribute before it
}

func (a *Attribute) value() string {
	if a == nil {
		return ""
	}
	return a.Value
}

// Binding sets an attribute or a DOM property. Its range is that of the
// attribute, or empty where Vue gives it none.
type Binding struct {
	Range
	Name    string
	Value   string // JavaScript, with filters applied
	Dynamic bool   // Name is JavaScript too
	Prop    bool   // sets a DOM property
}

// Handler is a listener, from v-on or from the modifier .sync.
type Handler struct {
	Range
	Event string // with the prefixes "&" for .passive, "~" for .once and "!" for .capture
	Value string

	// Modifiers are those left to check when the event fires. The slice is nil
	// only if none was written.
	Modifiers []string

	Dynamic bool // Event is JavaScript
	Native  bool
}

// Directive is an attribute of the form v-name:arg.modifier="value".
type Directive struct {
	Range
	Name      string // without "v-"
	RawName   string // the attribute's whole name
	Value     string
	Arg       string
	Modifiers []string
	HasArg    bool // the name has a colon, even if nothing follows it
	Dynamic   bool // Arg is JavaScript
}

// For is the parts of "(alias, iterator1, iterator2) in source".
type For struct {
	Source    string
	Alias     string
	Iterators []string // at most two
}

// Branch is one arm of a v-if chain.
type Branch struct {
	Condition string // empty for v-else
	Element   *Element
}

// Text is Vue's node of type 3, unless that is a comment.
type Text struct {
	Range
	Content string // decoded, with the whitespace option applied
	Parent  *Element
	Static  bool // Optimize has reached it

	unplaced bool // Vue gives it no range
}

// DynamicText is Vue's node of type 2: a text with interpolations.
type DynamicText struct {
	Range
	Content    string // as for a Text, with the delimiters
	Expression string // JavaScript that gives the whole text
	Tokens     []Token
	Parent     *Element

	unplaced bool
}

// Token is a piece of a DynamicText.
type Token struct {
	Text    string
	Binding bool // Text is JavaScript, with filters applied
}

// Comment is an HTML comment.
type Comment struct {
	Range
	Content string // without "<!--" and "-->"
	Parent  *Element
	Static  bool // Optimize has reached it
}

func (*Root) node()        {}
func (*Element) node()     {}
func (*Attribute) node()   {}
func (*Text) node()        {}
func (*DynamicText) node() {}
func (*Comment) node()     {}
