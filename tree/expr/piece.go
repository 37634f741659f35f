package expr

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/tree"
)

// AnalyzePiece is Analyze for one piece of code, such as a style's v-bind(), as if
// no template stood around it. The parameters of tree.InParameters are bindings of
// the kind SlotProp. Where Parse gives an error and no tree, there is no analysis.
func (p *Parser) AnalyzePiece(src string, code tree.Piece, place tree.Place) (_ *Analysis, err error) {
	limits := p.Limits
	stage := p.meter.Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	root, err := p.parse(src, code, place, limits)
	if root == nil && err != nil {
		return nil, err
	}
	r := &p.resolver
	r.leave(0) // a refusal may have left some in scope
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
	a.Expressions, a.Components, a.Directives, a.Filters, a.WarningList = a.Expressions[:0], nil, nil, nil, tree.WarningList{}
	if root != nil {
		a.Expressions = append(a.Expressions, Expression{code.Range, place, root})
	}
	a.Refs, a.Bindings = inOrder(r.refs), inOrder(r.bindings)
	return a, err
}
