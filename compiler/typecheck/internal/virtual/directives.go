package virtual

import (
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
)

// writeDirectives checks the directives that make no props, no events and no blocks.
func (g *generator) writeDirectives(e *element) {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		if a.Directive == nil {
			continue
		}
		switch name := a.Directive.Name; name {
		case "", "if", "else-if", "else", "for", "slot", "on", "model", "pre":
		case "bind":
			if d := a.Directive; !d.Dynamic && d.Arg.Len() > 0 && g.vue.DataAttributes.Match(d.Arg.Content) {
				g.writeBound(a)
				g.Write(";\n")
			}
		default:
			if htmltag.IsBuiltInDirective(name) {
				g.evaluate(g.valueOf(a))
			} else {
				g.writeCustomDirective(a)
			}
		}
	}
}

// writeCustomDirective checks the value, the argument and the modifiers against what the directive's hook takes.
func (g *generator) writeCustomDirective(a *tree.Attribute) {
	d := a.Directive
	name, at := "v"+casing.Pascal(d.Name), tree.Range{Start: a.Start, End: min(a.Start+int32(len("v-")+len(d.Name)), a.End)}
	hook := g.temporary() // as an argument, a generic one would lose its type parameters
	g.Write("const ", hook, " = __vx.hook(")
	if g.variable(name) != nil {
		g.writeName(expr.Ref{Range: at, Name: name})
	} else {
		g.writeRegistered(g.registry("directives", "GlobalDirectives"), append([]string{name}, spellings(d.Name)...), at, g.vue.CheckUnknownDirectives)
	}
	g.Write(");\nvoid __vx.binding(", hook, ")(")
	var binding []prop
	if d.Dynamic {
		binding = append(binding, prop{name: "arg", at: d.Arg.Range, value: func() { g.writeExpression(g.argumentOf(d)) }})
	} else if d.Arg.Len() > 0 {
		binding = append(binding, prop{name: "arg", at: d.Arg.Range, value: func() { g.Write(quote(d.Arg.Content)) }})
	}
	if len(d.Modifiers) > 0 {
		binding = append(binding, prop{name: "modifiers", at: d.Modifiers[0].Range, value: func() { g.writeModifiers(d) }})
	}
	if value := g.valueOf(a); value.root != nil {
		binding = append(binding, prop{name: "value", at: a.ValueRange, value: func() { g.writeExpression(value) }})
	}
	g.writeProps(binding, at)
	g.Write(");\n")
}
