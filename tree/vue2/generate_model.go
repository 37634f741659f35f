package vue2

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

// pattern is JavaScript with holes, each of which is a control character.
type pattern string

const (
	model    pattern = "\x01" // the value of v-model
	ownValue pattern = "\x02" // the control's attribute "value"
	ifTrue   pattern = "\x03" // its "true-value"
	ifFalse  pattern = "\x04" // its "false-value"
	isOn     pattern = "\x05" // whether the model is the true value
	assign   pattern = "\x06" // what lies between this and assigned goes into the model
	assigned pattern = "\x07"
	number   pattern = "\x08" // what lies between this and numbered is converted, with .number
	numbered pattern = "\x09"
)

// modelForm is one way in which v-model works.
type modelForm struct {
	prop    string  // the DOM property that shows the model, if any
	shown   pattern // its value
	event   string  // on which the model is updated
	update  pattern
	trimmed pattern // update with .trim, where that differs
}

// The forms of v-model.
var (
	textModel = modelForm{
		prop: "value", shown: "(" + model + ")", event: "input",
		update:  assign + number + "$event.target.value" + numbered + assigned,
		trimmed: assign + number + "$event.target.value.trim()" + numbered + assigned,
	}
	radioModel = modelForm{
		prop: "checked", shown: "_q(" + model + "," + number + ownValue + numbered + ")", event: "change",
		update: assign + number + ownValue + numbered + assigned,
	}
	checkboxModel = modelForm{
		prop: "checked", shown: "Array.isArray(" + model + ")?_i(" + model + "," + ownValue + ")>-1:" + isOn, event: "change",
		update: "var $$a=" + model + ",$$el=$event.target,$$c=$$el.checked?(" + ifTrue + "):(" + ifFalse + ");" +
			"if(Array.isArray($$a)){var $$v=" + number + ownValue + numbered + ",$$i=_i($$a,$$v);" +
			"if($$el.checked){$$i<0&&(" + assign + "$$a.concat([$$v])" + assigned + ")}" +
			"else{$$i>-1&&(" + assign + "$$a.slice(0,$$i).concat($$a.slice($$i+1))" + assigned + ")}}" +
			"else{" + assign + "$$c" + assigned + "}",
	}
	selectModel = modelForm{
		event: "change",
		update: "var $$selectedVal = Array.prototype.filter.call($event.target.options,function(o){return o.selected})" +
			`.map(function(o){var val = "_value" in o ? o._value : o.value;return ` + number + "val" + numbered + "}); " +
			assign + "$event.target.multiple ? $$selectedVal : $$selectedVal[0]" + assigned,
	}
	componentModel = modelForm{
		shown:   "(" + model + ")",
		update:  assign + number + "$$v" + numbered + assigned,
		trimmed: assign + number + "(typeof $$v === 'string'? $$v.trim(): $$v)" + numbered + assigned,
	}
)

func (f *modelForm) updateWith(set modifierSet) pattern {
	if set&modTrim != 0 && f.trimmed != "" {
		return f.trimmed
	}
	return f.update
}

// control is what v-model needs to know of its element. It is gathered once,
// however many v-model directives the element has.
type control struct {
	*Element
	form                   *modelForm
	inputType              string
	value, ifTrue, ifFalse string     // JavaScript
	conflict               *Attribute // binds what v-model binds
}

// isControl reports whether v-model works on el through the DOM, and not as on a component.
func isControl(el *Element) bool {
	return el.Component == "" && (el.Tag == "input" || el.Tag == "textarea" || el.Tag == "select")
}

func (g *generator) controlOf(el *Element) control {
	c := control{Element: el, form: &textModel, inputType: el.attrValue("type")}
	switch {
	case !isControl(el):
		c.form = &componentModel
	case el.Tag == "select":
		c.form = &selectModel
	case el.Tag == "input" && slices.Contains(typedInputs[:], c.inputType):
		c.form = &radioModel
		if c.inputType == "checkbox" {
			c.form = &checkboxModel
		}
		c.value = cmp.Or(g.attrAsCode(el, "value"), "null")
		c.ifTrue = cmp.Or(g.attrAsCode(el, "true-value"), "true")
		c.ifFalse = cmp.Or(g.attrAsCode(el, "false-value"), "false")
	case el.attrValue(":type") == "" && el.attrValue("v-bind:type") == "":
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
	bound := el.Attr(":" + name)
	if bound.value() == "" {
		bound = el.Attr("v-bind:" + name)
	}
	if bound == nil {
		if a := el.Attr(name); a != nil {
			return string(code(nil).quote(a.Value))
		}
		return ""
	}
	if stages := g.syntax.Pipeline(bound.Value); stages != nil {
		return string(code(nil).filtered(bound.Value, stages))
	}
	return jstext.Trim(bound.Value)
}

func (g *generator) checkModel(c *control, d *Directive) {
	if c.Tag == "input" && c.inputType == "file" {
		p := place{at: d.Range}
		if !g.full() { // the search is linear
			p.vue = atAttr(c.Element, c.Attr("v-model")).vue
		}
		g.report(ModelOnFileInput, p, "a file input's value cannot be set, so v-model does not work; listen with @change")
	}
	if c.conflict != nil {
		p := atAttr(c.Element, c.conflict)
		p.related = d.Range
		g.report(ModelWithValue, p, "v-model binds the value already; remove %s", c.conflict.Name)
	}
}

// fill writes a pattern with its holes filled.
func (g *generator) fill(out code, p pattern, c *control, d *Directive) code {
	target, converts := g.syntax.Target(d.Value), slices.Contains(d.Modifiers, "number")
	for i := range len(p) {
		if p[i] >= ' ' {
			out = append(out, p[i])
			continue
		}
		if long := len(d.Value); long >= largeCode && cap(out)-len(out) < 2*long { // append would grow it in many small steps
			out = append(make(code, 0, 2*(len(out)+long)), out...)
		}
		switch hole := p[i : i+1]; {
		case hole == model:
			out = out.add(d.Value)
		case hole == ownValue:
			out = out.add(c.value)
		case hole == ifTrue:
			out = out.add(c.ifTrue)
		case hole == ifFalse:
			out = out.add(c.ifFalse)
		case hole == isOn && c.ifTrue == "true":
			out = out.add("(").add(d.Value).add(")")
		case hole == isOn:
			out = out.add("_q(").add(d.Value).add(",").add(c.ifTrue).add(")")
		case hole == assign:
			out = out.assignTo(target)
		case hole == assigned:
			out = out.endAssignment(target)
		case hole == number && converts:
			out = out.add("_n(")
		case hole == numbered && converts:
			out = out.add(")")
		}
	}
	return out
}

// refreshEvent is when a text shows its value as .trim or .number has left it.
const refreshEvent = "blur"

// mostUses is how often a form has the same hole, at most.
const mostUses = 7

// controlModel adds the property and the handlers that a v-model on a control stands for.
func (g *generator) controlModel(c *control, d *Directive) {
	if !g.repeat(c.Element, 3*(len(c.value)+len(c.ifTrue)+len(c.ifFalse)), repeatCost) {
		return
	}
	a, set := &g.additions, setOf(d.Modifiers)
	a.size += len(c.form.shown) + len(c.form.update) + mostUses*(len(d.Value)+len(c.value)+len(c.ifTrue)+len(c.ifFalse))
	a.gauge.Reach(a.size)
	isText, event, guard := c.form == &textModel, c.form.event, ""
	switch {
	case !isText:
	case set&modLazy != 0:
		event = "change"
	case c.inputType == "range":
		event = "__r" // the runtime picks the event that the browser fires
	default:
		guard = "if($event.target.composing)return;"
	}

	if c.form.prop != "" {
		a.setProp(c.form.prop, a.added(g.fill(a.chars, c.form.shown, c, d)))
	}
	update := a.added(g.fill(a.chars.add(guard), c.form.updateWith(set), c, d))
	a.handlers = append(a.handlers, Handler{Event: event, Value: jstext.Trim(update)})
	if isText && set&(modTrim|modNumber) != 0 {
		a.handlers = append(a.handlers, Handler{Event: refreshEvent, Value: "$forceUpdate()"})
	}
}

// putModelFirst groups written handlers and those from v-model, which follow them and
// have no range. Each that updates the model runs before all that its event had till then.
func putModelFirst(handlers []Handler) {
	groupByKey(handlers, eventOf)
	for group := range byEvent(handlers) {
		added := slices.IndexFunc(group, func(h Handler) bool { return h.Len() == 0 })
		if added >= 0 && group[0].Event != refreshEvent {
			slices.Reverse(group[:added])
			slices.Reverse(group)
		}
	}
}

// componentModel writes the field "model" of a component's data.
func (g *generator) componentModel(out code, d *Directive) code {
	out = g.fill(out.add("model:{value:"), componentModel.shown, nil, d)
	out = g.fill(out.add(",callback:function ($$v) {"), componentModel.updateWith(setOf(d.Modifiers)), nil, d)
	return out.add("},expression:").quote(d.Value).add("},")
}
