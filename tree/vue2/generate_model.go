package vue2

import "cmp"

// formControl is what v-model needs to know of its element. It is gathered
// once, however many v-model directives the element has.
type formControl struct {
	*Element
	kind                   string   // the attribute "type"
	value, ifTrue, ifFalse string   // JavaScript
	blamed                 vueRange // where Vue reports a faulty v-model
	conflict               *Attribute
}

func (g *generator) newFormControl(el *Element) *formControl {
	c := &formControl{Element: el, kind: el.attrValue("type"), blamed: atAttr(el, el.Attr("v-model")).vue}
	if el.Tag == "input" && (c.kind == "checkbox" || c.kind == "radio") {
		c.value = cmp.Or(g.attrAsCode(el, "value"), "null")
		c.ifTrue = cmp.Or(g.attrAsCode(el, "true-value"), "true")
		c.ifFalse = cmp.Or(g.attrAsCode(el, "false-value"), "false")
	} else if el.attrValue(":type") == "" && el.attrValue("v-bind:type") == "" {
		for _, name := range [...]string{":value", "v-bind:value"} {
			if a := el.Attr(name); a.value() != "" {
				c.conflict = a
			}
		}
	}
	return c
}

// attrAsCode returns the value of an attribute, bound or not, as JavaScript.
func (g *generator) attrAsCode(el *Element, name string) string {
	start := len(g.code)
	bound := el.Attr(":" + name)
	if bound.value() == "" {
		bound = el.Attr("v-bind:" + name)
	}
	if bound != nil {
		pipe := firstPipe(bound.Value)
		if pipe < 0 {
			return trim(bound.Value)
		}
		g.filtered(bound.Value, pipe)
	} else if a := el.Attr(name); a != nil {
		g.quote(a.Value)
	}
	return g.cut(start)
}

// model compiles a v-model on a form control. It returns false for a component.
func (g *generator) model(c *formControl, d *Directive) bool {
	isInput := c.Tag == "input"
	if isInput && c.kind == "file" {
		g.report(ModelOnFileInput, place{at: d.Range, vue: c.blamed}, "a file input's value cannot be set, so v-model does not work; listen with @change")
	}
	switch {
	case c.Component != "" || !isInput && c.Tag != "select" && c.Tag != "textarea":
		return false
	case !g.spend(c.Element, 3*(len(c.value)+len(c.ifTrue)+len(c.ifFalse)), repeatCost):
	case c.Tag == "select":
		g.selectModel(d)
	case isInput && c.kind == "checkbox":
		g.checkboxModel(c, d)
	case isInput && c.kind == "radio":
		g.radioModel(c, d)
	default:
		g.textModel(c, d)
	}
	return true
}

// listen makes the code from an offset on a handler of the element.
func (g *generator) listen(event string, from int) {
	g.handlers = append(g.handlers, Handler{Event: event, Value: trim(g.cut(from))})
}

func numbered(d *Directive, value string) string {
	if d.has("number") {
		return "_n(" + value + ")"
	}
	return value
}

func (g *generator) selectModel(d *Directive) {
	start := len(g.code)
	g.join("var $$selectedVal = Array.prototype.filter.call($event.target.options,function(o){return o.selected})",
		`.map(function(o){var val = "_value" in o ? o._value : o.value;return `, numbered(d, "val"), "}); ")
	g.assignment(d.Value, "$event.target.multiple ? $$selectedVal : $$selectedVal[0]")
	g.listen("change", start)
}

func (g *generator) checkboxModel(c *formControl, d *Directive) {
	start, target := len(g.code), d.Value
	g.join("Array.isArray(", target, ")?_i(", target, ",", c.value, ")>-1:")
	if c.ifTrue == "true" {
		g.join("(", target, ")")
	} else {
		g.join("_q(", target, ",", c.ifTrue, ")")
	}
	g.addProp("checked", g.cut(start))

	g.join("var $$a=", target, ",$$el=$event.target,$$c=$$el.checked?(", c.ifTrue, "):(", c.ifFalse, ");",
		"if(Array.isArray($$a)){var $$v=", numbered(d, c.value), ",$$i=_i($$a,$$v);if($$el.checked){$$i<0&&(")
	g.assignment(target, "$$a.concat([$$v])")
	g.add(")}else{$$i>-1&&(")
	g.assignment(target, "$$a.slice(0,$$i).concat($$a.slice($$i+1))")
	g.add(")}}else{")
	g.assignment(target, "$$c")
	g.add("}")
	g.listen("change", start)
}

func (g *generator) radioModel(c *formControl, d *Directive) {
	start, value := len(g.code), numbered(d, c.value)
	g.addProp("checked", "_q("+d.Value+","+value+")")
	g.assignment(d.Value, value)
	g.listen("change", start)
}

func (g *generator) textModel(c *formControl, d *Directive) {
	if c.conflict != nil {
		p := atAttr(c.Element, c.conflict)
		p.related = d.Range
		g.report(ModelWithValue, p, "v-model binds the value already; remove %s", c.conflict.Name)
	}
	g.addProp("value", "("+d.Value+")")

	start, event, value := len(g.code), "input", "$event.target.value"
	switch {
	case d.has("lazy"):
		event = "change"
	case c.kind == "range":
		event = "__r" // the runtime picks the event that the browser fires
	default:
		g.add("if($event.target.composing)return;")
	}
	if d.has("trim") {
		value = "$event.target.value.trim()"
	}
	g.assignment(d.Value, numbered(d, value))
	g.listen(event, start)
	if d.has("trim") || d.has("number") {
		g.handlers = append(g.handlers, Handler{Event: refreshEvent, Value: "$forceUpdate()"})
	}
}

// refreshEvent is when an input shows its value as .trim or .number has left it.
const refreshEvent = "blur"

func (g *generator) componentModel(d *Directive) {
	value := "$$v"
	if d.has("trim") {
		value = "(typeof $$v === 'string'? $$v.trim(): $$v)"
	}
	g.join("model:{value:(", d.Value, "),callback:function ($$v) {")
	g.assignment(d.Value, numbered(d, value))
	g.add("},expression:")
	g.quote(d.Value)
	g.add("},")
}
