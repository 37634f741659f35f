// Package plan lowers a template's tree, which it leaves unchanged, into records
// that say what each node is to Vue's runtime. All errors of a template that
// parses are found here; packages dom and ssr only write a plan down.
package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// Plan is a whole template. It lasts until its Planner's next call.
type Plan struct {
	*Config
	Nodes []Node

	Lookups    []*Lookup // the components and directives that are found by name when the code runs
	Imports    []string  // the files that asset URLs name
	ImportedAt []int32   // for each of those, the offset of the first value that names it
	URLs       []*URL    // those that are put together from parts, once for the module
	Temps      int       // how many variables the server's code needs
}

// Node is a *Text, *Comment, *Element, *Outlet, *Conditional, *Loop, or the *Slot of a <template>.
type Node interface {
	Span() tree.Range
}

// Text is a run of text and interpolations.
type Text struct {
	tree.Range
	Parts []Part
	Const code.Constness
}

// Part is an interpolation, or else plain text.
type Part struct {
	Expr *code.Expr
	Text string
}

// Dynamic reports whether the run is more than one plain text.
func (t *Text) Dynamic() bool { return len(t.Parts) > 1 || t.Parts[0].Expr != nil }

// Comment is a comment that reaches the page.
type Comment struct {
	tree.Range
	Text string
}

// Element is a native element or a component.
type Element struct {
	tree.Range
	Source       *tree.Element
	Tag          Tag
	Props        Props
	Directives   []Directive
	Children     []Node
	Slots        *Slots        // of a component that has content, in place of Children
	Markup       *Markup       // of a native element on the server, if it has more than attributes and children
	BuiltInProps *BuiltInProps // of a teleport or a transition on the server

	Memo    *code.Expr // of v-memo
	Dynamic []string   // the props that must be compared
	Flags   PatchFlags
	Const   code.Constness
	Block   Block

	Once       bool
	MemoLoop   bool // the loop around it has its v-memo
	NeedsPatch bool // a ref, a hook or a directive must hear of each update, which only a block does unasked
	BareText   bool // its one child is text that needs no node of its own
	HasAttrs   bool // it is written with attributes, other than those that make a Conditional or a Loop of it
}

// Block says whether an element tracks its dynamic descendants itself.
type Block uint8

// The reasons to be a block.
const (
	NoBlock      Block = iota
	BlockToSwap        // it may be replaced as a whole, unless its loop has a fixed length
	BlockAlways        // its own update must come before that of its children
	BlockForeign       // it starts another namespace, which matters only if something in it changes
)

// PatchFlags tell Vue's runtime what may change in a node. The values are Vue's.
type PatchFlags int16

// The flags.
const (
	PatchText PatchFlags = 1 << iota
	PatchClass
	PatchStyle
	PatchProps
	PatchAllProps
	NeedHydration
	StableFragment
	KeyedFragment
	UnkeyedFragment
	NeedPatch
	DynamicSlots
	DevRootFragment

	Cached PatchFlags = -1
)

// Tag is what an element or a custom directive is, when the code runs.
type Tag struct {
	Form   TagForm
	Helper code.Helper        // of BuiltIn
	Kind   script.BindingKind // of FromSetup
	Name   string             // the tag of Native, the binding of FromSetup, the variable of LookedUp
	Member string             // of FromSetup: the "Row" of <Kit.Row>
	Is     *Prop              // of Dynamic
}

// TagForm tells the kinds of Tag apart.
type TagForm uint8

// The forms.
const (
	Native    TagForm = iota
	BuiltIn           // Vue's own
	FromSetup         // a binding of <script setup>
	LookedUp          // registered under its name
	Dynamic           // <component :is>
)

// Lookup is a component or a directive that is registered under its name.
type Lookup struct {
	Name, Variable string
	Directive      bool
	MaybeSelf      bool // it has the name of the component's own file
}

// Directive is one that acts when the code runs.
type Directive struct {
	Tag       Tag
	Value     *code.Expr // or nil
	Arg       Argument
	Modifiers []tree.Piece
}

// Argument is a name that may be computed.
type Argument struct {
	Name string
	Expr *code.Expr // if it is computed
}

// Present reports whether there is an argument.
func (a Argument) Present() bool { return a.Expr != nil || a.Name != "" }

// Outlet is a <slot>.
type Outlet struct {
	tree.Range
	Name     Prop
	Props    Props
	Children []Node // the fallback
	Once     bool

	// InTransition is set for the one element of a transition, which must not get a fragment's markers.
	InTransition bool
}

// Conditional is a chain of v-if, v-else-if and v-else.
type Conditional struct {
	tree.Range
	Branches []Branch
	Once     bool
}

// Branch is one way of a Conditional.
type Branch struct {
	If       *code.Expr // nil for v-else
	Key      int        // tells it from the other branches under the same parent
	Children []Node
	Template bool // it is written as a <template>
	Sole     bool // its content is one node, which is a block and so cannot be cached
}

// Loop is a v-for.
type Loop struct {
	tree.Range // of the attribute
	Header
	Children []Node
	Key      *Prop      // or nil
	Memo     *code.Expr // or nil
	Keyed    bool
	Template bool // it is written as a <template>, so that Key must be handed to the content
	Once     bool
}

// Header is the value of a v-for. An alias that is left out is nil.
type Header struct {
	Source  *code.Expr
	Aliases [3]*code.Expr // the value, the key and the index
}

// Stable reports whether the loop has the same iterations in each render.
func (h *Header) Stable() bool { return h.Source.Simple() && h.Source.Const > code.Varying }

// Slots is the content of a component.
type Slots struct {
	Fixed     []*Slot
	Optional  []*Slot // those with v-if, v-else-if, v-else or v-for
	Stability Stability
}

// Stability says when a component must render again because of its slots. The values are Vue's.
type Stability uint8

// The stabilities.
const (
	StableSlots    Stability = iota + 1 // only when what they read changes
	VaryingSlots                        // whenever its parent does
	ForwardedSlots                      // as its parent must, whose slots they contain
)

// Slot is the content for one slot.
type Slot struct {
	tree.Range
	Name     Argument
	Params   *code.Expr // or nil
	Children []Node
	Fallback []Node // on the server, Children as the browser has them, for a component that has no code for the server

	When      When
	If        *code.Expr
	Key       int // of a conditional slot
	Loop      Header
	Cacheable bool // its children may be cached as one list

	source   *tree.Element
	controls controls
}

// When says how often a slot is there.
type When uint8

// The cases.
const (
	Always When = iota
	If
	ElseIf
	Else
	ForEach
)
