package virtual

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
)

// A prop is a member of the object that an element is given.
type prop struct {
	name string     // empty for a spread
	at   tree.Range // where an error in it is shown
	key  func()     // writes a computed key, or nil
	// value writes the value. If it is nil, the prop is only said to be there.
	value func()

	// isMerged is set for what Vue merges if it is given twice. It is written as a spread, and so its errors are shown at the tag.
	isMerged bool
}

// propsOf returns the props that an element's attributes make.
func (g *generator) propsOf(e *element) (props []prop) {
	consumed := e.consumed()
	for i := range e.Attrs {
		a := &e.Attrs[i]
		d := a.Directive
		switch {
		case a == consumed:
		case d == nil:
			props = g.addStatic(props, e, a)
		case d.Name == "bind" && d.Dynamic:
			props = append(props, prop{at: d.Arg.Range, key: func() { g.writeExpression(g.argumentOf(d)) }, value: func() { g.writeBound(a) }})
		case d.Name == "bind" && d.Arg.Len() == 0:
			props = append(props, prop{at: a.ValueRange, value: func() { g.writeBound(a) }})
		case d.Name == "bind" && !g.vue.DataAttributes.Match(d.Arg.Content):
			name := g.propName(e, d.Arg.Content)
			if d.HasModifier("camel") {
				name = casing.Camel(name)
			}
			props = append(props, prop{name: name, at: d.Arg.Range, value: func() { g.writeBound(a) }, isMerged: name == "class" || name == "style"})
		case d.Name == "model":
			props = g.addModel(props, e, a)
		case d.Name == "on" && !d.Dynamic && d.Arg.Len() > 0:
			props = g.addHandler(props, e, a)
		}
	}
	if g.vue.CheckUnknownProps && e.Kind == tree.Component {
		for i, p := range props { // any component may be given these, and a spread may have what is unknown
			if p.name != "" && g.vue.HTMLAttributes.Match(p.name) {
				props[i].isMerged = true
				props = append(props, prop{name: casing.Camel(p.name), at: p.at, isMerged: true}) // which it also sets
			}
		}
	}
	return props
}

// consumed returns the attribute that says what an element is, and so is no prop. It may be nil.
func (e *element) consumed() *tree.Attribute {
	switch {
	case e.Kind == tree.Slot:
		return e.Prop("name")
	case e.Kind != tree.Component:
		return nil
	case e.Tag == "component" || e.Tag == "Component":
		return e.Prop("is")
	}
	if a := e.Attr("is"); a != nil && strings.HasPrefix(a.Value, "vue:") {
		return a
	}
	return nil
}

func (g *generator) propName(e *element, written string) string {
	if e.Kind == tree.Slot || e.Kind == tree.Component && !g.vue.HTMLAttributes.Match(written) {
		return casing.Camel(written)
	}
	return written
}

func (g *generator) addStatic(props []prop, e *element, a *tree.Attribute) []prop {
	p := prop{name: g.propName(e, a.Name), at: a.NameRange(), value: func() { g.Point(quote(a.Value), a.ValueRange) }}
	switch {
	case a.Name == "", g.vue.DataAttributes.Match(a.Name):
		return props
	case a.Name == "class" || a.Name == "style":
		if e.Kind != tree.Component && e.Kind != tree.Slot {
			return props
		}
		p.isMerged = true
		if a.Name == "style" { // Vue turns it into an object
			p.value = nil
		}
	case a.Quote == tree.NoValue:
		p.value = func() { g.Write("true") }
	}
	return append(props, p)
}

// modelProp returns the prop that a v-model sets, or "" if it has none that is checked.
func (g *generator) modelProp(e *element, d *tree.Directive) string {
	stated, isStated := g.vue.VModelPropName[casing.Pascal(e.Tag)]
	switch {
	case d.Dynamic:
		return ""
	case d.Arg.Len() > 0:
		return casing.Camel(d.Arg.Content)
	case isStated && (e.Kind != tree.Component || htmltag.Of(casing.Kebab(e.Tag))&htmltag.Native == 0): // "input" does not mean <Input>
		return casing.Camel(stated)
	case e.Kind == tree.Component:
		return "modelValue"
	case e.Tag == "textarea" && e.Prop("value") == nil:
		return "value" // that of an <input> or a <select> may be anything
	}
	return ""
}

func (g *generator) addModel(props []prop, e *element, a *tree.Attribute) []prop {
	d, value := a.Directive, func() { g.writeExpression(g.valueOf(a)) }
	name, at := g.modelProp(e, d), a.NameRange()
	switch {
	case d.Dynamic:
		return append(props, prop{at: d.Arg.Range, key: func() { g.writeExpression(g.argumentOf(d)) }, value: value})
	case name == "":
		return props
	case d.Arg.Len() > 0:
		at = d.Arg.Range
	}
	props = append(props, prop{name: name, at: at, value: value})
	if e.Kind != tree.Component || len(d.Modifiers) == 0 {
		return props
	}
	return append(props, prop{name: modifiersProp(name), at: d.Modifiers[0].Range, value: func() { g.writeModifiers(d) }})
}

func (g *generator) writeModifiers(d *tree.Directive) {
	g.Write("{ ")
	for _, modifier := range d.Modifiers {
		g.writeKey(modifier.Content, modifier.Range)
		g.Write(": true, ")
	}
	g.Write("}")
}

// writeProps writes an object. An error in it as a whole is shown at a range.
func (g *generator) writeProps(props []prop, at tree.Range) {
	g.Point("{", at)
	for _, p := range props {
		if p.isMerged {
			g.Write(" ...{")
		}
		g.Write(" ")
		switch {
		case p.key != nil:
			g.Point("[", p.at)
			p.key()
			g.Point("]", p.at)
			g.Write(": ")
		case p.name == "":
			g.Point("...", before(p.at))
		default:
			g.writeKey(p.name, p.at)
			g.Write(": ")
		}
		if p.value != nil {
			p.value()
		} else {
			g.Write(anything)
		}
		if p.isMerged {
			g.Write(" }")
		}
		g.Write(",")
	}
	g.Point(" }", at)
}
