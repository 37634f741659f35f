package expr

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// NamesIn finds the names in one tree that p.Parse gave for a place, as if no
// template stood around it. Only the result's Refs and Bindings are filled in.
// The parameters of tree.InParameters are bindings of the kind SlotProp.
func (p *Parser) NamesIn(root js.Node, place tree.Place) *Analysis {
	r := &p.resolver
	r.arena.Reset(8)
	r.refs, r.bindings, r.vue2 = r.refs[:0], r.bindings[:0], false
	switch place {
	case tree.InParameters:
		r.declare(SlotProp, root)
	case tree.InHandler:
		r.visitHandler(root)
	default:
		r.visit(root, Read)
	}
	r.leave(0)
	a := &p.result
	a.Expressions, a.Components, a.Directives, a.Filters, a.WarningList = nil, nil, nil, nil, tree.WarningList{}
	a.Refs, a.Bindings = inOrder(r.refs), inOrder(r.bindings)
	return a
}
