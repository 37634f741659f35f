package virtual

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/js/global"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// A template sees the variables of <script setup> with their refs unwrapped. Its function
// declares each again under the same name, so most expressions are copied unchanged, and
// messages speak of the names that the user wrote. Any other name is a member of the instance.
const (
	instance  = "__vx_vm"
	variables = "__vx_variables"
)

// access is how the template's function reaches a variable of the scripts.
type access uint8

const (
	direct    access = iota // as it is, since it cannot hold a ref
	unwrapped               // through a variable of the same name
	boxed                   // as the value of such a variable, since a ref may take other types than it gives, or none
)

// variable returns the variable of the scripts that a name in the template means, or nil.
func (g *generator) variable(name string) *js.Symbol {
	if g.blocks.ScriptSetup == nil || !isVariable(name) {
		return nil
	}
	return g.top[name]
}

func isVariable(name string) bool {
	return name != "" && !jstext.IsKeyword(name) && !jstext.IsStrictKeyword(name) && !slices.Contains([]string{"await", "enum", "eval", "arguments"}, name)
}

// noteUses decides how to reach each name that the template needs.
func (g *generator) noteUses() {
	g.accesses, g.neverSet = map[string]access{}, map[*js.Symbol]bool{}
	for _, ref := range g.refs {
		symbol := g.variable(ref.Name)
		switch {
		case !ref.Free():
		case symbol == nil:
			g.onInstance[ref.Name] = true
			g.writesInstance = g.writesInstance || g.isAssigned(ref)
		case symbol.Kind == js.FunctionSymbol, symbol.Kind == js.ClassSymbol, symbol.Kind == js.EnumSymbol, symbol.Kind == js.NamespaceSymbol:
		case g.isDestructuredProp(symbol):
		case g.isAssigned(ref):
			g.accesses[ref.Name] = boxed
		case g.isNeverRef(symbol):
		case g.isNeverSet(symbol): // of which TypeScript warns
		default:
			g.accesses[ref.Name] = max(g.accesses[ref.Name], unwrapped)
		}
	}
	for _, tag := range g.analysis.Components {
		head, _, _ := strings.Cut(tag.Name, ".")
		if symbol := g.variableFor(head); symbol != nil && symbol.Kind <= js.ConstSymbol {
			g.accesses[symbol.Name] = max(g.accesses[symbol.Name], unwrapped)
		}
	}
}

func (g *generator) isDestructuredProp(symbol *js.Symbol) bool {
	binding := g.Binding(symbol.Name)
	return binding != nil && binding.Ident == symbol.Ident && (binding.Kind == script.BindingProps || binding.Kind == script.BindingPropsAliased)
}

// isNeverRef reports whether a constant's value tells that it is no ref, which saves asking the checker.
func (g *generator) isNeverRef(symbol *js.Symbol) bool {
	declaration, ok := symbol.Declaration.(*js.Declaration)
	if !ok || declaration.Keyword != "const" || len(declaration.List) != 1 {
		return false
	}
	declarator, ok := declaration.List[0].(*js.Assign)
	if !ok || declarator.Target != symbol.Ident {
		return false
	}
	switch declarator.Value.(type) {
	case *js.Function, *js.Array, *js.Literal:
		return true
	}
	return symbol.Name == g.props.variable || symbol.Name == g.emits.variable
}

// isNeverSet reports whether a variable has a type, and gets no value in the scripts.
func (g *generator) isNeverSet(symbol *js.Symbol) bool {
	declaration, ok := symbol.Declaration.(*js.Declaration)
	if !ok || declaration.Keyword != "let" || declaration.Ambient || len(declaration.List) != 1 {
		return false
	}
	if _, known := g.neverSet[symbol]; !known {
		typed, ok := declaration.List[0].(*js.Typed)
		g.neverSet[symbol] = ok && g.src[typed.Target.Span().End] != '!' && !slices.ContainsFunc(symbol.Uses, func(use *js.Ref) bool { return use.Write })
	}
	return g.neverSet[symbol]
}

// isAssigned reports whether a use assigns to a variable. That of v-model does only if it is checked as one.
func (g *generator) isAssigned(ref expr.Ref) bool {
	return ref.Access&expr.Write != 0 && (g.vue.StrictVModel || !g.modelled[ref.Start])
}

// spellings returns the names under which a tag may be declared, the best first.
func spellings(tag string) []string {
	return slices.Compact([]string{casing.Pascal(tag), casing.Camel(tag), tag})
}

func (g *generator) variableFor(tag string) *js.Symbol {
	for _, name := range spellings(tag) {
		if symbol := g.variable(name); symbol != nil {
			return symbol
		}
	}
	return nil
}

// writeVariableTypes notes the types of the variables, before the template's function hides them.
func (g *generator) writeVariableTypes(names []string) {
	if len(names) == 0 {
		return
	}
	var members strings.Builder
	for _, name := range names {
		members.WriteString(name + ": typeof " + name + "; ")
	}
	g.Write("const ", variables, " = ", g.value("{ "+members.String()+"}"), ";\n")
}

// writeVariables declares the variables again. Each leads an editor to the first declaration.
func (g *generator) writeVariables(names []string) {
	if len(names) == 0 {
		return
	}
	brand := g.nameType("Omit<" + g.fromVue("Ref") + `, "value">`)
	for _, name := range names {
		typ := "(typeof " + variables + ")[" + quote(name) + "]"
		declared, value := "__vx.Unref<"+typ+", "+brand+">", anything
		if g.accesses[name] == boxed {
			declared = "__vx.Box<" + typ + ", " + brand + ">"
		} else if g.generic() != nil {
			declared, value = "", g.value("__vx.Unwrap<"+brand+">")+"("+g.value(typ)+")"
		}
		head, tail := g.declaration("var", declared) // a const would stay narrowed in callbacks, and a ref does not
		g.Write(head)
		g.Muted(func() { g.Map(name, g.top[name].Ident.Range, mapped.Navigation) })
		g.Write(tail, value, ";\n")
	}
}

func (g *generator) redeclared() []string { return slices.Sorted(maps.Keys(g.accesses)) }

// writeInstance declares the instance, and those of its members that have more exact types than Vue gives them.
func (g *generator) writeInstance() {
	props := intersection(g.props.result(), g.modelProps)
	if g.mentionsHandlerProps() {
		if emits := intersection(g.emitsType, g.emits.runtimeType(), g.modelEmits); emits != "" {
			events := "InstanceType<" + g.defineComponent(definition{emits: emits}) + `>["$props"]`
			props = intersection(props, "Omit<"+events+", keyof "+g.fromVue("PublicProps")+">")
		}
	}
	g.exact = map[string]string{"$props": props, "$emit": g.emitType()}
	for _, m := range g.cssModules {
		g.exact[m.name] = "(typeof " + cssModules + ")[" + quote(m.name) + "]"
	}
	if g.vue.InferTemplateDollarAttrs {
		g.exact["$attrs"] = g.attrsType()
	}
	if g.vue.InferTemplateDollarSlots {
		g.exact["$slots"] = cmp.Or(g.slots.result(), found("slots"))
	}
	if g.vue.InferTemplateDollarRefs {
		g.exact["$refs"] = "Partial<" + found("refs") + ">"
	}
	if g.vue.InferTemplateDollarEl {
		g.exact["$el"] = found("root")
	}
	needed := false
	for _, name := range slices.Sorted(maps.Keys(g.onInstance)) {
		if g.exact[name] != "" && isWord(name) && isVariable(name) {
			g.Write(g.declare("var", name, g.exact[name]), anything, ";\n")
		} else {
			delete(g.exact, name)
			needed = needed || !global.Allowed(name, false)
		}
	}
	if !needed {
		return
	}
	own := g.fromVue("ComponentPublicInstance")
	if g.optionsType != "" {
		own = "InstanceType<" + g.optionsType + ">"
	}
	switch {
	case g.hasUnreadScript():
		g.Write("const ", instance, " = ", anything, ";\n")
	case g.writesInstance && props != "": // vue-tsc lets a template assign to a prop, and a spread drops "readonly"
		g.Write("const ", instance, " = { ...", g.value(own), ", ...", g.value(props), " };\n")
	default:
		g.Write("const ", instance, " = ", g.value(intersection(props, own)), ";\n")
	}
}

func (g *generator) hasUnreadScript() bool {
	return len(g.module.Unread) > 0 && g.module.Unread[0].Element.Tag == "script"
}

// mentionsHandlerProps reports whether the template may read a prop such as onClose, whose type is costly.
func (g *generator) mentionsHandlerProps() bool {
	for name := range g.onInstance {
		if len(name) > 2 && name[:2] == "on" && name[2]-'A' < 26 {
			return true
		}
	}
	return g.onInstance["$props"] && strings.Contains(g.src, "$props.on")
}

// isVerbatim reports whether a use of a name is written as it is.
func (g *generator) isVerbatim(ref expr.Ref) bool {
	switch {
	case !ref.Free():
		return true
	case g.variable(ref.Name) != nil:
		return g.accesses[ref.Name] != boxed
	}
	return g.exact[ref.Name] != "" || global.Allowed(ref.Name, false)
}

// writeName writes a use of a name.
func (g *generator) writeName(ref expr.Ref) {
	switch {
	case g.isVerbatim(ref):
		g.Name(ref.Name, ref.Range)
	case g.variable(ref.Name) != nil:
		g.Name(ref.Name, ref.Range)
		g.Point(".value", tree.Range{Start: ref.End, End: ref.End})
	case g.Rewords:
		g.Point(instance+".", before(ref.Range))
		g.Name(ref.Name, ref.Range)
	default: // TypeScript quotes no path that starts with a parenthesis
		g.Point("("+instance+").", before(ref.Range))
		g.Name(ref.Name, ref.Range)
	}
}

// writeRegistered writes a component or a directive that the options or the application register.
func (g *generator) writeRegistered(registry string, names []string, at tree.Range, mustExist bool) {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	otherwise := "any"
	if mustExist {
		otherwise = registry
	}
	g.Write(g.value("__vx.Registered<" + registry + ", " + quoted[0] + ", " + strings.Join(quoted, " | ") + ", " + otherwise + ">"))
	g.writeMember(names[0], at)
}

// writeRegistries notes what the options register. The component's type would not tell, since it allows any name there.
func (g *generator) writeRegistries() {
	for _, name := range []string{"components", "directives"} {
		if value := option(g.optionsNode, name); value != nil {
			g.registries[name] = g.valueAgain(value)
		}
	}
}

// registry returns the type of what an option registers, such as "components", beside a global interface.
func (g *generator) registry(name, global string) string {
	return intersection(g.registries[name], g.fromVue(global))
}
