package virtual

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// TypeScript refuses its own syntax in JavaScript, even where errors are ignored. So
// generated code has types in only the two places below, which JSDoc can also express.

// anything is an expression of the type any.
const anything = "__vx.any"

// value returns an expression of a type, which must be on one line.
func (g *generator) value(typ string) string {
	if g.lang.HasTypes() {
		return "(null! as " + typ + ")"
	}
	return "(/** @type {" + typ + "} */ (" + anything + "))"
}

// declaration returns what stands before a variable's name, and between that and its value. The type may be "".
func (g *generator) declaration(keyword, typ string) (head, tail string) {
	switch {
	case typ == "":
		return keyword + " ", " = "
	case g.lang.HasTypes():
		return keyword + " ", ": " + typ + " = "
	}
	return "/** @type {" + typ + "} */ " + keyword + " ", " = "
}

// declare returns a variable's declaration up to its value.
func (g *generator) declare(keyword, name, typ string) string {
	head, tail := g.declaration(keyword, typ)
	return head + name + tail
}

// writeReturn ends a function with a result of a type. The checker would resolve all parts
// of a type in an assertion at once, and so find cycles that those who use one part do not have.
func (g *generator) writeReturn(typ string) {
	name := g.temporary()
	g.Write(g.declare("const", name, typ), anything, ";\nreturn ", name, ";\n}\n")
}

// fromVue returns the type that Vue exports under a name.
func (g *generator) fromVue(name string) string { return "import(" + quote(g.vue.Lib) + ")." + name }

// quote returns a string literal that may also stand in a comment.
func quote(text string) string {
	quoted := jstext.Quote(text)
	if strings.ContainsAny(text, "*\u2028\u2029") {
		return strings.NewReplacer("*", `\x2a`, "\u2028", `\u2028`, "\u2029", `\u2029`).Replace(quoted)
	}
	return quoted
}

// isWord reports whether a text can follow a dot. It may say no to what is not ASCII.
func isWord(text string) bool {
	for i := range len(text) {
		if !casing.IsNameByte(text[i]) {
			return false
		}
	}
	return text != "" && text[0]-'0' >= 10
}

// key returns a name as a property's key.
func key(name string) string {
	if isWord(name) {
		return name
	}
	return quote(name)
}

// writeKey writes a property's key that stands for a range.
func (g *generator) writeKey(name string, at tree.Range) { g.Name(key(name), at) }

// writeMember writes the access to a property, after its object.
func (g *generator) writeMember(name string, at tree.Range) {
	if isWord(name) {
		g.Write(".")
		g.Name(name, at)
		return
	}
	g.Write("[")
	g.Name(quote(name), at)
	g.Write("]")
}

// writeAgain writes code of a script a second time, for its type. Its errors are known from the first.
func (g *generator) writeAgain(node js.Node) {
	g.Write("(")
	g.Muted(func() { g.Map(node.Span().In(g.src), node.Span(), mapped.Navigation) })
	g.Write(")")
}

// typeAgain declares a constant of a type that is written in a script, and returns the type's new name.
// An alias would do, but messages would then show its name.
func (g *generator) typeAgain(typ js.TypeExpr) string {
	name := g.temporary()
	g.Write("const ", name, " = null! as ")
	g.writeAgain(typ)
	g.Write(";\n")
	return "typeof " + name
}

// valueAgain declares a constant with a value that is written in a script, and returns its type.
func (g *generator) valueAgain(value js.Expr) string {
	name := g.temporary()
	g.Write("const ", name, " = ")
	g.writeAgain(value)
	g.Write(";\n")
	return "typeof " + name
}

// intersection joins the types that are not empty. It returns "" if all are.
func intersection(types ...string) string { return join(types, " & ") }

func join(parts []string, separator string) string {
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(separator)
		}
		b.WriteString(part)
	}
	return b.String()
}

// before returns the empty range at the start of r.
func before(r tree.Range) tree.Range { return tree.Range{Start: r.Start, End: r.Start} }
