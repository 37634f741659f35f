package code

import (
	"errors"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Verify says why code that Vue's parser accepts cannot stand in a module of a
// language, or returns "". Vue reads it as TypeScript outside strict mode, and
// so lets through 010, "with", and a type in a JavaScript component.
func (t *Table) Verify(e *Expr, lang js.Lang) (problem string) {
	if !e.needsVerify && (!e.typed || lang.HasTypes()) {
		return ""
	}
	// A free name mostly becomes a property, which may be a reserved word, and may be deleted.
	var masked []byte
	done := int32(0)
	for _, n := range e.Names {
		switch {
		case n.Role == Free && isReserved(n.Text):
			masked, done = append(append(masked, e.Text[done:n.Start]...), '_'), n.End
		case n.home == inComponent && !InSetup(n.kind) && !n.shorthand:
			masked, done = append(append(masked, e.Text[done:n.Start]...), "_."...), n.Start
		}
	}
	masked = append(masked, e.Text[done:]...)
	before, after := "(", ")"
	switch {
	case e.place == tree.InParameters:
		before, after = "[(", ")=>{}]"
	case e.place == tree.InHandler && e.HasStatements():
		before, after = "$event=>{", "\n}"
	}
	module := before + string(masked) + after
	_, err := t.modules.Parse(module, js.Options{Lang: lang, Limits: t.limits})
	var list *tree.ErrorList
	if !errors.As(err, &list) {
		return ""
	}
	if _, err := t.modules.Parse(module, js.Options{Lang: js.TS, Limits: t.limits}); err == nil {
		return `this code is TypeScript, and the component is not; add lang="ts" to its <script>`
	}
	return "this code is not valid in a module: " + list.Diagnostics[0].Message
}

// HasStatements reports whether a handler is read as statements, which it is if it has a semicolon anywhere.
func (e *Expr) HasStatements() bool { return strings.IndexByte(e.Text, ';') >= 0 }
