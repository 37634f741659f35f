package script

import (
	"errors"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// readDefaultExport reads the options that the plain script exports.
func (r *Reader) readDefaultExport() {
	for _, statement := range r.c.Script.Body {
		switch s := statement.(type) {
		case *js.ExportDefault:
			if x, ok := s.X.(js.Expr); ok {
				r.readOptions(x, true)
			}
		case *js.ExportList:
			for _, specifier := range s.Specifiers {
				if _, exported := specifier.Names(); exported == "default" && s.Source == nil {
					r.readOptions(specifier.Local, false)
				} else if exported == "default" {
					r.gap(specifier, "")
				}
			}
		}
	}
}

// readOptions reads a component's options. Seen says whether Vue's compiler looks at them.
func (r *Reader) readOptions(x js.Expr, seen bool) {
	if !r.c.runtimeOnly {
		if setup := setupFunction(r.follow(x)); setup != nil {
			r.keepOption("setup", setup)
		}
		if inner := definedOptions(r.follow(x)); inner != nil {
			x, seen = inner, false
		}
	}
	r.eachEntry(x, "", seen, func(e entry) {
		if e.property == nil {
			return
		}
		if e.Name != "computed" && e.Name != "methods" { // those are kept one by one, as they are often spread
			r.keepOption(e.Name, e.Value)
		}
		_, bare := e.property.Key.(*js.Ident)
		r.readOption(e, e.seen && bare && !e.property.Computed)
	})
}

// keepOption keeps the value of an option, or a part of it, for Join.
func (r *Reader) keepOption(name string, x js.Expr) {
	if !r.c.runtimeOnly {
		r.c.options = append(r.c.options, Entry{Name: name, Value: r.follow(x)})
	}
}

// definedOptions returns the options in defineComponent({…}), Vue.extend({…}) and their like, or nil.
func definedOptions(x js.Expr) js.Expr {
	call, ok := x.(*js.Call)
	if !ok || call.New {
		return nil
	}
	if setupFunction(call) != nil {
		return argument(call, 1)
	}
	return argument(call, 0)
}

// setupFunction returns the function in defineComponent(props => …), or nil.
func setupFunction(x js.Expr) *js.Function {
	if call, ok := x.(*js.Call); ok {
		setup, _ := argument(call, 0).(*js.Function)
		return setup
	}
	return nil
}

func (r *Reader) readOption(e entry, seen bool) {
	_, isMethod := valueOf(e.property).(*js.Property)
	switch e.Name {
	case "props":
		r.readProps(e.Value, ViaOption, seen && !isMethod)
	case "inject":
		r.bindOption(e.Value, e.Name, BindingOptions, seen)
	case "computed", "methods":
		r.bindOption(e.Value, e.Name, BindingOptions, seen && isObject(js.Unparen(e.Value)))
	case "data":
		r.bindReturned(e, BindingData, seen && isMethod)
	case "setup":
		r.bindReturned(e, BindingSetupMaybeRef, seen && isMethod)
	default:
		if !r.c.runtimeOnly {
			r.readInterfaceOption(e)
		}
	}
}

// readInterfaceOption reads an option that declares no binding.
func (r *Reader) readInterfaceOption(e entry) {
	c := &r.c
	switch e.Name {
	case "name":
		c.Name, _ = stringOf(r.follow(e.Value))
	case "emits":
		r.readEmits(e.Value, ViaOption)
	case "slots":
		if t := castArgument(e.Value, "SlotsType"); t != nil {
			r.readSlots(t, ViaOption)
		}
	case "expose":
		r.addEntries(&c.Exposed, e.Value, e.Name)
	case "components":
		r.addEntries(&c.Components, e.Value, e.Name)
	case "directives":
		r.addEntries(&c.Directives, e.Value, e.Name)
	case "mixins", "extends":
		r.gap(e.Value, "")
	}
}

func (r *Reader) bindOption(x js.Expr, option string, kind BindingKind, seen bool) {
	r.eachEntry(x, option, seen, func(e entry) {
		r.bindEntry(e, kind, FromOptions, optionRank)
		if option == "computed" || option == "methods" {
			r.keepOption(option, e.Value)
		}
	})
}

// bindReturned binds the keys of what data() or setup() returns.
func (r *Reader) bindReturned(e entry, kind BindingKind, seen bool) {
	function, ok := js.Unwrap(e.Value).(*js.Function)
	if !ok {
		r.bindOption(e.Value, e.Name, kind, false)
		return
	}
	returned := func(x js.Expr) {
		switch value := js.Unwrap(x).(type) {
		case nil, *js.Function: // a render function
		case *js.Object:
			r.bindOption(x, e.Name, kind, seen)
		default:
			r.gap(value, e.Name)
		}
	}
	switch body := function.Body.(type) {
	case js.Expr:
		returned(body)
	case *js.Block:
		for _, statement := range body.List {
			if jump, ok := statement.(*js.Jump); ok && jump.Keyword == "return" {
				returned(jump.X)
			}
		}
	}
}

func (r *Reader) readEmits(x js.Expr, via Via) {
	r.eachEntry(x, "emits", false, func(e entry) {
		event := Member{Range: e.Range, Name: e.Name, Doc: r.docBefore(e.start)}
		if validator, ok := js.Unwrap(e.Value).(*js.Function); ok {
			event.Type = validator.Params.In(r.src)
		}
		r.c.Emits = append(r.c.Emits, Emit{event, via})
	})
}

// readSlots lists the members of a type. Vue never looks into it, so one that cannot be listed is no error.
func (r *Reader) readSlots(t js.TypeExpr, via Via) {
	members, err := r.typeResolver().Slots(t)
	if errors.Is(err, tree.ErrLimit) {
		r.take(err)
	} else if err != nil {
		r.gap(t, "slots")
	}
	for i := range members {
		r.c.Slots = append(r.c.Slots, Slot{memberOf(&members[i]), !members[i].Optional, via})
	}
}

// readTemplateSlots adds the slots that only the template names.
func (r *Reader) readTemplateSlots() {
	template := r.c.Blocks.Template
	if template == nil {
		return
	}
	listed := map[string]bool{}
	for _, slot := range r.c.Slots {
		listed[slot.Name] = true
	}
	for node := range tree.Preorder(template.Element) {
		if e, ok := node.(*tree.Element); ok && e.Kind == tree.Slot {
			if slot, known := slotOf(e); !known {
				r.c.Gaps = append(r.c.Gaps, Gap{slot.Range, "slots"})
			} else if !listed[slot.Name] {
				listed[slot.Name] = true
				r.c.Slots = append(r.c.Slots, Slot{Member: slot, Via: ViaTemplate})
			}
		}
	}
}

func slotOf(outlet *tree.Element) (slot Member, known bool) {
	slot = Member{Range: outlet.NameRange(), Name: "default"}
	for i := range outlet.Attrs {
		switch a := &outlet.Attrs[i]; {
		case a.Directive == nil && a.Name == "name" && a.Quote != tree.NoValue:
			slot.Range, slot.Name = a.ValueRange, a.Value
		case a.Directive != nil && a.Directive.Name == "bind" && !a.Directive.Dynamic && a.Directive.Arg.Content == "name":
			return Member{Range: a.Range}, false
		}
	}
	return slot, true
}
