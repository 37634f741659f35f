package vue2

import (
	"slices"
	"strconv"
)

// data writes an element's data object, with the calls that merge more into it.
func (g *generator) data(el *Element, pre bool) {
	boundObject, listeners := lastDirective(el, "bind"), lastDirective(el, "on")
	var plain, dynamic, props int
	for i := range el.Bindings {
		switch b := &el.Bindings[i]; {
		case b.Prop:
			props++
		case b.Dynamic:
			dynamic++
		default:
			plain++
		}
	}
	if listeners != nil {
		g.add("_g(")
	}
	if boundObject != nil {
		g.add("_b(")
	}
	if dynamic > 0 {
		g.add("_b(")
	}

	g.add("{")
	g.props = g.props[:0]
	g.handlers = g.handlers[:0]
	model := g.directives(el)
	g.identity(el, pre)
	if plain > 0 {
		g.add("attrs:")
		g.object(el.Bindings, plainAttrs)
		g.add(",")
	}
	if props+len(g.props) > 0 {
		g.props = slices.Insert(g.props, 0, el.Bindings...)
		g.add("domProps:")
		g.object(g.props, domProps)
		g.add(",")
	}
	if len(el.Handlers)+len(g.handlers) > 0 {
		g.listeners(el.Handlers)
	}
	if el.SlotScope == "" {
		g.field("slot:", el.SlotTarget)
	}
	if el.ScopedSlots != nil {
		g.scopedSlots(el)
	}
	if model != nil {
		g.componentModel(model)
	}
	if el.InlineTemplate {
		g.inlineTemplate(el)
	}
	g.closeList("}")

	if dynamic > 0 {
		g.join(`,"`, el.Tag, `",`)
		g.object(el.Bindings, dynamicAttrs)
		g.add(")")
	}
	if boundObject != nil {
		g.closeBoundObject(el, boundObject)
	}
	if listeners != nil {
		g.join(",", listeners.Value, ")")
	}
}

func lastDirective(el *Element, name string) *Directive {
	for i := len(el.Directives) - 1; i >= 0; i-- {
		if el.Directives[i].Name == name {
			return &el.Directives[i]
		}
	}
	return nil
}

func (d *Directive) has(modifier string) bool { return slices.Contains(d.Modifiers, modifier) }

func (g *generator) closeBoundObject(el *Element, d *Directive) {
	g.join(",'", el.Tag, "',", d.Value, ",", strconv.FormatBool(d.has("prop")))
	if d.has("sync") {
		g.add(",true")
	}
	g.add(")")
}

func (g *generator) field(key, value string) {
	if value != "" {
		g.join(key, value, ",")
	}
}

// identity writes the fields that are copied from the element as they are.
func (g *generator) identity(el *Element, pre bool) {
	g.field("key:", el.Key)
	g.field("ref:", el.Ref)
	if el.RefInFor {
		g.add("refInFor:true,")
	}
	if pre {
		g.add("pre:true,")
	}
	if el.Component != "" {
		g.join(`tag:"`, el.Tag, `",`)
	}
	g.field("staticClass:", el.StaticClass)
	g.field("class:", el.ClassBinding)
	g.field("staticStyle:", el.StaticStyle)
	if el.StyleBinding != "" {
		g.join("style:(", el.StyleBinding, "),")
	}
}

// selection picks the bindings for one object.
type selection uint8

const (
	plainAttrs selection = iota
	dynamicAttrs
	domProps
	slotProps // all attributes, with their names in camel case
)

func (s selection) has(b *Binding) bool {
	if s == domProps || b.Prop {
		return s == domProps && b.Prop
	}
	return s == slotProps || b.Dynamic == (s == dynamicAttrs)
}

// object writes bindings as an object literal, and those with dynamic names as a list beside it.
func (g *generator) object(bindings []Binding, s selection) {
	dynamic := false
	for i := 0; i < len(bindings) && s != plainAttrs; i++ {
		dynamic = dynamic || bindings[i].Dynamic && s.has(&bindings[i])
	}
	if dynamic {
		g.add("_d(")
	}
	g.add("{")
	g.entries(bindings, s, false)
	g.closeList("}")
	if dynamic {
		g.add(",[")
		g.entries(bindings, s, true)
		g.closeList("])")
	}
}

func (g *generator) entries(bindings []Binding, s selection, dynamic bool) {
	for i := range bindings {
		b := &bindings[i]
		if b.Dynamic != dynamic || !s.has(b) {
			continue
		}
		if !dynamic {
			g.add(`"`)
		}
		name := len(g.code)
		if s == slotProps {
			g.camelize(b.Name)
		} else {
			g.add(b.Name)
		}
		if dynamic {
			g.add(",")
		} else {
			g.endName(name)
			g.add(":")
		}
		start := len(g.code)
		g.add(b.Value)
		g.escapeSeparators(start)
		g.add(",")
	}
}

// directives compiles the built-in directives into g.props and g.handlers, and
// writes those that the runtime has to see. It returns a component's v-model.
func (g *generator) directives(el *Element) (componentModel *Directive) {
	if len(el.Directives) == 0 {
		return nil
	}
	var control *formControl
	listed := false
	for i := range el.Directives {
		d := &el.Directives[i]
		switch d.Name {
		case "on":
			if d.Modifiers != nil {
				g.tip(ListenersModifier, d.Range, "modifiers have no effect on a v-on without an event's name")
			}
			continue
		case "bind", "cloak":
			continue
		case "text":
			g.content("textContent", d)
			continue
		case "html":
			g.content("innerHTML", d)
			continue
		case "model":
			if control == nil {
				control = g.newFormControl(el)
			}
			if !g.model(control, d) {
				componentModel = d
				continue
			}
		}
		if !listed {
			listed = true
			g.add("directives:[")
		}
		g.runtimeDirective(d)
	}
	if listed {
		g.closeList("],")
	}
	return componentModel
}

func (g *generator) content(property string, d *Directive) {
	if d.Value != "" {
		g.addProp(property, "_s("+d.Value+")")
	}
}

func (g *generator) addProp(name, value string) {
	g.props = append(g.props, Binding{Name: name, Value: value, Prop: true})
}

func (g *generator) runtimeDirective(d *Directive) {
	g.add("{name:")
	g.name(d.Name)
	g.add(",rawName:")
	g.name(d.RawName)
	if d.Value != "" {
		g.join(",value:(", d.Value, "),expression:")
		g.quote(d.Value)
	}
	if d.Arg != "" && d.Dynamic {
		g.join(",arg:", d.Arg)
	} else if d.Arg != "" {
		g.add(",arg:")
		g.name(d.Arg)
	}
	if d.Modifiers != nil {
		g.add(",modifiers:{")
		for _, modifier := range d.Modifiers {
			g.quote(modifier)
			g.add(":true,")
		}
		g.closeList("}")
	}
	g.add("},")
}

func (g *generator) inlineTemplate(el *Element) {
	var root *Element
	if len(el.Children) > 0 {
		root, _ = el.Children[0].(*Element)
	}
	if root == nil || len(el.Children) > 1 {
		g.report(InvalidInlineTemplate, atTag(el), "the content of <%s inline-template> must be one element", el.Tag)
	}
	if root == nil {
		return
	}
	outer := g.unit
	g.unit = unit{}
	g.add("inlineTemplate:{render:function(){")
	g.render(root)
	g.add("},staticRenderFns:[")
	for _, static := range g.statics {
		if g.spend(el, len(static), 1) {
			g.join("function(){", static, "},")
		}
	}
	g.closeList("]},")
	g.unit = outer
}
