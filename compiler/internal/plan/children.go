package plan

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// list is the children of one parent, while they are planned.
type list struct {
	nodes    []tree.Node
	parent   *tree.Element // nil at the top, and for the content of a branch, a loop or a slot
	branches int           // how many its conditionals have so far

	// The run of text that is still open.
	run      tree.Range
	runBase  int // in partStack
	runConst code.Constness
}

// children plans a list of siblings. Their parent is nil unless they are directly in an element.
func (p *Planner) children(nodes []tree.Node, parent *tree.Element) []Node {
	if len(nodes) == 0 {
		return nil
	}
	base := len(p.nodeStack)
	p.pushChildren(nodes, parent)
	return p.nodeLists.Take(&p.nodeStack, base)
}

func (p *Planner) pushChildren(nodes []tree.Node, parent *tree.Element) {
	l := list{nodes: nodes, parent: parent, runBase: len(p.partStack)}
	// A transition is rid of all that would count as a second child.
	onlyContent := p.checksTransition(parent)
	for i := 0; i < len(nodes); i++ {
		if onlyContent && isTrivia(nodes[i]) {
			continue
		}
		switch n := nodes[i].(type) {
		case *tree.Text:
			p.extendRun(&l, n.Range, Part{Text: n.Content}, code.Foldable)
		case *tree.Interpolation:
			e := p.code(n.Expression.Range)
			p.extendRun(&l, n.Range, Part{Expr: e}, e.Const)
		case *tree.Comment:
			p.endRun(&l)
			p.pushComment(n)
		case *tree.Element:
			c := controlsOf(n)
			if c.condition == nil && c.loop == nil && p.drops(n) {
				continue
			}
			p.endRun(&l)
			switch {
			case c.fillsSlot(n):
				p.push(p.slotTemplate(n, c, parent))
			case c.startsChain():
				i = p.conditional(&l, i)
			default:
				p.checkStrayElse(n, c)
				p.push(p.element(n, c, parent))
			}
		}
	}
	p.endRun(&l)
}

func (p *Planner) push(n Node) {
	if n != nil {
		p.nodeStack = append(p.nodeStack, n)
	}
}

func (p *Planner) pushComment(c *tree.Comment) {
	p.push(p.comments.Put(Comment{c.Range, c.Body.Content}))
}

func (p *Planner) extendRun(l *list, at tree.Range, part Part, constness code.Constness) {
	if len(p.partStack) == l.runBase {
		l.run.Start, l.runConst = at.Start, code.Foldable
	}
	l.run.End, l.runConst = at.End, min(l.runConst, constness)
	p.partStack = append(p.partStack, part)
}

func (p *Planner) endRun(l *list) {
	if len(p.partStack) > l.runBase {
		t := p.texts.New()
		t.Range, t.Parts, t.Const = l.run, p.parts.Take(&p.partStack, l.runBase), l.runConst
		p.push(t)
	}
}

// isTrivia reports whether n is a comment or whitespace.
func isTrivia(n tree.Node) bool {
	switch n := n.(type) {
	case *tree.Comment:
		return true
	case *tree.Text:
		return isBlank(n.Content)
	}
	return false
}

const htmlSpace = " \t\n\f\r"

func isBlank(text string) bool { return strings.Trim(text, htmlSpace) == "" }

// isPlannedTrivia is isTrivia for a planned node.
func isPlannedTrivia(n Node) bool {
	switch n := n.(type) {
	case *Comment:
		return true
	case *Text:
		for _, part := range n.Parts {
			if part.Expr != nil || !isBlank(part.Text) {
				return false
			}
		}
		return true
	}
	return false
}

// isSideEffect reports whether e is a tag that Vue leaves out of the browser's code.
func (p *Planner) isSideEffect(e *tree.Element) bool {
	return p.target == browser && e.Kind == tree.PlainElement && (e.Tag == "script" || e.Tag == "style")
}

// drops is isSideEffect for an element whose turn has come.
func (p *Planner) drops(e *tree.Element) bool {
	if !p.isSideEffect(e) {
		return false
	}
	if !p.Production {
		p.report(mistake.SideEffectTag, e.StartTag, "<%s> does nothing inside a template; move it to the top level of the component", e.Tag)
	}
	return true
}

// controls is the directives that decide whether, how often and where an element is rendered.
type controls struct {
	condition, loop, slot, memo *tree.Attribute
	once                        bool
	conditions                  int
}

func controlsOf(e *tree.Element) (c controls) {
	for i := len(e.Attrs) - 1; i >= 0; i-- { // so that the first of two counts
		a := &e.Attrs[i]
		if a.Directive == nil || a.Directive.Name == "bind" {
			continue
		}
		switch a.Directive.Name {
		case "if", "else-if", "else":
			c.condition = a
			c.conditions++
		case "for":
			c.loop = a
		case "slot":
			c.slot = a
		case "memo":
			if hasValue(a) {
				c.memo = a
			}
		case "once":
			c.once = true
		}
	}
	return c
}

func hasValue(a *tree.Attribute) bool { return a.Quote != tree.NoValue }

// fillsSlot reports whether e is a <template v-slot>, whose v-if and v-for are about the slot.
func (c *controls) fillsSlot(e *tree.Element) bool { return c.slot != nil && e.Kind == tree.Template }

func (c *controls) startsChain() bool {
	return c.condition != nil && c.condition.Directive.Name == "if"
}

// element plans e with its v-once and v-for, but for its condition. It returns nil if nothing is left of e.
func (p *Planner) element(e *tree.Element, c controls, parent *tree.Element) Node {
	once := p.enterOnce(c)
	n := p.repeated(e, c, parent)
	if once {
		p.inOnce = false
		switch n := n.(type) {
		case *Element:
			n.Once, n.Const = true, code.Varying
		case *Outlet:
			n.Once = true
		case *Loop:
			n.Once = true
		}
	}
	return n
}

// enterOnce reports whether a v-once takes effect here. The caller then ends it.
func (p *Planner) enterOnce(c controls) bool {
	starts := c.once && !p.inOnce && p.target == browser
	p.inOnce = p.inOnce || starts
	return starts
}

func (p *Planner) repeated(e *tree.Element, c controls, parent *tree.Element) Node {
	if c.loop != nil {
		if loop := p.loop(e, c); loop != nil {
			return loop
		}
	}
	return p.single(e, c, parent)
}

// single plans e itself.
func (p *Planner) single(e *tree.Element, c controls, parent *tree.Element) Node {
	switch {
	case e.Kind == tree.Template: // whose directive is faulty, and has been reported
		return p.group(e)
	case e.Kind == tree.Slot:
		return p.outlet(e)
	case e.Kind == tree.Component:
		return p.component(e, c)
	case p.drops(e):
		return nil
	}
	p.checkNesting(e, parent)
	return p.native(e, c)
}

// group plans the content of a <template> that means nothing, for the errors in it.
func (p *Planner) group(e *tree.Element) Node {
	return p.elements.Put(Element{Range: e.Range, Source: e, Children: p.children(e.Children, nil)})
}
