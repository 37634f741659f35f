package dom

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/fold"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

// isObject reports whether a run that starts with prop is an object literal.
func isObject(prop *plan.Prop) bool { return prop.Form != plan.Spread && prop.Form != plan.Listeners }

// hasOwnKey reports whether the first run has a key, which then takes the place of one that is handed down.
func hasOwnKey(props *plan.Props) bool {
	for i := range props.List {
		if prop := &props.List[i]; i > 0 && prop.Opens {
			break
		} else if prop.Key.Name == "key" {
			return true
		}
	}
	return false
}

// Props writes props as one object, for the server's writer.
func (w *Writer) Props(props *plan.Props) { w.props(props, key{}) }

func (w *Writer) props(props *plan.Props, k key) {
	list := props.List
	k.given = k.given && !hasOwnKey(props)
	if len(list) == 0 {
		w.object(nil, k)
		return
	}
	keyApart := k.given && !isObject(&list[0])
	calls := 0
	call := func(h code.Helper, needed bool) {
		if needed {
			w.Call(h)
			calls++
		}
	}
	// Merging normalizes class and style, and so does the server. Otherwise it must be asked for.
	alone := props.Runs == 1 && !w.Plan.Server
	spread := alone && list[0].Form == plan.Spread
	call(code.NormalizeProps, spread || alone && props.Computed)
	call(code.GuardReactiveProps, spread && !keyApart)
	call(code.MergeProps, props.Runs > 1 || keyApart)
	if calls > 0 && list[len(list)-1].IsBlank() {
		list = list[:len(list)-1]
	}
	if keyApart {
		w.object(nil, k)
		w.Write(", ")
		k = key{}
	}
	w.runs(list, k)
	w.Write(")))"[:calls])
}

// Runs writes the runs of props with commas between them, for the server's writer.
func (w *Writer) Runs(props *plan.Props) { w.runs(props.List, key{}) }

// runs writes each run, the first with a key if one is given.
func (w *Writer) runs(list []plan.Prop, k key) {
	for len(list) > 0 {
		size := 1
		for size < len(list) && !list[size].Opens {
			size++
		}
		if isObject(&list[0]) {
			w.object(list[:size], k)
		} else {
			w.Value(&list[0])
		}
		list, k = list[size:], key{}
		if len(list) > 0 {
			w.Write(", ")
		}
	}
}

func (w *Writer) object(list []plan.Prop, k key) {
	if len(list) == 0 && !k.given {
		w.Write("{}")
		return
	}
	w.Write("{ ")
	if k.given {
		w.Write("key: ")
		w.key(k)
	}
	for i := range list {
		prop := &list[i]
		if i > 0 || k.given {
			w.Write(", ")
		}
		if prop.Source != nil {
			w.Retell(prop.Source.Range)
		}
		if prop.Key.Expr == nil {
			w.Key(prop.Key.Name)
		} else {
			w.computedKey(prop)
		}
		w.Write(": ")
		if prop.Normalizer == code.NoHelper {
			w.Values(prop)
			continue
		}
		if w.Buffer == w.Hoists {
			w.Write("/*@__PURE__*/") // so that a bundler can drop a component that is not used
		}
		w.Call(prop.Normalizer)
		w.Values(prop)
		w.Byte(')')
	}
	w.Write(" }")
}

func (w *Writer) computedKey(prop *plan.Prop) {
	w.Byte('[')
	switch k := &prop.Key; k.Form {
	case plan.KeyOfBinding:
		w.boundKey(k)
	case plan.KeyOfEvent:
		w.eventKey(k.Expr, prop.Extra)
	case plan.KeyOfUpdate:
		w.Write(`"onUpdate:" + `)
		w.Operand(k.Expr)
	case plan.KeyOfModifiers:
		w.Operand(k.Expr)
		w.Write(` + "Modifiers"`)
	default:
		w.Operand(k.Expr)
	}
	w.Byte(']')
}

func (w *Writer) boundKey(k *plan.Key) {
	end := ""
	switch {
	case k.Prefix != 0 && k.Expr.Simple():
		w.Write("`" + string(k.Prefix) + "${")
		end = "}`"
	case k.Prefix != 0:
		w.Write("'" + string(k.Prefix) + "' + (")
		end = ")"
	}
	if k.Camel {
		w.Call(code.Camelize)
		end = ")" + end
	}
	w.Wrapped(k.Expr)
	w.Write(` || ""`)
	w.Write(end)
}

func (w *Writer) eventKey(event *code.Expr, x *plan.Extra) {
	if x == nil {
		w.CallWith(code.ToHandlerKey, event)
		return
	}
	w.Byte('(')
	if x.Button != "" {
		w.CallWith(code.ToHandlerKey, event)
		w.Write(` === "onClick" ? `)
		w.Quote(x.Button)
		w.Write(" : ")
	}
	w.CallWith(code.ToHandlerKey, event)
	w.Byte(')')
	if x.Options != "" {
		w.Write(" + ")
		w.Quote(x.Options)
	}
}

// Values writes the value of a prop, or an array if it has several.
func (w *Writer) Values(prop *plan.Prop) {
	if prop.Next == nil {
		w.Value(prop)
		return
	}
	w.Byte('[')
	for ; prop != nil; prop = prop.Next {
		w.Value(prop)
		if prop.Next != nil {
			w.Write(", ")
		}
	}
	w.Byte(']')
}

// Value writes one value.
func (w *Writer) Value(prop *plan.Prop) {
	w.Pay()
	if prop.Cached {
		w.openCache()
	}
	switch prop.Form {
	case plan.String:
		w.Quote(prop.Text)
	case plan.Bound, plan.Spread, plan.Variable:
		if prop.Expr != nil {
			w.Operand(prop.Expr)
		} else {
			w.Write(prop.Text)
		}
	case plan.Style:
		w.style(prop.Text)
	case plan.Asset:
		w.url(prop.Extra.URL)
	case plan.Display:
		w.CallWith(code.ToDisplayString, prop.Expr)
	case plan.Handler:
		w.handler(prop)
	case plan.Assignment:
		w.assignment(prop)
	case plan.Modifiers:
		w.modifiers(prop.Source.Directive.Modifiers)
	case plan.Listeners:
		w.Call(code.ToHandlers)
		if prop.KeepsCase || prop.Expr.Text != "" {
			w.Operand(prop.Expr)
		}
		if prop.KeepsCase {
			w.Write(", true")
		}
		w.Byte(')')
	case plan.ShowStyle:
		w.Wrapped(prop.Expr)
		w.Write(` ? null : { display: "none" }`)
	case plan.RadioChecked:
		w.Call(code.SSRLooseEqual)
		w.Operand(prop.Expr)
		w.Write(", ")
		w.ValueOr(prop.Extra.Value, "undefined")
		w.Byte(')')
	}
	if prop.Cached {
		w.Byte(')')
	}
}

// ValueOr is Value for a prop that may be nil.
func (w *Writer) ValueOr(prop *plan.Prop, otherwise string) {
	if prop == nil {
		w.Write(otherwise)
	} else {
		w.Value(prop)
	}
}

func (w *Writer) style(attribute string) {
	w.Byte('{')
	before := ""
	for name, value := range fold.ParseStyle(attribute).Properties() {
		w.Write(before)
		w.Key(name)
		w.Write(": ")
		w.Quote(value)
		before = ", "
	}
	w.Byte('}')
}

func (w *Writer) url(u *plan.URL) {
	if u.Number > 0 {
		w.constant(u.Number)
	} else {
		w.joinURL(u)
	}
}

func (w *Writer) joinURL(u *plan.URL) {
	for i, part := range u.Parts {
		if i > 0 {
			w.Write(" + ")
		}
		if part.Import < 0 {
			w.Quote(part.Text)
		} else {
			w.Write("_imports_")
			w.Int(part.Import)
		}
	}
}
