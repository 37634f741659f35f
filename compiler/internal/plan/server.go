package plan

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// markup plans the attributes and the content of a native element for the server.
func (p *Planner) markup(e *Element, s summary) {
	s.unknownNames = s.unknownNames || p.inherited[e.Source] != 0
	m := Markup{Merged: s.unknownNames || s.has(vCustom) || s.has(vIs), Temp: -1}
	h := host{element: e.Source, summary: s, markup: &m, asHTML: true, separate: !m.Merged}
	p.makeProps(&e.Props, &h)
	e.Directives = p.directives.Keep(p.props.directives)
	if m.Select != nil {
		p.markOptions(e.Children, m.Select)
		m.Select = nil
	}
	if m.Merged {
		p.readBack(e, &m)
	} else {
		p.checkNames(e)
		e.Props.List = joinClasses(e.Props.List)
	}
	p.replaceContent(e, &m)
	if m.Merged || m.Content != FromChildren {
		e.Markup = p.markups.Put(m)
	}
}

// readBack plans what an element must read from its merged attributes, once they are known.
func (p *Planner) readBack(e *Element, m *Markup) {
	if len(e.Props.List)+len(e.Directives) == 0 {
		return
	}
	var model *code.Expr
	replaced := false
	for i := len(p.attrs) - 1; i >= 0; i-- {
		if a := &p.attrs[i]; a.value != nil && a.role == vModel {
			model = a.value
		} else if a.value != nil && (a.role == vText || a.role == vHTML) {
			replaced = true
		}
	}
	switch tag := e.Tag.Name; {
	case tag == "textarea":
		var first Part
		if text, ok := only[*Text](e.Children); ok {
			first = text.Parts[0]
		}
		if replaced || first.Expr != nil || m.Content == FromDisplay {
			return
		}
		m.Content, m.Text = FromValue, first.Text
	case tag == "input" && model != nil:
		m.Model = model
	case tag != "input" && len(e.Directives) > 0 && len(e.Children) == 0 && !replaced:
		m.Content = FromDirectives
	default:
		return
	}
	m.Temp = p.Temps
	p.Temps++
}

// replaceContent applies the attributes that stand for an element's content. Markup wins over text.
func (p *Planner) replaceContent(e *Element, m *Markup) {
	textarea := e.Tag.Name == "textarea"
	for i := range p.attrs {
		switch a := &p.attrs[i]; {
		case a.role == vSlot:
			p.reportMisplacedSlot(a.Attribute)
		case a.role == plain && textarea && a.Name == "value" && hasValue(a.Attribute):
			m.Content, m.Text = FromText, a.Value
			if !m.Merged {
				e.Props.List = slices.DeleteFunc(e.Props.List, func(prop Prop) bool { return prop.Source == a.Attribute })
			}
		case a.value == nil:
		case a.role == vHTML:
			m.Content, m.Expr = FromHTML, a.value
		case m.Content != FromChildren && m.Content != FromDisplay:
		case a.role == vText, a.role == vBind && textarea && a.arg.Name == "value" && !m.Merged:
			m.Content, m.Expr = FromDisplay, a.value
		}
	}
}

func (p *Planner) checkNames(e *Element) {
	for i := range e.Props.List {
		if prop := &e.Props.List[i]; prop.Form == Bound && strings.ContainsAny(prop.Key.Name, "\t\n\f\r \"'/=>") {
			p.report(mistake.UnsafeAttributeName, prop.Source.Directive.Arg.Range,
				"%s cannot be the name of an attribute in HTML; rename it", message.Clip(prop.Key.Name))
		}
	}
}

// joinClasses moves a plain class attribute into the bound one.
func joinClasses(props []Prop) []Prop {
	fixed, bound := -1, -1
	for i := range props {
		if prop := &props[i]; prop.Key.Name == "class" && prop.Form != String {
			bound = i
		} else if prop.Key.Name == "class" && hasValue(prop.Source) {
			fixed = i
		}
	}
	if fixed < 0 || bound < 0 {
		return props
	}
	class := props[fixed]
	props[bound].join(&class)
	if class.Text == "" { // which Vue leaves where it is, too
		return props
	}
	return slices.Delete(props, fixed, fixed+1)
}

// markOptions ties the options of a <select> to its model.
func (p *Planner) markOptions(nodes []Node, model *code.Expr) {
	for _, n := range nodes {
		switch n := n.(type) {
		case *Loop:
			p.markOptions(n.Children, model)
		case *Conditional:
			for _, b := range n.Branches {
				p.markOptions(b.Children, model)
			}
		case *Element:
			if n.Source.Tag == "optgroup" {
				p.markOptions(n.Children, model)
			} else if n.Source.Tag == "option" && !slices.ContainsFunc(n.Source.Attrs, isSelected) {
				if n.Markup == nil {
					n.Markup = p.markups.Put(Markup{Temp: -1})
				}
				n.Markup.Select, n.Markup.Value = model, optionValue(n)
			}
		}
	}
}

func isSelected(a tree.Attribute) bool { return a.Name == "selected" }

func optionValue(option *Element) *Prop {
	if a := findProp(option.Source, "value", false); a != nil {
		for i := range option.Props.List {
			if prop := &option.Props.List[i]; prop.Source == a {
				return prop
			}
		}
	}
	return nil
}

// serverComponent plans the props of a component for the server. Of Vue's own components, it keeps those that count there.
func (p *Planner) serverComponent(e *Element, h host) {
	value := func(name string, anyValue bool) *Prop {
		a := findProp(e.Source, name, anyValue)
		if a != nil && a.Directive == nil && anyValue {
			return p.propLists.Put(Prop{Form: Variable, Text: "true"})
		}
		return p.valueOf(a)
	}
	switch e.Tag.Helper {
	case code.NoHelper:
		p.addProps(e, &h)
	case code.Teleport:
		e.BuiltInProps = p.builtInProps.Put(BuiltInProps{To: value("to", false), Disabled: value("disabled", true)})
		if e.BuiltInProps.To == nil {
			p.report(mistake.TeleportWithoutTarget, e.Source.StartTag, `<Teleport> has no target; add one, as in to="body"`)
		}
	case code.Transition:
		e.BuiltInProps = p.builtInProps.Put(BuiltInProps{Appear: findProp(e.Source, "appear", true) != nil})
		markSoleOutlet(e.Source, e.Children)
	case code.TransitionGroup:
		e.BuiltInProps = p.builtInProps.Put(BuiltInProps{Tag: value("tag", false)})
		markSoleOutlet(e.Source, e.Children)
		if tag := e.BuiltInProps.Tag; tag != nil {
			p.attrs = slices.DeleteFunc(p.attrs, func(a attribute) bool { return a.Attribute == tag.Source })
			h.asHTML = true
			p.addProps(e, &h)
		}
	}
}

// markSoleOutlet marks the <slot> that is the one element among the content of a transition.
func markSoleOutlet(parent *tree.Element, content []Node) {
	if parent == nil || builtIn(parent.Tag) != code.Transition && builtIn(parent.Tag) != code.TransitionGroup {
		return
	}
	var outlet *Outlet
	elements := 0
	for _, n := range content {
		switch n := n.(type) {
		case *Outlet:
			outlet = n
			elements++
		case *Element, *Slot:
			elements++
		case *Conditional, *Loop:
			if outlet != nil { // Vue has not yet got to it, and takes it for an element
				elements++
			}
		}
	}
	if outlet != nil && elements == 1 {
		outlet.InTransition = true
	}
}
