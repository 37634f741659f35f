package script

import "github.com/vuelex/vuelex/tree/js"

// calleeName returns the name that x calls, if it is a plain call of a name, or else "".
func calleeName(x js.Expr) string {
	if call, ok := x.(*js.Call); ok && !call.New && !call.Optional {
		if name, ok := js.Unparen(call.Callee).(*js.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// argument returns a call's argument without its parentheses, or nil if it has too few.
func argument(call *js.Call, n int) js.Expr {
	if n < len(call.Args) {
		return js.Unparen(call.Args[n])
	}
	return nil
}

// typeArgument returns a call's first type argument, or nil.
func typeArgument(call *js.Call) js.TypeExpr {
	if args := call.TypeArgs.Args(); len(args) > 0 {
		return args[0]
	}
	return nil
}

// splitDefault takes "target: Type = value" apart. The value is nil if there is none.
func splitDefault(x js.Expr) (target, value js.Expr) {
	if assign, ok := x.(*js.Assign); ok {
		x, value = assign.Target, assign.Value
	}
	if typed, ok := x.(*js.Typed); ok {
		x = typed.Target
	}
	return x, value
}

// restOf returns the name after the "..." of a pattern, or nil.
func restOf(pattern *js.Object) *js.Ident {
	if n := len(pattern.Properties); n > 0 {
		if rest, ok := pattern.Properties[n-1].(*js.Spread); ok {
			name, _ := rest.X.(*js.Ident)
			return name
		}
	}
	return nil
}

// keyOf returns a property's name, and whether Vue's compiler sees it. It does not see one in backticks.
func keyOf(p *js.Property) (name string, seen bool) {
	name, known := p.Name()
	_, backticks := p.Key.(*js.Template)
	return name, known && !backticks && name != ""
}

// stringOf returns the value of a string, or of a template literal that has only text.
func stringOf(x js.Expr) (value string, ok bool) {
	switch x := x.(type) {
	case *js.Literal:
		if x.Kind == js.String {
			return x.Value(), true
		}
	case *js.Template:
		if x.Tag == nil && len(x.Exprs) == 0 {
			return x.Texts[0].Value(), true
		}
	}
	return "", false
}

// valueOf returns the value of a property, or the property itself if it is a method or an accessor.
func valueOf(p *js.Property) js.Node {
	if p.Kind == js.Field || p.Kind == js.Shorthand {
		return p.Value
	}
	return p
}
