package sfc

import "github.com/vuelex/vuelex/tree"

// The faults of a component as a whole. They follow those of package tree in the error list.
const (
	DuplicateBlock     tree.Code = "duplicate-block"       // a second <template>, <script> or <script setup>
	NoTemplateOrScript tree.Code = "no-template-or-script" // nothing that makes the file a component
	FunctionalTemplate tree.Code = "functional-template"   // Vue 2's <template functional>
	StyleVars          tree.Code = "style-vars"            // the withdrawn <style vars>
	SrcWithScriptSetup tree.Code = "src-with-script-setup" // src on <script setup>, or on a <script> beside it
)

// addOnce puts block in a place that has room for one, and reports whether it was free.
func (b *builder) addOnce(place **Block, block *Block, what string) bool {
	if *place == nil {
		*place = block
		return true
	}
	b.errors.Add(tree.Diagnostic{
		Code: DuplicateBlock, Range: block.Element.StartTag, Related: (*place).Element.StartTag,
		Message: "this is a second " + what + " block, and Vue ignores it: merge it into the first",
	}, b.limits)
	return false
}

// forbid reports the attribute of that name, if the block has it.
func (b *builder) forbid(block *Block, name string, code tree.Code, message string) {
	if a := lastAttr(block.Element, name); a != nil {
		b.errors.Add(tree.Diagnostic{Code: code, Range: a.Range, Message: message}, b.limits)
	}
}

// checkScripts reports, and drops, the scripts that Vue cannot compile.
func (b *builder) checkScripts() {
	setup := b.ScriptSetup
	if setup == nil {
		if b.Template == nil && b.Script == nil {
			b.errors.Add(tree.Diagnostic{
				Code:    NoTemplateOrScript,
				Message: "this file is not a component: add a <template>, or a <script> that is not empty",
			}, b.limits)
		}
		return
	}
	if setup.Src != "" {
		b.forbid(setup, "src", SrcWithScriptSetup, "<script setup> cannot have src: move its code into this file")
		b.ScriptSetup = nil
	}
	if b.Script != nil && b.Script.Src != "" {
		b.errors.Add(tree.Diagnostic{
			Code: SrcWithScriptSetup, Range: lastAttr(b.Script.Element, "src").Range, Related: setup.Element.StartTag,
			Message: "a <script> beside <script setup> cannot have src: move its code into this file",
		}, b.limits)
		b.Script = nil
	}
}
