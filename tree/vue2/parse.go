package vue2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
)

// Parse builds the tree of a template. A faulty one gives a tree and an error.
func Parse(src string, opts Options) (*Root, error) {
	b := new(builder)
	root, err := b.parse(src, opts)
	if err != nil {
		return nil, err
	}
	return root, b.err()
}

// builder turns the events of the HTML pass into a tree.
type builder struct {
	reporter
	memory
	src        string
	opts       Options
	delimiters delimiters
	template   Range  // without outer whitespace
	foreign    *Block // the <template> block, if it holds no HTML

	root       *Element
	rootBlamed bool // only the first error about the root is reported
	inVPre     bool
	inPre      bool

	open    []openElement
	pending []Node         // the children of all open elements, outermost first
	loops   int            // how many open elements have v-for
	aliases map[string]int // how many open loops have each alias; nil until a v-model asks

	// These serve one element or one text at a time.
	roles   roleIndex
	scratch code

	// The first backing arrays, to spare small templates some allocations.
	firstOpen    [12]openElement
	firstPending [24]Node
	firstScratch [128]byte
}

type openElement struct {
	*Element
	firstChild int  // in pending
	component  bool // may be a component, and so take slots
}

// parse returns an error only for a refusal.
func (b *builder) parse(src string, opts Options) (*Root, error) {
	b.opts, b.limits, b.delimiters = opts, opts.Limits.WithDefaults(), newDelimiters(opts.Delimiters)
	template, foreign, err := locateTemplate(src, opts, &b.reporter)
	if err != nil {
		return nil, err
	}
	b.src, b.template, b.foreign = src, template, foreign
	b.open, b.pending, b.scratch = b.firstOpen[:0], b.firstPending[:0], b.firstScratch[:0]
	b.expect(template.In(src))
	if err := new(scanner).scan(src, template, inTemplate, &b.reporter, b.handle); err != nil {
		return nil, err
	}
	return &Root{Range: Range{End: int32(len(src))}, Source: src, Element: b.root, Tips: b.tips, limits: b.limits}, nil
}

func (b *builder) handle(e Event) bool {
	switch e.Kind {
	case StartEvent:
		b.start(&e)
	case EndEvent:
		b.end(&e)
	case TextEvent:
		b.text(&e)
	case CommentEvent:
		if parent := b.parent(); parent != nil && b.opts.Comments {
			c := b.comments.New()
			*c = Comment{Range: e.Range, Content: e.Text, Parent: parent}
			b.pending = append(b.pending, c)
		}
	}
	return true
}

func (b *builder) parent() *Element {
	if len(b.open) == 0 {
		return nil
	}
	return b.open[len(b.open)-1].Element
}

// siblings returns the children that the innermost open element has so far.
func (b *builder) siblings() []Node { return b.pending[b.open[len(b.open)-1].firstChild:] }

func (b *builder) start(e *Event) {
	el := b.elements.New()
	el.Range, el.vueEnd, el.Tag, el.Parent = e.Range, e.End, e.Tag, b.parent()
	switch {
	case el.Parent != nil && el.Parent.Namespace != tree.NamespaceHTML:
		el.Namespace = el.Parent.Namespace
	case e.traits&svgTag != 0:
		el.Namespace = tree.NamespaceSVG
	case el.Tag == "math":
		el.Namespace = tree.NamespaceMathML
	}
	b.setAttrs(el, e.Attrs)
	if e.oddNames {
		b.checkNames(el)
	}
	b.checkForbidden(el)
	if el.Tag == "input" {
		el = b.branchOnType(el)
	}

	if !b.inVPre && b.roles.take(rolePre) != nil {
		el.Pre, b.inVPre = true, true
	}
	b.inPre = b.inPre || el.Tag == "pre"
	if b.inVPre {
		b.keepVerbatim(el)
	} else if el.Origin == Written {
		b.readLoop(el)
		b.readCondition(el)
		el.Once = b.roles.take(roleOnce) != nil
	}
	if b.root == nil {
		b.root = el
		b.checkRoot(el)
	}
	if e.Empty {
		b.close(el, len(b.pending))
		return
	}
	b.open = append(b.open, openElement{el, len(b.pending), b.maybeComponent(e.traits)})
	b.countLoop(el, +1)
}

func (b *builder) end(e *Event) {
	top := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	b.countLoop(top.Element, -1)
	top.End, top.vueEnd = e.End, e.vueEnd
	b.roles.load(top.Attrs)
	b.close(top.Element, top.firstChild)
}

func (b *builder) countLoop(el *Element, step int) {
	if el.For == nil {
		return
	}
	b.loops += step
	if b.aliases != nil && el.loops() {
		b.aliases[el.For.Alias] += step
	}
}

// close finishes an element whose attributes are in b.roles, and hands it to its parent.
func (b *builder) close(el *Element, firstChild int) {
	if len(b.pending) > firstChild {
		b.adoptChildren(el, b.pending[firstChild:])
		b.pending = b.pending[:firstChild]
	}
	if !b.inVPre && el.Origin == Written {
		b.interpret(el)
	}
	el.Children = b.trimEnd(el.Children) // a scoped slot may have hidden a last space

	isElse := el.Else || el.ElseIf != ""
	switch {
	case el.Parent == nil && el != b.root:
		b.addRoot(el, isElse)
	case el.Parent == nil || el.Forbidden:
	case isElse:
		b.addElse(el)
	default:
		b.pending = append(b.pending, el)
	}
	b.inVPre = b.inVPre && !el.Pre
	b.inPre = b.inPre && el.Tag != "pre"
}

// adoptChildren sorts nodes into el's children and its scoped slots.
func (b *builder) adoptChildren(el *Element, nodes []Node) {
	children := nodes[:0]
	for _, n := range b.trimEnd(nodes) {
		if slot, ok := n.(*Element); ok && slot.SlotScope != "" {
			el.ScopedSlots = append(el.ScopedSlots, slot)
		} else {
			children = append(children, n)
		}
	}
	el.Children = store(&b.nodes, children)
	if len(el.ScopedSlots) > 1 {
		el.ScopedSlots = asObject(el.ScopedSlots, slotKey)
	}
}

func (b *builder) trimEnd(nodes []Node) []Node {
	for !b.inPre && len(nodes) > 0 && isOneSpace(nodes[len(nodes)-1]) {
		nodes = nodes[:len(nodes)-1]
	}
	return nodes
}

// isOneSpace holds for the comment "<!-- -->" too, as Vue looks only at a node's text.
func isOneSpace(n Node) bool {
	switch n := n.(type) {
	case *Text:
		return n.Content == " "
	case *Comment:
		return n.Content == " "
	}
	return false
}

func (b *builder) addRoot(el *Element, isElse bool) {
	if isElse && b.root.Branches != nil {
		b.checkRoot(el)
		b.root.Branches = append(b.root.Branches, Branch{el.ElseIf, el})
		return
	}
	p := atTag(el)
	p.related = tagRange(b.root)
	b.blameRoot(MultipleRoots, p, "<%s> is a second root and is dropped; wrap the roots in one element, or chain them with v-if and v-else", el.Tag)
}

func (b *builder) checkRoot(el *Element) {
	if el.Tag == "slot" || el.Tag == "template" {
		b.blameRoot(InvalidRootTag, atTag(el), "<%s> can render any number of nodes, so it cannot be the root; wrap it in an element", el.Tag)
	}
	if loop := b.roles.find(roleFor); loop != nil {
		b.blameRoot(LoopOnRoot, atAttr(el, loop), "v-for would repeat the root <%s>; wrap it in an element", el.Tag)
	}
}

func (b *builder) blameRoot(code tree.Code, p place, format string, texts ...string) {
	if !b.rootBlamed {
		b.rootBlamed = true
		b.report(code, p, format, texts...)
	}
}

// addElse joins el to the chain of the element before it, and drops what lies between them.
func (b *builder) addElse(el *Element) {
	for siblings := b.siblings(); len(siblings) > 0; siblings = b.siblings() {
		last := siblings[len(siblings)-1]
		if head, ok := last.(*Element); ok {
			if head.Branches == nil {
				break
			}
			head.Branches = append(head.Branches, Branch{el.ElseIf, el})
			return
		}
		if !isOneSpace(last) {
			b.report(TextBetweenBranches, atNode(last),
				`"%s" is dropped, as it stands between the branches of a v-if`, trim(last.Span().In(b.src)))
		}
		b.pending = b.pending[:len(b.pending)-1]
	}
	name, r := "v-else", roleElse
	if el.ElseIf != "" {
		name, r = "v-else-if", roleElseIf
	}
	b.report(ElseWithoutIf, atAttr(el, b.roles.find(r)), "<%s %s> is dropped, as the element before it has no v-if", el.Tag, name)
}

// setAttrs gives el its attributes, and loads them into b.roles.
func (b *builder) setAttrs(el *Element, attrs []Attribute) {
	el.Attrs = attrs
	var latest map[string]int
	if len(attrs) > few {
		latest = make(map[string]int, len(attrs))
	}
	for i := range attrs {
		a := &attrs[i]
		if a.Consumed { // by the element of which this is a TypeBranch
			a.role = noRole
			continue
		}
		a.role = roleOf(a.Name)
		earlier := i - 1
		if latest != nil {
			earlier, latest[a.Name] = latest[a.Name]-1, i+1
		}
		for earlier >= 0 && attrs[earlier].Name != a.Name {
			earlier--
		}
		if earlier < 0 || attrs[earlier].Consumed {
			continue
		}
		attrs[earlier].Overridden = true
		if attrs[earlier].Value != "" {
			b.report(DuplicateAttribute, place{a.Range, attrs[earlier].Range, vueRangeOf(a)}, `<%s> has "%s" twice`, el.Tag, a.Name)
		}
	}
	b.roles.load(attrs)
}

// checkNames reports the characters that only brackets can bring into a name.
func (b *builder) checkNames(el *Element) {
	for i := range el.Attrs {
		a := &el.Attrs[i]
		if strings.ContainsAny(a.Name, `"'<>/`) || strings.ContainsFunc(a.Name, jstext.IsSpace) {
			r := Range{Start: a.Start + int32(strings.IndexByte(a.Name, '[')), End: a.Start + int32(len(a.Name))}
			b.report(InvalidDynamicArgument, place{at: r, vue: vueRange{r, a, true}},
				`"%s" has whitespace, a quote, "<", ">" or "/" in its name; move the expression to a computed property`, a.Name)
		}
	}
}

func (b *builder) checkForbidden(el *Element) {
	if el.Tag == "script" {
		kind := b.roles.value(roleType)
		el.Forbidden = kind == "" || kind == "text/javascript"
	}
	if el.Forbidden = el.Forbidden || el.Tag == "style"; el.Forbidden {
		b.report(ForbiddenTag, atTag(el), "<%s> has side effects and does not belong in a template; make it a block of the component", el.Tag)
	}
}

// maybeComponent judges the element in b.roles, whose tag has the given traits.
func (b *builder) maybeComponent(tag traits) bool {
	if b.roles.hasAnyForm(roleIs) {
		if b.roles.isBound(roleIs) {
			return true
		}
		if is := b.roles.value(roleIs); is != "" {
			return !isReserved(is)
		}
	}
	return tag&reservedTag == 0
}
