package plan

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// takesSlots reports whether the content of a component becomes functions. The others get it as children.
func (p *Planner) takesSlots(helper code.Helper) bool {
	if p.target == server {
		return helper == code.NoHelper || helper == code.Suspense
	}
	return helper != code.Teleport && helper != code.KeepAlive
}

// needsFallback reports whether the slots of e are planned a second time, as the browser has them.
func (p *Planner) needsFallback(e *tree.Element) bool {
	return p.target == server && e != nil && e.Kind == tree.Component && builtIn(e.Tag) == code.NoHelper
}

// content plans what is in a component, as its Slots or its Children, and returns it as it is written.
func (p *Planner) content(e *Element, c controls) []Node {
	outerReach, outlets, depth, slots := p.reach, p.outlets, p.scope.Depth(), p.slots
	p.reach = code.Nowhere
	own := Slot{Name: Argument{Name: "default"}}
	if c.slot != nil {
		p.enterSlot(&own, c.slot, e.Source)
	}
	content := p.children(e.Source.Children, e.Source)
	if len(content) > 0 && p.takesSlots(e.Tag.Helper) {
		e.Slots = p.slotsOf(e.Source, c.slot, &own, content)
	} else {
		e.Children = content
	}
	p.slots = slots
	p.scope.Leave(depth)
	if s := e.Slots; s != nil && s.Stability != VaryingSlots {
		switch {
		case p.target == server && p.loops+p.slots > 0, p.target != server && p.reach < depth:
			s.Stability = VaryingSlots
		case p.outlets > outlets:
			s.Stability = ForwardedSlots
		}
	}
	p.reach = min(p.reach, outerReach)
	return content
}

// enterSlot reads a v-slot, and declares its parameters. The caller ends their scope, and restores p.slots.
func (p *Planner) enterSlot(s *Slot, a *tree.Attribute, component *tree.Element) {
	if s.Name = p.argument(a.Directive); !s.Name.Present() {
		s.Name.Name = "default"
	}
	if hasValue(a) && !isBlankCode(a) {
		s.Params = p.code(a.ValueRange)
		if p.needsFallback(component) {
			p.checkParameters([]*code.Expr{s.Params}, "_push", "_parent", "_scopeId")
		}
	}
	p.scope.Declare(s.Params)
	if hasValue(a) {
		p.slots++
	}
}

// slotTemplate plans a <template v-slot>.
func (p *Planner) slotTemplate(e *tree.Element, c controls, parent *tree.Element) Node {
	if p.target != server && (parent == nil || parent.Kind != tree.Component || !p.takesSlots(builtIn(parent.Tag))) {
		p.report(mistake.MisplacedSlot, c.slot.Range, "%s fills no slot here; its <template> must be directly inside a component", message.Clip(c.slot.Name))
	}
	s := p.slotSlab.Put(Slot{Range: e.Range, source: e, controls: c})
	once, depth, slots := p.enterOnce(c), p.scope.Depth(), p.slots
	if c.loop != nil && hasValue(c.loop) && (c.loop.Directive.For != nil || c.condition == nil) {
		reach := p.reach // Vue misses what this loop's list mentions
		if header, ok := p.header(c.loop); ok {
			s.When, s.Loop = ForEach, header
			p.enterLoop(&header)
		} else if p.needsFallback(parent) {
			p.header(c.loop)
		}
		p.reach = reach
	}
	if a := c.condition; a != nil {
		switch {
		case !c.startsChain() && !hasValue(a):
			s.When = Else
		case !c.startsChain():
			s.When, s.If = ElseIf, p.code(a.ValueRange)
		case hasValue(a):
			s.When, s.If = If, p.condition(a)
		}
	}
	p.readAttributes(e) // for what they mention
	p.enterSlot(s, c.slot, parent)
	s.Children = p.children(e.Children, nil)
	s.Cacheable = c.slot.Directive.Arg.Len() > 0
	if p.needsFallback(parent) {
		s.Fallback = p.fallback(e.Children)
	}
	p.slots = slots
	p.scope.Leave(depth)
	p.inOnce = p.inOnce && !once
	return s
}

// fallback plans nodes again, as the browser has them. Since that is done at
// each level of slots, it takes time and memory that grow with their depth.
func (p *Planner) fallback(nodes []tree.Node) []Node {
	if len(nodes) > 0 { // the code will be as long again, and long values take time before they take memory
		p.account.Spend(int(nodes[len(nodes)-1].Span().End - nodes[0].Span().Start))
	}
	p.target = fallback
	planned := p.children(nodes, nil)
	p.target = server
	return planned
}

// slotsOf sorts the content of a component into slots. What is in no <template> goes to own.
func (p *Planner) slotsOf(e *tree.Element, onComponent *tree.Attribute, own *Slot, content []Node) *Slots {
	slots := p.slotSets.Put(Slots{Stability: StableSlots})
	first := slices.IndexFunc(content, func(n Node) bool { _, ok := n.(*Slot); return ok })
	if first >= 0 && onComponent == nil {
		p.sortSlots(slots, e, content)
		return slots
	}
	if first >= 0 {
		p.reportSlot(e, mistake.MixedSlots, content[first].(*Slot).controls.slot.Range, onComponent.Range,
			"the component has a v-slot of its own; move that to a <template> too")
	} else if p.needsFallback(e) {
		own.Fallback = p.fallback(e.Children)
	}
	own.Children, own.Cacheable = content, own.Name.Name == "default"
	if own.Name.Expr != nil {
		slots.Stability = VaryingSlots
	}
	slots.Fixed = p.slotLists.Make(1)
	slots.Fixed[0] = p.slotSlab.Put(*own)
	return slots
}

// reportSlot reports a mistake in the slots of a component, as often as Vue does.
func (p *Planner) reportSlot(component *tree.Element, name tree.Code, at, related tree.Range, text string) {
	p.reportBeside(name, at, related, "%s", text)
	if p.needsFallback(component) {
		p.reportBeside(name, at, related, "%s", text)
	}
}

// sortSlots is slotsOf for content that has a <template v-slot>.
func (p *Planner) sortSlots(slots *Slots, e *tree.Element, content []Node) {
	var (
		optional []*Slot
		index    nameindex.Index
		previous *Slot // the last node other than trivia, if it is a slot
		keys     int
		anyLoose bool
	)
	fixed, loose := len(p.slotStack), len(p.nodeStack)
	named := func(name string) *Slot {
		if at, found := nameindex.Find(&index, p.slotStack[fixed:], func(s **Slot) string { return (*s).Name.Name }, name); found {
			return p.slotStack[fixed+at]
		}
		return nil
	}
	for _, n := range content {
		s, isSlot := n.(*Slot)
		if !isSlot {
			if _, comment := n.(*Comment); !comment {
				p.push(n)
			}
			if !isPlannedTrivia(n) {
				previous, anyLoose = nil, true
			}
			continue
		}
		if s.Name.Expr != nil || s.When != Always {
			slots.Stability = VaryingSlots
		}
		switch {
		case s.When == Always:
			p.addFixedSlot(s, e, named(s.Name.Name))
		case s.When == ForEach:
			optional = append(optional, s)
		case s.When == If || continuesChain(previous):
			s.Key, keys, optional = keys, keys+1, append(optional, s)
		default:
			p.reportStraySlot(s, e)
		}
		previous = s
	}
	implicit := p.nodeLists.Take(&p.nodeStack, loose)
	if explicit := named("default"); anyLoose && explicit != nil {
		p.reportLooseContent(e, implicit[0], explicit)
	} else if anyLoose {
		p.addImplicitSlot(e, implicit)
	}
	slots.Fixed, slots.Optional = p.slotLists.Take(&p.slotStack, fixed), optional
}

func continuesChain(previous *Slot) bool {
	return previous != nil && previous.If != nil && previous.controls.condition.Directive.Name != "else"
}

func (p *Planner) reportStraySlot(s *Slot, component *tree.Element) {
	a := s.controls.condition
	p.reportStrayElse(a.Range, a)
	if p.needsFallback(component) {
		p.reportStrayElse(a.Range, a)
	}
}

// addFixedSlot is given the earlier slot of the same name, or nil.
func (p *Planner) addFixedSlot(s *Slot, component *tree.Element, earlier *Slot) {
	if s.Name.Expr == nil && earlier != nil {
		p.reportSlot(component, mistake.DuplicateSlot, s.controls.slot.Range, earlier.controls.slot.Range,
			"the slot "+message.Clip(s.Name.Name)+" is filled twice; keep one, or join them")
		return
	}
	p.slotStack = append(p.slotStack, s)
}

func (p *Planner) reportLooseContent(component *tree.Element, first Node, explicit *Slot) {
	const text = "this content is in no slot, since the default slot has a <template>; move it into that"
	p.reportBeside(mistake.ContentBesideDefaultSlot, first.Span(), explicit.controls.slot.Range, text)
	if p.needsFallback(component) {
		p.reportBeside(mistake.ContentBesideDefaultSlot, looseContent(component)[0].Span(), explicit.controls.slot.Range, text)
	}
}

func (p *Planner) addImplicitSlot(component *tree.Element, content []Node) {
	s := p.slotSlab.Put(Slot{Name: Argument{Name: "default"}, Children: content})
	if p.needsFallback(component) {
		s.Fallback = p.fallback(looseContent(component))
	}
	p.slotStack = append(p.slotStack, s)
}

// looseContent returns the children of a component that are no comment and no <template v-slot>.
func looseContent(component *tree.Element) []tree.Node {
	return slices.DeleteFunc(slices.Clone(component.Children), func(n tree.Node) bool {
		e, isElement := n.(*tree.Element)
		_, isComment := n.(*tree.Comment)
		return isComment || isElement && e.Kind == tree.Template && hasDirective(e, "slot")
	})
}
