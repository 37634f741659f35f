package compiler

import (
	"errors"
	"maps"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// styleVariable is the custom property that carries the value of a v-bind() to a style.
type styleVariable struct {
	name  string // without its dashes
	value *code.Expr
}

// readStyleVariables parses each expression in a v-bind() once.
func (u *unit) readStyleVariables() error {
	if len(u.blocks.CSSVars) == 0 {
		return nil
	}
	// Vue refuses a faulty expression only in these cases. In the others it sets no variables, and says nothing.
	report := u.warn
	if u.opts.SSR && u.blocks.Template != nil || !u.opts.SSR && u.blocks.ScriptSetup != nil {
		report = u.fail
	}
	seen := map[string]bool{}
	for _, piece := range u.blocks.CSSVars {
		if seen[piece.Content] {
			continue
		}
		seen[piece.Content] = true
		budget.In(&u.opts.Limits).Account().Spend(128 + len(piece.Content))
		value, fault, err := u.readStyleVariable(piece)
		if err != nil {
			return err
		}
		if fault != nil {
			report(*fault)
		} else {
			u.variables = append(u.variables, styleVariable{style.Variable(u.result.ID, piece.Content, u.opts.Production), value})
		}
	}
	return nil
}

func (u *unit) readStyleVariable(piece tree.Piece) (*code.Expr, *tree.Diagnostic, error) {
	fault := func(text string) (*code.Expr, *tree.Diagnostic, error) {
		return nil, &tree.Diagnostic{Code: tree.InvalidExpression, Range: piece.Range, Message: text}, nil
	}
	if !u.opts.Production && strings.ContainsAny(piece.Content, "\r\n") {
		return fault("in development the expression of a v-bind() names its variable, and so must stand on one line")
	}
	// Unlike a template's code, this is JavaScript in any component, and a lone keyword is no name.
	_, err := u.modules.Parse("("+piece.Content+")", js.Options{Limits: u.opts.Limits})
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		if _, diagnostic, _ := u.template.code.Parse(u.src, piece, tree.InValue); diagnostic != nil {
			return nil, diagnostic, nil // it has the exact place
		}
		return fault("v-bind() needs an expression in plain JavaScript: " + list.Diagnostics[0].Message)
	} else if err != nil {
		return nil, nil, err
	}
	if u.foreign {
		piece.End = piece.Start // so that the writer, whose source is the template's HTML, takes the code from Content
	}
	return u.template.code.Parse(u.src, piece, tree.InValue)
}

// serverVariables returns the variables for the server's render function, which sets them as attributes.
func (u *unit) serverVariables() (list []plan.CSSVar) {
	u.scope.Reset(&u.bindings)
	for _, v := range u.variables {
		u.scope.Resolve(v.value, false)
		list = append(list, plan.CSSVar{Name: style.EscapeName(v.name), Value: v.value})
	}
	return list
}

// browserVariables writes the variables as the properties of an object inside setup(). It returns nil if there are none to set.
func (u *unit) browserVariables() *output.Buffer {
	if len(u.variables) == 0 || u.opts.SSR {
		return nil
	}
	var bindings code.Bindings // without <script setup>, all names are the instance's
	if u.bindings.Setup {
		bindings = u.bindings
		bindings.Inline, bindings.Kinds = true, maps.Clone(bindings.Kinds)
		// Here Vue reads the props that a type declares from the instance too.
		for i := range u.declared.Props {
			prop := &u.declared.Props[i]
			if b := u.declared.Binding(prop.Name); prop.Via == script.ViaType && b.Origin == script.FromMacro && b.Kind == script.BindingProps {
				delete(bindings.Kinds, prop.Name)
			}
		}
	}
	u.scope.Reset(&bindings)
	u.styleVars.Start(budget.In(&u.opts.Limits).Account(), u.opts.SourceMap)
	w := code.Writer{Buffer: &u.styleVars, Source: u.src, Bindings: &bindings, Helpers: &u.template.helpers}
	for _, v := range u.variables {
		u.scope.Resolve(v.value, false)
		w.Write("\n  ")
		w.Quote(v.name)
		w.Write(": ")
		w.Wrapped(v.value)
		w.Byte(',')
		w.Pay()
	}
	return w.Buffer
}
