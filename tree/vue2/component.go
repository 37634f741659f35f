package vue2

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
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
// block has it. Of two, the last counts. A nil block has none.
func (b *Block) Attr(name string) (value string, ok bool) {
	if b == nil {
		return "", false
	}
	for i := len(b.Attrs) - 1; i >= 0; i-- {
		if a := &b.Attrs[i]; a.Name == name {
			return a.Value, true
		}
	}
	return "", false
}

// ParseComponent splits a .vue file as Vue 2's parseComponent does, without
// removing indentation. Like that, it knows no void tags, and so reports a <br>
// in the template as unclosed; with tree.SFC, Parse and Compile do not.
// It builds no tree, and so has no limit on nesting.
func ParseComponent(src string, limits tree.Limits) (_ *Descriptor, err error) {
	c := spare.Borrow()
	defer c.giveBack(len(src))
	defer c.begin(limits).End(&err)
	s := &c.builder.scanner
	if !s.admits(src) {
		return nil, s.err()
	}
	return s.split(src, inComponent), s.err()
}

func (s *scanner) split(src string, mode scanMode) *Descriptor {
	to := &splitter{src: src, account: s.account}
	s.scan(src, Range{End: int32(len(src))}, mode, to)
	return &to.Descriptor
}

// splitter is the listener that makes blocks of the top-level elements.
type splitter struct {
	Descriptor
	src     string
	depth   int
	account *budget.Account
}

func (c *splitter) start(t *startTag) {
	if c.depth == 0 {
		budget.SpendOn[struct {
			Block
			listed [8]*Block // in two lists that grow
		}](c.account, 1)
		budget.SpendOn[Attribute](c.account, len(t.attrs))
		c.add(&Block{Range: emptyAt(t.End), Tag: t.name, Attrs: slices.Clone(t.attrs), StartTag: t.Range})
	}
	if !t.empty {
		c.depth++
	}
}

func (c *splitter) end(r Range, vueEnd int32) {
	c.depth--
	if c.depth == 0 {
		block := c.Blocks[len(c.Blocks)-1]
		block.End = min(r.Start, vueEnd)
		block.Content = block.In(c.src)
	}
}

func (*splitter) expect(tokenCounts)    {}
func (*splitter) text(Range, bool)      {}
func (*splitter) comment(Range, string) {}
func (*splitter) skip(Range)            {}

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

// isForeign reports whether a <template> block is in another language or another file. A nil one is not.
func (b *Block) isForeign() bool {
	return b != nil && (b.Lang != "" && b.Lang != "html" || b.Src != "")
}

// locateTemplate returns the part of src that is a template, without outer whitespace, and the blocks of a component.
func (s *scanner) locateTemplate(src string, mode tree.Mode) (part Range, component *Descriptor) {
	if mode != tree.SFC {
		return trimmed(src, Range{End: int32(len(src))}), nil
	}
	component = s.split(src, aroundTemplate)
	block := component.Template
	if block == nil {
		return Range{}, component
	}
	// Start tags in the template are read again, unless it holds no HTML. Any other warning marks where the block ends.
	s.warnings.Warnings = slices.DeleteFunc(s.warnings.Warnings, func(d tree.Diagnostic) bool {
		return d.Code == UnfinishedStartTag && d.Start >= block.Start && d.Start < block.End
	})
	if block.isForeign() {
		return Range{}, component
	}
	return trimmed(src, block.Range), component
}
