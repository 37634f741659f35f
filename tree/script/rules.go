package script

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree/js"
)

// PascalCase turns my-button and myButton into MyButton, as Vue does to find a tag's component.
func PascalCase(name string) string { return casing.Pascal(name) }

// PatternNames returns, in order, the names that a pattern or a parameter list
// declares or assigns to. For { a, b: [c = d], ...e } they are a, c and e.
func PatternNames(pattern js.Node) []*js.Ident {
	var names []*js.Ident
	for pending := []js.Node{pattern}; len(pending) > 0; {
		last := len(pending) - 1
		next := pending[last]
		pending = pending[:last]
		var parts []js.Expr
		switch p := next.(type) {
		case *js.Ident:
			names = append(names, p)
		case *js.Params:
			parts = p.List
		case *js.Array:
			parts = p.Elements
		case *js.Object:
			parts = p.Properties
		case *js.Property:
			pending = append(pending, p.Value)
		case *js.Assign:
			pending = append(pending, p.Target)
		case *js.Spread:
			pending = append(pending, p.X)
		case *js.Typed:
			pending = append(pending, p.Target)
		case *js.Paren, *js.Cast:
			pending = append(pending, js.Unwrap(p.(js.Expr)))
		}
		for _, part := range slices.Backward(parts) {
			pending = append(pending, part)
		}
	}
	return names
}

// IsAssignable reports whether code can take a value, as that of v-model must:
// it is a name or a property, maybe in parentheses or with a cast. A chain with "?." cannot.
func IsAssignable(code js.Node) bool {
	x, _ := code.(js.Expr)
	switch target := js.Unwrap(x).(type) {
	case *js.Ident:
		return target.Name != "undefined"
	case *js.Member:
		return !target.InOptionalChain()
	}
	return false
}
