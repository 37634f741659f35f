package plan

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/tree"
)

// inheritance is what an element gets from its component on the server. In the browser, the runtime sees to it.
type inheritance uint8

const (
	attributes   inheritance = 1 << iota // those that the component was given and does not declare
	cssVariables                         // the v-bind() of its styles
)

// The variables that hold them.
const (
	AttributesVariable = "_attrs"
	CSSVariable        = "_cssVars"
)

func (p *Planner) addInherited(h *host) {
	if p.inherited[h.element]&attributes != 0 {
		p.props.addRun(&Prop{Form: Spread, Text: AttributesVariable})
	}
	if p.inherited[h.element]&cssVariables != 0 {
		p.props.closed = true // as for any v-bind of an object
		p.markRefInLoop(h)
		p.props.addRun(&Prop{Form: Spread, Text: CSSVariable})
	}
}

// findRoots fills p.inherited from the top-level nodes.
func (p *Planner) findRoots(nodes []tree.Node) {
	p.inherited = map[*tree.Element]inheritance{}
	if root := soleElement(nodes); root != nil && controlsOf(root).condition == nil {
		wrapper := builtIn(root.Tag) == code.Transition || builtIn(root.Tag) == code.KeepAlive
		if wrapper && controlsOf(root).loop == nil {
			p.passAttrsToFirst(root.Children)
		} else {
			p.passAttrs(root)
		}
	} else {
		p.passAttrsToBranches(nodes)
	}
	if len(p.CSSVars) > 0 {
		p.passCSSVars(nodes)
	}
}

func isComment(n tree.Node) bool {
	_, ok := n.(*tree.Comment)
	return ok
}

// soleElement returns the one node of a list that is no comment and no whitespace, if that is an element.
func soleElement(nodes []tree.Node) (sole *tree.Element) {
	for _, n := range nodes {
		if e, ok := n.(*tree.Element); ok && sole == nil {
			sole = e
		} else if !isTrivia(n) {
			return nil
		}
	}
	return sole
}

// passAttrsToFirst gives the attributes to a sole element, unless a comment or whitespace comes first.
func (p *Planner) passAttrsToFirst(nodes []tree.Node) {
	if e := soleElement(nodes); e != nil && e == nodes[0] {
		p.passAttrs(e)
	}
}

// passAttrsToBranches gives the attributes to each branch of a conditional that is all of the template.
func (p *Planner) passAttrsToBranches(nodes []tree.Node) {
	first := slices.IndexFunc(nodes, func(n tree.Node) bool { return !isTrivia(n) })
	if first < 0 {
		return
	}
	if e, ok := nodes[first].(*tree.Element); !ok || !hasDirective(e, "if") {
		return
	}
	start, end := first, first
	for at := first; at >= 0; at = p.nextBranch(nodes, at) {
		if e := nodes[at].(*tree.Element); innerIf(e, controlsOf(e)) != nil {
			start = at // Vue takes it for a second root until it gets there
		}
		end = at
	}
	if slices.ContainsFunc(nodes[end+1:], func(n tree.Node) bool { return !isTrivia(n) }) {
		return
	}
	for last, at := first-1, first; at >= 0; last, at = at, p.nextBranch(nodes, at) {
		e := nodes[at].(*tree.Element)
		switch {
		case at < start, !p.Production && slices.ContainsFunc(nodes[last+1:at], isComment):
		case e.Kind == tree.Template && controlsOf(e).loop == nil:
			p.passAttrsToFirst(e.Children)
		default:
			p.passAttrs(e)
		}
	}
}

// passCSSVars gives the variables to the outermost elements, through all that renders no element of its own.
func (p *Planner) passCSSVars(nodes []tree.Node) {
	for _, n := range nodes {
		e, ok := n.(*tree.Element)
		if !ok || e.Kind == tree.Slot {
			continue
		}
		if own := builtIn(e.Tag); e.Kind == tree.Template || e.Kind == tree.Component && own != code.NoHelper && own != code.TransitionGroup {
			p.passCSSVars(e.Children)
		} else {
			p.inherited[e] |= cssVariables
		}
	}
}

func (p *Planner) passAttrs(e *tree.Element) {
	if (e.Kind == tree.PlainElement || e.Kind == tree.Component) && controlsOf(e).loop == nil {
		p.inherited[e] |= attributes
	}
}
