package vue2

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree"
)

// Result is a compiled template. Each function is the body of one, for
// JavaScript's new Function, and the same byte for byte as Vue's.
type Result struct {
	Root            *Root
	Render          string
	StaticRenderFns []string

	// The warnings are the Root's, followed by those of Generate.
	tree.WarningList
}

// A Compiler reuses its memory from one call to the next, which makes it faster
// than the functions of the same names. A tree that it gives, with all the strings
// in it, lasts only until its next call. Code, warnings and errors are the caller's to keep.
//
// The zero value is ready. It is not safe for concurrent use.
type Compiler struct {
	reporter  reporter
	builder   builder
	generator generator
}

// begin starts a call, in which the stages share one reporter and one reader.
func (c *Compiler) begin(limits tree.Limits) budget.Stage {
	c.builder.reporter, c.builder.scanner.reporter, c.generator.reporter = &c.reporter, &c.reporter, &c.reporter
	c.generator.syntax = &c.builder.syntax
	stage := c.reporter.begin(limits)
	c.builder.syntax.Count(stage.Account)
	return stage
}

// Parse is like the function Parse.
func (c *Compiler) Parse(src string, opts Options) (_ *Root, err error) {
	defer c.begin(opts.Limits).End(&err)
	return c.builder.parse(src, opts), c.reporter.err()
}

// Compile is like the function Compile.
func (c *Compiler) Compile(src string, opts Options) (_ *Result, err error) {
	defer c.begin(opts.Limits).End(&err)
	root := c.builder.parse(src, opts)
	if root == nil {
		return nil, c.reporter.err()
	}
	if d := root.Descriptor; d != nil && d.Template.isForeign() {
		c.reporter.report(ForeignTemplate, place{at: d.Template.StartTag, vue: nowhere},
			"this template is in another file or another language; compile its HTML instead")
	}
	Optimize(root)
	return c.generator.generate(root), c.reporter.err()
}

// Parse builds the tree of a template. A faulty one gives a tree and an error.
func Parse(src string, opts Options) (*Root, error) {
	c := spare.Borrow()
	defer c.giveBack(len(src))
	return c.Parse(src, opts)
}

// Compile runs Parse, Optimize and Generate. A faulty template gives a result,
// and an error that lists what all the stages found.
func Compile(src string, opts Options) (*Result, error) {
	c := spare.Borrow()
	defer c.giveBack(len(src))
	return c.Compile(src, opts)
}

// Generate writes the render functions of a tree from Parse, optimized or not,
// and leaves the tree as it is. Its error lists only what this stage finds.
//
// Vue's output repeats some source text for each element that needs it. Where
// that would make work grow with the square of the input, Generate refuses with
// tree.ErrLimit.
func Generate(root *Root) (_ *Result, err error) {
	if root == nil {
		root = new(Root)
	}
	c := spare.Borrow()
	defer c.giveBack(len(root.Source))
	defer c.begin(root.limits).End(&err)
	c.reporter.warnings = root.WarningList
	return c.generator.generate(root), c.reporter.err()
}

var spare slab.Pool[Compiler]

// giveBack leaves the last tree to its user.
func (c *Compiler) giveBack(size int) {
	c.builder.memory, c.builder.scanner.attrs = memory{}, slab.Slab[Attribute]{}
	spare.Return(c, size)
}
