package expr

import (
	"cmp"
	"errors"
	"strings"

	"github.com/vuelex/vuelex/internal/markup/htmltag"
	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/vfor"
	"github.com/vuelex/vuelex/tree/vue2"
)

// AnalyzeVue2 is Analyze for the source of a Vue 2 template. It knows filters,
// slot-scope and scope, and that v-if sees the v-for on its own element. The
// errors are those in code alone; vue2.Parse gives those in markup.
func AnalyzeVue2(src string, opts vue2.Options) (*Analysis, error) {
	return new(Parser).AnalyzeVue2(src, opts)
}

// AnalyzeVue2 is like the function AnalyzeVue2.
func (p *Parser) AnalyzeVue2(src string, opts vue2.Options) (_ *Analysis, err error) {
	stage := p.begin(&opts.Limits, true)
	defer stage.End(&err)
	t := template2{p: p, resolver: &p.resolver, src: src, delimiters: opts.Delimiters, chain: noChain}
	// Vue 2's tree moves, copies and drops attributes, so the events serve better.
	err = vue2.Scan(src, opts, t.event)
	t.leave(0)
	if list := (*tree.ErrorList)(nil); err != nil && !errors.As(err, &list) {
		return nil, err
	}
	return p.finish(opts.Limits)
}

// template2 follows the events of a Vue 2 template.
type template2 struct {
	p *Parser
	*resolver
	src        string
	delimiters tree.Delimiters
	elements   []element2
	decoded    embedded.Source // the latest value or text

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
}

func (t *template2) event(e vue2.Event) bool {
	switch e.Kind {
	case vue2.StartEvent:
		if t.start(&e); e.Empty {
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
	t.chain = e.chain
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
		case s.slot == nil && splitName(a.Name).directive == "slot":
			s.slot = a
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
	el := element2{chain: t.chain, keep: len(t.open), rawText: e.Tag == "script" || e.Tag == "style"}
	el.verbatim = s.pre || len(t.elements) > 0 && t.elements[len(t.elements)-1].verbatim
	if t.chain = noChain; el.verbatim {
		t.elements = append(t.elements, el)
		return
	}
	t.component(e)
	t.use(s.elseIf, expressionForm, Read)
	if s.slot != nil && e.Tag == "template" {
		t.use(s.condition, expressionForm, Read)
		s.condition = nil
	}
	if t.loop(s.loop); s.condition != nil && s.oldSlot == nil && el.chain == noChain {
		el.chain, el.keep = el.keep, len(t.open)
	}
	t.directives(e, true)
	t.declare(SlotProp, t.parse(t.value(s.oldSlot), parametersForm, tree.InParameters))
	t.use(s.condition, expressionForm, Read)
	t.directives(e, false)
	t.declare(SlotProp, t.parse(t.value(s.slot), parametersForm, tree.InParameters))
	t.elements = append(t.elements, el)
}

// attributeName is the parts of a name such as v-on:[event].stop.
type attributeName struct {
	directive string // empty for a plain attribute
	arg       string // with any brackets
	argStart  int
	modifiers string // each after a dot
}

func splitName(name string) (n attributeName) {
	switch {
	case strings.HasPrefix(name, "v-"):
		end := len(name)
		if i := strings.IndexAny(name, ":."); i >= 0 {
			end = i
		}
		if n.directive, n.argStart = name[len("v-"):end], end; strings.HasPrefix(name[end:], ":") {
			n.argStart++
		}
	case strings.HasPrefix(name, ":"):
		n.directive, n.argStart = "bind", 1
	case strings.HasPrefix(name, "@"):
		n.directive, n.argStart = "on", 1
	case strings.HasPrefix(name, "#"):
		n.directive, n.argStart = "slot", 1
	default:
		return n
	}
	n.arg = name[n.argStart:]
	brackets := strings.LastIndexByte(n.arg, ']') + 1
	if dot := strings.IndexByte(n.arg[brackets:], '.'); dot >= 0 {
		n.arg, n.modifiers = n.arg[:brackets+dot], n.arg[brackets+dot:]
	}
	return n
}

// directives visits either the directives that name the slot which e fills, or the others.
func (t *template2) directives(e *vue2.Event, slotNames bool) {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		n := splitName(a.Name)
		if n.directive == "" || slotNames != (n.directive == "slot" || n.directive == "bind" && n.arg == "slot") {
			continue
		}
		if len(n.arg) >= 2 && n.arg[0] == '[' && n.arg[len(n.arg)-1] == ']' {
			start := a.Start + int32(n.argStart) + 1
			code := n.arg[1 : len(n.arg)-1]
			t.visit(t.parse(embedded.Verbatim(start, code), expressionForm, tree.InArgument), Read)
		}
		switch n.directive {
		case "if", "else-if", "for", "slot":
		case "on":
			t.visitHandler(t.parse(t.value(a), handlerForm, tree.InHandler))
		case "model":
			t.use(a, expressionForm, Read|Write)
		case "bind":
			switch {
			case n.arg == "":
				t.use(a, expressionForm, Read)
			case strings.Contains(n.modifiers+".", ".sync."):
				t.use(a, filtersForm, Read|Write)
			default:
				t.use(a, filtersForm, Read)
			}
		default:
			if !isBuiltInDirective(n.directive) || n.directive == "memo" {
				t.p.result.Directives = append(t.p.result.Directives, directiveUse(a.Start, n.directive))
			}
			t.use(a, expressionForm, Read)
		}
	}
}

func (t *template2) use(a *vue2.Attribute, form form, access Access) {
	if a != nil {
		t.visit(t.parse(t.value(a), form, tree.InValue), access)
	}
}

func (t *template2) parse(code embedded.Source, form form, place tree.Place) Node {
	if t.p.refusal != nil || jstext.TrimStart(code.Text) == "" {
		return nil
	}
	parser := &t.p.parser
	parser.Code = code
	if form != handlerForm {
		return t.p.keep(code.Range, place, parser.parse(form))
	}
	// Vue takes a path or a function for the listener, and anything else for the listener's body.
	root := parser.parse(expressionForm)
	if root == nil && parser.Refusal == nil {
		asExpression := parser.Fault
		if root = parser.parse(handlerForm); root == nil && parser.Fault.Culprit.Start < asExpression.Culprit.Start {
			parser.Fault = asExpression
		}
	}
	return t.p.keep(code.Range, place, root)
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
	keyword := vfor.Keyword(code.Text)
	if keyword < 0 {
		return
	}
	aliases, over := code.Slice(0, keyword), code.Slice(keyword+len("in"), len(code.Text))
	aliases = aliases.Trim()
	aliases = aliases.Slice(len(aliases.Text)-len(strings.TrimPrefix(aliases.Text, "(")), len(aliases.Text))
	aliases = aliases.Slice(0, len(strings.TrimSuffix(aliases.Text, ")")))
	t.visit(t.parse(over.Trim(), expressionForm, tree.InValue), Read)
	t.declare(Alias, t.parse(aliases, parametersForm, tree.InParameters))
}

func (t *template2) text(e *vue2.Event) {
	opener, closer := cmp.Or(t.delimiters.Open, "{{"), cmp.Or(t.delimiters.Close, "}}")
	text := embedded.Verbatim(e.Start, e.In(t.src))
	if !t.elements[len(t.elements)-1].rawText && entity.Index(text.Text, entity.InText) >= 0 {
		t.decoded.Set(t.src, e.Range, string(entity.Append(nil, text.Text, entity.InText)), embedded.AllInText)
		text = t.decoded
	}
	for from := 0; ; {
		open := strings.Index(text.Text[from:], opener)
		if from += open + len(opener); open < 0 || from >= len(text.Text) {
			return
		}
		size := 1 + strings.Index(text.Text[from+1:], closer)
		if size == 0 {
			return
		}
		code := text.Slice(from, from+size)
		t.visit(t.parse(code.Trim(), filtersForm, tree.InInterpolation), Read)
		from += size + len(closer)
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
