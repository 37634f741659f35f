package script

import (
	"github.com/vuelex/vuelex/internal/tree/js/hoist"
	"github.com/vuelex/vuelex/tree/js"
)

// checkMovedCode looks at the arguments that Vue moves out of setup(), where its variables are out of reach.
func (r *Reader) checkMovedCode() {
	for i := range r.c.Macros {
		m := &r.c.Macros[i]
		if m.Kind != DefineProps && m.Kind != DefineEmits && m.Kind != DefineOptions {
			continue
		}
		r.checkMoved(argument(m.Call, 0), m.Kind)
		if m.WithDefaults != nil {
			r.checkMoved(argument(m.WithDefaults, 1), m.Kind)
		}
		for _, d := range m.Destructured {
			r.checkMoved(d.Default, m.Kind)
		}
	}
	for i := range r.c.Models {
		options, _ := hoist.ModelOptions(r.c.Models[i].Options)
		for _, p := range options {
			r.checkMoved(p, DefineModel)
		}
	}
}

func (r *Reader) checkMoved(code js.Expr, macro MacroKind) {
	if code == nil {
		return
	}
	functionEnd := int32(0) // of the outermost function that has been entered
	var labels []js.Expr    // keys and properties that are still to come, the nearest last
	for node := range js.Preorder(code) {
		switch n := node.(type) {
		case *js.Property:
			if _, named := n.Key.(*js.Ident); named && !n.Computed && n.Kind != js.Shorthand {
				labels = append(labels, n.Key)
			}
		case *js.Member:
			if !n.Computed {
				labels = append(labels, n.Property)
			}
		case *js.Function:
			functionEnd = max(functionEnd, n.End)
		case *js.Unary:
			if n.Op == "await" && n.Start >= functionEnd {
				r.fail(MacroMisuse, n.Range, "this part of %s() runs outside setup(), and cannot await", macro.String())
			}
		case *js.Ident:
			if last := len(labels) - 1; last >= 0 && labels[last] == js.Expr(n) {
				labels = labels[:last] // it is no variable, whatever its name
			} else {
				r.checkMovedName(n, macro)
			}
		}
	}
}

func (r *Reader) checkMovedName(name *js.Ident, macro MacroKind) {
	// Most names are no variable of setup() at all, and so need no scopes.
	b := r.c.Binding(name.Name)
	local := b != nil && b.Origin == FromSetup && !b.hoisted
	if !local && len(r.destructured) == 0 {
		return
	}
	use := r.setupScopes().RefOf(name)
	if use == nil || use.InType || use.Symbol == nil || use.Symbol.Scope != r.scopes.Top {
		return
	}
	// Vue lets some of these pass, though the code then throws.
	report := r.warn
	switch {
	case local:
		if b.Kind != BindingLiteralConst {
			report = r.fail
		}
		report(LocalInMacro, name.Range,
			"%s lives in setup(), and this part of %s() runs before that: import it, or declare it in a plain <script>", name.Name, macro.String())
	case r.destructured[use.Symbol]:
		if macro == DefineModel {
			report = r.fail
		}
		report(LocalInMacro, name.Range,
			"%s is a destructured prop, and this part of %s() runs outside setup(): a default can be a function that takes the props", name.Name, macro.String())
	}
}
