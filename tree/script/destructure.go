package script

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/tree/js"
)

// pattern returns the pattern whose variables stand for props, or nil.
func (m *Macro) pattern() *js.Object {
	if m.Kind != DefineProps || m.Declarator == nil || m.WithDefaults != nil {
		return nil
	}
	target, _ := splitDefault(m.Declarator)
	pattern, _ := target.(*js.Object)
	return pattern
}

// destructure reads "const { a, b: c = 1, ...rest } = defineProps()".
func (r *Reader) destructure(m *Macro, pattern *js.Object, props []Prop) {
	m.Destructured, m.Rest = make([]Destructured, 0, len(pattern.Properties)), restOf(pattern)
	byName := indexOf(props)
	for _, part := range pattern.Properties {
		p, ok := part.(*js.Property)
		if !ok {
			continue
		}
		name, seen := keyOf(p)
		target, value := splitDefault(p.Value)
		local, named := target.(*js.Ident)
		switch {
		case !seen:
			r.fail(BadPropsPattern, p.Key.Span(), "Vue must know the name of a prop that is destructured: write it out")
		case !named:
			r.fail(BadPropsPattern, target.Span(), "a prop cannot be taken apart further here: give %s a name, and read its parts where they are used", name)
		default:
			m.Destructured = append(m.Destructured, Destructured{Prop: name, Local: local, Default: value})
			r.bindDestructured(name, local)
			if prop := byName(name); prop != nil && value != nil {
				prop.Default = value
				r.checkDefault(prop, value)
			}
		}
	}
	if len(m.Destructured) > 0 {
		r.findUses(m.Destructured)
	}
}

func (r *Reader) bindDestructured(prop string, local *js.Ident) {
	b := Binding{Range: local.Range, Name: local.Name, Kind: BindingPropsAliased, Origin: FromMacro, Ident: local, Prop: prop, rank: aliasRank}
	if local.Name == prop {
		if declared := r.c.Binding(prop); declared != nil && declared.Origin == FromMacro {
			declared.Ident = local
			return
		}
		b.Kind, b.Dynamic, b.rank = BindingProps, true, dynamicRank
	}
	r.bind(b)
}

// checkDefault refuses a default whose form shows that it is not of the prop's type.
func (r *Reader) checkDefault(prop *Prop, value js.Expr) {
	if prop.Via != ViaType || prop.Runtime == nil || slices.Contains(prop.Runtime, "null") {
		return
	}
	if made := constructorOf(js.Unwrap(value)); made != "" && !slices.Contains(prop.Runtime, made) {
		r.fail(DefaultMismatch, value.Span(), "this default is of type %s, and the prop %s is not: change one of the two", made, prop.Name)
	}
}

// constructorOf returns the run-time type that the form of x shows, or "".
func constructorOf(x js.Expr) string {
	switch x := x.(type) {
	case *js.Object:
		return "Object"
	case *js.Array:
		return "Array"
	case *js.Function:
		return "Function"
	case *js.Literal:
		switch x.Kind {
		case js.String:
			return "String"
		case js.Number:
			return "Number"
		case js.Boolean:
			return "Boolean"
		}
	}
	return ""
}

// findUses fills in where the variables are used, and refuses the uses that take them for ordinary ones.
func (r *Reader) findUses(props []Destructured) {
	scopes := r.setupScopes()
	r.destructured = make(map[*js.Symbol]bool, len(props))
	written := false
	for i := range props {
		if symbol := scopes.SymbolOf(props[i].Local); symbol != nil {
			props[i].Uses, r.destructured[symbol] = symbol.Uses, true
			written = written || slices.ContainsFunc(symbol.Uses, func(use *js.Ref) bool { return use.Write })
		}
	}
	watch, toRef := cmp.Or(r.vue.watch, "watch"), cmp.Or(r.vue.toRef, "toRef")
	if !written && !slices.ContainsFunc(scopes.Refs, func(use js.Ref) bool { return use.Ident.Name == watch || use.Ident.Name == toRef }) {
		return
	}
	for node := range js.Preorder(r.c.Setup) {
		switch x := node.(type) {
		case *js.Assign:
			r.refuseWrite(x.Target)
		case *js.Unary:
			if x.Op == "++" || x.Op == "--" {
				r.refuseWrite(x.X)
			}
		case *js.Call:
			if callee := calleeName(x); callee == watch || callee == toRef {
				if use := r.useOfProp(js.Unwrap(argument(x, 0))); use != nil {
					r.fail(PropNotReactive, use.Ident.Range, "%s() would get only the present value of this prop: give it () => %s", callee, use.Ident.Name)
				}
			}
		}
	}
}

func (r *Reader) refuseWrite(target js.Expr) {
	if use := r.useOfProp(js.Unparen(target)); use != nil && use.Write {
		r.fail(PropAssigned, use.Ident.Range, "%s is a prop, which only the parent can change: emit an event, or use defineModel()", use.Ident.Name)
	}
}

// useOfProp returns the use of a destructured prop that x is, or nil.
func (r *Reader) useOfProp(x js.Expr) *js.Ref {
	if name, ok := x.(*js.Ident); ok {
		if use := r.scopes.RefOf(name); use != nil && r.destructured[use.Symbol] {
			return use
		}
	}
	return nil
}
