package vue2

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// builder is the listener that makes a tree.
//
// All that an element's attributes mean is settled at its start tag, in one
// reading. Its end only gives it its content, and finds it a place.
type builder struct {
	*reporter
	memory
	scanner scanner
	syntax  syntax2.Reader

	src      string
	template Range // without outer whitespace
	comments bool
	condense bool

	root       *Element
	rootBlamed bool // only the first fault at the top level is reported
	inPre      bool // whitespace is kept

	frames  []frame        // the top level, and then the open elements
	pending []Node         // their content so far, outermost first
	held    []finding      // their faults, which wait for their ends
	aliases map[string]int // how many open loops have each alias; nil until a v-model asks

	// These serve one element or one text at a time.
	roles   roleIndex
	lists   lists
	scratch code

	// These count what grows by append. Of what serves one node, the largest counts.
	pendingGauge budget.Gauge[Node]
	heldGauge    budget.Gauge[finding]
	scratchGauge budget.Gauge[byte]
}

// frame is an element whose end has not come, or the top level.
type frame struct {
	el      *Element
	ownSlot *Attribute // a component's own v-slot, which all its children fill

	firstChild, firstHeld int32 // in pending and in held

	hasSlots   bool // scoped slots are among its pending nodes
	takesSlots bool // may be a component
	inLoop     bool // it or an element around it has v-for
}

// parse gives nil for a refusal.
func (b *builder) parse(src string, opts Options) *Root {
	if !b.admits(src) {
		return nil
	}
	b.src, b.comments, b.condense = src, opts.Comments == tree.KeepComments, opts.Whitespace == tree.Condense
	b.syntax.SetDelimiters(opts.Delimiters.Open, opts.Delimiters.Close)
	b.root, b.rootBlamed, b.inPre, b.aliases = nil, false, false, nil
	b.frames, b.pending, b.held = append(b.frames[:0], frame{}), b.pending[:0], b.held[:0]

	var component *Descriptor
	b.template, component = b.scanner.locateTemplate(src, opts.Mode)
	b.resetMemory()
	b.scanner.scan(src, b.template, inTemplate, b)
	if b.refusal != nil {
		return nil
	}
	return &Root{Range: Range{End: int32(len(src))}, Source: src, Element: b.root, Descriptor: component, WarningList: b.warnings, limits: b.limits}
}

func (b *builder) top() *frame { return &b.frames[len(b.frames)-1] }

// siblings returns the content that the innermost open element has so far.
func (b *builder) siblings() []Node { return b.pending[b.top().firstChild:] }

func (b *builder) start(t *startTag) {
	outer := b.top()
	el := b.elements.New()
	el.Range, el.vueEnd, el.Tag, el.Parent, el.Attrs = t.Range, t.End, t.name, outer.el, t.attrs
	if parent := outer.el; parent != nil {
		el.Namespace, el.Verbatim = parent.Namespace, parent.Verbatim
	}
	if el.Namespace == tree.NamespaceHTML {
		el.Namespace = namespaceOf(t)
	}
	f := frame{el: el, firstChild: int32(len(b.pending)), firstHeld: int32(len(b.held)),
		takesSlots: t.traits&reservedTag == 0, inLoop: outer.inLoop}

	if el.Plain = len(t.attrs) == 0; !el.Plain || t.traits&sideEffects != 0 {
		b.readTag(&f, t)
	}
	if b.root == nil {
		b.root = el
		b.judgeRoot(el)
	}
	b.inPre = b.inPre || el.Tag == "pre"
	if t.empty {
		b.finish(&f)
		return
	}
	b.frames = append(b.frames, f)
	b.countAlias(el, +1)
}

func namespaceOf(t *startTag) tree.Namespace {
	switch {
	case t.traits&svgTag != 0:
		return tree.NamespaceSVG
	case t.name == "math":
		return tree.NamespaceMathML
	}
	return tree.NamespaceHTML
}

func (b *builder) end(r Range, vueEnd int32) {
	f := b.top()
	b.frames = b.frames[:len(b.frames)-1]
	f.el.End, f.el.vueEnd = r.End, vueEnd
	b.countAlias(f.el, -1)
	b.finish(f)
}

// finish completes an element that is no longer open.
func (b *builder) finish(f *frame) {
	b.takeContent(f)
	b.attach(f.el)
	b.inPre = b.inPre && f.el.Tag != "pre"
}

func (b *builder) comment(r Range, text string) {
	if parent := b.top().el; parent != nil && b.comments {
		c := b.memory.comments.New()
		*c = Comment{Range: r, Content: text, Parent: parent}
		b.pending = append(b.pending, c)
	}
}

func (*builder) skip(Range) {}

func (b *builder) countAlias(el *Element, step int) {
	if b.aliases != nil && el.loops() {
		b.aliases[el.For.Alias] += step
	}
}

// loopsOver returns how many of el and the elements around it have v-for with this alias.
func (b *builder) loopsOver(el *Element, alias string) int {
	if b.aliases == nil {
		b.aliases = map[string]int{}
		for _, outer := range b.frames[1:] {
			b.countAlias(outer.el, +1)
		}
	}
	if el.loops() && el.For.Alias == alias {
		return b.aliases[alias] + 1
	}
	return b.aliases[alias]
}
