package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// native plans an element that is no component. Its children come first, since its props depend on them.
func (p *Planner) native(source *tree.Element, c controls) *Element {
	e := p.elements.New()
	e.Range, e.Source, e.Tag.Name = source.Range, source, source.Tag
	e.Children = p.children(source.Children, source)
	s := p.readAttributes(source)
	if p.target == server {
		p.markup(e, s)
		return e
	}
	p.addProps(e, &host{element: source, hasChildren: len(e.Children) > 0, summary: s})
	if source.Tag == "svg" || source.Tag == "foreignObject" || source.Tag == "math" {
		e.Block = BlockForeign
	}
	if text, ok := only[*Text](e.Children); ok && takesBareText(source, s, c) {
		e.BareText = true
		if text.Dynamic() && text.Const == code.Varying {
			e.Flags |= PatchText
		}
	}
	p.addMemo(e, c)
	e.Const = p.constness(e)
	return e
}

// takesBareText reports whether the one text of an element can be set as a whole. Vue fears that a directive may add nodes beside it.
func takesBareText(e *tree.Element, s summary, c controls) bool {
	return e.Tag != "template" && !s.has(vCustom) && !s.has(vIs) && !c.once && (!s.has(vFlag) || !hasDirective(e, "memo"))
}

func hasDirective(e *tree.Element, name string) bool { return findDirective(e, name) != nil }

func findDirective(e *tree.Element, name string) *tree.Attribute {
	for i := range e.Attrs {
		if d := e.Attrs[i].Directive; d != nil && d.Name == name {
			return &e.Attrs[i]
		}
	}
	return nil
}

// only returns the one node of a list, if it has no other and is of the type.
func only[T Node](nodes []Node) (n T, ok bool) {
	if len(nodes) == 1 {
		n, ok = nodes[0].(T)
	}
	return n, ok
}

func (p *Planner) addMemo(e *Element, c controls) {
	switch {
	case c.memo == nil || p.target != browser:
	case c.loop != nil:
		e.MemoLoop = true
	default:
		e.Memo = p.Code.Find(c.memo.ValueRange)
	}
}

// constness says how constant a native element is, with all that is in it. Its attributes are still in p.attrs.
func (p *Planner) constness(e *Element) code.Constness {
	if e.Flags != 0 || e.NeedsPatch || e.Memo != nil || e.MemoLoop || p.target != browser {
		return code.Varying
	}
	if e.Block != NoBlock && (e.Block != BlockForeign || p.props.anyDirective) {
		return code.Varying
	}
	constness := min(e.Props.Const, p.props.bindings)
	for _, n := range e.Children {
		constness = min(constness, Constness(n))
	}
	return constness
}

// Constness says how constant a node is, with all that is in it.
func Constness(n Node) code.Constness {
	switch n := n.(type) {
	case *Element:
		return n.Const
	case *Text:
		return n.Const
	case *Comment:
		return code.Foldable
	}
	return code.Varying
}

// outlet plans a <slot>.
func (p *Planner) outlet(source *tree.Element) *Outlet {
	p.outlets++
	o := p.outletSlab.New()
	o.Range, o.Name.Text = source.Range, "default"
	s := p.readAttributes(source)
	props := p.attrs[:0]
	for _, a := range p.attrs {
		switch {
		case a.role == plain && !hasValue(a.Attribute):
		case a.role == plain && a.Name == "name":
			o.Name = Prop{Form: String, Text: a.Value, Source: a.Attribute}
		case a.role == vBind && a.arg.Name == "name":
			o.Name = Prop{Form: Bound, Expr: a.value, Source: a.Attribute}
		default:
			if a.role == vBind {
				a.arg.Name = casing.Camel(a.arg.Name)
			}
			props = append(props, a)
		}
	}
	p.attrs = props
	p.makeProps(&o.Props, &host{element: source, hasChildren: len(source.Children) > 0, summary: s})
	if first := p.props.firstDirective; first != nil {
		p.report(mistake.DirectiveOnOutlet, first.Range, "%s cannot act on a <slot>, which is no element; put it on an element around the slot", message.Clip(first.Name))
	}
	o.Children = p.children(source.Children, nil)
	return o
}
