package virtual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// exported is the constant that the module exports as its default.
const exported = "__vx_component"

// writeAfterSetup writes what needs the variables of <script setup>.
func (g *generator) writeAfterSetup() {
	g.writeMacros()
	g.writeCSSModules()
	g.writeTemplate()
}

// writeExport declares the component as of a type, or takes it as declared if that is "".
func (g *generator) writeExport(typ string) {
	if typ != "" {
		g.Write(g.declare("const", exported, typ), anything, ";\n")
	}
	if !g.keepsDefault {
		g.Write("export default ", exported, ";\n")
	}
}

// slotsType returns the slots that a parent can fill, or "".
func (g *generator) slotsType() string {
	switch {
	case g.statedSlots != "":
		return g.statedSlots
	case len(g.outlets) > 0:
		return g.published("slots")
	}
	return ""
}

// published is like found, for the component's own type. A declaration file then has only
// that part, and not the types of all the children, some of which it may be unable to name.
func (g *generator) published(part string) string {
	name := "__vx_" + part
	if !slices.Contains(g.publishedParts, part) {
		g.publishedParts = append(g.publishedParts, part)
		g.Write("const ", name, " = ", g.value("ReturnType<typeof "+templateFunction+">"), ".", part, ";\n")
	}
	return "typeof " + name
}

// inheritedProps returns the attributes that fall through and that are not the component's own, or "".
func (g *generator) inheritedProps() string {
	if !g.vue.FallthroughAttributes || len(g.heirs) == 0 {
		return ""
	}
	own := "keyof (" + cmp.Or(intersection(g.propsType, g.modelProps), "{}") + ")"
	if value := g.props.argument(0); value != nil {
		own += " | keyof " + g.runtimePropsType(value)
	}
	if emits := intersection(g.emitsType, g.emits.runtimeType(), g.modelEmits); emits != "" {
		events := g.defineComponent(definition{emits: emits})
		own += " | keyof InstanceType<" + events + `>["$props"]`
	}
	return "Omit<" + g.published("inherited") + ", " + own + ">"
}

// runtimePropsType returns the props that the argument of defineProps lets a parent set.
func (g *generator) runtimePropsType(value js.Expr) string {
	return "Omit<InstanceType<" + g.defineComponent(definition{runtimeProps: value}) + `>["$props"], keyof ` + g.fromVue("PublicProps") + ">"
}

// runtimeType returns, for events that are declared by a value, the function that emits them.
func (m macro) runtimeType() string {
	if m.typeArgument(0) != nil {
		return ""
	}
	return m.result()
}

// A definition is what defineComponent is told. The strings are types.
type definition struct {
	props, emits, exposed, refs, element, extends string
	runtimeProps, runtimeEmits                    js.Expr
}

// defineComponent has Vue's own function work out a component's type, and returns a name for that.
func (g *generator) defineComponent(d definition) string {
	name := g.temporary()
	g.Write("const ", name, " = ", g.value("typeof "+g.fromVue("defineComponent")), "({ ")
	for _, part := range [][2]string{
		{"__typeProps: ", d.props}, {"__typeEmits: ", d.emits}, {"__typeRefs: ", d.refs}, {"__typeEl: ", d.element},
		{"extends: ", d.extends}, {"setup: () => ", d.exposed},
	} {
		if part[1] != "" {
			g.Write(part[0], g.value(part[1]), ", ")
		}
	}
	for i, value := range []js.Expr{d.runtimeProps, d.runtimeEmits} {
		if value != nil {
			g.Write([]string{"props: ", "emits: "}[i])
			g.writeAgain(value)
			g.Write(", ")
		}
	}
	g.Write("});\n")
	return "typeof " + name
}

// typeOf returns what defineComponent would give. Spelling that out is cheaper to check, but events need a type that Vue does not export.
func (g *generator) typeOf(d definition) string {
	if d.props == "" || d != (definition{props: d.props, exposed: d.exposed}) {
		return g.defineComponent(d)
	}
	mixin := g.fromVue("ComponentOptionsMixin")
	return g.fromVue("DefineComponent") + "<" + strings.Join([]string{
		d.props, cmp.Or(d.exposed, "{}"), "{}", "{}", "{}", mixin, mixin, "{}", "string", g.fromVue("PublicProps"), "Readonly<" + d.props + ">",
		"{}", "{}", "{}", "{}", "string", g.fromVue("ComponentProvideOptions"), "false",
	}, ", ") + ">"
}

// definition gathers the props and events. Those that are declared by a value
// stay so unless they must be joined with others, which only types can be.
func (g *generator) definition() definition {
	d := definition{
		props: intersection(g.propsType, g.modelProps, g.inheritedProps()),
		emits: intersection(g.emitsType, g.modelEmits),
	}
	if g.vue.JSXSlots && g.slotsType() != "" {
		d.props = intersection(d.props, "{ $children?: "+g.slotsType()+" }")
	}
	if value := g.props.argument(0); value != nil && d.props == "" {
		d.runtimeProps = value
	} else if value != nil {
		d.props += " & " + g.runtimePropsType(value)
	}
	if value := g.emits.argument(0); value != nil && d.emits == "" {
		d.runtimeEmits = value
	} else if value != nil {
		d.emits += " & " + g.emits.result()
	}
	return d
}

// componentType returns the type of a component without type parameters.
func (g *generator) componentType() string {
	if g.vue.UntypedJS && !g.lang.HasTypes() { // no file has this name, so a declaration of "*.vue" decides
		g.module.Untyped = true
		return `typeof import("./__vx.vue").default`
	}
	if g.blocks.ScriptSetup == nil && g.optionsType != "" {
		return g.optionsType
	}
	if g.hasUnreadScript() || g.NamesOnly {
		return "any"
	}
	d := g.definition()
	d.exposed = g.exposedType
	if g.hasTemplate && g.vue.InferComponentDollarRefs {
		d.refs = "Partial<" + g.published("refs") + ">"
	}
	if g.hasTemplate && g.vue.InferComponentDollarEl {
		d.element = g.published("root")
	}
	typ := g.optionsType
	if typ == "" || d != (definition{}) {
		if g.declaresInterface() {
			d.extends = g.optionsType
		}
		typ = g.typeOf(d)
	}
	var members []string // beyond what defineComponent can be told
	if slots := g.slotsType(); slots != "" {
		members = append(members, "{ $slots: "+slots+" }")
	}
	if d.props != "" {
		if names := g.defaulted(); names != "" {
			members = append(members, "{ readonly [Name in ("+names+") & keyof ("+d.props+")]: Exclude<("+d.props+")[Name], undefined> }")
		}
	}
	if len(members) > 0 {
		typ += " & (new () => " + intersection(members...) + ")"
	}
	return typ
}

// declaresInterface reports whether the options in a plain script may have props or events.
func (g *generator) declaresInterface() bool {
	return g.optionsType != "" && !g.keepsDefault && (g.optionsNode == nil ||
		slices.ContainsFunc([]string{"props", "emits", "mixins", "extends"}, func(name string) bool { return option(g.optionsNode, name) != nil }))
}

// contextType returns what a generic component's setup function tells of it.
func (g *generator) contextType() string {
	d := g.definition()
	props := intersection(g.fromVue("PublicProps"), d.props)
	d.props = ""
	if d != (definition{}) { // defineComponent could not see through props that depend on a type parameter
		props += " & InstanceType<" + g.defineComponent(d) + `>["$props"]`
	}
	if !g.vue.CheckUnknownProps {
		props += " & Record<string, unknown>"
	}
	exposed := "{}"
	if g.exposedType != "" {
		exposed = g.fromVue("ShallowUnwrapRef<" + g.exposedType + ">")
	}
	if g.hasTemplate && g.vue.InferComponentDollarRefs {
		exposed += " & { $refs: Partial<" + found("refs") + "> }"
	}
	if g.hasTemplate && g.vue.InferComponentDollarEl {
		exposed += " & { $el: " + found("root") + " }"
	}
	return "{ props: " + props + "; expose(exposed: " + exposed + "): void; attrs: any; slots: " + cmp.Or(g.slotsType(), "{}") +
		"; emit: " + cmp.Or(g.emitType(), "{}") + " }"
}
