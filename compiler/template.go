package compiler

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/dom"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/compiler/internal/ssr"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Template compiles a bare template, the content of a <template> block, to a
// module that exports render, or ssrRender for the server.
func Template(src string, opts Options) (*Result, error) {
	return new(Compiler).Template(src, opts)
}

// Template is like the function Template.
func (c *Compiler) Template(src string, opts Options) (_ *Result, err error) {
	stage := c.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	t := &c.template
	result, planned, err := c.planTemplate(src, &opts)
	if err != nil || opts.CheckOnly {
		return result, err
	}
	t.write(src, planned, &opts)
	c.out.Start(stage.Account, opts.SourceMap)
	t.writeImports(&c.out, &opts)
	c.out.Append(&t.hoists)
	c.out.Write("\nexport function " + renderName(&opts))
	c.out.Append(&t.function)
	c.out.Byte('\n')
	stage.Account.Spend(c.out.Len())
	result.Code = c.out.String()
	if opts.SourceMap {
		result.Map = c.out.SourceMap(&sourcemap.File{Name: opts.Filename, Text: src})
	}
	return result, nil
}

// planTemplate finds all that is wrong with a bare template. With syntax errors there is no plan.
func (c *Compiler) planTemplate(src string, opts *Options) (*Result, *plan.Plan, error) {
	t := &c.template
	parseOptions := t.begin(opts)
	root, err := t.parser.Parse(src, parseOptions)
	if root == nil {
		return nil, nil, err
	}
	result := new(Result)
	if err != nil {
		_, err = explain(t, tree.Parse, src, parseOptions, err)
		return result, nil, err
	}
	t.config.Bindings = code.Bindings{Kinds: opts.Bindings, Setup: opts.Bindings != nil}
	planned := t.planner.Make(root.Children, &t.config)
	if t.code.HasTypes() { // only planning reads the code that a binding without a value implies
		result.Lang = js.TS
	}
	result.WarningList = t.planner.WarningList
	return result, planned, t.planner.Errors.Err()
}

// templateStages is the stages that a template goes through, with their memory.
type templateStages struct {
	parser  tree.Parser
	code    code.Table
	read    func(string, tree.Piece, tree.Place) (*tree.Diagnostic, error) // code.Read, bound once
	config  plan.Config
	planner plan.Planner
	writer  dom.Writer

	// What write gives.
	helpers  code.Helpers
	hoists   output.Buffer // the statements that the function needs before it
	function output.Buffer // its parameters and its body
}

// begin starts on a file. It fills t.config as far as the options say, and
// returns those for the parser, which then puts the file's code into t.code.
func (t *templateStages) begin(opts *Options) tree.Options {
	t.code.Reset(opts.Limits)
	if t.config.Code != &t.code {
		t.read = t.code.Read
	}
	t.helpers = code.Helpers{}
	t.config = plan.Config{
		Code: &t.code, Lang: js.TS, SelfName: selfName(opts.Filename), Production: opts.Production, Server: opts.SSR,
		IsCustomElement: opts.IsCustomElement, Assets: plan.Assets(opts.Assets), Limits: opts.Limits,
	}
	return tree.Options{
		Whitespace:      opts.Whitespace,
		Comments:        opts.comments(),
		Delimiters:      opts.Delimiters,
		Tokenizer:       opts.Tokenizer,
		IsCustomElement: opts.IsCustomElement,
		CheckExpression: t.read,
		Limits:          opts.Limits,
	}
}

// selfName returns the name by which the component in a file can refer to itself.
func selfName(filename string) string {
	filename, _, _ = strings.Cut(filename, "?")
	base := baseName(filename)
	if extension := filepath.Ext(base); extension != "" {
		return casing.Pascal(strings.TrimSuffix(base, extension))
	}
	return ""
}

func renderName(opts *Options) string {
	if opts.SSR {
		return "ssrRender"
	}
	return "render"
}

// write writes a plan that has no errors.
func (t *templateStages) write(src string, planned *plan.Plan, opts *Options) {
	account := budget.In(&opts.Limits).Account()
	t.hoists.Start(account, opts.SourceMap)
	t.function.Start(account, opts.SourceMap)
	t.writer = dom.Writer{
		Writer: code.Writer{Buffer: &t.function, Source: src, Bindings: &planned.Bindings, Helpers: &t.helpers},
		Plan:   planned, Hoists: &t.hoists,
	}
	if planned.Server {
		ssr.Render(&t.writer)
	} else {
		t.writer.Render()
	}
}

// writeImports imports the helpers that have been used.
func (t *templateStages) writeImports(out *output.Buffer, opts *Options) {
	t.helpers.WriteImports(out, cmp.Or(opts.RuntimeModule, "vue"), cmp.Or(opts.SSRRuntimeModule, "vue/server-renderer"))
}
