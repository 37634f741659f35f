package virtual

import (
	"cmp"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// macros is what the macros of <script setup> declare. A type is "" if nothing declares it.
type macros struct {
	props, emits, slots, expose macro
	models                      []model
	ownOptions                  *js.Object // the argument of defineOptions

	propsType, emitsType, statedSlots string // the type arguments
	modelProps, modelEmits            string
	exposedType                       string
}

// A macro is a call, and the variable that holds its result.
type macro struct {
	*script.Macro
	variable string
	isCopied bool // the variable is declared after the script, with a copy of the call
}

type model struct {
	macro
	name    string
	options *js.Object // or nil
}

func (m macro) result() string {
	if m.Macro == nil {
		return ""
	}
	return "typeof " + m.variable
}

func (m macro) typeArgument(i int) js.TypeExpr {
	if m.Macro == nil || i >= len(m.Call.TypeArgs.Args()) {
		return nil
	}
	return m.Call.TypeArgs.Args()[i]
}

func (m macro) argument(i int) js.Expr {
	if m.Macro == nil || i >= len(m.Call.Args) {
		return nil
	}
	if _, spread := m.Call.Args[i].(*js.Spread); spread {
		return nil
	}
	return m.Call.Args[i]
}

func (g *generator) readMacros() {
	for i := range g.Macros {
		m := &g.Macros[i]
		if !g.isIntact(m.Statement) {
			continue
		}
		switch m.Kind {
		case script.DefineProps:
			g.props = g.nameResult(m)
		case script.DefineEmits:
			g.emits = g.nameResult(m)
		case script.DefineSlots:
			g.slots = g.nameResult(m)
		case script.DefineExpose:
			g.expose = macro{Macro: m}
		case script.DefineOptions:
			g.ownOptions, _ = js.Unwrap(macro{Macro: m}.argument(0)).(*js.Object)
		case script.DefineModel:
			g.models = append(g.models, readModel(g.nameResult(m)))
		}
	}
}

func (g *generator) nameResult(m *script.Macro) macro {
	if m.Declarator == nil {
		name := g.temporary()
		g.prefix(m.Statement, func() { g.Write("const ", name, " = ") })
		return macro{Macro: m, variable: name}
	}
	if name, ok := m.Declarator.Target.(*js.Ident); ok {
		return macro{Macro: m, variable: name.Name}
	}
	return macro{Macro: m, variable: g.temporary(), isCopied: true}
}

func readModel(m macro) model {
	name, rest := "modelValue", m.argument(0)
	if text, ok := stringIn(rest); ok {
		name, rest = casing.Camel(text), m.argument(1)
	}
	object, _ := js.Unwrap(rest).(*js.Object)
	return model{m, name, object}
}

// stringIn returns the text of an expression that is a plain string.
func stringIn(x js.Expr) (text string, ok bool) {
	switch x := js.Unwrap(x).(type) {
	case *js.Literal:
		return x.Value(), x.Kind == js.String
	case *js.Template:
		return x.Texts[0].Value(), x.Tag == nil && len(x.Texts) == 1
	}
	return "", false
}

func isLiteral(x js.Expr, raw string) bool {
	literal, ok := x.(*js.Literal)
	return ok && literal.Raw == raw
}

// writeMacros gives names to the types that the macros declare.
func (g *generator) writeMacros() {
	all := []macro{g.props, g.emits, g.slots}
	for _, m := range g.models {
		all = append(all, m.macro)
	}
	for _, m := range all {
		if m.isCopied {
			g.Write("const ", m.variable, " = ")
			g.writeAgain(cmp.Or(m.WithDefaults, m.Call))
			g.Write(";\n")
		} else if m.Macro != nil && (m.Kind == script.DefineProps || m.Kind == script.DefineEmits) {
			g.Write(m.variable, ";\n") // vue-tsc does not call these two unused
		}
	}
	if typ := g.props.typeArgument(0); typ != nil {
		g.propsType = g.typeAgain(typ)
	}
	if typ := g.emits.typeArgument(0); typ != nil {
		g.emitsType = g.typeAgain(typ)
	}
	if typ := g.slots.typeArgument(0); typ != nil {
		g.statedSlots = g.typeAgain(typ)
	}
	if typ := g.expose.typeArgument(0); typ != nil {
		g.exposedType = g.typeAgain(typ)
	} else if value := g.expose.argument(0); value != nil {
		g.exposedType = g.valueAgain(value)
	}
	g.writeModels()
}

func (g *generator) writeModels() {
	if len(g.models) == 0 {
		return
	}
	var props, emits strings.Builder
	for _, m := range g.models {
		typ := "any"
		if written := m.typeArgument(0); written != nil {
			typ = g.typeAgain(written)
		} else if m.options != nil {
			typ = "(" + m.result() + `)["value"]`
		}
		optional, absent := "?", " | undefined"
		if isLiteral(option(m.options, "required"), "true") {
			optional, absent = "", ""
		} else if option(m.options, "default") != nil {
			absent = ""
		}
		props.WriteString(key(m.name) + optional + ": " + typ + "; ")
		emits.WriteString(quote("update:"+m.name) + ": [value: " + typ + absent + "]; ")
		if modifiers := m.typeArgument(1); modifiers != nil {
			props.WriteString(key(modifiersProp(m.name)) + "?: Partial<Record<" + g.typeAgain(modifiers) + ", true>>; ")
		}
	}
	g.modelProps, g.modelEmits = g.nameType("{ "+props.String()+"}"), g.nameType("{ "+emits.String()+"}")
}

// nameType returns a short name for a type, so that it is checked only once.
func (g *generator) nameType(typ string) string {
	name := g.temporary()
	g.Write("const ", name, " = ", g.value(typ), ";\n")
	return "typeof " + name
}

func modifiersProp(model string) string {
	if model == "modelValue" {
		return "modelModifiers"
	}
	return model + "Modifiers"
}

// defaulted returns, as a type, the names of the props that have a default, or "".
func (g *generator) defaulted() string {
	var names []string
	for _, m := range g.models {
		if option(m.options, "default") != nil {
			names = append(names, quote(m.name))
		}
	}
	if g.props.Macro == nil {
		return join(names, " | ")
	}
	for _, p := range g.props.Destructured {
		if p.Default != nil {
			names = append(names, quote(p.Prop))
		}
	}
	if value := g.props.argument(0); value != nil {
		names = append(names, "keyof "+g.fromVue("ExtractDefaultPropTypes<"+g.valueAgain(value)+">"))
	}
	if call := g.props.WithDefaults; call != nil && len(call.Args) > 1 {
		names = append(names, g.keysOf(call.Args[1]))
	}
	return join(names, " | ")
}

// keysOf returns, as a type, the keys of a value in a script. It spares the checker the values, if it can.
func (g *generator) keysOf(value js.Expr) string {
	if _, spread := value.(*js.Spread); spread {
		return ""
	}
	if object, ok := js.Unwrap(value).(*js.Object); ok {
		var keys []string
		for _, part := range object.Properties {
			if p, ok := part.(*js.Property); ok {
				if name, known := p.Name(); known {
					keys = append(keys, quote(name))
				}
			}
		}
		if len(keys) == len(object.Properties) {
			return join(keys, " | ")
		}
	}
	return "keyof " + g.valueAgain(value)
}

// emitType returns the type of $emit.
func (g *generator) emitType() string {
	if g.modelEmits == "" {
		return g.emits.result()
	}
	return intersection(g.emits.result(), g.fromVue("EmitFn<"+g.modelEmits+">"))
}

// inheritsAttributes reports whether attributes fall through to the root of the template.
func (g *generator) inheritsAttributes() bool {
	return !isLiteral(option(g.ownOptions, "inheritAttrs"), "false") && !isLiteral(option(g.optionsNode, "inheritAttrs"), "false")
}
