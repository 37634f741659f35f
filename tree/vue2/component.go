package vue2

import (
	"slices"

	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
)

// Descriptor is a .vue file, split into blocks.
type Descriptor struct {
	// Template, Script and ScriptSetup are the last of their kind, or nil.
	Template, Script, ScriptSetup *Block
	Styles, CustomBlocks          []*Block

	// Blocks are all blocks in source order, with those that Vue ignores: an
	// earlier <template> or <script>, and a name such as <Script>.
	Blocks []*Block
}

// Block is a top-level element of a component. Its range is that of its content.
type Block struct {
	Range
	Tag      string
	Content  string // as written
	Attrs    []Attribute
	StartTag Range

	Lang, Src string // the attributes of those names
}

// Attr returns the value of an attribute, such as "scoped", and whether the
// block has it. Of two, the last counts.
func (b *Block) Attr(name string) (value string, ok bool) {
	for i := len(b.Attrs) - 1; i >= 0; i-- {
		if a := &b.Attrs[i]; a.Name == name {
			return a.Value, true
		}
	}
	return "", false
}

// ParseComponent splits a .vue file as Vue 2's parseComponent does, without
// removing indentation. Like that, it knows no void tags, and so reports a <br>
// in the template as unclosed; with Options.SFC, Parse and Compile do not.
// It builds no tree, and so has no limit on nesting.
func ParseComponent(src string, limits tree.Limits) (*Descriptor, error) {
	r := &reporter{limits: limits.WithDefaults()}
	if err := r.checkSize(src); err != nil {
		return nil, err
	}
	return split(src, inComponent, r), r.err()
}

func split(src string, mode scanMode, r *reporter) *Descriptor {
	c, depth := new(Descriptor), 0
	// Only a template can be refused for its depth.
	_ = new(scanner).scan(src, Range{End: int32(len(src))}, mode, r, func(e Event) bool {
		switch e.Kind {
		case StartEvent:
			if depth == 0 {
				c.add(&Block{Range: emptyAt(e.End), Tag: e.Tag, Attrs: slices.Clone(e.Attrs), StartTag: e.Range})
			}
			if !e.Empty {
				depth++
			}
		case EndEvent:
			if depth--; depth == 0 {
				block := c.Blocks[len(c.Blocks)-1]
				block.End = min(e.Start, e.vueEnd)
				block.Content = block.In(src)
			}
		}
		return true
	})
	return c
}

func (c *Descriptor) add(b *Block) {
	c.Blocks = append(c.Blocks, b)
	b.Lang, _ = b.Attr("lang")
	b.Src, _ = b.Attr("src")
	_, setup := b.Attr("setup")
	switch lower := jstext.Lower(b.Tag); {
	case b.Tag == "template":
		c.Template = b
	case b.Tag == "script" && setup:
		c.ScriptSetup = b
	case b.Tag == "script":
		c.Script = b
	case b.Tag == "style":
		c.Styles = append(c.Styles, b)
	case lower != "template" && lower != "script" && lower != "style":
		c.CustomBlocks = append(c.CustomBlocks, b)
	}
}

// locateTemplate returns the part of src that is a template, without outer
// whitespace. If a component's <template> holds no HTML, it returns that block too.
func locateTemplate(src string, opts Options, r *reporter) (part Range, foreign *Block, err error) {
	if err := r.checkSize(src); err != nil {
		return Range{}, nil, err
	}
	if !opts.SFC {
		return trimmed(src, Range{End: int32(len(src))}), nil, nil
	}
	block := split(src, aroundTemplate, r).Template
	r.tips = nil // those in the template are found again
	if block == nil {
		return Range{}, nil, nil
	}
	if block.Lang != "" && block.Lang != "html" || block.Src != "" {
		return Range{}, block, nil
	}
	return trimmed(src, block.Range), nil, nil
}

// trimmed returns r without the whitespace at its ends. To JavaScript, a byte order mark is whitespace.
func trimmed(src string, r Range) Range {
	rest := jstext.TrimStart(r.In(src))
	start := r.End - int32(len(rest))
	return Range{Start: start, End: start + int32(len(jstext.TrimEnd(rest)))}
}
