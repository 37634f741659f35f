package vue2

import "github.com/vuelex/vuelex/tree"

// Result is a compiled template. Each function is the body of one, for
// JavaScript's new Function, and the same byte for byte as Vue's.
type Result struct {
	Root            *Root
	Render          string
	StaticRenderFns []string

	// Tips are the Root's, followed by those of Generate.
	Tips []tree.Diagnostic
}

// Compile runs Parse, Optimize and Generate. A faulty template gives a result,
// and an error that lists what all the stages found.
func Compile(src string, opts Options) (*Result, error) {
	b := new(builder)
	root, err := b.parse(src, opts)
	if err != nil {
		return nil, err
	}
	if b.foreign != nil {
		b.report(ForeignTemplate, place{at: b.foreign.StartTag, vue: nowhere},
			"this template is in another file or another language; compile its HTML instead")
	}
	Optimize(root)
	return generate(root, &b.reporter, b.template.Len())
}

// Generate writes the render functions of a tree from Parse, optimized or not,
// and leaves the tree as it is. Its error lists only what this stage finds.
//
// Vue's output repeats some source text for each element that needs it. Where
// that would make work grow with the square of the input, Generate refuses with
// tree.ErrLimit.
func Generate(root *Root) (*Result, error) {
	if root == nil {
		root = new(Root)
	}
	r := &reporter{limits: root.limits.WithDefaults(), tips: root.Tips}
	size := 0
	if root.Element != nil {
		size = root.Element.Len()
	}
	return generate(root, r, size)
}
