package code

import (
	"strings"

	"github.com/vuelex/vuelex/internal/tree/js/strict"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Verify says why code that Vue's parser accepts cannot stand in a module of a language, or returns "".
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
		case n.home == inComponent && (e.misread || !InSetup(n.kind)) && !n.shorthand:
			masked, done = append(append(masked, e.Text[done:n.Start]...), "_."...), n.Start
		}
	}
	masked = append(masked, e.Text[done:]...)
	return strict.Verify(&t.modules, string(masked), e.place, js.Options{Lang: lang, Limits: t.limits})
}

// HasStatements reports whether a handler is read as statements, which it is if it has a semicolon anywhere.
func (e *Expr) HasStatements() bool { return strings.IndexByte(e.Text, ';') >= 0 }

// UseAsValue says that the code of a v-on is an object of listeners, which Vue reads as a handler all the same.
func (e *Expr) UseAsValue() {
	if e.HasStatements() {
		e.place, e.misread, e.needsVerify = tree.InValue, true, true
	}
}
