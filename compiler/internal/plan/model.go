package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// control is the kind of a form control, as far as v-model cares.
type control uint8

const (
	noControl control = iota
	fileInput
	textInput
	textArea
	radio
	checkbox
	dropDown
	boundType    // an input with :type
	unknownProps // an input whose type may be among its v-bind objects
)

// controlTraits says what v-model does with each control.
var controlTraits = [...]struct {
	directive code.Helper // in the browser
	ownsValue bool        // the model is the control's value, which nothing else may set
}{
	textInput:    {code.VModelText, true},
	textArea:     {code.VModelText, true},
	radio:        {code.VModelRadio, false},
	checkbox:     {code.VModelCheckbox, false},
	dropDown:     {code.VModelSelect, false},
	boundType:    {code.VModelDynamic, false},
	unknownProps: {code.VModelDynamic, false},
}

// field is what v-model needs to know of an element. It is found once, however many v-model the element has.
type field struct {
	known     bool
	control   control
	valueAttr *tree.Attribute // sets the value too
	state     *Extra          // on the server, the attributes that the state of a box or a button depends on
}

func (p *Planner) fieldOf(h *host) *field {
	f := &h.field
	if f.known {
		return f
	}
	f.known, f.control = true, p.controlOf(h)
	if controlTraits[f.control].ownsValue {
		f.valueAttr = p.valueBesideModel(h.element)
	} else if p.target == server {
		value := func(name string) *Prop { return p.valueOf(findProp(h.element, name, false)) }
		f.state = p.extras.Put(Extra{Type: value("type"), Value: value("value"), TrueValue: value("true-value")})
	}
	return f
}

func (p *Planner) controlOf(h *host) control {
	tag := h.element.Tag
	switch {
	case tag == "input" || p.IsCustomElement != nil && p.IsCustomElement(tag):
	case tag == "textarea":
		return textArea
	case tag == "select":
		return dropDown
	default:
		return noControl
	}
	switch kind := findProp(h.element, "type", false); {
	case kind == nil && h.unknownNames:
		return unknownProps
	case kind == nil:
	case kind.Directive != nil:
		return boundType
	case kind.Value == "radio":
		return radio
	case kind.Value == "checkbox":
		return checkbox
	case kind.Value == "file":
		return fileInput
	}
	return textInput
}

func (p *Planner) addModel(a *attribute, h *host) {
	if h.markup != nil {
		p.addServerModel(a, h)
		return
	}
	kind, ok := p.checkModel(a)
	if !ok {
		return
	}
	value := Prop{Key: Key{Argument: a.arg}, Form: Bound, Expr: a.value, Source: a.Attribute}
	update := Prop{Key: Key{Argument: a.arg, Form: KeyOfUpdate}, Form: Assignment, Expr: a.value, Kind: kind, Source: a.Attribute}
	modifiers := Prop{Key: Key{Argument: a.arg, Form: KeyOfModifiers}, Form: Modifiers, Source: a.Attribute}
	switch {
	case !a.arg.Present():
		value.Key.Name, update.Key.Name, modifiers.Key.Name = "modelValue", "onUpdate:modelValue", "modelModifiers"
	case a.arg.Expr == nil:
		update.Key.Name, modifiers.Key.Name = "onUpdate:"+casing.Camel(a.arg.Name), a.arg.Name+"Modifiers"
	}
	if h.isComponent() || p.target == server {
		p.addWatched(h, &value, a.value.Const)
	} else {
		p.addModelDirective(a, h)
	}
	update.Cached = p.cachesHandlers() && a.value.Reach == code.Nowhere
	p.addWatched(h, &update, a.value.Const)
	if h.isComponent() && len(a.Directive.Modifiers) > 0 {
		p.addWatched(h, &modifiers, code.Shared)
	}
}

// checkModel sees that v-model can assign to its value. It returns the kind of that if it is a variable that may be a ref.
func (p *Planner) checkModel(a *attribute) (kind script.BindingKind, ok bool) {
	e := a.value
	if e == nil {
		p.reportNoModel(a)
		return 0, false
	}
	name := jstext.Trim(e.Text)
	shown := func() string { return message.Clip(name) }
	switch kind = p.Bindings.Kinds[name]; {
	case kind == script.BindingProps || kind == script.BindingPropsAliased:
		p.report(mistake.ModelOnProp, e.Range, "v-model cannot change the prop %s; declare it with defineModel, or bind it and emit an event", shown())
	case kind == script.BindingSetupConst || kind == script.BindingLiteralConst:
		p.report(mistake.ModelOnConstant, e.Range, "v-model cannot change the constant %s; make it a ref", shown())
	case e.Shape != code.Path, e.Word && p.Code.Verify(e, p.Lang) != "":
		p.report(mistake.ModelNotAssignable, e.Range, "v-model needs a variable or a property to assign to, such as form.name")
	case e.Reach != code.Nowhere && len(e.Names) == 1 && e.Names[0].Text == name:
		p.report(mistake.ModelOnAlias, e.Range, "v-model cannot change %s, which is a copy that v-for or v-slot makes; bind a property of it, or list[index]", shown())
	case p.Bindings.Inline && code.MayBeRef(e.VariableKind()):
		return e.VariableKind(), true
	default:
		return 0, true
	}
	return 0, false
}

func (p *Planner) reportNoModel(a *attribute) {
	p.report(mistake.ModelWithoutValue, a.Range, `v-model has no value; add one, as in v-model="name"`)
}

func (p *Planner) addModelDirective(a *attribute, h *host) {
	if a.arg.Present() {
		p.report(mistake.ModelArgumentOnElement, a.Directive.Arg.Range, "v-model takes an argument only on a component; remove it")
	}
	if c, ok := p.checkControl(a, h); ok {
		p.addDirective(a, Tag{Form: BuiltIn, Helper: controlTraits[c].directive})
	}
}

func (p *Planner) checkControl(a *attribute, h *host) (c control, ok bool) {
	f := p.fieldOf(h)
	switch c = f.control; {
	case c == noControl:
		p.report(mistake.ModelOnElement, a.Range, "v-model does not work on <%s>; it needs an <input>, a <textarea>, a <select> or a component", message.Clip(h.element.Tag))
		return c, false
	case c == fileInput:
		p.report(mistake.ModelOnFileInput, a.Range, "v-model cannot set a file input; listen with @change instead")
		return c, false
	case f.valueAttr != nil:
		p.reportBeside(mistake.ModelWithValue, f.valueAttr.Range, a.Range, "v-model sets the value itself; remove %s", message.Clip(f.valueAttr.Name))
	}
	return c, true
}

// valueBesideModel returns the attribute that sets a control's value beside v-model, where Vue objects to it.
func (p *Planner) valueBesideModel(e *tree.Element) *tree.Attribute {
	if p.target == server {
		return findProp(e, "value", false)
	}
	for i := 0; i < len(p.attrs) && !p.Production; i++ {
		if a := &p.attrs[i]; a.role == vBind && a.value != nil { // it looks only at the first binding
			if a.arg.Name == "value" {
				return a.Attribute
			}
			break
		} else if a.role == plain && a.Name == "style" && hasValue(a.Attribute) {
			break
		}
	}
	return nil
}

// addServerModel shows the model in the state of a native control.
func (p *Planner) addServerModel(a *attribute, h *host) {
	c, ok := p.checkControl(a, h)
	if !ok {
		return
	}
	if a.value == nil {
		p.reportNoModel(a)
		return
	}
	prop := Prop{Expr: a.value, Extra: h.field.state, Source: a.Attribute}
	switch c {
	case textInput:
		prop.Key, prop.Form = named("value"), Bound
	case radio:
		prop.Key, prop.Form = named("checked"), RadioChecked
	case checkbox, boundType:
		if !h.separate {
			return
		}
		prop.Form = ModelAttr
	case textArea:
		h.markup.Content, h.markup.Expr = FromDisplay, a.value
		return
	case dropDown:
		h.markup.Select = a.value
		return
	default:
		return
	}
	p.add(h, &prop)
}

func isCheckboxValue(a *attribute) bool {
	name := a.arg.Name
	if a.role == plain {
		name = a.Name
	}
	return a.role <= vBind && (name == "true-value" || name == "false-value")
}
