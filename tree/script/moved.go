package script

import "github.com/vuelex/vuelex/tree/js"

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
		options, _ := r.c.Models[i].PropOptions()
		for _, p := range options {
			r.checkMoved(p, DefineModel)
		}
	}
}

func (r *Reader) checkMoved(code js.Expr, macro MacroKind) {
	if code == nil {
		return
	}
	for node := range js.Preorder(code) {
		name, ok := node.(*js.Ident)
		if !ok {
			continue
		}
		// Most names are no variable of setup() at all, and so need no scopes.
		b := r.c.Binding(name.Name)
		local := b != nil && b.Origin == FromSetup && b.Kind != BindingLiteralConst
		if !local && len(r.destructured) == 0 {
			continue
		}
		use := r.setupScopes().RefOf(name)
		if use == nil || use.InType || use.Symbol == nil || use.Symbol.Scope != r.scopes.Top {
			continue
		}
		const propGone = "%s is a destructured prop, and this part of %s() runs outside setup(): a default can be a function that takes the props"
		switch {
		case local:
			r.failBeside(LocalInMacro, name.Range, b.Range,
				"%s is declared in <script setup>, and this part of %s() runs before that: import it, or declare it in a plain <script>",
				name.Name, macro.String())
		case r.destructured[use.Symbol] && macro == DefineModel:
			r.fail(LocalInMacro, name.Range, propGone, name.Name, macro.String())
		case r.destructured[use.Symbol]: // Vue compiles it, to code that throws
			r.warn(LocalInMacro, name.Range, propGone, name.Name, macro.String())
		}
	}
}
