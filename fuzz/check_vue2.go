package fuzz

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func (j *judge) vue2(in Input) {
	opts := in.Vue2Options()
	root, parseErr := vue2.Parse(j.src, opts)
	if _, ok := j.outcome(root != nil, parseErr, opts.Limits); !ok {
		return
	}
	events, err := scan(j.src, opts)
	list, _ := j.outcome(true, err, opts.Limits)
	elements := j.events(events, list)
	if opts.Mode != tree.SFC { // the lexer knows no components
		j.eventTokens(events, slices.Collect(lexer.Tokens(j.src, in.LexerOptions())))
	}
	j.vue2Tree(root, elements)

	var printed strings.Builder
	_ = vue2.Print(&printed, j.src, opts) // its error is that of Scan
	j.claim(printed.String() == j.src, roundTrip, "the events print as %q", printed.String())
}

func scan(src string, opts vue2.Options) (events []vue2.Event, err error) {
	err = vue2.Scan(src, opts, func(e vue2.Event) bool {
		e.Attrs = slices.Clone(e.Attrs)
		events = append(events, e)
		return true
	})
	return events, err
}

// events claims that events tile the source and pair up. It returns the range of each element by its start.
func (j *judge) events(events []vue2.Event, list *tree.ErrorList) map[int32]tree.Range {
	var open []vue2.Event
	elements, at := map[int32]tree.Range{}, int32(0)
	for i, e := range events {
		if !j.claim(e.Start == at, roundTrip, "an event at %v follows one that ends at %d", e.Range, at) || !j.inside(e.Range, j.whole(), "an event") {
			break
		}
		at = e.End
		switch e.Kind {
		case vue2.TextEvent:
			j.covers(e.Range, e.Text, "the text")
		case vue2.StartEvent:
			elements[e.Start] = e.Range
			if !e.Empty {
				open = append(open, e)
			}
		case vue2.EndEvent:
			if !j.claim(len(open) > 0 && open[len(open)-1].Tag == e.Tag, stack, "</%s> at %v does not end the innermost open element", e.Tag, e.Range) {
				break
			}
			start := open[len(open)-1]
			open, elements[start.Start] = open[:len(open)-1], tree.Range{Start: start.Start, End: e.End}
			if e.Len() == 0 && !endsQuietly(e, events[i+1:]) {
				j.reported(list, vue2.MissingEndTag, start.Start)
			}
		}
	}
	j.claim(int(at) == len(j.src), roundTrip, "the events end at %d of %d bytes", at, len(j.src))
	j.claim(len(open) == 0, stack, "%d elements never end", len(open))
	return elements
}

// endsQuietly reports whether Vue 2 lets an element do without its end tag: a
// start tag closes it, as in <li><li>, or it is made up, or it holds raw text.
func endsQuietly(end vue2.Event, later []vue2.Event) bool {
	next := slices.IndexFunc(later, func(e vue2.Event) bool { return e.Kind != vue2.EndEvent || e.Len() > 0 })
	return end.Stray || next >= 0 && later[next].Kind == vue2.StartEvent ||
		slices.Contains([]string{"script", "style", "textarea"}, jstext.Lower(end.Tag))
}

// eventTokens claims that the lexer alone finds the start tags and attributes that the events have.
func (j *judge) eventTokens(events []vue2.Event, tokens []lexer.Token) {
	var fromEvents, fromTokens []int32
	for _, e := range events {
		if e.Kind == vue2.StartEvent && !e.Stray {
			fromEvents = append(fromEvents, e.Start)
			for _, a := range e.Attrs {
				fromEvents = append(fromEvents, a.Start)
			}
		} else if e.Kind == vue2.CommentEvent {
			fromEvents = append(fromEvents, e.End)
		}
	}
	for _, t := range tokens {
		switch t.Kind {
		case lexer.StartTag, lexer.AttrName:
			fromTokens = append(fromTokens, t.Start)
		case lexer.CommentClose:
			fromTokens = append(fromTokens, t.End)
		}
	}
	j.claim(slices.Equal(fromEvents, fromTokens), sameTokens, "tags, attributes and comments are at %v, and their tokens at %v", fromEvents, fromTokens)
}

// vue2Tree claims that ranges nest, and that each written element is one that the events have.
func (j *judge) vue2Tree(root *vue2.Root, elements map[int32]tree.Range) {
	j.diagnostics(root.Warnings)
	type level struct {
		room    tree.Range
		element *vue2.Element
	}
	open := []level{{room: j.whole()}}
	vue2.Inspect(root, func(node vue2.Node) bool {
		if node == nil {
			open = open[:len(open)-1]
			return true
		}
		top := &open[len(open)-1]
		e, _ := node.(*vue2.Element)
		switch n := node.(type) {
		case *vue2.Attribute:
			if n.Len() > 0 && j.next(n.Range, &top.room, "an attribute") {
				j.claim(strings.HasPrefix(n.In(j.src), n.Name), ranges, "the attribute %s is not at %v", n.Name, n.Range)
			}
		case *vue2.Element:
			j.vue2Element(n, &top.room, elements)
			j.vue2Parent(n.Range, n.Parent, top.element)
		case *vue2.Text:
			_ = j.next(n.Range, &top.room, "a text") && j.vue2Parent(n.Range, n.Parent, top.element)
		case *vue2.DynamicText:
			_ = j.next(n.Range, &top.room, "a text") && j.vue2Parent(n.Range, n.Parent, top.element)
		case *vue2.Comment:
			_ = j.next(n.Range, &top.room, "a comment") && j.vue2Parent(n.Range, n.Parent, top.element)
		}
		if j.err == nil {
			open = append(open, level{node.Span(), e})
		}
		return j.err == nil
	})
}

func (j *judge) vue2Element(e *vue2.Element, room *tree.Range, elements map[int32]tree.Range) {
	if e.Origin == vue2.Written {
		j.next(e.Range, room, "an element")
	}
	j.claim(elements[e.Start] == e.Range, stack, "<%s> is at %v, and its events at %v", e.Tag, e.Range, elements[e.Start])
}

func (j *judge) vue2Parent(node tree.Range, parent, innermost *vue2.Element) bool {
	// What Vue makes up has the range of the element that it is made from, and stands in for it.
	same := parent == innermost || parent != nil && innermost != nil && parent.Range == innermost.Range
	return j.claim(same, stack, "the parent of the node at %v is not the element that it lies in", node)
}

// CheckCompiler checks that vue2.Compile gives what its three stages give, and
// that generating code leaves the tree as it is. For Vue 3 it checks, in each
// mode, that the code is a valid module in which no text has become code, and
// that a reused compiler gives what a new one does.
func CheckCompiler(in Input) error {
	j, opts := newJudge(in.Source), in.Vue2Options()
	if in.Dialect != lexer.Vue2 {
		if in.Options.Mode == tree.SFC {
			j.component(in)
		} else {
			j.template(in)
		}
		return j.err
	}
	result, err := vue2.Compile(j.src, opts)
	if _, ok := j.outcome(result != nil, err, opts.Limits); !ok {
		return j.err
	}
	j.diagnostics(result.Warnings)
	root, _ := vue2.Parse(j.src, opts)
	vue2.Optimize(root)
	j.stages(result, root)
	return j.err
}

// stages compares a result with an optimized tree of its source, before and after code is generated from that.
func (j *judge) stages(result *vue2.Result, root *vue2.Root) {
	j.claim(reflect.DeepEqual(root.Element, result.Root.Element), stages, "generating code has changed the tree")
	apart, err := vue2.Generate(root)
	j.claim(apart != nil && apart.Render == result.Render && slices.Equal(apart.StaticRenderFns, result.StaticRenderFns),
		stages, "Generate gives other code than Compile (error: %v)", err)
}
