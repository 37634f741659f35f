// Package edit changes a Vue 3 template in place. No byte outside the edits
// changes, and the edits follow the file's quotes, indentation and line ends.
//
// New text and values are escaped, so that they stay text. The result is parsed
// before it is handed over, and is refused unless it is the tree that was asked for
// and has no new syntax error in its markup, expressions, scripts or styles.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/given"
)

// The errors of Apply and Edits wrap one of these, or tree.ErrLimit.
var (
	// ErrOverlap is for two edits of the same source, or an edit inside a node that is removed or replaced.
	ErrOverlap = errors.New("edits overlap")

	// ErrRefused is for an edit that cannot be written so that Vue reads it as it was meant.
	ErrRefused = errors.New("edit refused")
)

// Edit replaces a range of the original source with text.
type Edit struct {
	tree.Range
	Text string
}

// An Editor collects edits of one tree, which it leaves unchanged. So every
// node, name and range given to it refers to the source as it was parsed.
// Its methods keep the first error for Apply or Edits.
//
// A text node is edited without its outer whitespace, unless it has nothing else.
type Editor struct {
	root  *tree.Root
	opts  tree.Options
	plans map[tree.Range]*plan // by the node's range, so that a copy of an attribute will do
	top   plan                 // for the root
	err   error

	attrs map[*tree.Element]map[string][]*tree.Attribute // of elements with many, by stem
}

// plan is what is to become of a node.
type plan struct {
	fate          fate
	replacement   []Content
	before, after []Content
	wrappers      []Element // the innermost first
	appended      []Content
	name          *string
	value         *string
	added         []Attr
	splices       []splice
}

type fate uint8

const (
	kept fate = iota
	replaced
	unwrapped
)

// New returns an Editor for a tree. Options that are zero are taken to be as they were when it was parsed.
// Expressions are checked as package expr does, unless opts has a CheckExpression of its own.
func New(root *tree.Root, opts tree.Options) *Editor {
	opts = given.Options(root, opts)
	ed := &Editor{root: root, opts: opts, plans: map[tree.Range]*plan{}, attrs: map[*tree.Element]map[string][]*tree.Attribute{}}
	if root == nil {
		ed.root, ed.err = new(tree.Root), fmt.Errorf("%w: the tree is nil", ErrRefused)
	}
	ed.opts.Delimiters.Open = cmp.Or(opts.Delimiters.Open, "{{")
	ed.opts.Delimiters.Close = cmp.Or(opts.Delimiters.Close, "}}")
	if opts.BlocksOnly {
		ed.err = fmt.Errorf("%w: a tree from sfc.Split, or with BlocksOnly, lacks the nodes inside its blocks: parse the file with sfc.Parse", ErrRefused)
	}
	return ed
}

// Rename changes an element's name in both of its tags.
func (ed *Editor) Rename(e *tree.Element, tag string) {
	if p := ed.planFor(e); p != nil {
		ed.setOnce(&p.name, tag, e)
	}
}

// RenameAttr changes the whole name of an attribute or directive, such as
// ":title.sync" to "v-model:title". Its value stays as it is written. One that
// the old name implied, as ":text-color" does "textColor", is written out.
func (ed *Editor) RenameAttr(a *tree.Attribute, name string) {
	if p := ed.planFor(a); p != nil {
		ed.setOnce(&p.name, name, a)
	}
}

// SetAttr sets the value of the attribute or directive that has this name and
// these modifiers, in any spelling. If e has none, it is added after the others,
// as a bare name if the value is empty.
func (ed *Editor) SetAttr(e *tree.Element, name, value string) {
	if !ed.present(e) {
		return
	}
	for a := range ed.candidates(e, name) {
		if a.Name == name || a.Is(name) && strings.Count(a.Name, ".") == strings.Count(name, ".") {
			if p := ed.planFor(a); p != nil {
				ed.setOnce(&p.value, value, a)
			}
			return
		}
	}
	p := ed.planFor(e)
	p.added = append(p.added, Attr{name, value})
}

// Remove removes a node or an attribute, with its line if it is alone there.
func (ed *Editor) Remove(n tree.Node) {
	if p := ed.planFor(n); p != nil {
		ed.setFate(p, replaced, n)
	}
}

// Replace puts content in the place of a node.
func (ed *Editor) Replace(n tree.Node, content ...Content) {
	if p := ed.planForChild(n); p != nil {
		ed.setFate(p, replaced, n)
		p.replacement = slices.Clone(content)
	}
}

// InsertBefore puts content before a node, on a line of its own if the node has one.
func (ed *Editor) InsertBefore(n tree.Node, content ...Content) {
	if p := ed.planForChild(n); p != nil {
		p.before = append(p.before, content...)
	}
}

// InsertAfter puts content after a node, on a line of its own if the node has one.
func (ed *Editor) InsertAfter(n tree.Node, content ...Content) {
	if p := ed.planForChild(n); p != nil {
		p.after = append(p.after, content...)
	}
}

// Append puts content at the end of an element, or at the end of the source if e is nil.
func (ed *Editor) Append(e *tree.Element, content ...Content) {
	p := &ed.top
	if e != nil {
		p = ed.planFor(e)
	}
	if p != nil {
		p.appended = append(p.appended, content...)
	}
}

// Wrap puts a new element around a node, and around any earlier wrapper of it.
// The node's inner lines keep their indentation.
func (ed *Editor) Wrap(n tree.Node, tag string, attrs ...Attr) {
	if p := ed.planForChild(n); p != nil {
		p.wrappers = append(p.wrappers, Element{Tag: tag, Attrs: slices.Clone(attrs)})
	}
}

// Unwrap removes an element's tags and keeps its content as it is written.
func (ed *Editor) Unwrap(e *tree.Element) {
	if p := ed.planFor(e); p != nil {
		ed.setFate(p, unwrapped, e)
	}
}

// Apply returns the source with all edits, or an error and none of them.
func (ed *Editor) Apply() (string, error) {
	text, _, err := ed.result()
	return text, err
}

// Edits returns what Apply would change, in order. No two of the ranges touch.
func (ed *Editor) Edits() ([]Edit, error) {
	_, edits, err := ed.result()
	return edits, err
}

func (ed *Editor) result() (_ string, _ []Edit, err error) {
	if ed.err != nil {
		return "", nil, ed.err
	}
	if len(ed.plans) == 0 && len(ed.top.appended) == 0 {
		return ed.root.Source, nil, nil
	}
	w := newRewriter(*ed)
	stage := new(budget.Meter).Begin(budget.In(&w.opts.Limits), w.opts.Limits.MemoryBytes)
	defer stage.End(&err)
	w.want.gauge.Start(stage.Account)
	w.document()
	text, edits := w.finish()
	if w.err == nil {
		w.verify(text)
	}
	if w.err != nil {
		return "", nil, w.err
	}
	return text, edits, nil
}

// present reports whether n is a node of the tree, and not the nil of a search that found nothing.
func (ed *Editor) present(n tree.Node) bool {
	switch n {
	case nil, (*tree.Element)(nil), (*tree.Attribute)(nil), (*tree.Text)(nil), (*tree.Interpolation)(nil), (*tree.Comment)(nil):
		ed.err = cmp.Or(ed.err, fmt.Errorf("%w: the node is nil", ErrRefused))
		return false
	}
	if _, isRoot := n.(*tree.Root); isRoot {
		ed.err = cmp.Or(ed.err, fmt.Errorf("%w: the root can only be appended to", ErrRefused))
		return false
	}
	if !ed.owns(n) {
		ed.fail(ErrRefused, n.Span().Start, "the node is not one of this editor's tree")
		return false
	}
	return true
}

// planFor returns nil if n cannot be edited.
func (ed *Editor) planFor(n tree.Node) *plan {
	if !ed.present(n) {
		return nil
	}
	p := ed.plans[n.Span()]
	if p == nil {
		p = new(plan)
		ed.plans[n.Span()] = p
	}
	return p
}

// planForChild is planFor for the edits that make no sense inside a tag.
func (ed *Editor) planForChild(n tree.Node) *plan {
	if a, ok := n.(*tree.Attribute); ok && a != nil {
		ed.fail(ErrRefused, a.Start, "the attribute %s cannot give way to content: use SetAttr or RenameAttr", message.Clip(a.Name))
		return nil
	}
	return ed.planFor(n)
}

func (ed *Editor) setOnce(field **string, text string, n tree.Node) {
	if *field != nil {
		ed.overlap(n.Span().Start)
	}
	*field = &text
}

func (ed *Editor) setFate(p *plan, f fate, n tree.Node) {
	if p.fate != kept {
		ed.overlap(n.Span().Start)
	}
	p.fate = f
}

func (ed *Editor) overlap(at int32) { ed.fail(ErrOverlap, at, "this source is changed twice") }

func (ed *Editor) fail(kind error, at int32, format string, args ...any) {
	if ed.err == nil {
		place := lexer.NewLines(ed.root.Source).PositionUTF16(at)
		ed.err = fmt.Errorf("%v: %w: %s", place, kind, fmt.Sprintf(format, args...))
	}
}
