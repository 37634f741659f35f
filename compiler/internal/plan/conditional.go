package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// nextBranch returns the index of the v-else or v-else-if that continues the branch at an index, or -1.
func (p *Planner) nextBranch(nodes []tree.Node, at int) int {
	for at++; at < len(nodes); at++ {
		e, ok := nodes[at].(*tree.Element)
		if !ok {
			if isTrivia(nodes[at]) {
				continue
			}
			break
		}
		switch c := controlsOf(e); {
		case c.condition != nil && !c.startsChain() && !c.fillsSlot(e):
			return at
		case c.condition != nil || c.loop != nil || !p.isSideEffect(e):
			return -1
		}
	}
	return -1
}

// conditional plans the chain that starts at an index, and returns the index of its last branch.
func (p *Planner) conditional(l *list, at int) (last int) {
	conditional := p.conditionals.Put(Conditional{Range: l.nodes[at].Span()})
	base := len(p.branchStack)
	var keys branchKeys
	for last = at - 1; at >= 0; last, at = at, p.nextBranch(l.nodes, at) {
		e := l.nodes[at].(*tree.Element)
		c, first := controlsOf(e), len(p.branchStack) == base
		if !first && p.branchStack[len(p.branchStack)-1].If == nil {
			p.reportBeside(mistake.ElseWithoutIf, e.StartTag, l.nodes[last].(*tree.Element).StartTag,
				"v-%s comes after the v-else that ends the chain; make that one a v-else-if", c.condition.Directive.Name)
		}
		p.checkSecondCondition(e, c)
		keys.check(p, e)

		// Vue never ends the v-once of a later branch: that caches nothing, and stops all caching after it.
		once := p.enterOnce(c)
		b := p.branch(e, c, l, l.nodes[last+1:at])
		if first && once {
			conditional.Once, p.inOnce = true, false
		}
		keys.add(p, e, &b)
		p.branchStack = append(p.branchStack, b)
	}
	conditional.Branches = p.branches.Take(&p.branchStack, base)
	p.push(conditional)
	return last
}

// branch plans one branch, which takes in the comments before it.
func (p *Planner) branch(e *tree.Element, c controls, l *list, before []tree.Node) Branch {
	b := Branch{If: p.condition(c.condition), Key: l.branches, Template: e.Kind == tree.Template}
	l.branches++
	base := len(p.nodeStack)
	for _, n := range before {
		switch n := n.(type) {
		case *tree.Comment:
			if !p.Production && !isTransition(l.parent) {
				p.pushComment(n)
			}
		case *tree.Element:
			p.drops(n)
		}
	}
	switch inner := innerIf(e, c); {
	case b.Template && (c.loop == nil || !hasValue(c.loop)):
		p.pushChildren(e.Children, nil)
	case inner != nil:
		c.condition = inner
		only := p.branch(e, c, new(list), nil)
		p.push(p.conditionals.Put(Conditional{Range: e.Range, Branches: p.branches.Keep([]Branch{only})}))
	default:
		p.push(p.repeated(e, c, nil))
	}
	b.Children = p.nodeLists.Take(&p.nodeStack, base)
	b.Sole = len(b.Children) == 1
	if p.target == server {
		markSoleOutlet(l.parent, b.Children)
	}
	return b
}

// innerIf returns the v-if of <p v-else v-if="a">, which starts a chain of its own inside the branch.
func innerIf(e *tree.Element, c controls) *tree.Attribute {
	if c.conditions == 1 || c.startsChain() {
		return nil
	}
	return findDirective(e, "if")
}

// condition returns the code of a v-if or a v-else-if, and nil for a v-else.
func (p *Planner) condition(a *tree.Attribute) *code.Expr {
	if a.Directive.Name == "else" {
		return nil
	}
	e := p.code(a.ValueRange)
	if isBlankCode(a) {
		p.report(mistake.IfWithoutCondition, a.Range, `v-%s has no condition; add one, as in v-%[1]s="ok"`, a.Directive.Name)
	}
	return e
}

func (p *Planner) checkStrayElse(e *tree.Element, c controls) {
	if c.condition == nil {
		return
	}
	p.condition(c.condition)
	p.reportStrayElse(e.StartTag, c.condition)
	if inner := innerIf(e, c); inner != nil {
		p.condition(inner)
	}
	p.checkSecondCondition(e, c)
}

func (p *Planner) reportStrayElse(at tree.Range, a *tree.Attribute) {
	p.report(mistake.ElseWithoutIf, at, "v-%s has no v-if before it; it must come right after an element with v-if or v-else-if", a.Directive.Name)
}

// checkSecondCondition reports each v-else and v-else-if after the condition that counts.
func (p *Planner) checkSecondCondition(e *tree.Element, c controls) {
	for i := 0; c.conditions > 1 && i < len(e.Attrs); i++ {
		a := &e.Attrs[i]
		if d := a.Directive; a != c.condition && d != nil && (d.Name == "else" || d.Name == "else-if") {
			p.condition(a)
			p.reportBeside(mistake.ElseWithoutIf, e.StartTag, a.Range, "this element has both v-%s and v-%s; keep one", c.condition.Directive.Name, d.Name)
		}
	}
}

// branchKeys is the keys of the branches so far that a later one can be seen to repeat.
type branchKeys map[branchKey][]tree.Range

type branchKey struct {
	text  string
	bound bool
}

func keyOf(e *tree.Element) (branchKey, *tree.Attribute) {
	a := findProp(e, "key", false)
	if a == nil {
		return branchKey{}, nil
	}
	if a.Directive != nil && !hasValue(a) {
		return branchKey{"key", true}, a
	}
	return branchKey{a.Value, a.Directive != nil}, a
}

func (keys branchKeys) check(p *Planner, e *tree.Element) {
	if len(keys) == 0 {
		return
	}
	key, a := keyOf(e)
	if a == nil {
		return
	}
	for i, earlier := range keys[key] {
		if p.Errors.Omitted > 0 {
			p.Errors.Omitted += len(keys[key]) - i
			break
		}
		p.reportBeside(mistake.BranchesShareKey, a.Range, earlier,
			"an earlier branch has the key %s too; give each its own, or none", message.Clip(key.text))
	}
}

// add notes the key of a planned branch. Vue compares a later key as it is
// written with this one as it is compiled, so most bound keys can never match.
func (keys *branchKeys) add(p *Planner, e *tree.Element, b *Branch) {
	key, a := keyOf(e)
	if a == nil {
		return
	}
	if compiled := compiledKey(e, b); compiled != nil && !p.scope.StaysAsWritten(compiled) {
		return
	}
	if *keys == nil {
		*keys = branchKeys{}
	}
	(*keys)[key] = append((*keys)[key], a.Range)
}

// compiledKey returns the code of the key on the element of a branch, if that has been compiled.
func compiledKey(e *tree.Element, b *Branch) *code.Expr {
	if len(b.Children) == 0 {
		return nil
	}
	n := b.Children[len(b.Children)-1]
	if loop, ok := n.(*Loop); ok && e.Start < loop.Start && loop.End < e.StartTag.End {
		if loop.Template || len(loop.Children) == 0 {
			if loop.Key != nil {
				return loop.Key.Expr
			}
			return nil
		}
		n = loop.Children[0]
	}
	var props Props
	switch n := n.(type) {
	case *Element:
		props = n.Props
	case *Outlet:
		props = n.Props
	}
	for i := range props.List {
		if prop := &props.List[i]; prop.Key.Name == "key" && n.Span() == e.Range {
			return prop.Expr
		}
	}
	return nil
}
