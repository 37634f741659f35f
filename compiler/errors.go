package compiler

import (
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// The codes of the errors that are found in a template after it is parsed.
// Each is its name in small letters with hyphens, as in "if-without-condition".
const (
	IfWithoutCondition       tree.Code = mistake.IfWithoutCondition       // v-if or v-else-if has no condition
	BranchesShareKey         tree.Code = mistake.BranchesShareKey         // two branches of one chain have the same key
	ElseWithoutIf            tree.Code = mistake.ElseWithoutIf            // v-else or v-else-if continues no chain
	ForWithoutValue          tree.Code = mistake.ForWithoutValue          // v-for has no value
	MalformedFor             tree.Code = mistake.MalformedFor             // v-for is not "alias in list"
	KeyInsideTemplateFor     tree.Code = mistake.KeyInsideTemplateFor     // the key is on a child of <template v-for>, and not on that
	BindWithoutValue         tree.Code = mistake.BindWithoutValue         // v-bind has no value
	OnWithoutHandler         tree.Code = mistake.OnWithoutHandler         // v-on has neither a handler nor a modifier
	DirectiveOnOutlet        tree.Code = mistake.DirectiveOnOutlet        // a <slot> has a directive that needs an element
	MixedSlots               tree.Code = mistake.MixedSlots               // v-slot is on both a component and a <template> in it
	DuplicateSlot            tree.Code = mistake.DuplicateSlot            // a slot is filled twice
	ContentBesideDefaultSlot tree.Code = mistake.ContentBesideDefaultSlot // there is content beside <template #default>
	MisplacedSlot            tree.Code = mistake.MisplacedSlot            // v-slot is neither on a component nor on a <template> directly in one
	ModelWithoutValue        tree.Code = mistake.ModelWithoutValue        // v-model has no value
	ModelNotAssignable       tree.Code = mistake.ModelNotAssignable       // v-model has neither a variable nor a property
	ModelOnAlias             tree.Code = mistake.ModelOnAlias             // v-model would assign to a name of v-for or v-slot
	ModelOnProp              tree.Code = mistake.ModelOnProp              // v-model would assign to a prop
	ModelOnConstant          tree.Code = mistake.ModelOnConstant          // v-model would assign to a constant
	KeepAliveChildren        tree.Code = mistake.KeepAliveChildren        // <KeepAlive> has several children
	OldVnodeHook             tree.Code = mistake.OldVnodeHook             // a hook is written as @vnode-, and not as @vue:
	DynamicSameName          tree.Code = mistake.DynamicSameName          // a binding with a computed name has no value
	HTMLWithoutValue         tree.Code = mistake.HTMLWithoutValue         // v-html has no value
	HTMLWithChildren         tree.Code = mistake.HTMLWithChildren         // an element with v-html has content
	TextWithoutValue         tree.Code = mistake.TextWithoutValue         // v-text has no value
	TextWithChildren         tree.Code = mistake.TextWithChildren         // an element with v-text has content
	ModelOnElement           tree.Code = mistake.ModelOnElement           // v-model is on an element that is no form control
	ModelArgumentOnElement   tree.Code = mistake.ModelArgumentOnElement   // v-model has an argument, and is not on a component
	ModelOnFileInput         tree.Code = mistake.ModelOnFileInput         // v-model is on <input type="file">
	ModelWithValue           tree.Code = mistake.ModelWithValue           // a control has both v-model and a value
	ShowWithoutValue         tree.Code = mistake.ShowWithoutValue         // v-show has no condition
	TransitionChildren       tree.Code = mistake.TransitionChildren       // <Transition> has several children
	SideEffectTag            tree.Code = mistake.SideEffectTag            // a template holds <script> or <style>
	UnsafeAttributeName      tree.Code = mistake.UnsafeAttributeName      // on the server, a bound name cannot be written in HTML
	TeleportWithoutTarget    tree.Code = mistake.TeleportWithoutTarget    // on the server, <Teleport> has no "to"
)

// The codes of errors in a component as a whole.
const (
	UnreadableBlock tree.Code = "unreadable-block" // the module needs a block that has a src or a foreign lang, and no preprocessor takes it
	UnlinkedModule  tree.Code = "unlinked-module"  // there is a <style module>, and no Options.Link that could supply its classes
	ReservedName    tree.Code = "reserved-name"    // a script declares a name that the compiled code needs
	VaporMode       tree.Code = "vapor-mode"       // a block has the attribute vapor, which asks for another compiler's code
)

// InvalidNesting is the code of the warning that a browser's parser would move an element, such as a <div> out of a <p>.
const InvalidNesting tree.Code = mistake.InvalidNesting
