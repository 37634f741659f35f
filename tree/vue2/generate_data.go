package vue2

import (
	"slices"
	"strconv"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
)

// data writes an element's data object, inside the calls that merge more into it.
// The order of its keys is Vue's. Most elements have no directive, and skip all that is about one.
func (g *generator) data(out code, el *Element, inside context) code {
	bindings, handlers := el.Bindings, el.Handlers
	var d directives
	if len(el.Directives) > 0 {
		d = g.expand(el)
		bindings, handlers = g.additions.bindings, g.additions.handlers
	}
	sorts := sortsOf(bindings)
	if d.listeners != nil {
		out = out.add("_g(")
	}
	if d.object != nil {
		out = out.add("_b(")
	}
	if sorts&dynamicAttrs != 0 {
		out = out.add("_b(")
	}

	out = out.add("{")
	if d.atRunTime {
		out = out.runtimeDirectives(el)
	}
	out = out.identity(el, inside.has&inPre != 0)
	if sorts&namedAttrs != 0 {
		out = out.add("attrs:").object(bindings, namedAttrs, false).add(",")
	}
	if sorts&props != 0 {
		out = out.add("domProps:").object(bindings, sorts&props, false).add(",")
	}
	if len(handlers) > 0 {
		out = g.listeners(out, handlers)
	}
	if el.SlotScope == "" {
		out = out.field("slot:", el.SlotTarget)
	}
	if el.ScopedSlots != nil {
		out = g.scopedSlots(out, el, inside) // this and inlineTemplate overwrite g.additions
	}
	if d.model != nil {
		out = g.componentModel(out, d.model)
	}
	if el.InlineTemplate {
		out = g.inlineTemplate(out, el, inside)
	}
	out = out.endList().add("}")

	if sorts&dynamicAttrs != 0 {
		out = out.add(`,"`).add(el.Tag).add(`",`).object(el.Bindings, dynamicAttrs, false).add(")")
	}
	if d.object != nil {
		out = out.boundObject(el, d.object)
	}
	if d.listeners != nil {
		out = out.add(",").add(d.listeners.Value).add(")")
	}
	return out
}

// boundObject ends the call for a v-bind without an argument.
func (c code) boundObject(el *Element, d *Directive) code {
	set := setOf(d.Modifiers)
	c = c.add(",'").add(el.Tag).add("',").add(d.Value).add(",").add(strconv.FormatBool(set&modProp != 0))
	if set&modSync != 0 {
		c = c.add(",true")
	}
	return c.add(")")
}

// identity adds the fields that are copied from the element as they are.
func (c code) identity(el *Element, pre bool) code {
	c = c.field("key:", el.Key).field("ref:", el.Ref)
	if el.RefInFor {
		c = c.add("refInFor:true,")
	}
	if pre {
		c = c.add("pre:true,")
	}
	if el.Component != "" {
		c = c.add(`tag:"`).add(el.Tag).add(`",`)
	}
	c = c.field("staticClass:", el.StaticClass).field("class:", el.ClassBinding).field("staticStyle:", el.StaticStyle)
	if el.StyleBinding != "" {
		c = c.add("style:(").add(el.StyleBinding).add("),")
	}
	return c
}

// sorts is a set of the sorts of binding.
type sorts uint8

const (
	namedAttrs sorts = 1 << iota
	dynamicAttrs
	namedProps
	dynamicProps

	props   = namedProps | dynamicProps
	dynamic = dynamicAttrs | dynamicProps
)

func (b *Binding) sort() sorts {
	s := namedAttrs
	if b.Prop {
		s = namedProps
	}
	if b.Dynamic {
		s <<= 1
	}
	return s
}

func sortsOf(bindings []Binding) (all sorts) {
	for i := range bindings {
		all |= bindings[i].sort()
	}
	return all
}

// object adds the bindings of some sorts as an object literal, and those with dynamic names as a list beside it.
func (c code) object(bindings []Binding, wanted sorts, camel bool) code {
	if wanted&dynamic == 0 {
		return c.add("{").entries(bindings, wanted, camel).add("}")
	}
	return c.add("_d({").entries(bindings, wanted&^dynamic, camel).add("},[").entries(bindings, wanted&dynamic, camel).add("])")
}

func (c code) entries(bindings []Binding, wanted sorts, camel bool) code {
	for i := range bindings {
		b := &bindings[i]
		if b.sort()&wanted == 0 {
			continue
		}
		name := b.Name
		if camel {
			name = casing.Camel(name)
		}
		if b.Dynamic {
			c = c.add(name).add(",")
		} else {
			c = c.name(name).add(":")
		}
		c = c.add(withoutSeparators(b.Value)).add(",")
	}
	return c.endList()
}

// directives is what an element's directives ask of its data, beside their additions.
type directives struct {
	object, listeners *Directive // the last v-bind and the last v-on without an argument
	model             *Directive // the last v-model of a component
	atRunTime         bool       // the runtime has to see some
}

// additions are an element's bindings and handlers, with those that its directives stand for.
type additions struct {
	bindings []Binding
	handlers []Handler
	chars    code // of the strings in those

	size  int                   // a bound on their code
	gauge budget.Gauge[[2]byte] // each byte is in a string first, and then in the output
}

// added takes a.chars with more code appended, and returns that code. It lasts until the next element's additions.
func (a *additions) added(longer code) string {
	more := longer[len(a.chars):]
	a.chars = longer
	return unsafe.String(unsafe.SliceData(more), len(more))
}

func (a *additions) setProp(name, value string) {
	a.bindings = append(a.bindings, Binding{Name: name, Value: value, Prop: true})
}

// reachesRuntime reports whether anything is left of a directive once it is compiled.
func reachesRuntime(el *Element, d *Directive) bool {
	switch d.Name {
	case "bind", "on", "cloak", "text", "html":
		return false
	case "model":
		return isControl(el)
	}
	return true
}

// expand works out what el's directives mean, and fills g.additions.
func (g *generator) expand(el *Element) (result directives) {
	a := &g.additions
	native := ownCount(el.Handlers)
	a.bindings, a.handlers = append(a.bindings[:0], el.Bindings...), append(a.handlers[:0], el.Handlers[:native]...)
	a.size, a.chars = 0, a.chars[:0]
	var input control
	for i := range el.Directives {
		d := &el.Directives[i]
		result.atRunTime = result.atRunTime || reachesRuntime(el, d)
		switch {
		case d.Name == "bind":
			result.object = d
		case d.Name == "on":
			result.listeners = d
			if d.Modifiers != nil {
				g.warn(ListenersModifier, d.Range, "modifiers have no effect on a v-on without an event's name")
			}
		case d.Name == "text" && d.Value != "":
			a.setProp("textContent", "_s("+d.Value+")")
		case d.Name == "html" && d.Value != "":
			a.setProp("innerHTML", "_s("+d.Value+")")
		case d.Name == "model":
			if input.Element == nil {
				input = g.controlOf(el)
			}
			g.checkModel(&input, d)
			if isControl(el) {
				g.controlModel(&input, d)
			} else {
				result.model = d
			}
		}
	}
	if len(a.handlers) > native {
		putModelFirst(a.handlers)
	}
	a.handlers = append(a.handlers, el.Handlers[native:]...)
	return result
}

// ownCount returns how many of an element's handlers come before the native ones.
func ownCount(handlers []Handler) int {
	if first := slices.IndexFunc(handlers, func(h Handler) bool { return h.Native }); first >= 0 {
		return first
	}
	return len(handlers)
}

func (c code) runtimeDirectives(el *Element) code {
	c = c.add("directives:[")
	for i := range el.Directives {
		d := &el.Directives[i]
		if !reachesRuntime(el, d) {
			continue
		}
		c = c.add("{name:").name(d.Name).add(",rawName:").name(d.RawName)
		if d.Value != "" {
			c = c.add(",value:(").add(d.Value).add("),expression:").quote(d.Value)
		}
		if d.Arg != "" && d.Dynamic {
			c = c.add(",arg:").add(d.Arg)
		} else if d.Arg != "" {
			c = c.add(",arg:").name(d.Arg)
		}
		if d.Modifiers != nil {
			c = c.add(",modifiers:{")
			for _, modifier := range d.Modifiers {
				c = c.quote(modifier).add(":true,")
			}
			c = c.endList().add("}")
		}
		c = c.add("},")
	}
	return c.endList().add("],")
}

// inlineTemplate writes a component's content as a template of its own, with its own static functions.
func (g *generator) inlineTemplate(out code, el *Element, inside context) code {
	var root *Element
	if len(el.Children) > 0 {
		root, _ = el.Children[0].(*Element)
	}
	if root == nil || len(el.Children) > 1 {
		g.report(InvalidInlineTemplate, atTag(el), "the content of <%s inline-template> must be one element", el.Tag)
	}
	if root == nil {
		return out
	}
	outer, first := g.unit, len(g.ends)
	g.unit, inside.has = unit{firstStatic: first}, inside.has&^inStaticPre
	out = g.function(out.add("inlineTemplate:{render:function(){"), root, inside).add("},staticRenderFns:[")
	for i := first; i < len(g.ends); i++ {
		if static := g.statics[g.staticStart(i):g.ends[i]]; g.repeat(el, len(static), 1) {
			out = append(out.add("function(){"), static...).add("},")
		}
	}
	g.unit, g.statics, g.ends = outer, g.statics[:g.staticStart(first)], g.ends[:first]
	return out.endList().add("]},")
}
