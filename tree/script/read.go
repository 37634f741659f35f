package script

import (
	"errors"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/types"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Options say how to read a component. With the zero value no other file is read.
type Options struct {
	// Filename is the component's own. Types are imported relative to it.
	Filename string

	// Project supplies the files that types are imported from, and remembers
	// them. Without one they are read from disk, anew for each component.
	Project *Project

	// JSX reads a script in JavaScript as if it had lang="jsx", as Vue 2's tools did with Babel.
	JSX bool

	Limits tree.Limits
}

// Read describes a component. Faults in its scripts give a *tree.ErrorList along
// with all that could be read. An error that wraps tree.ErrLimit comes alone.
// If the blocks were parsed with tree.Options.Recover, a syntax error spares the statements around it.
func Read(blocks *sfc.Descriptor, opts Options) (*Component, error) {
	return new(Reader).Read(blocks, opts)
}

// A Reader reuses its memory from one component to the next, so each result is
// valid only until the next call. The zero value is ready. It is not safe for concurrent use.
type Reader struct {
	c       Component
	opts    Options
	src     string
	limits  tree.Limits
	errors  tree.ErrorList
	refusal error
	meter   budget.Meter
	entries budget.Gauge[entryCost]

	scriptParser, setupParser js.Parser
	resolver                  js.Resolver
	imported                  map[string]int32 // the imports so far, as indexes of c.Imports
	joins                     *joinMemory      // it is large, and few need it
	findings
}

// findings is what a Reader learns of one component on the way. Most is made only when it is needed.
type findings struct {
	scopes         *js.Scopes // of <script setup>
	types          *types.Resolver
	vue            vueNames
	models         map[string]tree.Range
	destructured   map[*js.Symbol]bool // the variables that stand for props
	constantValues map[string]js.Expr
	spreads        int // how many have been followed
}

// Read is like the function Read.
func (r *Reader) Read(blocks *sfc.Descriptor, opts Options) (*Component, error) {
	return r.read(blocks, opts, false)
}

// ReadRuntime is a faster Read for code generators, which need only what Vue's compiler
// knows. It skips slots, exposed names, registrations, dynamic bindings, doc comments,
// and all but the names of props that no type declares. Join refuses the result.
func (r *Reader) ReadRuntime(blocks *sfc.Descriptor, opts Options) (*Component, error) {
	return r.read(blocks, opts, true)
}

func (r *Reader) read(blocks *sfc.Descriptor, opts Options, runtimeOnly bool) (_ *Component, err error) {
	if blocks == nil || blocks.Root == nil {
		return nil, errors.New("script.Read: there is no descriptor, as after a parse that was refused")
	}
	stage := r.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	r.begin(blocks, opts)
	r.entries.Start(stage.Account)
	c := &r.c
	c.runtimeOnly = runtimeOnly
	r.parseScripts()
	r.readImports()
	if c.Setup != nil {
		r.findMacros()
	}
	if blocks.ScriptSetup != nil {
		r.bindVariables()
		r.bindImports()
	}
	if c.Script != nil {
		r.readDefaultExport()
	}
	for i := range c.Macros {
		r.readMacro(&c.Macros[i])
	}
	r.checkMovedCode()
	if c.Setup != nil {
		r.unconstModelTargets()
	}
	if !runtimeOnly {
		r.readTemplateSlots()
	}
	if r.types != nil {
		r.finishTypes()
	}
	if r.refusal != nil {
		return nil, r.refusal
	}
	return c, r.errors.Err()
}

func (r *Reader) begin(blocks *sfc.Descriptor, opts Options) {
	if opts.Project == nil {
		opts.Project = new(Project)
	}
	old := &r.c
	r.c = Component{
		Blocks: blocks, filename: opts.Filename, project: opts.Project, index: slab.Emptied(old.index),
		Imports: old.Imports[:0], Bindings: old.Bindings[:0], Macros: old.Macros[:0],
		Props: old.Props[:0], Emits: old.Emits[:0], Models: old.Models[:0],
	}
	r.opts, r.src, r.limits = opts, blocks.Root.Source, opts.Limits.WithDefaults()
	r.errors, r.refusal, r.findings = tree.ErrorList{}, nil, findings{}
}

func (r *Reader) parseScripts() {
	script, setup := r.c.Blocks.Script, r.c.Blocks.ScriptSetup
	if script != nil && setup != nil && script.Lang != setup.Lang {
		r.failBeside(MixedLanguages, setup.Element.StartTag, script.Element.StartTag,
			"the two scripts of a component need the same lang attribute")
	}
	r.c.Script = r.parse(&r.scriptParser, script)
	r.c.Setup = r.parse(&r.setupParser, setup)
}

func (r *Reader) parse(parser *js.Parser, block *sfc.Block) *js.Module {
	if block == nil {
		return nil
	}
	lang, known := LangOf(block)
	if known && lang == js.JS && r.opts.JSX {
		lang = js.JSX
	}
	r.c.Lang = lang
	var module *js.Module
	if known && block.Src == "" {
		var err error
		module, err = parser.ParseRange(r.src, block.Range, js.Options{Lang: lang, Recover: r.c.Blocks.Root.Options().Recover, Limits: r.limits})
		if err == nil {
			return module
		}
		r.take(err)
	}
	r.c.Gaps = append(r.c.Gaps, Gap{Range: block.Element.StartTag})
	return module
}

// LangOf returns the language of a script block, if it is one of the four that
// Vue's compiler reads. A nil block has none.
func LangOf(block *sfc.Block) (lang js.Lang, known bool) {
	if block == nil {
		return js.JS, false
	}
	switch block.Lang {
	case "", "js", "jsx", "ts", "tsx":
		return js.LangOf(block.Lang)
	}
	return js.JS, false
}

// scripts returns those that have been read, the plain one first.
func (c *Component) scripts() []*js.Module {
	switch {
	case c.Script != nil && c.Setup != nil:
		return []*js.Module{c.Script, c.Setup}
	case c.Script != nil:
		return []*js.Module{c.Script}
	case c.Setup != nil:
		return []*js.Module{c.Setup}
	}
	return nil
}

func (r *Reader) setupScopes() *js.Scopes {
	if r.scopes == nil {
		var err error
		r.resolver.Limits = r.limits
		if r.scopes, err = r.resolver.Resolve(r.c.Setup); err != nil {
			r.scopes = new(js.Scopes)
			r.take(err)
		}
	}
	return r.scopes
}

func (r *Reader) typeResolver() *types.Resolver {
	if r.types == nil {
		r.types = types.New(&r.c.project.files, types.Component{
			Filename: r.opts.Filename, Source: r.src, Scripts: r.c.scripts(), Limits: r.limits, RuntimeOnly: r.c.runtimeOnly,
		})
	}
	return r.types
}

func (r *Reader) finishTypes() {
	r.c.Files = r.types.Files()
	r.take(r.types.Err())
	warnings, omitted := r.types.Warnings()
	r.c.OmittedWarnings += omitted
	for _, missed := range warnings {
		r.c.Warn(tree.Diagnostic{Code: MemberMissedByVue, Range: missed.Range, Message: missed.Message}, r.limits)
	}
}

// entryCost stands for what one item of any of the lists takes, with its place in a map.
type entryCost struct {
	_ Prop
	_ Member
}

// count holds the lists to the limit on memory. It is called as they grow.
func (r *Reader) count() {
	c := &r.c
	r.entries.Reach(len(c.Imports) + len(c.Bindings) + len(c.Macros) + len(c.Props) + len(c.Emits) + len(c.Models) +
		len(c.Slots) + len(c.Exposed) + len(c.Components) + len(c.Directives) + len(c.Gaps) + len(c.options))
}
