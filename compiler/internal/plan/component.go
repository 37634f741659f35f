package plan

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/internal/tree/tagname"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

func (p *Planner) component(source *tree.Element, c controls) *Element {
	e := p.elements.New()
	e.Range, e.Source, e.Tag = source.Range, source, p.componentTag(source)
	content := p.content(e, c)
	h := host{element: source, hasChildren: len(content) > 0, dynamic: e.Tag.Form == Dynamic}
	if p.checksTransition(source) && len(content) > 0 {
		h.persisted = p.checkTransition(content)
	}
	h.summary = p.readAttributes(source)
	if p.target == server {
		p.serverComponent(e, h)
		return e
	}
	p.addProps(e, &h)
	helper := e.Tag.Helper
	if h.dynamic || helper == code.Teleport || helper == code.Suspense || helper == code.KeepAlive && h.hasChildren {
		e.Block = max(e.Block, BlockToSwap)
	}
	if helper == code.KeepAlive && h.hasChildren || e.Slots != nil && e.Slots.Stability == VaryingSlots {
		e.Flags |= DynamicSlots
	}
	if helper == code.KeepAlive && len(content) > 1 && !p.Production {
		p.report(mistake.KeepAliveChildren, spanOf(content), "<KeepAlive> can hold only one component at a time; keep one, or choose with v-if")
	}
	p.addMemo(e, c)
	return e
}

func spanOf(nodes []Node) tree.Range {
	start := nodes[0].Span().Start
	return tree.Range{Start: start, End: max(start, nodes[len(nodes)-1].Span().End)}
}

func builtIn(tag string) code.Helper {
	switch tag {
	case "Teleport", "teleport":
		return code.Teleport
	case "Suspense", "suspense":
		return code.Suspense
	case "KeepAlive", "keep-alive":
		return code.KeepAlive
	case "BaseTransition", "base-transition":
		return code.BaseTransition
	case "Transition", "transition":
		return code.Transition
	case "TransitionGroup", "transition-group":
		return code.TransitionGroup
	}
	return code.NoHelper
}

func (p *Planner) componentTag(e *tree.Element) Tag {
	name := e.Tag
	if is := findProp(e, "is", true); is != nil && tagname.IsDynamic(name) {
		reach := p.reach // it is counted with the other attributes
		value := p.valueOf(is)
		p.reach = reach
		if value != nil {
			return Tag{Form: Dynamic, Is: value}
		}
	} else if is != nil && is.Directive == nil && strings.HasPrefix(is.Value, "vue:") {
		name = is.Value[len("vue:"):]
	}
	if helper := builtIn(name); helper != code.NoHelper {
		return Tag{Form: BuiltIn, Helper: helper}
	}
	if p.Bindings.Setup {
		if binding, member := tagname.Binding(name, p.kindOf); binding != "" {
			return Tag{Form: FromSetup, Name: binding, Kind: p.kindOf(binding), Member: member}
		}
	}
	return p.lookUp(name, false)
}

func (p *Planner) directiveTag(name string) Tag {
	if p.Bindings.Setup {
		if binding := tagname.DirectiveBinding(name, p.kindOf); binding != "" {
			return Tag{Form: FromSetup, Name: binding, Kind: p.kindOf(binding)}
		}
	}
	return p.lookUp(name, true)
}

func (p *Planner) kindOf(name string) script.BindingKind { return p.Bindings.Kinds[name] }

// lookups is the components, or the directives, that are registered under their names.
type lookups struct {
	list  []*Lookup
	index nameindex.Index
}

func (l *lookups) reset() { *l = lookups{list: l.list[:0]} }

// lookUp returns the tag of a component, or of a directive, that is registered under its name.
func (p *Planner) lookUp(name string, directive bool) Tag {
	known, prefix := &p.componentLookups, "_component_"
	if directive {
		known, prefix = &p.directiveLookups, "_directive_"
	}
	if at, found := nameindex.Find(&known.index, known.list, func(l **Lookup) string { return (*l).Name }, name); found {
		return Tag{Form: LookedUp, Name: known.list[at].Variable}
	}
	const inMaps = 160
	p.account.Spend(inMaps + 4*len(name))
	l := p.lookupSlab.New()
	l.Name, l.Variable, l.Directive = name, p.variableFor(prefix, name), directive
	l.MaybeSelf = !directive && p.SelfName != "" && len(name) >= len(p.SelfName) && p.pascal("", name) == p.SelfName
	if !p.variables.Add(l.Variable) { // as for <a-b> and <a_b>
		l.Variable += "$" + strconv.Itoa(len(p.Lookups))
	}
	known.list, p.Lookups = append(known.list, l), append(p.Lookups, l)
	return Tag{Form: LookedUp, Name: l.Variable}
}

// variableFor spells a name with the characters that a variable may have.
func (p *Planner) variableFor(prefix, name string) string {
	text := p.scratch[:0]
	text = append(text, prefix...)
	for _, r := range name {
		switch {
		case r == '-':
			text = append(text, '_')
		case r < 0x80 && casing.IsWordByte(byte(r)):
			text = append(text, byte(r))
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				text = strconv.AppendInt(text, int64(unit), 10)
			}
		}
	}
	p.scratch = text
	return slab.String(&p.bytes, text)
}

// pascal returns a prefix and a name in PascalCase, in the plan's memory.
func (p *Planner) pascal(prefix, name string) string {
	p.scratch = casing.AppendPascal(append(p.scratch[:0], prefix...), name)
	return slab.String(&p.bytes, p.scratch)
}

func isTransition(e *tree.Element) bool { return e != nil && builtIn(e.Tag) == code.Transition }

// checksTransition reports whether e is a <Transition> that Vue looks into, as it does for the browser.
func (p *Planner) checksTransition(e *tree.Element) bool {
	return p.target != server && isTransition(e) && e.Kind == tree.Component
}

// checkTransition sees that a transition has one child, and reports whether that stays in the page while it is hidden.
func (p *Planner) checkTransition(content []Node) (persisted bool) {
	if !p.Production && !isOneAtATime(content, false) {
		p.report(mistake.TransitionChildren, spanOf(content), "<Transition> can hold only one element at a time; wrap them in one, or use <TransitionGroup>")
	}
	var first *tree.Element
	switch n := content[0].(type) {
	case *Element:
		first = n.Source
	case *Slot:
		first = n.source
	}
	return first != nil && hasDirective(first, "show")
}

// isOneAtATime reports whether nodes render as one, comments and whitespace aside.
func isOneAtATime(nodes []Node, inBranch bool) bool {
	var sole Node
	for _, n := range nodes {
		if !isPlannedTrivia(n) {
			if sole != nil {
				return false
			}
			sole = n
		}
	}
	switch n := sole.(type) {
	case nil, *Loop:
		return false
	case *Text: // whose parts Vue has joined only in a branch
		return inBranch || len(n.Parts) == 1
	case *Conditional:
		for i := range n.Branches {
			n.Branches[i].Sole = true
			if !isOneAtATime(n.Branches[i].Children, true) {
				return false
			}
		}
	}
	return true
}
