package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/tree/js"
)

// A shape is what an object type has. Once made, it and its members do not change.
type shape struct {
	members []*member
	calls   []call
	fault   *fault // the first; the rest of the shape is then what could be found

	positions nameindex.Index
}

type member struct {
	name     string
	key      js.Range
	declared term // a *js.TypeMember, or the *js.MappedType that makes it
	value    term // its node is nil if no type is written
	optional bool
	isMethod bool // value is its signature
}

// A call is a call signature, with the member or function type that states it.
type call struct {
	*js.FunctionType
	declared term
}

// A combinedType is the type of a member that several parts of a union or an intersection have.
type combinedType struct {
	js.Range
	parts []*member
	join  combinator
	text  string // made on request
}

// A combinator is how types are put together.
type combinator uint8

const (
	union combinator = iota
	intersection
)

var emptyShape = &shape{}

func (s *shape) find(name string) (position int, ok bool) {
	return nameindex.Find(&s.positions, s.members, func(m **member) string { return (*m).name }, name)
}

// set adds m, or puts it in the place of the member with its name.
func (s *shape) set(m *member) {
	if at, ok := s.find(m.name); ok {
		s.members[at] = m
	} else {
		s.members = append(s.members, m)
	}
}

// ordered returns the members in the order of a JavaScript object's keys, which puts whole numbers first.
func (s *shape) ordered() []*member {
	byName := func(a, b *member) int { return jstext.CompareKeys(a.name, b.name) }
	if slices.IsSortedFunc(s.members, byName) {
		return s.members
	}
	return slices.SortedStableFunc(slices.Values(s.members), byName)
}

// absorb takes from another shape all but its members, and reports whether work may go on.
func (r *Resolver) absorb(s, other *shape) bool {
	s.fault = cmp.Or(s.fault, other.fault)
	if len(s.calls) == 0 || len(other.calls) == 0 || s.calls[0] != other.calls[0] || !slices.Equal(s.calls, other.calls) {
		s.calls = append(s.calls, other.calls...)
	}
	return r.spend(len(other.members) + len(other.calls))
}

type shapeKey struct {
	term
	lenient bool
}

// shapeAt is shapeOf for a term that may be reached in more than one way. From is the type that leads to it.
func (r *Resolver) shapeAt(t, from term) *shape {
	key := shapeKey{t, r.lenient}
	s, known := r.shapes[key]
	if !known {
		if r.shapes == nil {
			r.shapes = map[shapeKey]*shape{}
		}
		r.shapes[key] = nil
		s = r.shapeOf(t)
		r.shapes[key] = s
	}
	if s == nil {
		return &shape{fault: from.fail(inCycle)}
	}
	if noted := r.through(from, s.fault); noted != s.fault {
		return &shape{members: s.members, calls: s.calls, fault: noted}
	}
	return s
}

func (r *Resolver) shapeOf(t term) *shape {
	if !r.descend() {
		return emptyShape
	}
	defer r.ascend()
	switch n := t.node.(type) { // before these two, @vue-ignore is meant for the first part
	case *js.UnionType:
		return r.combine(len(n.List), union, func(i int) *shape { return r.shapeOf(t.part(n.List[i])) })
	case *js.IntersectionType:
		return r.combine(len(n.List), intersection, func(i int) *shape { return r.shapeOf(t.part(n.List[i])) })
	}
	if t.isIgnored() {
		return emptyShape
	}
	switch n := t.node.(type) {
	case *js.ParenType:
		return r.shapeOf(t.part(n.X))
	case *js.ObjectType:
		return r.addBody(new(shape), t.env, n)
	case *js.FunctionType:
		if !n.New {
			return &shape{calls: []call{{n, t}}}
		}
	case *js.MappedType:
		return r.mapped(t, n)
	case *js.IndexedType:
		parts, failed := r.selection(t, n)
		if failed != nil {
			return &shape{fault: failed}
		}
		return r.combine(len(parts), union, func(i int) *shape { return r.shapeAt(parts[i], t) })
	case *js.TypeRef, *js.ImportType, *js.TypeQuery:
		return r.named(t)
	case *symbol:
		if first, ok := n.types[0].(*js.Interface); ok {
			return r.inherit(t, first, n.types)
		}
	}
	return &shape{fault: t.fail("Vue's compiler cannot list the members of %s: write them out, or put /* @vue-ignore */ before it to leave them out")}
}

func (r *Resolver) named(t term) *shape {
	if options := extractedOptions(t); options != nil {
		return r.fromOptions(t, r.shapeOf(t.part(options)))
	}
	target, failed := r.expand(t, intoGenerics)
	if target.node != nil {
		return r.shapeAt(target, t)
	}
	if failed == nil {
		if s := r.utility(t); s != nil {
			return s
		}
		failed = t.unknown()
	}
	return &shape{fault: r.through(t, failed)}
}

func (r *Resolver) addBody(s *shape, e *env, body *js.ObjectType) *shape {
	if !r.spend(len(body.Members)) {
		return s
	}
	members := make([]member, len(body.Members))
	s.members = slices.Grow(s.members, len(members))
	for i, m := range body.Members {
		declared := term{m, e}
		switch m.Kind {
		case js.CallSignature:
			s.calls = append(s.calls, call{m.Type.(*js.FunctionType), declared})
		case js.ConstructSignature, js.IndexSignature:
		default:
			name, known := m.Name()
			if _, isTemplate := m.Key.(*js.Template); !known || m.Computed && !isTemplate {
				s.fault = cmp.Or(s.fault, declared.part(m.Key).fail("Vue's compiler cannot work out the key %s: write the name without brackets"))
				continue
			}
			members[i] = member{name, m.Key.Span(), declared, term{m.Type, e}, m.Optional, m.Kind != js.PropertySignature}
			s.set(&members[i])
		}
	}
	return s
}

// inherit makes the shape of an interface, whose own members come before those of its bases.
func (r *Resolver) inherit(t term, first *js.Interface, declarations []js.Node) *shape {
	s := new(shape)
	for _, d := range declarations {
		if d, ok := d.(*js.Interface); ok {
			r.addBody(s, t.env, d.Body)
			if d != first && len(d.Extends) > 0 && !r.lenient {
				r.missed = append(r.missed, t.part(d.Extends[0]).fail(
					"Vue's compiler misses the members of %s: move this \"extends\" to the interface's first declaration"))
			}
		}
	}
	for _, ref := range first.Extends {
		base := r.shapeOf(t.part(ref))
		if base.fault != nil && r.lenient {
			continue
		}
		if !r.absorb(s, base) {
			break
		}
		s.members = slices.Grow(s.members, len(base.members))
		for _, m := range base.members {
			if _, hidden := s.find(m.name); !hidden {
				s.members = append(s.members, m)
			}
		}
	}
	return s
}

// combine makes one shape of several. For Vue, a union has all members of its parts, as an intersection does.
func (r *Resolver) combine(count int, join combinator, part func(i int) *shape) *shape {
	if count == 1 {
		return part(0)
	}
	s := new(shape)
	var blended map[int]*combinedType // by position
	for i := range count {
		other := part(i)
		if !r.absorb(s, other) {
			break
		}
		s.members = slices.Grow(s.members, len(other.members))
		for _, m := range other.members {
			at, shared := s.find(m.name)
			if !shared {
				s.members = append(s.members, m)
				continue
			}
			if blended == nil {
				blended = map[int]*combinedType{}
			}
			if blended[at] == nil {
				first := s.members[at]
				blended[at] = &combinedType{Range: first.key, parts: []*member{first}, join: join}
				s.members[at] = &member{first.name, first.key, first.declared, first.declared.part(blended[at]), first.optional, false}
			}
			blended[at].parts = append(blended[at].parts, m)
			s.members[at].optional = s.members[at].optional || m.optional
		}
	}
	return s
}

func (r *Resolver) mapped(t term, n *js.MappedType) *shape {
	e, names := t.env, n.Keys
	if n.As != nil { // Vue then takes the variable for all keys at once
		e, names = r.bind(e, n.Key.Name, t.part(n.Keys)), n.As
	}
	keys := r.keysOf(term{names, e})
	s := &shape{fault: keys.fault}
	for _, key := range keys.Names {
		value := term{n.Value, e}
		if n.As == nil {
			value.env = r.bind(e, n.Key.Name, t.part(keyType{n.Key.Range, key}))
		}
		s.set(&member{key, names.Span(), t, value, n.Optional != js.ModifierKept, false})
	}
	return s
}

// selection returns the types that X[Index] is the union of.
func (r *Resolver) selection(t term, n *js.IndexedType) ([]term, *fault) {
	if isKeyword(n.Index, "number") {
		return r.elements(t.part(n.X))
	}
	s := r.shapeOf(t.part(n.X))
	if !isKeyword(n.Index, "string") {
		s = r.pick(s, r.keysOf(t.part(n.Index)), nil)
	}
	if s.fault != nil || !r.spend(len(s.members)) {
		return nil, s.fault
	}
	var parts []term
	for _, m := range s.members {
		value := m.value
		if m.isMethod { // Vue takes the result of a method for its type
			value.node = value.node.(*js.FunctionType).Result
		}
		if value.node != nil {
			parts = append(parts, value)
		}
	}
	return parts, nil
}

// elements returns the types that an array or a tuple holds.
func (r *Resolver) elements(list term) (parts []term, failed *fault) {
	for t, hops := list, 0; hops < r.Limits.ExpressionDepth && r.spend(1); hops++ {
		if name, args := plainName(t.node); name == "Array" && len(args) > 0 {
			return []term{t.part(args[0])}, nil
		}
		switch n := t.node.(type) {
		case *js.ArrayType:
			return []term{t.part(n.Element)}, nil
		case *js.TupleType:
			r.spend(len(n.Elements))
			for _, element := range n.Elements {
				if element.Rest || element.Optional && element.Label == nil {
					parts = append(parts, t.part(element)) // of which nothing is known
				} else {
					parts = append(parts, t.part(element.Type))
				}
			}
			return parts, nil
		case *js.TypeRef:
			if t, failed = r.expand(t, upToGenerics); t.node != nil {
				continue
			}
		}
		break
	}
	return nil, cmp.Or(failed, list.fail("Vue's compiler cannot tell what the elements of %s are"))
}

// written returns a member's type as text. That of a combinedType has each different part once.
func (r *Resolver) written(m *member) string {
	b, isBlend := m.value.node.(*combinedType)
	switch {
	case m.value.node == nil:
		return ""
	case !isBlend:
		return m.value.text()
	case b.text != "" || !r.descend():
		return b.text
	}
	defer r.ascend()
	var texts nameindex.Set
	for _, part := range b.parts {
		if text := r.written(part); text != "" && r.spend(len(text)/bytesPerStep) {
			texts.Add(text)
		}
	}
	for i, text := range texts.Names {
		if len(texts.Names) > 1 && (strings.Contains(text, "=>") || b.join == intersection && strings.Contains(text, "|")) {
			texts.Names[i] = "(" + text + ")"
		}
	}
	b.text = strings.Join(texts.Names, [...]string{union: " | ", intersection: " & "}[b.join])
	return b.text
}
