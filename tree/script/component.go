package script

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Component is the interface of a component, and the names that its template can use.
type Component struct {
	Blocks *sfc.Descriptor
	Lang   js.Lang

	// The trees of <script> and <script setup>. One is nil if there is no such
	// block, and also if it cannot be read: Gaps then has the block.
	Script, Setup *js.Module

	Name string // from the name option, if that is a string

	Imports  []Import  // those of Script, then those of Setup
	Bindings []Binding // one for each name: variables in their order, then imports, then the rest
	Macros   []Macro   // in the order of the source

	Props   []Prop // those of models included, though not their props for modifiers
	Emits   []Emit // those of models included
	Models  []Model
	Slots   []Slot
	Exposed []Entry

	Components, Directives []Entry // registered by the options of those names

	// Gaps lists what the scripts declare in a way that only running them would reveal.
	Gaps []Gap

	Files []string // the other files that were read for types
	tree.WarningList

	filename    string
	project     *Project
	runtimeOnly bool
	options     []Entry          // of the Options API, each with its value as far as the source shows it
	index       map[string]int32 // into Bindings
}

// Binding returns what a name means in the template, or nil if the scripts do not declare it.
func (c *Component) Binding(name string) *Binding {
	if i, ok := c.index[name]; ok {
		return &c.Bindings[i]
	}
	return nil
}

// Kinds returns the bindings that Vue's compiler knows of, which leaves out the dynamic ones.
func (c *Component) Kinds() map[string]BindingKind {
	kinds := make(map[string]BindingKind, len(c.Bindings))
	for i := range c.Bindings {
		if b := &c.Bindings[i]; !b.Dynamic {
			kinds[b.Name] = b.Kind
		}
	}
	return kinds
}

// Macro returns the first call of a macro, or nil if there is none.
func (c *Component) Macro(kind MacroKind) *Macro {
	for i := range c.Macros {
		if c.Macros[i].Kind == kind {
			return &c.Macros[i]
		}
	}
	return nil
}

// Import is one imported name, or an import that declares none, such as import "./theme.css".
// A name that both scripts import is listed once, and a macro imported by <script setup> is not listed.
type Import struct {
	tree.Range        // of Local, or else of Source
	Local      string // empty if the import declares no name
	Imported   string // a name, "default" or "*"
	Source     string
	TypeOnly   bool

	Declaration *js.Import
	Specifier   *js.ImportSpecifier // nil if the import declares no name
}

// Binding is a name that the template can use.
type Binding struct {
	// Range is where the name is declared. For a prop from a type in another
	// file it is the type that defineProps is given.
	tree.Range
	Name   string
	Kind   BindingKind
	Origin Origin

	// Dynamic is set if Vue's compiler does not see the declaration, as inside
	// defineComponent(). The template then finds the name on the instance when it runs.
	Dynamic bool

	Ident  *js.Ident // of a variable, an import or a destructured prop; nil for the rest
	Import *Import   // if Origin is FromImport
	Prop   string    // the prop that it reads, if Kind is BindingProps or BindingPropsAliased

	rank    rank
	hoisted bool // Vue moves the declaration out of setup()
}

// Origin is what declares a binding.
type Origin uint8

// The origins.
const (
	FromSetup   Origin = iota // a variable, function, class or enum at the top of <script setup>
	FromScript                // the same in a plain script beside it
	FromImport                // an import of either, if there is a <script setup>
	FromMacro                 // defineProps or defineModel
	FromOptions               // the Options API
)

// String returns "setup", "script", "import", "macro" or "options".
func (o Origin) String() string {
	return nameIn(uint8(o), "setup", "script", "import", "macro", "options")
}

// Member is what props, events and slots have in common.
type Member struct {
	tree.Range        // of the name, in File
	File       string // empty for the component's own file
	Name       string
	Type       string // as written; empty if none is
	Doc        string // the text of the /** comment */ before it
}

// Prop is a property that a parent can set.
type Prop struct {
	Member

	// Runtime names the constructors that Vue checks a value against, such as
	// "String" and "Array", or "null" among others. Without any, all values pass.
	// It is empty and not nil for an intersection of which Vue knows no part.
	Runtime []string

	// SkipCheck is set if the type has more to it than Runtime can say. Vue then
	// uses Runtime only to cast booleans and to tell a function from a factory.
	SkipCheck bool

	Required bool

	// Default is the default value or its factory, or nil. It is a *js.Property
	// for a method, as in default() {…}, and otherwise a js.Expr.
	Default js.Node

	Via Via

	spelling expr.Spelling // of its name where it is declared
}

// Emit is an event that the component emits.
type Emit struct {
	Member
	Via Via
}

// Via is the way in which a prop, an event or a slot is declared.
type Via uint8

// The ways to declare.
const (
	ViaType     Via = iota // the type that a macro is given
	ViaValue               // the array or object that a macro is given
	ViaModel               // defineModel
	ViaOption              // the Options API
	ViaTemplate            // only by a <slot> in the template
)

// String returns "type", "value", "model", "option" or "template".
func (v Via) String() string { return nameIn(uint8(v), "type", "value", "model", "option", "template") }

// Model is a call of defineModel. Its range is that of its name, or else of the word defineModel.
type Model struct {
	Prop
	Call    *js.Call
	Options js.Expr // the argument that holds them, or nil
}

// Slot is a place for a parent's content. Its Type is that of the slot's function.
type Slot struct {
	Member
	Required bool
	Via      Via
}

// Entry is a name in an object or a list, such as a component that is registered.
type Entry struct {
	tree.Range // of the name
	Name       string
	Value      js.Expr // nil in a list
}

// Gap is code that may declare more than is listed, such as a spread, a mixin,
// or props that are imported as a value.
type Gap struct {
	tree.Range
	// Option is the one that may be incomplete, such as "props", "emits" or
	// "expose". It is empty if any may be.
	Option string
}

// Macro is a call that Vue's compiler replaces. Only those at the top of <script setup> count.
type Macro struct {
	Kind MacroKind
	Call *js.Call

	Statement    js.Stmt
	Declarator   *js.Assign // if the result initializes a variable or a pattern, or else nil
	WithDefaults *js.Call   // the call around defineProps, or nil

	// Destructured has the props that a pattern takes from defineProps, and Rest
	// the name after its "...". Destructured is nil unless there is a pattern whose
	// variables Vue keeps reactive, which it does not with withDefaults.
	Destructured []Destructured
	Rest         *js.Ident
}

// Destructured is a prop that a pattern makes a variable of.
type Destructured struct {
	Prop    string
	Local   *js.Ident
	Default js.Expr   // or nil
	Uses    []*js.Ref // in <script setup>, in their order
}

// MacroKind tells the macros apart.
type MacroKind uint8

// The macros. A call of withDefaults counts as the DefineProps inside it.
const (
	DefineProps MacroKind = iota
	DefineEmits
	DefineModel
	DefineSlots
	DefineExpose
	DefineOptions
)

// String returns the macro's name, such as "defineProps".
func (k MacroKind) String() string {
	return nameIn(uint8(k), "defineProps", "defineEmits", "defineModel", "defineSlots", "defineExpose", "defineOptions")
}

func nameIn(value uint8, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return ""
}
