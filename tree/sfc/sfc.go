// Package sfc splits a Vue 3 single-file component into its blocks, as
// @vue/compiler-sfc does. Every range counts from the start of the file.
package sfc

import (
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

// Descriptor is a component's blocks. As in Vue, it lacks the second of two
// blocks that may occur once, and blank blocks other than the template that
// have no src. Root has them all.
type Descriptor struct {
	Root *tree.Root // the whole file

	Template     *Block // its nodes are Template.Element.Children
	Script       *Block
	ScriptSetup  *Block
	Styles       []*Block
	CustomBlocks []*Block

	// CSSVars has the argument of each v-bind() in the styles, without its
	// quotes. An expression that is used twice is listed twice.
	CSSVars []tree.Piece

	Slotted bool // a scoped style uses :slotted()
}

// Block is a top-level element. Its range is that of its content.
type Block struct {
	tree.Range
	Element *tree.Element

	// Content is the text as written, except that a template in Pug is dedented.
	Content string

	Lang, Src string // the attributes of those names
}

// Attr returns the value of an attribute, such as "scoped" or "generic", and
// whether the block has it. Of two, the last counts. A block that the file lacks has none.
func (b *Block) Attr(name string) (value string, ok bool) {
	if b == nil {
		return "", false
	}
	if a := lastAttr(b.Element, name); a != nil {
		return a.Value, true
	}
	return "", false
}

func lastAttr(e *tree.Element, name string) *tree.Attribute {
	for i := len(e.Attrs) - 1; i >= 0; i-- {
		if a := &e.Attrs[i]; a.Directive == nil && a.Name == name {
			return a
		}
	}
	return nil
}

// Parse reads a component, whatever opts.Mode is. Its errors are those of
// [tree.Parse]: a *tree.ErrorList comes with a descriptor, and any other does not.
func Parse(src string, opts tree.Options) (_ *Descriptor, err error) {
	b := new(builder)
	stage := b.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	opts.Mode = tree.SFC
	root, err := tree.Parse(src, opts)
	return b.describe(root, err, opts)
}

// Split is Parse for those who need only the blocks: it builds no nodes inside
// the template. Packages edit and expr need those, and so a tree from Parse.
func Split(src string) (*Descriptor, error) {
	return Parse(src, tree.Options{BlocksOnly: true})
}

// A Parser reuses its memory from one component to the next. The zero value is
// ready. It is not safe for concurrent use.
type Parser struct {
	tree    tree.Parser
	builder builder
}

// Parse is like the function [Parse], but its result is valid only until the next call.
func (p *Parser) Parse(src string, opts tree.Options) (_ *Descriptor, err error) {
	stage := p.builder.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	opts.Mode = tree.SFC
	root, err := p.tree.Parse(src, opts)
	return p.builder.describe(root, err, opts)
}

// Mask returns the file with a space for every byte outside the given blocks,
// line ends excepted. What a script or style linter finds in it is at the right
// byte offset, line and byte column in the component. Nil blocks are ignored.
func (d *Descriptor) Mask(keep ...*Block) string {
	if d == nil {
		return ""
	}
	masked := []byte(d.Root.Source)
	for i, c := range masked {
		if c != '\n' && c != '\r' {
			masked[i] = ' '
		}
	}
	for _, b := range keep {
		if b != nil {
			copy(masked[b.Start:], b.In(d.Root.Source))
		}
	}
	return string(masked)
}

// builder makes a Descriptor from a tree.
type builder struct {
	Descriptor
	blocks []Block
	errors tree.ErrorList
	limits tree.Limits
	meter  budget.Meter
}

// describe takes the results of parsing with opts.
func (b *builder) describe(root *tree.Root, err error, opts tree.Options) (*Descriptor, error) {
	if root == nil {
		return nil, err
	}
	b.Descriptor = Descriptor{Root: root, Styles: b.Styles[:0], CustomBlocks: b.CustomBlocks[:0]}
	b.blocks, b.errors, b.limits = b.blocks[:0], tree.ErrorList{}, opts.Limits.WithDefaults()
	if err != nil {
		if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
			b.errors = *list
		}
	}
	for _, node := range root.Children {
		if e, ok := node.(*tree.Element); ok && (e.Tag == "template" || lastAttr(e, "src") != nil || !b.isBlank(e, opts)) {
			b.add(e)
		}
	}
	b.checkScripts()
	if t := b.Template; t != nil && (t.Lang == "pug" || t.Lang == "jade") {
		t.Content = dedent(t.Content)
	}
	if err := b.readStyles(); err != nil {
		return nil, err
	}
	return &b.Descriptor, b.errors.Err()
}

// isBlank looks at what the element holds, which for an unclosed one is more than its Block.
func (b *builder) isBlank(e *tree.Element, opts tree.Options) bool {
	if opts.BlocksOnly {
		return jstext.TrimStart(b.Root.Source[e.StartTag.End:max(e.StartTag.End, e.EndTag.Start)]) == ""
	}
	for _, child := range e.Children {
		if text, ok := child.(*tree.Text); !ok || jstext.TrimStart(text.Content) != "" {
			return false
		}
	}
	return true
}

func (b *builder) add(e *tree.Element) {
	budget.SpendOn[[2]Block](budget.In(&b.limits).Account(), 1) // earlier copies stay in use as the list grows
	b.blocks = append(b.blocks, Block{Range: e.Block, Element: e, Content: e.Block.In(b.Root.Source)})
	block := &b.blocks[len(b.blocks)-1]
	block.Lang, _ = block.Attr("lang")
	block.Src, _ = block.Attr("src")
	switch e.Tag {
	case "template":
		if b.addOnce(&b.Template, block, "<template>") {
			b.forbid(block, "functional", FunctionalTemplate,
				"Vue 3 has no functional templates: remove the functional attribute")
		}
	case "script":
		if lastAttr(e, "setup") != nil {
			b.addOnce(&b.ScriptSetup, block, "<script setup>")
		} else {
			b.addOnce(&b.Script, block, "<script>")
		}
	case "style":
		b.Styles = append(b.Styles, block)
		b.forbid(block, "vars", StyleVars,
			"<style> no longer takes vars: remove the attribute, and write v-bind(name) in the CSS")
	default:
		b.CustomBlocks = append(b.CustomBlocks, block)
	}
}

// dedent removes the indentation that all lines but the blank ones share.
func dedent(text string) string {
	shared := len(text)
	for line := range lines(text) {
		if rest := jstext.TrimStart(line); rest != "" {
			shared = min(shared, utf8.RuneCountInString(line[:len(line)-len(rest)]))
		}
	}
	var b strings.Builder
	b.Grow(len(text) + 1)
	for line := range lines(text) {
		b.WriteString(dropRunes(line, shared))
		b.WriteByte('\n')
	}
	return b.String()[:b.Len()-1]
}

// lines yields what lies between the newlines, without a list that is 16 times the size of the text.
func lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, more := text, true; more; {
			var line string
			if line, rest, more = strings.Cut(rest, "\n"); !yield(line) {
				return
			}
		}
	}
}

func dropRunes(text string, n int) string {
	for at := range text {
		n--
		if n < 0 {
			return text[at:]
		}
	}
	return ""
}
