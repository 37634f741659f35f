package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// utility applies one of TypeScript's own types to a shape. It returns nil if t is none that Vue knows.
func (r *Resolver) utility(t term) *shape {
	name, args := plainName(t.node)
	switch {
	case len(args) == 0:
	case name == "Readonly":
		return r.shapeOf(t.part(args[0]))
	case name == "Partial", name == "Required":
		return r.edited(r.shapeOf(t.part(args[0])), func(m *member) { m.optional = name == "Partial" })
	case name == "ReturnType":
		return r.returned(t.part(args[0]))
	case len(args) == 1:
	case name == "Pick":
		// A key that is not found may be of a base under @vue-ignore. It is a member all the same.
		return r.pick(r.shapeOf(t.part(args[0])), r.keysOf(t.part(args[1])), func(name string) *member {
			return &member{name: name, key: args[1].Span(), declared: t, value: t.part(nil), optional: true}
		})
	case name == "Omit":
		s, keys := r.shapeOf(t.part(args[0])), r.keysOf(t.part(args[1]))
		if !r.spend(len(s.members)) {
			return emptyShape
		}
		kept := slices.DeleteFunc(slices.Clone(s.members), func(m *member) bool { return keys.Has(m.name) })
		return &shape{members: kept, calls: s.calls, fault: cmp.Or(s.fault, keys.fault)}
	}
	return nil
}

// pick returns the members with the given names, in the order of those.
// Absent, unless it is nil, makes those that s lacks.
func (r *Resolver) pick(s *shape, keys *keyList, absent func(name string) *member) *shape {
	picked := &shape{calls: s.calls, fault: cmp.Or(s.fault, keys.fault)}
	r.spend(len(keys.Names))
	for _, name := range keys.Names {
		if at, ok := s.find(name); ok {
			picked.members = append(picked.members, s.members[at])
		} else if absent != nil && s.fault == nil {
			picked.members = append(picked.members, absent(name))
		}
	}
	return picked
}

// edited returns a copy of s in which edit has changed each member.
func (r *Resolver) edited(s *shape, edit func(*member)) *shape {
	if !r.spend(len(s.members)) {
		return emptyShape
	}
	copies := make([]member, len(s.members))
	result := &shape{members: make([]*member, len(copies)), calls: s.calls, fault: s.fault}
	for i, m := range s.members {
		copies[i], result.members[i] = *m, &copies[i]
		edit(&copies[i])
	}
	return result
}

// returned gives the shape of a function's result. The function must be written in place, or be one name away.
func (r *Resolver) returned(written term) *shape {
	t := written
	switch t.node.(type) {
	case *js.TypeRef, *js.TypeQuery:
		var failed *fault
		if t, failed = r.expand(t, upToGenerics); failed != nil {
			return &shape{fault: r.through(written, failed)}
		}
		t = t.movedTo(written)
	}
	switch f := t.node.(type) {
	case *js.FunctionType:
		return r.shapeAt(t.part(f.Result), written)
	case *js.Function:
		if f.Result != nil {
			return r.shapeAt(t.part(f.Result.X), written)
		}
	}
	return &shape{fault: written.fail("Vue's compiler cannot tell what %s returns: name a function type, or a function written with \"declare\"")}
}

// extractedOptions returns the T of Vue's ExtractPropTypes<T>, or nil.
func extractedOptions(t term) js.TypeExpr {
	name, args := plainName(t.node)
	var source *js.Literal
	if imported, ok := t.node.(*js.ImportType); ok {
		if ident, ok := imported.Name.(*js.Ident); ok && ident.Name == "ExtractPropTypes" {
			source, args = imported.Source, imported.Args
		}
	} else if name == "ExtractPropTypes" || name == "ExtractPublicPropTypes" {
		if l := t.file().links[name]; l != nil {
			source = l.source
		}
	}
	if source == nil || source.Value() != "vue" || len(args) == 0 {
		return nil
	}
	return args[0]
}

// fromOptions turns the type of a props option, as a declaration file states
// it, into that of the props: {a: {type: StringConstructor}} into {a?: string}.
func (r *Resolver) fromOptions(t term, options *shape) *shape {
	return r.edited(options, func(m *member) {
		m.optional, m.isMethod = true, false
		value := fixedType{m.key, isNull}
		if m.value.node != nil {
			value.Range = m.value.node.Span()
		}
		for n, inOptions := m.value.node, false; n != nil && r.spend(1); {
			name, args := plainName(n)
			if class, ok := strings.CutSuffix(name, "Constructor"); ok {
				value.kinds = constructed(class)
				break
			}
			if name == "PropType" && len(args) > 0 {
				m.value = m.value.part(args[0]).movedTo(t)
				return
			}
			switch wrapper := n.(type) {
			case *js.ObjectType:
				n = nil
				if !inOptions && r.spend(len(wrapper.Members)) {
					inOptions, n = true, propertyType(wrapper, "type")
					required, ok := propertyType(wrapper, "required").(*js.LiteralType)
					m.optional = n == nil || !ok || required.Value.Raw != "true"
				}
			case *js.TypeRef:
				n = firstOf(wrapper.Args)
			case *js.ImportType:
				n = firstOf(wrapper.Args)
			default:
				n = nil
			}
		}
		m.value = m.declared.part(value)
	})
}

// constructed returns what a prop is checked against if its type option is a class of that name.
func constructed(class string) kinds {
	switch class {
	case "String":
		return isString
	case "Number":
		return isNumber
	case "Boolean":
		return isBoolean
	case "Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date", "Promise":
		return globalType(class).values.always
	}
	return isNull
}

func propertyType(object *js.ObjectType, name string) node {
	for _, m := range object.Members {
		if key, _ := m.Name(); key == name && m.Kind == js.PropertySignature {
			return m.Type
		}
	}
	return nil
}

func firstOf(args []js.TypeExpr) node {
	if len(args) == 0 {
		return nil
	}
	return args[0]
}
