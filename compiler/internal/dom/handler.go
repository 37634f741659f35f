package dom

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/tree/script"
)

// handler writes the listener of a v-on, inside what its modifiers ask for.
func (w *Writer) handler(prop *plan.Prop) {
	var guards, keys []string
	if prop.Extra != nil {
		guards, keys = prop.Extra.Guards, prop.Extra.Keys
	}
	if len(keys) > 0 {
		w.Call(code.WithKeys)
	}
	if len(guards) > 0 {
		w.Call(code.WithModifiers)
	}
	w.listener(prop.Expr, prop.Cached)
	for _, list := range [...][]string{guards, keys} {
		if len(list) > 0 {
			w.Write(", ")
			w.strings(list)
			w.Byte(')')
		}
	}
}

func (w *Writer) listener(e *code.Expr, cached bool) {
	switch {
	case e == nil:
		w.Write("() => {}")
	case e.Shape == code.Other && e.HasStatements():
		w.Write("$event => {")
		w.Expr(e)
		if strings.Contains(e.Text, "//") { // which may start a comment
			w.Line()
		}
		w.Byte('}')
	case e.Shape == code.Other:
		w.Write("$event => ")
		w.Wrapped(e)
	case e.Shape != code.Function && cached: // the method may change, or be missing
		w.Write("(...args) => (")
		w.Operand(e)
		w.Write(" && ")
		w.Callee(e)
		w.Write("(...args))")
	default:
		w.Operand(e)
	}
}

// assignment writes the listener that gives a v-model its new value.
func (w *Writer) assignment(prop *plan.Prop) {
	w.Write("$event => (")
	variable := func(after string) {
		w.Mark(prop.Expr.Start)
		w.Write(prop.Expr.Names[0].Text)
		w.Write(after)
	}
	switch prop.Kind {
	case script.BindingSetupRef:
		variable(".value = $event")
	case script.BindingSetupMaybeRef, script.BindingSetupLet:
		w.Call(code.IsRef)
		variable(") ? ")
		variable(".value = $event : ")
		if prop.Kind == script.BindingSetupLet {
			variable(" = $event")
		} else {
			w.Write("null")
		}
	default:
		w.Wrapped(prop.Expr)
		w.Write(" = $event")
	}
	w.Byte(')')
}
