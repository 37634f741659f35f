package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr/internal/pattern"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/vue2"
)

// This file reads each piece of code in a Vue 2 template by itself. That gives
// its tree, and the true place of a fault. Whether the fault breaks the
// template is decided later, from the render functions.

// parseAs reads code in a form, as an engine does. The result is nil after a fault or a refusal.
func (t *template2) parseAs(code embedded.Source, form form) js.Node {
	parser := &t.p.parser
	parser.Code = code
	root := parser.parse(form)
	if root == nil || strings.IndexByte(code.Text, '/') < 0 {
		return root
	}
	for n := range js.Preorder(root) {
		if literal, ok := n.(*js.Literal); ok && literal.Kind == js.Regexp {
			if fault := pattern.Fault(literal.Raw); fault != "" {
				parser.Fault = embedded.Fault{Culprit: literal.Range, Format: "in this regular expression, " + fault}
				return nil
			}
		}
	}
	return root
}

// piece records and returns the tree that parse gives for code, unless that is blank.
func (t *template2) piece(code embedded.Source, place tree.Place, parse func(embedded.Source) js.Node) js.Node {
	if t.p.refusal != nil || jstext.TrimStart(code.Text) == "" {
		return nil
	}
	return t.p.keep(code.Range, place, parse(code))
}

func (t *template2) expression(code embedded.Source) js.Node { return t.parseAs(code, expressionForm) }
func (t *template2) parameters(code embedded.Source) js.Node { return t.parseAs(code, parametersForm) }

// handler reads the value of v-on. Vue takes a path or a function for the listener, and anything else for its body.
func (t *template2) handler(code embedded.Source) js.Node {
	trimmed := code.Trim()
	if form := t.syntax.Handler(trimmed.Text); form == syntax2.Path || form == syntax2.Function {
		return t.expression(code)
	}
	root := t.parseAs(code, handlerForm)
	body, _ := root.(*js.Block)
	if body == nil {
		return root
	}
	if t.p.parser.endsInComment(trimmed.Text) {
		t.report(trimmed.Range, code.Range, `a line comment at the end hides the "}" that Vue adds; use "/* */"`, "")
	}
	if len(body.List) == 1 {
		if only, ok := body.List[0].(*js.Evaluate); ok && only.Range == only.X.Span() {
			return only.X
		}
	}
	return body
}

// endsInComment reports whether valid statements end in a line comment, which alone would hide a stray "}".
func (p *parser) endsInComment(statements string) bool {
	if !strings.Contains(statements, "//") && !strings.Contains(statements, "<!--") && !strings.Contains(statements, "-->") {
		return false
	}
	p.Code = embedded.Verbatim(0, statements+"}")
	hidden := p.parse(handlerForm) != nil
	p.Fault.Format = ""
	return hidden
}

// report records a fault in code that has a tree all the same.
func (t *template2) report(culprit, code Range, format, detail string) {
	t.p.problems = append(t.p.problems, problem{embedded.Fault{Culprit: culprit, Format: format, Detail: detail}, code})
	t.p.lists.Reach(2 * len(t.p.problems))
}

// need reports an attribute whose code is blank.
func (t *template2) need(a *vue2.Attribute, code string) {
	if jstext.TrimStart(code) == "" {
		t.report(a.Range, a.Range, `"%s" lacks an expression`, a.Name)
	}
}

// assignTo reports the value of v-model or .sync unless it can be assigned to.
func (t *template2) assignTo(root js.Node, code embedded.Source) {
	switch x := root.(type) {
	case nil, *js.Ident:
		return
	case *js.Member:
		if !x.Optional {
			return
		}
	}
	t.report(root.Span(), code.Range, `this is assigned to, so it must be a variable or a property, without "?." before the last name`, "")
}
