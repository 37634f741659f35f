package virtual

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// findComposables gives the calls of useTemplateRef and its like the types that only the template and the styles know.
func (g *generator) findComposables() {
	if g.Setup == nil {
		return
	}
	for _, statement := range g.Setup.Body {
		if !g.isIntact(statement) {
			continue
		}
		js.Inspect(statement, func(node js.Node) bool {
			switch node := node.(type) {
			case *js.Function, *js.Class: // which may be another component
				return false
			case *js.Call:
				if name, ok := node.Callee.(*js.Ident); ok && node.TypeArgs == nil && !node.New && len(node.Args) <= 1 {
					g.retype(node, g.vue.Composables[name.Name])
				}
			}
			return true
		})
	}
}

func (g *generator) retype(call *js.Call, composable string) {
	as := func(typ string, member func()) {
		g.surround(call, "__vx.retype(", func() {
			g.Write(", ", g.value(typ))
			member()
			g.Write(")")
		})
	}
	name, at, isNamed := "$style", call.Range, false
	if len(call.Args) == 1 {
		name, isNamed = stringIn(call.Args[0])
		if at = call.Args[0].Span(); isNamed && at.Len() == len(name)+len(`""`) { // a message would repeat the quotes
			at = tree.Range{Start: at.Start + 1, End: at.End - 1}
		}
	}
	member := func() { g.writeMember(name, at) }
	switch {
	case composable == "useCssModule" && (isNamed || len(call.Args) == 0):
		as(g.cssModulesType(), member)
	case !g.hasTemplate:
	case composable == "useTemplateRef" && isNamed:
		g.wantsRefs = true
		refs := found("refs")
		as("{ [Name in keyof "+refs+"]: Readonly<"+g.fromVue("ShallowRef<"+refs+"[Name] | null>")+"> }", member)
	case composable == "useSlots" && g.vue.InferTemplateDollarSlots && g.slots.Macro == nil:
		as(found("slots"), func() {})
	case composable == "useSlots" && g.vue.InferTemplateDollarSlots:
		as(g.slots.result(), func() {})
	case composable == "useAttrs" && g.vue.InferTemplateDollarAttrs:
		as(g.attrsType(), func() {})
	}
}

// attrsType returns the type of $attrs, with what falls through to the root.
func (g *generator) attrsType() string {
	typ := g.fromVue(`ComponentPublicInstance["$attrs"]`)
	if g.vue.FallthroughAttributes {
		typ += " & " + found("inherited")
	}
	return typ
}
