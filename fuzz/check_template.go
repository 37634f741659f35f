package fuzz

import (
	"reflect"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

const (
	validModule invariant = "valid module"
	staysText   invariant = "text stays text"
)

// compilerOptions returns the input's options for package compiler, in each mode.
func (in Input) compilerOptions() (modes [4]compiler.Options) {
	o := in.Options
	for i := range modes {
		modes[i] = compiler.Options{
			Filename: "`\"${intruder()}*/.vue", Production: i&1 != 0, SSR: i&2 != 0, SourceMap: i == 0,
			Whitespace: o.Whitespace, Delimiters: o.Delimiters, IsCustomElement: o.IsCustomElement, Limits: o.Limits,
		}
	}
	return modes
}

// template checks the compilation of a bare Vue 3 template.
func (j *judge) template(in Input) {
	var reused compiler.Compiler
	for _, opts := range in.compilerOptions() {
		result, err := compiler.Template(j.src, opts)
		if _, ok := j.outcome(result != nil, err, opts.Limits); !ok {
			return
		}
		j.diagnostics(result.Warnings)
		again, errAgain := reused.Template(j.src, opts)
		j.claim(reflect.DeepEqual(result, again) && reflect.DeepEqual(err, errAgain), reuse, "a reused compiler gives another result")
		if j.claim((err == nil) == (result.Code != ""), diagnosis, "there is code only without errors, but got %v", err) && err == nil {
			j.program(result, j.codeOf(in.Options))
		}
	}
}

// codeOf returns all that is JavaScript in a template.
func (j *judge) codeOf(opts tree.Options) string {
	var code strings.Builder
	root, _ := tree.Parse(j.src, tree.Options{
		Delimiters: opts.Delimiters,
		CheckExpression: func(_ string, piece tree.Piece, _ tree.Place) (*tree.Diagnostic, error) {
			code.WriteString(piece.Content + "\n")
			return nil, nil
		},
	})
	for a := range tree.All[*tree.Attribute](root) {
		if a.Directive != nil && a.Quote == tree.NoValue {
			code.WriteString(casing.Camel(a.Directive.Arg.Content) + "\n")
		}
	}
	return code.String()
}

// program claims that compiled code is a valid module, and that it uses no name from outside but those in the user's own code.
func (j *judge) program(result *compiler.Result, usersCode string) {
	module, err := js.Parse(result.Code, js.Options{Lang: result.Lang, Limits: tree.Limits{ExpressionDepth: 20_000}})
	if !j.valid || !j.claim(err == nil, validModule, "%v in\n%s", err, result.Code) {
		return
	}
	for _, ref := range j.resolve(new(js.Resolver), module).Refs {
		written := ref.Ident.In(result.Code)
		// Vue's server has no _cache, and still names it for a v-memo in a slot.
		ours := written == "undefined" || written == "Array" || written == "_cache"
		j.claim(ref.Symbol != nil || ours || strings.Contains(usersCode, written), staysText, "%s has become code in\n%s", written, result.Code)
	}
}
