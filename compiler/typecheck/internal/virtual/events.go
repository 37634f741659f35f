package virtual

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// An event is what a v-on or a v-model listens to.
type event struct {
	name string // in camel case
	at   tree.Range
}

func eventOf(d *tree.Directive) event {
	name := d.Arg.Content
	if hook, ok := strings.CutPrefix(name, "vue:"); ok {
		name = "vnode-" + hook
	}
	return event{casing.Camel(name), d.Arg.Range}
}

func (v event) prop() string { return "on" + casing.Capital(v.name) }

// handlerType returns the type that a usage wants for the event's handler, or never. It may be declared in either case.
func (v event) handlerType(usage string) string {
	props, names := quote(v.prop()), quote(v.name)
	if kebab := casing.Kebab(v.name); kebab != v.name {
		props, names = props+" | "+quote("on"+casing.Capital(kebab)), names+" | "+quote(kebab)
	}
	return "__vx.Handler<" + usage + ", " + props + ", " + names + ">"
}

// isHandler reports whether the code of a v-on is a function, and not what a function is to do.
func isHandler(c *code) bool {
	x, _ := c.root.(js.Expr)
	if block, ok := c.root.(*js.Block); ok && len(block.List) == 1 { // a semicolon anywhere makes it one
		switch only := block.List[0].(type) {
		case *js.Function:
			x = only
		case *js.Evaluate:
			if only.End == only.X.Span().End {
				x = only.X
			}
		}
	}
	switch js.Unwrap(x).(type) {
	case *js.Function, *js.Ident, *js.Member:
		return true
	}
	return false
}

// addHandler adds an event's prop. A component's handlers are checked later, when its type arguments are known.
func (g *generator) addHandler(props []prop, e *element, a *tree.Attribute) []prop {
	v, c := eventOf(a.Directive), g.valueOf(a)
	p := prop{name: v.prop(), at: v.at, isMerged: true}
	switch {
	case e.Kind == tree.Component:
	case isHandler(c):
		p.value = func() { g.writeExpression(c) }
	case e.Kind != tree.Slot:
		return props
	}
	return append(props, p)
}

// writeEvents checks the handlers of an element, which has a usage of some type.
func (g *generator) writeEvents(e *element, usage string) {
	seen := map[string]bool{}
	for i := range e.Attrs {
		a := &e.Attrs[i]
		d := a.Directive
		switch {
		case d == nil:
		case d.Name == "model":
			g.writeModelEvent(e, a, usage)
		case d.Name != "on":
		case d.Dynamic:
			g.evaluate(g.argumentOf(d))
			g.writeUnknownHandler(g.valueOf(a))
		case d.Arg.Len() == 0:
			g.evaluate(g.valueOf(a))
		default:
			v := eventOf(d)
			g.writeHandler(e, v, g.valueOf(a), usage)
			full := v.prop() + g.src[d.Arg.End:max(d.Arg.End, a.NameRange().End)] // with the modifiers
			if seen[full] && e.Kind == tree.Component {
				g.Write("void { ", quote(full), ": 0, ")
				g.Point(quote(full), v.at)
				g.Write(": 0 };\n")
			}
			seen[full] = true
		}
	}
}

func (g *generator) writeUnknownHandler(c *code) {
	if isHandler(c) {
		g.evaluate(c)
	} else {
		g.writeInline(c, "any", nil)
	}
}

func (g *generator) writeHandler(e *element, v event, c *code, usage string) {
	isComponent := e.Kind == tree.Component
	switch {
	case isComponent && isHandler(c):
		g.writeListener(v, usage, func() { g.writeExpression(c) })
		return
	case isComponent && c.root != nil:
		g.writeInline(c, "__vx.Payload<"+v.handlerType(usage)+">", func(result string) {
			g.writeListener(v, usage, func() { g.Write("() => { return ", result, " }") })
		})
		return
	case !isHandler(c):
		g.writeInline(c, "__vx.Payload<"+v.handlerType(usage)+">", nil)
	}
	if g.vue.CheckUnknownEvents && e.Kind != tree.Slot {
		g.writeListener(v, usage, func() { g.Write(anything) })
	}
}

// writeListener checks a handler against the event that a usage declares.
func (g *generator) writeListener(v event, usage string, handler func()) {
	unknown := "Record<string, unknown>"
	if g.vue.CheckUnknownEvents {
		unknown = "Partial<(" + usage + `)["props"]>`
	}
	name := g.temporary()
	g.Write(g.declare("const", name, "__vx.Listener<"+quote(v.prop())+", "+v.handlerType(usage)+", "+unknown+">"), "{ ")
	g.writeKey(v.prop(), v.at)
	g.Write(": ")
	handler()
	g.Write(" }; ", name, ";\n")
}

// writeInline writes what a handler is to do, and then calls check, if set, with the handler's result.
func (g *generator) writeInline(c *code, payload string, check func(result string)) {
	if c.root == nil {
		return
	}
	g.inBranch(func() {
		if slices.ContainsFunc(g.refsIn(c.Range), func(ref expr.Ref) bool { return ref.Binding != nil && ref.Binding.Kind == expr.Event }) {
			g.Write(g.declare("const", "$event", payload), anything, ";\n")
		}
		result := ""
		if _, isBlock := c.root.(*js.Block); isBlock {
			g.writeStatements(c)
		} else if check != nil {
			result = g.temporary()
			g.Write("const ", result, " = ")
			g.evaluate(c)
		} else {
			g.evaluate(c)
		}
		if check != nil {
			check(result)
		}
	})
}

// inBranch writes code that runs later. In a function it would lose what a v-if has
// narrowed, so it stands in a branch, which throws so that its assignments narrow nothing after it.
func (g *generator) inBranch(write func()) {
	g.Write("if (1) {\n")
	write()
	g.Write("throw 0;\n}\n")
}

func (g *generator) writeStatements(c *code) {
	if c.faulty {
		return
	}
	g.Write("(() => ") // which keeps its variables to itself, and being called at once keeps narrowing
	isValid := g.writeValid(c, func() {
		g.Write("{ ")
		g.writePart(c, c.Range)
		g.Write("\n}")
	}, func(js.Stmt) bool { return true })
	if !isValid {
		g.Write("{}")
	}
	g.Write(")();\n")
}

// writeModelEvent checks a v-model that sets no prop, or with strictVModel what a component assigns through it.
func (g *generator) writeModelEvent(e *element, a *tree.Attribute, usage string) {
	name, c := g.modelProp(e, a.Directive), g.valueOf(a)
	if name == "" && !a.Directive.Dynamic {
		g.evaluate(c)
	}
	if name == "" || e.Kind != tree.Component || !g.vue.StrictVModel || c.faulty || c.root == nil {
		return
	}
	if !script.IsAssignable(c.root) {
		g.module.Errors.Add(tree.Diagnostic{Code: tree.InvalidExpression, Range: c.Range, Message: "v-model needs a variable or a property to assign to"}, g.Limits)
		return
	}
	update := event{"update:" + name, a.NameRange()}
	if g.vue.CheckUnknownEvents {
		g.writeListener(update, usage, func() { g.Write(anything) })
	}
	g.inBranch(func() {
		g.Point("(", c.Range)
		g.writeExpression(c)
		g.Write(") = ", g.value("__vx.Payload<"+update.handlerType(usage)+">"), ";\n")
	})
}
