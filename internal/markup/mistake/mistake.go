// Package mistake names what Vue 3 finds in a template after parsing it, and knows Vue's number for each.
package mistake

import "github.com/vuelex/vuelex/tree"

// The errors, and one warning.
const (
	IfWithoutCondition    tree.Code = "if-without-condition"
	BranchesShareKey      tree.Code = "branches-share-key"
	ElseWithoutIf         tree.Code = "else-without-if"
	ForWithoutValue       tree.Code = "for-without-value"
	MalformedFor          tree.Code = "malformed-for"
	KeyInsideTemplateFor  tree.Code = "key-inside-template-for"
	BindWithoutValue      tree.Code = "bind-without-value"
	OnWithoutHandler      tree.Code = "on-without-handler"
	DirectiveOnOutlet     tree.Code = "directive-on-outlet"
	MixedSlots            tree.Code = "mixed-slots"
	DuplicateSlot         tree.Code = "duplicate-slot"
	ContentBesideDefault  tree.Code = "content-beside-default-slot"
	MisplacedSlot         tree.Code = "misplaced-slot"
	ModelWithoutValue     tree.Code = "model-without-value"
	ModelNotAssignable    tree.Code = "model-not-assignable"
	ModelOnAlias          tree.Code = "model-on-alias"
	ModelOnProp           tree.Code = "model-on-prop"
	ModelOnConstant       tree.Code = "model-on-constant"
	KeepAliveChildren     tree.Code = "keep-alive-children"
	OldVnodeHook          tree.Code = "old-vnode-hook"
	DynamicSameName       tree.Code = "dynamic-same-name"
	HTMLWithoutValue      tree.Code = "html-without-value"
	HTMLWithChildren      tree.Code = "html-with-children"
	TextWithoutValue      tree.Code = "text-without-value"
	TextWithChildren      tree.Code = "text-with-children"
	ModelOnElement        tree.Code = "model-on-element"
	ModelArgumentOnNative tree.Code = "model-argument-on-element"
	ModelOnFileInput      tree.Code = "model-on-file-input"
	ModelWithValue        tree.Code = "model-with-value"
	ShowWithoutValue      tree.Code = "show-without-value"
	TransitionChildren    tree.Code = "transition-children"
	SideEffectTag         tree.Code = "side-effect-tag"
	UnsafeAttributeName   tree.Code = "unsafe-attribute-name"
	TeleportWithoutTarget tree.Code = "teleport-without-target"

	InvalidNesting tree.Code = "invalid-nesting" // the warning, which has no number
)

var numbers = map[tree.Code]int{
	IfWithoutCondition: 28, BranchesShareKey: 29, ElseWithoutIf: 30,
	ForWithoutValue: 31, MalformedFor: 32, KeyInsideTemplateFor: 33,
	BindWithoutValue: 34, OnWithoutHandler: 35,
	DirectiveOnOutlet: 36, MixedSlots: 37, DuplicateSlot: 38, ContentBesideDefault: 39, MisplacedSlot: 40,
	ModelWithoutValue: 41, ModelNotAssignable: 42, ModelOnAlias: 43, ModelOnProp: 44, ModelOnConstant: 45,
	KeepAliveChildren: 47, OldVnodeHook: 52, DynamicSameName: 53,
	HTMLWithoutValue: 54, HTMLWithChildren: 55, TextWithoutValue: 56, TextWithChildren: 57,
	ModelOnElement: 58, ModelArgumentOnNative: 59, ModelOnFileInput: 60, ModelWithValue: 61,
	ShowWithoutValue: 62, TransitionChildren: 63, SideEffectTag: 64,
	UnsafeAttributeName: 65, TeleportWithoutTarget: 66,
}

// Number returns Vue's number for one of these codes.
func Number(code tree.Code) (n int, ok bool) {
	n, ok = numbers[code]
	return n, ok
}
