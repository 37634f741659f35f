package setup

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/tree/js/hoist"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// option writes one of the options that models add to, unless it would be empty. The functions are nil for a part that is.
func (w *Writer) option(name string, declared, models func()) {
	if len(w.Models) == 0 {
		models = nil
	}
	if declared == nil && models == nil {
		return
	}
	w.write("\n  ", name, ": ")
	switch {
	case models == nil:
		declared()
	case declared == nil:
		models()
	default:
		w.open(code.MergeModels)
		declared()
		w.write(", ")
		models()
		w.write(")")
	}
	w.write(",")
}

func (w *Writer) propsOption() {
	var declared func()
	if m := w.Macro(script.DefineProps); m != nil && len(m.Call.Args) > 0 {
		declared = func() { w.valueProps(m) }
	} else if props := w.typedProps(); len(props) > 0 {
		declared = func() { w.propsOfType(m, props) }
	}
	w.option("props", declared, w.modelProps)
}

// typedProps returns the props that a type declares. They are next to each other.
func (w *Writer) typedProps() []script.Prop {
	start := 0
	for start < len(w.Props) && w.Props[start].Via != script.ViaType {
		start++
	}
	end := start
	for end < len(w.Props) && w.Props[end].Via == script.ViaType {
		end++
	}
	return inKeyOrder(w.Props[start:end], func(p *script.Prop) string { return p.Name })
}

// valueProps writes the argument of defineProps, with the defaults of a pattern.
func (w *Writer) valueProps(m *script.Macro) {
	defaults := slices.DeleteFunc(destructuredProps(m), func(d script.Destructured) bool { return d.Default == nil })
	if len(defaults) == 0 {
		w.copyValue(m.Call.Args[0])
		return
	}
	w.open(code.MergeDefaults)
	w.copyValue(m.Call.Args[0])
	w.write(", {")
	for _, d := range defaults {
		w.write("\n    ")
		w.key(d.Prop, d.Local.Range)
		w.write(": ")
		if w.patternDefault(d.Default, false, true) {
			w.write(", ")
			w.key("__skip_"+d.Prop, tree.Range{})
			w.write(": true")
		}
		w.write(",")
	}
	w.write("\n  })")
}

// patternDefault writes a pattern's default as a prop's. What could be shared between
// instances goes into a factory. It reports whether Vue must be told that the result is none.
func (w *Writer) patternDefault(value js.Expr, onlyFunction, maybeFunction bool) (noFactory bool) {
	plain := onlyFunction
	switch x := js.Unwrap(value).(type) {
	case *js.Function, *js.Ident:
		noFactory = maybeFunction && !onlyFunction
	case *js.Literal:
		plain = plain || x.Kind != js.Keyword
	case *js.Template:
		plain = plain || x.Tag == nil
	}
	if plain || noFactory {
		w.copyValue(value)
	} else {
		w.write("() => (")
		w.copy(js.Unparen(value).Span())
		w.write(")")
	}
	return noFactory
}

func (w *Writer) propsOfType(m *script.Macro, props []script.Prop) {
	var defaults js.Expr
	if m.WithDefaults != nil {
		defaults = m.WithDefaults.Args[1]
	}
	inPlace := areInPlace(defaults)
	merged := defaults != nil && !inPlace
	if merged {
		w.open(code.MergeDefaults)
	}
	w.write("{")
	for i := range props {
		p := &props[i]
		w.write("\n    ")
		w.key(p.Name, placeOf(&p.Member))
		w.write(": {")
		defaulted := p.Default != nil && !merged
		// Production checks no types. It still casts booleans, and must not call a function that is a default.
		// A custom element casts its attributes by all types.
		if !w.Production || w.CustomElement || slices.Contains(p.Runtime, "Boolean") || slices.Contains(p.Runtime, "Function") && (defaulted || !inPlace) {
			w.runtimeType(p)
		}
		if !w.Production {
			w.write(pick(p.Required, " required: true,", " required: false,"), pick(p.SkipCheck, " skipCheck: true,", ""))
		}
		if defaulted {
			w.propDefault(p, m.Destructured != nil)
		}
		w.closeBraces()
		w.write(",")
	}
	w.write("\n  }")
	if merged {
		w.write(", ")
		w.copyValue(defaults)
		w.write(")")
	}
}

// closeBraces ends an object of one line, whose properties each end in a comma.
func (w *Writer) closeBraces() {
	if last := w.out.Len() - 1; w.out.Bytes()[last] == ',' {
		w.out.Truncate(last)
		w.write(" ")
	}
	w.write("}")
}

// areInPlace reports whether the defaults are an object whose keys can all be read off the source.
func areInPlace(defaults js.Expr) bool {
	object, ok := js.Unparen(defaults).(*js.Object)
	return ok && !slices.ContainsFunc(object.Properties, func(part js.Expr) bool {
		p, ok := part.(*js.Property)
		if !ok || !p.Computed {
			return !ok
		}
		switch key := js.Unparen(p.Key).(type) {
		case *js.Literal:
			return key.Kind == js.Keyword
		case *js.Template:
			return key.Tag != nil
		}
		return true
	})
}

func (w *Writer) runtimeType(p *script.Prop) {
	if len(p.Runtime) == 0 {
		w.write(" type: ", pick(p.Runtime == nil, "null", "undefined"), ",")
		return
	}
	w.write(" type: ", pick(len(p.Runtime) > 1, "[", ""))
	for i, name := range p.Runtime {
		w.write(pick(i > 0, ", ", ""), name)
	}
	w.write(pick(len(p.Runtime) > 1, "],", ","))
}

func (w *Writer) propDefault(p *script.Prop, fromPattern bool) {
	switch value := p.Default.(type) {
	case *js.Property:
		method, _ := value.Value.(*js.Function)
		w.write(" ", pick(method.Async, "async ", ""), pick(method.Generator, "*", ""),
			pick(value.Kind == js.Getter, "get ", ""), pick(value.Kind == js.Setter, "set ", ""), "default")
		w.copy(method.Range)
	case js.Expr:
		w.write(" default: ")
		callable := slices.Contains(p.Runtime, "Function")
		if !fromPattern {
			w.copyValue(value)
		} else if w.patternDefault(value, callable && len(p.Runtime) == 1, callable) {
			w.write(", skipFactory: true")
		}
	}
	w.write(",")
}

func (w *Writer) modelProps() {
	w.write("{")
	for i := range w.Models {
		m := &w.Models[i]
		w.write("\n    ")
		if m.Name == code.ProtoKey {
			w.key(m.Name, tree.Range{})
		} else {
			w.out.Quote(m.Name)
		}
		w.write(": ")
		w.modelProp(m)
		w.write(",\n    ")
		w.out.Quote(pick(m.Name == "modelValue", "model", m.Name) + "Modifiers")
		w.write(": {},")
	}
	w.write("\n  }")
}

func (w *Writer) modelProp(m *script.Model) {
	typed := m.Call.TypeArgs != nil &&
		(!w.Production || slices.Contains(m.Runtime, "Boolean") || m.Options != nil && slices.Contains(m.Runtime, "Function"))
	if !typed {
		w.modelOptions(m)
		return
	}
	w.write("{")
	w.runtimeType(&m.Prop)
	w.write(pick(m.SkipCheck && !w.Production, " skipCheck: true,", ""))
	if m.Options != nil {
		w.write(" ...")
		w.modelOptions(m)
		w.write(",")
	}
	w.closeBraces()
}

func (w *Writer) modelOptions(m *script.Model) {
	options, separable := hoist.ModelOptions(m.Options)
	if m.Options != nil && !separable {
		w.copyValue(m.Options)
		return
	}
	w.write("{")
	for _, p := range options {
		w.write(" ")
		w.copy(p.Range)
		w.write(",")
	}
	w.closeBraces()
}

func (w *Writer) emitsOption() {
	var declared func()
	if m := w.Macro(script.DefineEmits); m != nil && len(m.Call.Args) > 0 {
		declared = func() { w.copyValue(m.Call.Args[0]) }
	} else if slices.ContainsFunc(w.Emits, func(e script.Emit) bool { return e.Via == script.ViaType }) {
		declared = func() { w.eventNames(script.ViaType) }
	}
	w.option("emits", declared, func() { w.eventNames(script.ViaModel) })
}

func (w *Writer) eventNames(via script.Via) {
	separator := "["
	for i := range w.Emits {
		if e := &w.Emits[i]; e.Via == via {
			w.write(separator)
			w.quoted(e.Name, placeOf(&e.Member))
			separator = ", "
		}
	}
	w.write("]")
}
