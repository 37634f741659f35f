package virtual

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// code is a piece of JavaScript in the template or in a style.
type code struct {
	tree.Piece
	root    js.Node        // nil if it is blank or beyond recovery
	offsets entity.Offsets // from its content to the source
	faulty  bool           // and reported as such
}

func (g *generator) codeAt(piece tree.Piece, context entity.Context) *code {
	c := &code{Piece: piece, root: g.roots[piece.Start], faulty: g.faultyCode[piece.Start]}
	if written := piece.In(g.src); written != piece.Content {
		c.offsets.Set(written, context)
	}
	return c
}

func (g *generator) valueOf(a *tree.Attribute) *code {
	return g.codeAt(tree.Piece{Range: a.ValueRange, Content: a.Value}, entity.InAttribute)
}

// argumentOf returns the code between the brackets of a dynamic argument.
func (g *generator) argumentOf(d *tree.Directive) *code {
	start := min(d.Arg.Start+1, d.Arg.End)
	c := g.codeAt(d.Arg, entity.InAttribute)
	c.Range, c.offsets = tree.Range{Start: start, End: min(start+int32(len(d.Arg.Content)), d.Arg.End)}, entity.Offsets{}
	return c
}

// text returns the content that is written in a range of the source.
func (c *code) text(r tree.Range) string {
	index := func(offset int32) int {
		if c.offsets.Len() == 0 {
			return min(int(offset-c.Start), len(c.Content))
		}
		return sort.Search(len(c.Content), func(i int) bool { return c.Start+c.offsets.Start(int32(i)) >= offset })
	}
	if r.End == c.End {
		return c.Content[index(r.Start):]
	}
	return c.Content[index(r.Start):index(r.End)]
}

// refsIn returns the uses of names that start in a range.
func (g *generator) refsIn(r tree.Range) []expr.Ref {
	from := func(offset int32) int {
		i, _ := slices.BinarySearchFunc(g.refs, offset, func(ref expr.Ref, at int32) int { return cmp.Compare(ref.Start, at) })
		return i
	}
	return g.refs[from(r.Start):from(r.End)]
}

// writePart writes a range of some code, with each name as the template's function reaches it.
func (g *generator) writePart(c *code, r tree.Range) {
	copyUpTo := func(end int32) {
		part := tree.Range{Start: r.Start, End: end}
		g.Map(c.text(part), part, mapped.AllFeatures)
	}
	r = tree.Range{Start: max(r.Start, c.Start), End: min(r.End, c.End)}
	if r.Len() <= 0 {
		return
	}
	for _, ref := range g.refsIn(r) {
		if g.isVerbatim(ref) || ref.Start < r.Start || ref.End > r.End || ref.Len() == 0 {
			continue
		}
		copyUpTo(ref.Start)
		if ref.Spelling == expr.InShorthand {
			g.Point(key(ref.Name)+": ", ref.Range)
		}
		g.writeName(ref)
		r.Start = ref.End
	}
	copyUpTo(r.End)
}

// writeExpression writes some code in parentheses, or a stand-in if it is blank or faulty.
func (g *generator) writeExpression(c *code) { g.writeEnclosed(c, func() { g.Write("(") }) }

// writeCondition is writeExpression where an error may be about the parentheses as a whole.
func (g *generator) writeCondition(c *code) {
	g.writeEnclosed(c, func() { g.Point("(", before(c.Range)) })
}

func (g *generator) writeEnclosed(c *code, open func()) {
	write := func(suffix string) func() {
		return func() {
			open()
			g.writePart(c, c.Range)
			g.Write(suffix, lineEndAfter(c.Content), ")")
		}
	}
	isWhole := func(s js.Stmt) bool {
		evaluate, ok := s.(*js.Evaluate)
		if ok {
			_, ok = evaluate.X.(*js.Paren)
		}
		return ok
	}
	switch {
	case c.root == nil:
	case !c.faulty && isWord(c.Content) && isVariable(c.Content):
		write("")()
		return
	case !c.faulty && g.writeValid(c, write(""), isWhole):
		return
	case c.faulty && g.writeValid(c, write(placeholder), isWhole):
		return
	}
	g.Write("(", anything, ")")
}

// lineEndAfter returns what closes a comment at the end of some code.
func lineEndAfter(code string) string {
	if strings.Contains(code, "//") {
		return "\n"
	}
	return ""
}

// writeValid calls write, and keeps what that adds only if it is one statement of the wanted kind. Vue accepts
// some code that a module does not, and code that breaks out of its brackets must never join the code around it.
func (g *generator) writeValid(c *code, write func(), wanted func(js.Stmt) bool) bool {
	return g.Try(write, func(added []byte) bool {
		// A static block allows neither await nor return, and nor does a template.
		module, err := g.parser.Parse("class _ { static { "+string(added)+" } }", js.Options{Lang: g.lang, Limits: g.Limits})
		if err == nil && len(module.Body) == 1 {
			if members := module.Body[0].(*js.Class).Members; len(members) == 1 {
				if list := members[0].(*js.Block).List; len(list) == 1 && wanted(list[0]) {
					return true
				}
			}
		}
		problem, list := "the code closes a bracket that it has not opened", (*tree.ErrorList)(nil)
		if errors.As(err, &list) {
			problem = list.Diagnostics[0].Message
		} else if err != nil {
			g.err = err
		}
		if !c.faulty && !g.faultyCode[c.Start] {
			g.faultyCode[c.Start] = true
			g.module.Errors.Add(tree.Diagnostic{Code: tree.InvalidExpression, Range: c.Range, Message: problem}, g.Limits)
		}
		return false
	})
}

// evaluate checks some code whose type does not matter.
func (g *generator) evaluate(c *code) {
	if c.root != nil {
		g.writeExpression(c)
		g.Write(";\n")
	}
}

// writeBound writes the value of a v-bind, which may be the variable that its argument names.
func (g *generator) writeBound(a *tree.Attribute) {
	d := a.Directive
	if a.Quote != tree.NoValue || d.Dynamic || d.Arg.Len() == 0 {
		g.writeExpression(g.valueOf(a))
		return
	}
	refs := g.refsIn(d.Arg.Range)
	isValid := len(refs) == 1 && g.writeValid(&code{Piece: d.Arg}, func() {
		g.Write("(")
		g.writeName(refs[0])
		g.Write(")")
	}, func(js.Stmt) bool { return isName(refs[0].Name) })
	if !isValid {
		g.Write(anything)
	}
}

// isName reports whether a text has only what may be part of a name. It leaves the rest of Unicode to the parser.
func isName(text string) bool {
	return isWord(strings.Map(func(r rune) rune {
		if r >= 0x80 {
			return '_'
		}
		return r
	}, text))
}

// A parameter is one of the aliases of a v-for or the parameters of a v-slot.
type parameter struct {
	*code
	node js.Expr // nil if it is left out
}

func parametersOf(c *code) (list []parameter, ok bool) {
	params, ok := c.root.(*js.Params)
	if !ok {
		return nil, c.root == nil && !c.faulty
	}
	for _, node := range params.List {
		list = append(list, parameter{c, node})
	}
	return list, !c.faulty
}

// parts splits a parameter, any part of which may be nil.
func (p parameter) parts() (target js.Expr, typ *js.Type, fallback js.Expr) {
	target = p.node
	if assign, ok := target.(*js.Assign); ok {
		target, fallback = assign.Target, assign.Value
	}
	if typed, ok := target.(*js.Typed); ok {
		target, typ = typed.Target, typed.Type
	}
	return target, typ, fallback
}

// writeParameters declares parameters as constants that take the items of a tuple. It reports whether they are valid.
func (g *generator) writeParameters(list []parameter, tuple string) bool {
	i := slices.IndexFunc(list, func(p parameter) bool { return p.node != nil })
	if i < 0 {
		g.Write(tuple, ";\n")
		return true
	}
	first, isTyped := list[i], false
	write := func() {
		g.Write("const ")
		g.Point("[", first.node.Span())
		for _, p := range list {
			target, typ, fallback := p.parts()
			isTyped = isTyped || typ != nil
			if target != nil {
				g.writePart(p.code, target.Span())
			}
			if fallback != nil {
				g.Write(" = ")
				g.writePart(p.code, fallback.Span())
			}
			if _, rest := target.(*js.Spread); !rest {
				g.Write(",")
			}
		}
		g.Write("]")
		if isTyped {
			g.writeParameterTypes(list)
		}
		g.Write(" = ", tuple, ";\n")
	}
	return g.writeValid(first.code, write, func(s js.Stmt) bool {
		declaration, ok := s.(*js.Declaration)
		return ok && len(declaration.List) == 1
	})
}

func (g *generator) writeParameterTypes(list []parameter) {
	g.Write(": [")
	for _, p := range list {
		if _, typ, _ := p.parts(); typ != nil {
			g.Write("(")
			g.writePart(p.code, typ.Range)
			g.Write("), ")
		} else {
			g.Write("any, ")
		}
	}
	g.Write("...any[]]")
}
