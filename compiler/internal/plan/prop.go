package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// Props is the props of an element, in order. They form runs, which are merged
// when the code runs: each Spread or Listeners is a run, and so are the props between two.
type Props struct {
	List []Prop
	Runs int

	// Const is that of the whole, if it is one object.
	Const code.Constness

	// Computed is set if the name of a prop is computed, so that it may turn out to be class or style.
	Computed bool
}

// IsBlank reports whether the props are a v-bind="" alone. Vue writes nothing for that, which is valid as a last argument.
func (p *Props) IsBlank() bool { return len(p.List) == 1 && p.List[0].IsBlank() }

// Prop is one name with its value.
type Prop struct {
	Key        Key
	Form       Form
	Opens      bool        // it starts a run
	KeepsCase  bool        // of Listeners: they are for an element, whose events may have capitals
	Cached     bool        // the value is a function that is made once for each instance
	Normalizer code.Helper // what normalizes the value of a class or a style

	Kind   script.BindingKind // of the target of an Assignment, if that may be a ref
	Text   string
	Expr   *code.Expr
	Extra  *Extra
	Source *tree.Attribute // nil for a prop that Vue adds

	// Next is another value for the same class, style or event. Together they are written as an array.
	Next *Prop
	last *Prop
}

// IsBlank reports whether prop is a v-bind="".
func (prop *Prop) IsBlank() bool {
	return prop.Form == Spread && prop.Expr != nil && prop.Expr.Text == ""
}

// Key is the name of a Prop. A computed one is its expression, as the Form changes it.
type Key struct {
	Argument
	Form   KeyForm
	Camel  bool // of KeyOfBinding, with .camel
	Prefix byte // of KeyOfBinding: '.' with .prop, '^' with .attr
}

// KeyForm is what becomes of a computed name.
type KeyForm uint8

// The forms.
const (
	KeyAsIs        KeyForm = iota // v-model:[name]
	KeyOfBinding                  // :[name], where null stands for none
	KeyOfEvent                    // @[name]
	KeyOfUpdate                   // the event of v-model:[name]
	KeyOfModifiers                // the modifiers of v-model:[name]
)

// Form is the kind of a prop's value, and says which fields hold it.
type Form uint8

// The forms.
const (
	String     Form = iota // Text
	Bound                  // Expr
	Variable               // Text is the name of a variable, or true
	Style                  // Text is that of a style attribute, which becomes an object
	Asset                  // Extra.URL
	Display                // Expr, as text for people
	Handler                // Expr, which may be nil, and Extra, which is nil without modifiers
	Assignment             // of the event to Expr, for v-model
	Modifiers              // those of Source, as an object
	Spread                 // the object Expr, or else the variable Text
	Listeners              // the object Expr, whose keys are events

	// Only on the server.
	ShowStyle    // the style that hides the element unless Expr holds
	RadioChecked // whether the model Expr equals Extra.Value
	ModelAttr    // the attribute that an input of Extra.Type gets from the model Expr
)

// Extra holds what few props have.
type Extra struct {
	// Of a Handler.
	Guards  []string // modifiers that look at any event
	Keys    []string // modifiers that name a key
	Options string   // what the listener's options add to a computed name
	Button  string   // the event that a computed name stands for, if it is "click"

	URL *URL

	// Of RadioChecked and ModelAttr. One that the element lacks is nil.
	Type, Value, TrueValue *Prop
}

// URL is the value of an attribute that names assets: its parts, joined.
type URL struct {
	Parts  []URLPart
	Number int // counts from 1 if it is among Plan.URLs
	Const  code.Constness
}

// URLPart is the address of an imported file, or else text.
type URLPart struct {
	Import int // the index in Plan.Imports, or -1
	Text   string
}

// Markup is what the server must know of a native element besides its Props and Children.
type Markup struct {
	// Merged is set if the names of the attributes are known only when the code
	// runs. Otherwise each of the Props is one attribute, and none is a Spread.
	Merged bool
	Temp   int // the variable that keeps the merged attributes, if they are needed twice

	Model   *code.Expr // of an input with Merged attributes
	Content Content
	Text    string
	Expr    *code.Expr

	// Of an <option> in a <select> with v-model: the model, and the option's value or nil.
	Select *code.Expr
	Value  *Prop
}

// BuiltInProps is the props that the server reads from Vue's own components. One that is not given is nil.
type BuiltInProps struct {
	To, Disabled *Prop // of a teleport
	Tag          *Prop // of a transition group
	Appear       bool  // of a transition
}

// Content is where the content of an element comes from on the server.
type Content uint8

// The sources.
const (
	FromChildren   Content = iota
	FromText               // Markup.Text
	FromDisplay            // Markup.Expr, escaped
	FromHTML               // Markup.Expr, as it is
	FromValue              // the merged attributes' value, or else Markup.Text
	FromDirectives         // the textContent or innerHTML among the merged attributes
)
