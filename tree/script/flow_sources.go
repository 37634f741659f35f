package script

import (
	"slices"
	"sync"

	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// inScripts follows the values that the scripts get from macros, and as "this" or as parameters.
func (f *flow) inScripts() {
	c := f.Component
	for i := range c.Macros {
		f.macro(&c.Macros[i])
	}
	seen := map[js.Expr]bool{} // many options may name one constant
	for _, option := range c.options {
		if !seen[option.Value] {
			seen[option.Value] = true
			f.option(option.Name, option.Value)
		}
	}
	for i := range c.Props {
		if prop := &c.Props[i]; !slices.Contains(prop.Runtime, "Function") {
			f.parameter(prop.Default, 0, propsValue) // of a factory
		}
	}
	for i := range f.Scopes.Refs {
		if name := f.Scopes.Refs[i].Ident; name.Name == "getCurrentInstance" {
			f.lose(name, instanceValue)
		}
	}
	f.drain()
}

func (f *flow) macro(m *Macro) {
	switch {
	case m.Kind == DefineEmits:
		f.follow(m.Call, emitValue)
	case m.Kind == DefineModel:
		f.validators(m.Call)
	case m.Kind != DefineProps:
	case m.WithDefaults == nil:
		f.validators(m.Call)
		f.follow(m.Call, propsValue)
	default:
		f.follow(m.WithDefaults, propsValue)
		f.keys(js.Unwrap(argument(m.WithDefaults, 1)), func(p *js.Property, name string) {
			f.member(propsValue, p.Key.Span(), name, spellingOfKey(p))
		})
	}
}

// keys visits the properties of an object whose keys may name props.
func (f *flow) keys(x js.Expr, visit func(p *js.Property, name string)) {
	object, ok := x.(*js.Object)
	if !ok {
		if x != nil {
			f.lose(x, propsValue)
		}
		return
	}
	for _, part := range object.Properties {
		if p, ok := part.(*js.Property); ok {
			if name, known := p.Name(); known {
				visit(p, name)
				continue
			}
		}
		f.lose(part, propsValue)
	}
}

func (f *flow) option(name string, x js.Expr) {
	switch name {
	case "components", "directives", "mixins", "extends":
		return // their "this" is not the component's, or they are gaps already
	case "setup":
		f.parameter(x, 0, propsValue)
		f.parameter(x, 1, contextValue)
		return
	case "props":
		f.validators(x)
	case "watch":
		f.keys(x, func(p *js.Property, path string) { f.watch(p.Key.Span(), path, spellingOfKey(p)) })
	}
	js.Inspect(x, func(n js.Node) bool {
		method, ok := n.(*js.Function)
		if ok && (name == "data" || name == "computed" && !f.isSetter(method)) {
			f.parameter(method, 0, instanceValue)
		}
		if ok && !method.Arrow {
			f.this(method)
		}
		return !ok
	})
}

func (f *flow) isSetter(method *js.Function) bool {
	p, ok := f.parents().Of(method).(*js.Property)
	if !ok {
		return false
	}
	name, _ := p.Name()
	return name == "set"
}

// validators follows the props that each validator in a declaration is given.
func (f *flow) validators(declaration js.Expr) {
	for p := range js.All[*js.Property](declaration) {
		if name, _ := p.Name(); name == "validator" {
			f.parameter(p, 1, propsValue)
		}
	}
}

// parameter follows a value into the nth parameter, if the node is a function or a property that has one.
func (f *flow) parameter(node js.Node, n int, v value) {
	x, _ := node.(js.Expr)
	if p, ok := x.(*js.Property); ok {
		x = p.Value
	}
	function, ok := js.Unwrap(x).(*js.Function)
	if !ok {
		return
	}
	list := function.Params.List
	if len(list) > 0 {
		first, _ := splitDefault(list[0])
		if name, ok := first.(*js.Ident); ok && name.Name == "this" { // TypeScript's, which takes no argument
			list = list[1:]
		}
	}
	if n < len(list) {
		f.assign(list[n], v)
	}
}

// this follows the instance through a method or a template's code, but not into what has a "this" of its own.
func (f *flow) this(root js.Node) {
	js.Inspect(root, func(n js.Node) bool {
		switch n := n.(type) {
		case *js.Literal:
			if n.Kind == js.Keyword && n.Raw == "this" {
				f.follow(n, instanceValue)
			}
		case *js.Function:
			return n.Arrow || js.Node(n) == root
		case *js.Class:
			return false
		}
		return true
	})
}

// inTemplate follows the values that the code of a template or a style has as free names. It comes after inScripts.
func (f *flow) inTemplate(code *expr.Analysis) {
	f.parents = sync.OnceValue(func() *js.Parents { return js.ParentsIn(rootsOf(code)...) })
	for _, e := range code.Expressions {
		f.this(e.Root)
		for name := range js.All[*js.Ident](e.Root) {
			if v := f.valueOf(name.Name); v != unknownValue {
				if ref := covering(code.Refs, name.Start); ref != nil && ref.Range == name.Range && ref.Free() {
					f.follow(name, v)
				}
			}
		}
	}
	for _, ref := range code.Refs {
		b := f.Component.Binding(ref.Name)
		switch v := f.valueOf(ref.Name); {
		case !ref.Free():
		case v != unknownValue && ref.Spelling == expr.InArgument: // :props, which has no tree
			f.lose(&js.Ident{Range: ref.Range}, v)
		case f.props[ref.Name] != nil && (b == nil || b.Kind == BindingProps && b.Ident == nil):
			f.addPropUse(ref.Range, ref.Name, ref.Spelling)
		}
	}
}

// valueOf returns what a free name of the template stands for.
func (f *flow) valueOf(name string) value {
	switch name {
	case "$props":
		return propsValue
	case "$emit":
		return emitValue
	}
	if len(f.variables) > 0 {
		if b := f.Component.Binding(name); b != nil {
			return f.variables[f.Scopes.SymbolOf(b.Ident)]
		}
	}
	return unknownValue
}

func rootsOf(code *expr.Analysis) []js.Node {
	roots := make([]js.Node, len(code.Expressions))
	for i, e := range code.Expressions {
		roots[i] = e.Root
	}
	return roots
}
