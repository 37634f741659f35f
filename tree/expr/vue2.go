package expr

import (
	"errors"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/vue2"
)

// AnalyzeVue2 is Analyze for the source of a Vue 2 template. It knows filters,
// slot-scope and scope, and that v-if sees the v-for on its own element. The
// code is JavaScript, without TypeScript.
//
// The errors are those in code alone; vue2.Parse gives those in markup. There
// are errors exactly if an engine cannot parse the template's render functions.
// If it can, any faults in single pieces of code are the result's Warnings.
func AnalyzeVue2(src string, opts vue2.Options) (*Analysis, error) {
	return new(Parser).AnalyzeVue2(src, opts)
}

// AnalyzeVue2 is like the function AnalyzeVue2.
func (p *Parser) AnalyzeVue2(src string, opts vue2.Options) (_ *Analysis, err error) {
	stage := p.begin(&opts.Limits, true)
	defer stage.End(&err)
	compiled, err := vue2.Compile(src, opts)
	if memory := (*budget.Error)(nil); errors.As(err, &memory) {
		return nil, err
	}
	return p.analyzeVue2(src, compiled, opts) // which meets any other limit again, but for the one on the code's size
}

// AnalyzeCompiled is AnalyzeVue2 for a caller that has compiled the template
// already, with the same options. It takes nil for an empty template.
func (p *Parser) AnalyzeCompiled(compiled *vue2.Result, opts vue2.Options) (_ *Analysis, err error) {
	stage := p.begin(&opts.Limits, true)
	defer stage.End(&err)
	if compiled == nil || compiled.Root == nil {
		return p.finish(opts.Limits)
	}
	return p.analyzeVue2(compiled.Root.Source, compiled, opts)
}

func (p *Parser) analyzeVue2(src string, compiled *vue2.Result, opts vue2.Options) (*Analysis, error) {
	p.parser.Plain = true
	defer func() { p.parser.Plain = false }()
	t := &template2{p: p, resolver: &p.resolver, src: src, condense: opts.Whitespace == tree.Condense, chain: noChain}
	t.syntax.SetDelimiters(opts.Delimiters.Open, opts.Delimiters.Close)
	t.syntax.Count(p.parser.Account)

	// Vue 2's tree moves, copies and drops attributes, so the events serve better.
	err := vue2.Scan(src, opts, t.event)
	t.leave(0)
	if list := (*tree.ErrorList)(nil); err != nil && !errors.As(err, &list) {
		return nil, err
	}
	harmless := p.refusal == nil && t.rendersValidly(compiled, opts.Limits)
	analysis, err := p.finish(opts.Limits)
	if list := (*tree.ErrorList)(nil); harmless && errors.As(err, &list) {
		analysis.Warnings, analysis.OmittedWarnings, err = list.Diagnostics, list.Omitted, nil
	}
	return analysis, err
}

// template2 follows the events of a Vue 2 template.
type template2 struct {
	p *Parser
	*resolver
	src       string
	syntax    syntax2.Reader
	condense  bool
	inPre     bool     // whitespace is not condensed
	modifiers []string // of the latest directive
	elements  []element2
	decoded   embedded.Source // the latest value or text

	// The v-for beside a v-if goes around the else branches too. While such a
	// branch may still come, chain is where that scope began.
	chain int
}

const noChain = -1

// element2 is an open element. The numbers are marks for resolver.leave.
type element2 struct {
	chain    int // template2.chain for its next sibling
	keep     int // what stays in scope for that sibling
	verbatim bool
	rawText  bool
	pre      bool // is a <pre>
}

func (t *template2) event(e vue2.Event) bool {
	switch e.Kind {
	case vue2.StartEvent:
		t.start(&e)
		if e.Empty {
			t.end()
		}
	case vue2.EndEvent:
		t.end()
	case vue2.TextEvent:
		if len(t.elements) > 0 && !t.elements[len(t.elements)-1].verbatim && jstext.TrimStart(e.Text) != "" {
			t.endChain()
			t.text(&e)
		}
	}
	return t.p.refusal == nil
}

func (t *template2) endChain() {
	if t.chain != noChain {
		t.leave(t.chain)
		t.chain = noChain
	}
}

func (t *template2) end() {
	e := t.elements[len(t.elements)-1]
	t.elements = t.elements[:len(t.elements)-1]
	t.leave(e.keep)
	t.chain, t.inPre = e.chain, t.inPre && !e.pre
}

// structure is the attributes of an element that decide its scopes.
type structure struct {
	loop, condition, elseIf, oldSlot, slot *vue2.Attribute
	isElse, pre                            bool
}

func structureOf(e *vue2.Event) (s structure) {
	for i := range e.Attrs {
		switch a := &e.Attrs[i]; {
		case a.Name == "v-for":
			s.loop = a
		case a.Name == "v-if":
			s.condition = a
		case a.Name == "v-else-if":
			s.elseIf, s.isElse = a, true
		case a.Name == "v-else":
			s.isElse = true
		case a.Name == "v-pre":
			s.pre = true
		case a.Name == "scope" && e.Tag == "template", a.Name == "slot-scope" && s.oldSlot == nil:
			s.oldSlot = a
		case s.slot == nil:
			if _, isSlot := syntax2.SlotArgument(a.Name); isSlot {
				s.slot = a
			}
		}
	}
	return s
}

// start visits the attributes from the outermost scope in: v-else-if, v-for,
// the slot's name, slot-scope, all others, and v-slot.
func (t *template2) start(e *vue2.Event) {
	s := structureOf(e)
	if !s.isElse {
		t.endChain()
	}
	el := element2{chain: t.chain, keep: len(t.open), rawText: e.Tag == "script" || e.Tag == "style", pre: e.Tag == "pre"}
	t.inPre = t.inPre || el.pre
	el.verbatim = s.pre || len(t.elements) > 0 && t.elements[len(t.elements)-1].verbatim
	t.chain = noChain
	if el.verbatim {
		t.elements = append(t.elements, el)
		return
	}
	t.component(e)
	t.condition(s.elseIf)
	if s.slot != nil && e.Tag == "template" {
		t.condition(s.condition)
		s.condition = nil
	}
	t.loop(s.loop)
	if s.condition != nil && s.oldSlot == nil && el.chain == noChain {
		el.chain, el.keep = el.keep, len(t.open)
	}
	t.directives(e, true)
	t.declare(SlotProp, t.piece(t.value(s.oldSlot), tree.InParameters, t.parameters))
	t.condition(s.condition)
	t.directives(e, false)
	t.declare(SlotProp, t.piece(t.value(s.slot), tree.InParameters, t.parameters))
	t.elements = append(t.elements, el)
}

// directives visits either the directives that name the slot which e fills, or the others.
func (t *template2) directives(e *vue2.Event, slotNames bool) {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		kind, prefix := syntax2.KindOf(a.Name)
		if kind == syntax2.Plain {
			continue
		}
		if arg, isSlot := syntax2.SlotArgument(a.Name); isSlot {
			if slotNames {
				t.argument(a, arg, len(a.Name))
			}
			continue
		}
		var name string
		name, t.modifiers = syntax2.CutModifiers(a.Name[prefix:], t.modifiers[:0])
		if slotNames != (kind == syntax2.Bind && name == "slot") {
			continue
		}
		arg, argEnd := name, prefix+len(name)
		if kind == syntax2.Directive {
			name, arg, _ = syntax2.CutArgument(name)
		}
		t.argument(a, arg, argEnd)
		switch kind {
		case syntax2.Bind:
			t.binding(a, name)
		case syntax2.On:
			t.visitHandler(t.piece(t.value(a), tree.InHandler, t.handler))
		default:
			t.directive(a, name)
		}
	}
}

// argument visits a directive's argument, which ends at an offset in its name, if that is dynamic.
func (t *template2) argument(a *vue2.Attribute, arg string, end int) {
	if code, dynamic := syntax2.Unbracket(arg); dynamic {
		t.need(a, code)
		start := a.Start + int32(end-len("]")-len(code))
		t.visit(t.piece(embedded.Verbatim(start, code), tree.InArgument, t.expression), Read)
	}
}

func (t *template2) binding(a *vue2.Attribute, name string) {
	t.need(a, a.Value)
	code, access := t.value(a), Read
	root := t.piece(code, tree.InValue, t.filtered)
	if slices.Contains(t.modifiers, "sync") {
		access |= Write
		t.assignTo(root, code)
	} else if _, isList := root.(*js.Sequence); isList && name != "style" {
		t.report(root.Span(), code.Range, "Vue puts this in an object, where its comma ends the value; add parentheses", "")
	}
	t.visit(root, access)
}

func (t *template2) directive(a *vue2.Attribute, name string) {
	switch a.Name {
	case "v-if", "v-else-if", "v-for":
		return // they have been visited in their scopes
	}
	if !htmltag.IsBuiltInDirective(name) || name == "memo" {
		use := directiveUse(a.Start, name)
		use.End = min(use.End, a.End)
		t.p.result.Directives = append(t.p.result.Directives, use)
	}
	code, access := t.value(a), Read
	if name == "model" || a.Value != "" {
		t.need(a, a.Value)
	}
	root := t.piece(code, tree.InValue, t.expression)
	if name == "model" {
		access |= Write
		t.assignTo(root, code)
	}
	t.visit(root, access)
}

// condition visits a v-if or a v-else-if, unless a is nil. Vue ignores an empty one.
func (t *template2) condition(a *vue2.Attribute) {
	if a != nil && a.Value != "" {
		t.need(a, a.Value)
		t.visit(t.piece(t.value(a), tree.InValue, t.expression), Read)
	}
}

// value returns the value of a, which may be nil.
func (t *template2) value(a *vue2.Attribute) embedded.Source {
	if a == nil || a.Value == "" {
		return embedded.Source{}
	}
	_, rest, _ := strings.Cut(a.In(t.src)[len(a.Name):], "=")
	rest = jstext.TrimStart(rest)
	at := Range{Start: a.End - int32(len(rest)), End: a.End}
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		inside, _, _ := strings.Cut(rest[1:], rest[:1])
		at = Range{Start: at.Start + 1, End: at.Start + 1 + int32(len(inside))}
	}
	t.decoded.Set(t.src, at, a.Value, embedded.FewInAttribute)
	return t.decoded
}

// loop reads v-for, whose aliases Vue 2 makes the parameters of a function.
func (t *template2) loop(a *vue2.Attribute) {
	code := t.value(a)
	parts, ok := syntax2.SplitLoop(code.Text)
	if !ok {
		return
	}
	t.visit(t.piece(code.Slice(parts.Source.Start, parts.Source.End), tree.InValue, t.expression), Read)
	t.declare(Alias, t.piece(code.Slice(parts.Parameters.Start, parts.Parameters.End), tree.InParameters, t.parameters))
}

func (t *template2) text(e *vue2.Event) {
	text := embedded.Verbatim(e.Start, e.Text)
	if !t.elements[len(t.elements)-1].rawText && entity.Index(text.Text, entity.InText) >= 0 {
		t.decoded.Set(t.src, e.Range, string(entity.Append(nil, text.Text, entity.InText)), embedded.AllInText)
		text = t.decoded
	}
	searched := text.Text
	if t.condense && !t.inPre { // so a carriage return does not end an interpolation
		searched = strings.ReplaceAll(searched, "\r", " ")
	}
	for _, inside := range t.syntax.Interpolations(searched) {
		code := text.Slice(inside.Start, inside.End)
		t.visit(t.piece(code.Trim(), tree.InInterpolation, t.filtered), Read)
	}
}

func (t *template2) component(e *vue2.Event) {
	use := Use{Range{Start: e.Start + 1, End: e.Start + 1 + int32(len(e.Tag))}, e.Tag}
	named := htmltag.Of(e.Tag)&htmltag.Native == 0 && e.Tag != "slot" && e.Tag != "component"
	for i := range e.Attrs {
		switch a := &e.Attrs[i]; a.Name {
		case ":is", "v-bind:is":
			return
		case "is":
			use, named = Use{t.value(a).Range, a.Value}, a.Value != ""
		}
	}
	if named {
		t.p.result.Components = append(t.p.result.Components, use)
	}
}
