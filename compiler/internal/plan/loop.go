package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// loop plans an element with v-for. It returns nil if that is faulty.
func (p *Planner) loop(e *tree.Element, c controls) *Loop {
	if !hasValue(c.loop) {
		p.report(mistake.ForWithoutValue, c.loop.Range, `v-for has no value; add one, as in v-for="item in items"`)
		return nil
	}
	header, ok := p.header(c.loop)
	if !ok {
		return nil
	}
	loop := p.loopSlab.Put(Loop{Range: c.loop.Range, Header: header, Template: e.Kind == tree.Template})
	depth := p.enterLoop(&header)
	p.loops++
	if p.target != server {
		p.keyAndMemo(loop, e, c)
	}
	if loop.Template {
		loop.Children = p.children(e.Children, nil)
		p.checkKeyPlace(e)
	} else {
		base := len(p.nodeStack)
		p.push(p.single(e, c, nil))
		loop.Children = p.nodeLists.Take(&p.nodeStack, base)
	}
	p.loops--
	p.scope.Leave(depth)
	return loop
}

func (p *Planner) header(a *tree.Attribute) (h Header, ok bool) {
	parts := a.Directive.For
	if parts == nil {
		p.report(mistake.MalformedFor, a.Range, `v-for needs an alias and a list; write it as in v-for="item in items"`)
		return h, false
	}
	h.Source = p.code(parts.Source.Range)
	reach := p.reach // what the aliases mention is lost on Vue
	for i, alias := range [...]*tree.Piece{&parts.Value, &parts.Key, &parts.Index} {
		if alias.Content != "" {
			h.Aliases[i] = p.code(alias.Range)
		}
	}
	p.reach = reach
	p.checkParameters(h.Aliases[:])
	return h, true
}

// checkParameters sees that pieces which are valid alone make one list of
// parameters, followed by some of the compiler's own. A piece may be nil.
func (p *Planner) checkParameters(pieces []*code.Expr, own ...string) {
	if len(own) == 0 && (len(pieces) == 1 || pieces[1] == nil && pieces[2] == nil) {
		return
	}
	declared := map[string]bool{}
	for _, name := range own {
		declared[name] = true
	}
	followed := len(own) > 0
	for i := len(pieces) - 1; i >= 0; i-- {
		e := pieces[i]
		if e == nil || e.Text == "" {
			continue
		}
		if e.Loose && followed {
			p.reportCode(e, "other parameters follow this one; remove its ... or its last comma")
		}
		followed = true
		for _, n := range e.Names {
			if n.Role == code.Declared && declared[n.Text] {
				p.reportCode(e, "the name "+message.Clip(n.Text)+" is taken here; choose another")
			}
			declared[n.Text] = declared[n.Text] || n.Role == code.Declared
		}
	}
}

// enterLoop declares the aliases, and returns the depth to go back to.
func (p *Planner) enterLoop(h *Header) code.Reach {
	depth := p.scope.Depth()
	for _, alias := range h.Aliases {
		p.scope.Declare(alias)
	}
	return depth
}

// keyAndMemo reads what the loop itself needs of its element's attributes.
func (p *Planner) keyAndMemo(loop *Loop, e *tree.Element, c controls) {
	reach := p.reach                          // an element's attributes are counted with it, and those of a <template> not at all
	if c.memo != nil && p.target == browser { // the server's code has no cache
		loop.Memo = p.code(c.memo.ValueRange)
		p.checkParameters(loop.Aliases[:], "_cached", "_memo", "_item")
	}
	key := findProp(e, "key", true)
	loop.Keyed = key != nil
	if loop.Keyed && (loop.Template || loop.Memo != nil) {
		loop.Key = p.valueOf(key)
	}
	p.reach = reach
}

func (p *Planner) checkKeyPlace(template *tree.Element) {
	if p.target == server {
		return
	}
	for _, n := range template.Children {
		e, ok := n.(*tree.Element)
		if !ok {
			continue
		}
		if c := controlsOf(e); c.condition == nil && (c.loop == nil || c.loop.Directive.For == nil) && !p.isSideEffect(e) {
			if key := findProp(e, "key", false); key != nil {
				p.reportBeside(mistake.KeyInsideTemplateFor, key.Range, template.StartTag, "the key belongs on the <template> that has the v-for; move it there")
				return
			}
		}
	}
}
