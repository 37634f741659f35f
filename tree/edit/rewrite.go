package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// rewriter carries out the plans in one walk over the tree. It writes the new
// source, and beside it a sketch of the tree that this source is meant to be.
type rewriter struct {
	Editor // a copy, whose plans are the ones not yet reached
	output
	habits
	want sketch
	none plan
}

func newRewriter(ed Editor) *rewriter {
	ed.plans = maps.Clone(ed.plans)
	return &rewriter{Editor: ed, output: newOutput(ed.root.Source), habits: observe(ed.root)}
}

func (w *rewriter) document() {
	in := context{top: true, namespace: w.opts.Namespace}
	w.nodes(w.root.Children, in)
	if appended := w.top.appended; len(appended) > 0 {
		l := line{own: strings.HasSuffix(w.src, "\n")}
		w.keep(w.root.End)
		w.contents(appended, l, in)
		w.write(l.next())
	}
	if len(w.plans) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(w.plans)), func(a, b tree.Range) int { return cmp.Compare(a.Start, b.Start) })
		w.fail(ErrOverlap, first.Start, "this node is edited, but lies in source that is removed or replaced")
	}
}

// take returns the plan for a node, and ticks it off.
func (w *rewriter) take(n tree.Node) *plan {
	p := w.plans[n.Span()]
	if p == nil {
		return &w.none
	}
	delete(w.plans, n.Span())
	changed := p.name != nil || p.value != nil || len(p.added) > 0 || len(p.splices) > 0
	if p.fate != kept && changed || p.fate == replaced && len(p.appended) > 0 {
		w.overlap(n.Span().Start)
	}
	return p
}

func (w *rewriter) nodes(nodes []tree.Node, in context) {
	for _, n := range nodes {
		if p := w.take(n); p == &w.none {
			w.node(n, p, in)
		} else {
			w.plannedNode(n, p, in)
		}
	}
}

// plannedNode writes what comes before, around, instead of and after a node.
func (w *rewriter) plannedNode(n tree.Node, p *plan, in context) {
	r := w.extent(n)
	l := w.lineOf(r, in)
	alone := len(p.before)+len(p.after)+len(p.wrappers) == 0
	if alone && p.fate == replaced && len(p.replacement) == 0 {
		w.drop(w.withLine(r, in))
		return
	}
	if e, ok := n.(*tree.Element); ok && p.fate == kept && len(p.after)+len(p.wrappers) > 0 && w.lacksEnd(e) {
		w.fail(ErrRefused, e.Start, "<%s> is never closed, so nothing can follow it", message.Clip(e.Tag))
	}
	if len(p.before) > 0 {
		w.keep(r.Start)
		w.contents(p.before, l, in)
		w.write(l.next())
	}

	inside, lines := in, []line{l}
	for _, wrapper := range slices.Backward(p.wrappers) {
		w.keep(r.Start)
		w.checkNotVoid(wrapper.Tag, r.Start)
		inside = w.startTag(wrapper, inside)
		lines = append(lines, w.wrappedLine(n, lines[len(lines)-1], inside))
		w.write(lines[len(lines)-1].next())
	}
	if p.fate == replaced {
		w.drop(r)
		w.contents(p.replacement, lines[len(lines)-1], inside)
	} else {
		inside.verbatim = inside.verbatim || !alone && p.fate == unwrapped // its lines are in use
		w.node(n, p, inside)
	}
	for i, wrapper := range p.wrappers {
		w.keep(r.End)
		if depth := len(p.wrappers) - i; lines[depth].own {
			w.write(lines[depth-1].next())
		}
		w.endTag(wrapper)
	}

	if len(p.after) > 0 {
		w.keep(r.End)
		w.write(l.next())
		w.contents(p.after, l, in)
	}
}

func (w *rewriter) lacksEnd(e *tree.Element) bool {
	return e.EndTag.Len() == 0 && !e.SelfClosing && !w.isVoid(e.Tag)
}

// wrappedLine returns the line of a node inside a wrapper that is on the line l.
// A node of several lines cannot move to the right, or its text would change.
func (w *rewriter) wrappedLine(n tree.Node, l line, inside context) line {
	e, ok := n.(*tree.Element)
	switch {
	case !ok || !l.own || inside.verbatim:
		return line{}
	case strings.Contains(e.In(w.src), "\n"):
		return l
	}
	return line{true, l.indent + w.step}
}

func (w *rewriter) node(node tree.Node, p *plan, in context) {
	if e, ok := node.(*tree.Element); ok {
		w.element(e, p, in)
		return
	}
	if len(p.splices) == 0 {
		w.want.addNodes([]tree.Node{node}, node.Span().Start)
		return
	}
	switch n := node.(type) {
	case *tree.Text:
		if in.raw {
			for _, s := range p.splices {
				w.checkRaw(s.meaning(), in, s.Start)
			}
			w.want.add(textMark, w.splice(n.Range, p.splices, nil, 0), n.Start)
		} else {
			escaping := w.textEscaping()
			w.want.add(textMark, w.splice(n.Range, p.splices, &escaping, entity.InText), n.Start)
		}
	case *tree.Interpolation:
		escaping := w.expressionEscaping()
		w.want.add(interpolationMark, w.splice(n.Expression.Range, p.splices, &escaping, entity.InText), n.Start)
	case *tree.Comment:
		w.want.add(commentMark, w.splice(n.Body.Range, p.splices, nil, 0), n.Start)
	}
}

func (w *rewriter) element(e *tree.Element, p *plan, in context) {
	if p.fate == unwrapped {
		start := e.StartTag
		if in.verbatim && w.dropsNewline(e.Tag, e.Namespace) {
			start.End += newlineLen(w.src[start.End:e.End]) // or it would become content
		}
		w.drop(w.withLine(start, in))
		w.nodes(e.Children, in)
		w.appendTo(e, p, in)
		w.drop(w.withLine(e.EndTag, in))
		return
	}
	tag := e.Tag
	if p.name != nil {
		tag = *p.name
		w.checkName(tag, e.Start)
		w.drop(e.NameRange())
		w.write(tag)
	}
	if len(p.appended) > 0 || p.name != nil && len(e.Children) > 0 {
		w.checkNotVoid(tag, e.Start)
	}
	w.want.open(tag, w.togglesPre(e, p), e.Start)
	w.attributes(e, p)

	// An element with no end tag gets one if it is to have content, or is void no more.
	needsEnd := e.SelfClosing && len(p.appended) > 0 || !e.SelfClosing && w.isVoid(e.Tag) && !w.isVoid(tag)
	if needsEnd && e.SelfClosing {
		slash := e.Start + int32(strings.LastIndexByte(e.StartTag.In(w.src), '/'))
		w.drop(tree.Range{Start: w.spaceBefore(slash), End: e.StartTag.End - 1})
	}
	w.keep(e.StartTag.End)
	if w.dropsNewline(tag, e.Namespace) && (needsEnd || e.End > e.StartTag.End) {
		if n := newlineLen(w.src[e.StartTag.End:e.End]); n > 0 {
			w.keep(e.StartTag.End + n)
		} else {
			w.swallowed = len(w.text)
		}
	}

	inside := w.enter(in, tag, langOf(e), e.Namespace)
	w.nodes(e.Children, inside)
	w.appendTo(e, p, inside)
	w.want.close(e.EndTag.Start)
	switch {
	case needsEnd:
		w.write("</" + tag + ">")
	case p.name != nil && e.EndName.Len() > 0:
		w.drop(e.EndName)
		w.write(tag)
	}
}

func (w *rewriter) appendTo(e *tree.Element, p *plan, inside context) {
	if len(p.appended) == 0 {
		return
	}
	l := w.childLine(e, inside)
	if l.own {
		w.keep(w.spaceBefore(e.EndTag.Start))
	} else {
		w.keep(e.EndTag.Start)
	}
	w.write(l.next())
	w.contents(p.appended, l, inside)
}
