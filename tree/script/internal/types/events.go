package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/tree/js"
)

// Events lists the events of a type that has either a property for each, or call
// signatures whose first parameter names them. Its errors are those of Props.
func (r *Resolver) Events(t js.TypeExpr) ([]Member, error) {
	s := r.shapeOf(r.term(t))
	e := eventList{Resolver: r, members: s.ordered(), fault: s.fault}
	if len(s.calls) > 0 && len(s.members) > 0 {
		e.members = slices.Clip(e.members)
		e.fault = cmp.Or(e.fault, s.calls[0].declared.fail("the signature %s stands beside properties: declare all events in one of the two ways"))
	}
	for _, e.call = range s.calls {
		if len(e.call.Params.List) == 0 {
			continue
		}
		if first, ok := e.call.Params.List[0].(*js.Typed); ok && first.Type != nil {
			if _, isName := first.Target.(*js.Ident); isName {
				e.key = first.Type.Range
				e.add(e.call.declared.part(first.Type.X))
			}
		}
	}
	return r.finish(t, r.describe(e.members), e.fault)
}

type eventList struct {
	*Resolver
	members []*member
	fault   *fault

	call    call     // the signature at hand
	key     js.Range // of its first parameter's type
	names   nameindex.Set
	entered map[node]bool
}

// add adds the events that the type of a first parameter names.
func (e *eventList) add(t term) {
	if !e.descend() {
		return
	}
	defer e.ascend()
	switch n := t.node.(type) {
	case *js.LiteralType:
		if name := literalText(n.Value); !n.Negative && e.names.Add(name) {
			m := &member{name: name, key: e.key, declared: e.call.declared, value: e.call.declared.part(e.call.FunctionType)}
			if t.file() == m.declared.file() {
				m.key = n.Range
			}
			e.members = append(e.members, m)
		}
	case *js.UnionType:
		for _, part := range n.List {
			e.add(t.part(part))
		}
	case *js.TypeRef:
		// Vue looks the name up in the component, wherever it is written.
		target, failed := e.expand(e.term(n), upToGenerics)
		e.fault = cmp.Or(e.fault, failed)
		if _, opaque := target.node.(*symbol); opaque || target.node == nil && failed == nil {
			e.missed = append(e.missed, t.fail("Vue's compiler misses the events that %s names: it follows only a plain union of strings that the component declares or imports"))
		}
		if target.node != nil && !e.entered[target.node] {
			if e.entered == nil {
				e.entered = map[node]bool{}
			}
			e.entered[target.node] = true
			e.add(target)
		}
	}
}

// literalText returns the string that JavaScript makes of a literal.
func literalText(value *js.Literal) string {
	if name, ok := (&js.Property{Key: value}).Name(); ok {
		return name
	}
	return strings.TrimSuffix(value.Raw, "n")
}
