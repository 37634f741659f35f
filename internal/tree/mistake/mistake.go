// Package mistake names what Vue 3 finds in a template after parsing it, and knows Vue's number for each.
package mistake

// The errors, and one warning. Each is a tree.Code, which lies in a higher layer.
const (
	IfWithoutCondition       = "if-without-condition"
	BranchesShareKey         = "branches-share-key"
	ElseWithoutIf            = "else-without-if"
	ForWithoutValue          = "for-without-value"
	MalformedFor             = "malformed-for"
	KeyInsideTemplateFor     = "key-inside-template-for"
	BindWithoutValue         = "bind-without-value"
	OnWithoutHandler         = "on-without-handler"
	DirectiveOnOutlet        = "directive-on-outlet"
	MixedSlots               = "mixed-slots"
	DuplicateSlot            = "duplicate-slot"
	ContentBesideDefaultSlot = "content-beside-default-slot"
	MisplacedSlot            = "misplaced-slot"
	ModelWithoutValue        = "model-without-value"
	ModelNotAssignable       = "model-not-assignable"
	ModelOnAlias             = "model-on-alias"
	ModelOnProp              = "model-on-prop"
	ModelOnConstant          = "model-on-constant"
	KeepAliveChildren        = "keep-alive-children"
	OldVnodeHook             = "old-vnode-hook"
	DynamicSameName          = "dynamic-same-name"
	HTMLWithoutValue         = "html-without-value"
	HTMLWithChildren         = "html-with-children"
	TextWithoutValue         = "text-without-value"
	TextWithChildren         = "text-with-children"
	ModelOnElement           = "model-on-element"
	ModelArgumentOnElement   = "model-argument-on-element"
	ModelOnFileInput         = "model-on-file-input"
	ModelWithValue           = "model-with-value"
	ShowWithoutValue         = "show-without-value"
	TransitionChildren       = "transition-children"
	SideEffectTag            = "side-effect-tag"
	UnsafeAttributeName      = "unsafe-attribute-name"
	TeleportWithoutTarget    = "teleport-without-target"

	InvalidNesting = "invalid-nesting" // the warning, which has no number
)

var numbers = map[string]int{
	IfWithoutCondition: 28, BranchesShareKey: 29, ElseWithoutIf: 30,
	ForWithoutValue: 31, MalformedFor: 32, KeyInsideTemplateFor: 33,
	BindWithoutValue: 34, OnWithoutHandler: 35,
	DirectiveOnOutlet: 36, MixedSlots: 37, DuplicateSlot: 38, ContentBesideDefaultSlot: 39, MisplacedSlot: 40,
	ModelWithoutValue: 41, ModelNotAssignable: 42, ModelOnAlias: 43, ModelOnProp: 44, ModelOnConstant: 45,
	KeepAliveChildren: 47, OldVnodeHook: 52, DynamicSameName: 53,
	HTMLWithoutValue: 54, HTMLWithChildren: 55, TextWithoutValue: 56, TextWithChildren: 57,
	ModelOnElement: 58, ModelArgumentOnElement: 59, ModelOnFileInput: 60, ModelWithValue: 61,
	ShowWithoutValue: 62, TransitionChildren: 63, SideEffectTag: 64,
	UnsafeAttributeName: 65, TeleportWithoutTarget: 66,
}

// Number returns Vue's number for one of these codes.
func Number[Code ~string](code Code) (n int, ok bool) {
	n, ok = numbers[string(code)]
	return n, ok
}
