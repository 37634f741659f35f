// Package ssr writes a plan as a render function for the server, which pushes strings of HTML.
package ssr

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/dom"
	"github.com/vuelex/vuelex/compiler/internal/htmlattr"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

// writer joins adjacent HTML and the values in it into one push of a template literal.
type writer struct {
	*dom.Writer
	pushing bool // a literal is open
	inSlot  bool // _scopeId holds the scopes of the components that render this slot
}

// Render is like the browser's.
func Render(base *dom.Writer) {
	w := writer{Writer: base}
	w.Begin("_ctx, _push, _parent, " + plan.AttributesVariable)
	w.declarations()
	nodes := w.Plan.Nodes
	if len(nodes) > 1 {
		w.fragment(nodes, marked)
	} else {
		w.nodes(nodes, marked)
	}
	w.close("}")
}

func (w *writer) declarations() {
	for n := range w.Plan.Temps {
		if n == 0 {
			w.statement("let ")
		} else {
			w.Write(", ")
		}
		w.temp(n)
	}
	if len(w.Plan.CSSVars) == 0 {
		return
	}
	w.statement("const " + plan.CSSVariable)
	w.Open(" = { style: {")
	for _, v := range w.Plan.CSSVars {
		w.Line()
		w.Quote(":--" + v.Name) // the colon asks the runtime to reset the variable if its value is null
		w.Write(": ")
		w.Wrapped(v.Value)
		w.Byte(',')
	}
	w.End("} }")
}

func (w *writer) temp(n int) {
	w.Write("_temp")
	w.Int(n)
}

// markup adds HTML as it is.
func (w *writer) markup(html string) {
	if !w.pushing {
		w.Line()
		w.Write("_push(`")
		w.pushing = true
	}
	w.TemplateText(html)
}

func (w *writer) text(text string) { w.markup(htmlattr.Escape(text)) }

// insert starts a value in the HTML. A brace ends it.
func (w *writer) insert() {
	w.markup("")
	w.Write("${")
}

// insertCall starts a call whose result goes into the HTML. A parenthesis and a brace end it.
func (w *writer) insertCall(h code.Helper) {
	w.insert()
	w.Call(h)
}

func (w *writer) flush() {
	if w.pushing {
		w.Write("`)")
		w.pushing = false
	}
}

func (w *writer) statement(start string) {
	w.flush()
	w.Line()
	w.Write(start)
}

// close ends a block of statements.
func (w *writer) close(end string) {
	w.flush()
	w.End(end)
}

// markers says which of the comments that guide hydration some content gets.
type markers uint8

const (
	marked      markers = iota
	unbracketed         // its loops and branches are not bracketed, as a transition sees through them
	bare                // nor has it any other comment, as a transition group drops those
)

func (w *writer) fragment(nodes []plan.Node, m markers) {
	w.markup("<!--[-->")
	w.nodes(nodes, m)
	w.markup("<!--]-->")
}

func (w *writer) nodes(nodes []plan.Node, m markers) {
	for _, n := range nodes {
		w.Pay()
		switch n := n.(type) {
		case *plan.Text:
			w.run(n)
		case *plan.Comment:
			if m != bare {
				w.markup("<!--" + n.Text + "-->")
			}
		case *plan.Element:
			if n.Tag.Form == plan.Native {
				w.element(n)
			} else {
				w.component(n)
			}
		case *plan.Outlet:
			w.outlet(n)
		case *plan.Conditional:
			w.conditional(n, m)
		case *plan.Loop:
			w.loop(n, m)
		}
	}
}

func (w *writer) run(t *plan.Text) {
	for _, part := range t.Parts {
		if part.Expr != nil {
			w.display(part.Expr)
		} else {
			w.text(part.Text)
		}
	}
}

func (w *writer) display(e *code.Expr) {
	w.insert()
	w.CallWith(code.SSRInterpolate, e)
	w.Byte('}')
}

// body writes the content of a branch or an iteration, in brackets unless the browser makes one node of it.
func (w *writer) body(nodes []plan.Node, m markers, loopIsOne bool) {
	one := false
	if len(nodes) == 1 {
		switch nodes[0].(type) {
		case *plan.Element, *plan.Outlet, *plan.Slot:
			one = true
		case *plan.Loop:
			one = loopIsOne
		}
	}
	if one || m != marked {
		w.nodes(nodes, marked)
	} else {
		w.fragment(nodes, marked)
	}
}

func (w *writer) conditional(c *plan.Conditional, m markers) {
	w.statement("")
	for i, b := range c.Branches {
		if i > 0 {
			w.Write(" else ")
		}
		if b.If != nil {
			w.Write("if ")
			w.Wrapped(b.If)
			w.Byte(' ')
		}
		w.Open("{")
		w.body(b.Children, m, true)
		w.close("}")
	}
	if c.Branches[len(c.Branches)-1].If != nil && m != bare {
		w.Open(" else {")
		w.markup("<!---->")
		w.close("}")
	}
}

func (w *writer) loop(l *plan.Loop, m markers) {
	if m == marked {
		w.markup("<!--[-->")
	}
	w.statement("")
	w.OpenLoop(code.SSRRenderList, &l.Header, "")
	w.body(l.Children, m, false)
	w.close("})")
	if m == marked {
		w.markup("<!--]-->")
	}
}
