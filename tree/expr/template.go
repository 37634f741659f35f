package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/given"
	"github.com/vuelex/vuelex/tree/internal/vfor"
	"github.com/vuelex/vuelex/tree/js"
)

// Analyze parses the code in a Vue 3 template, and resolves its names. In a
// component the template is the first <template> block. Options that are zero
// are taken to be as they were when the tree was parsed.
//
// Faulty code gives a *tree.ErrorList along with the analysis of all other
// code, and with opts.Recover of what there is of the faulty code too. An error that wraps tree.ErrLimit comes alone.
func Analyze(root *tree.Root, opts tree.Options) (*Analysis, error) {
	return new(Parser).Analyze(root, opts)
}

// Analyze is like the function Analyze.
func (p *Parser) Analyze(root *tree.Root, opts tree.Options) (_ *Analysis, err error) {
	opts = given.Options(root, opts)
	if root == nil {
		root = new(tree.Root)
	}
	stage := p.begin(&opts.Limits, false)
	defer stage.End(&err)
	p.parser.recovers = opts.Recover || p.Recover
	nodes := root.Children
	if opts.Mode == tree.SFC {
		nodes = templateBlock(root)
	}
	template{p, &p.resolver, root.Source}.nodes(nodes)
	return p.finish(opts.Limits)
}

func templateBlock(root *tree.Root) []tree.Node {
	for _, n := range root.Children {
		if e, ok := n.(*tree.Element); ok && e.Tag == "template" {
			return e.Children
		}
	}
	return nil
}

// template walks a Vue 3 template.
type template struct {
	p *Parser
	*resolver
	src string
}

func (t template) parse(code tree.Piece, place tree.Place) js.Node {
	if t.p.refusal != nil {
		return nil
	}
	return t.p.keep(code.Range, place, t.p.parser.read(t.src, code, place))
}

func (t template) use(code tree.Piece, place tree.Place) { t.visit(t.parse(code, place), Read) }

func valueOf(a *tree.Attribute) tree.Piece { return tree.Piece{Range: a.ValueRange, Content: a.Value} }

func (t template) nodes(list []tree.Node) {
	for _, n := range list {
		switch n := n.(type) {
		case *tree.Element:
			t.element(n)
		case *tree.Interpolation:
			t.use(n.Expression, tree.InInterpolation)
		}
	}
}

// element visits the attributes in three scopes: v-if is outside the element's
// own v-for, and only the children are inside its v-slot.
func (t template) element(e *tree.Element) {
	if e.Kind == tree.Component {
		t.component(e)
	}
	var loop, slot *tree.Attribute
	for i := range e.Attrs {
		a := &e.Attrs[i]
		if a.Directive == nil {
			continue
		}
		switch a.Directive.Name {
		case "if", "else-if":
			t.use(valueOf(a), tree.InValue)
		case "for":
			if loop == nil {
				loop = a
			}
		case "slot":
			slot = a
		}
	}
	outer := len(t.open)
	if loop != nil && loop.Directive.For != nil {
		parts := loop.Directive.For
		value, key, index := t.parse(parts.Value, tree.InParameters), t.parse(parts.Key, tree.InParameters), t.parse(parts.Index, tree.InParameters)
		t.use(parts.Source, tree.InValue)
		t.declare(Alias, value, key, index)
	} else if loop != nil && t.p.parser.recovers {
		t.unfinishedLoop(loop)
	}
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Directive != nil {
			t.directive(a, a == slot)
		}
	}
	if slot != nil {
		t.declare(SlotProp, t.parse(valueOf(slot), tree.InParameters))
	}
	t.nodes(e.Children)
	t.leave(outer)
}

// unfinishedLoop declares the aliases of a v-for that has nothing to loop over yet. The tree has reported that.
func (t template) unfinishedLoop(a *tree.Attribute) {
	end := len(a.Value)
	if keyword := vfor.Keyword(a.Value + " "); keyword >= 0 {
		end = keyword
	}
	aliases, parser := vfor.Aliases(a.Value, end), &t.p.parser
	if aliases.Start >= aliases.End || t.p.refusal != nil {
		return
	}
	parser.Code.Set(t.src, a.ValueRange, a.Value, embedded.AllInAttribute)
	parser.Code = parser.Code.Slice(aliases.Start, aliases.End)
	root := parser.parse(parametersForm)
	parser.Fault = embedded.Fault{}
	t.declare(Alias, t.p.keep(parser.Code.Range, tree.InParameters, root))
}

func (t template) directive(a *tree.Attribute, lastSlot bool) {
	d := a.Directive
	if d.Name == "" || d.Name == "pre" {
		return
	}
	if d.Dynamic {
		t.use(d.Arg, tree.InArgument)
	}
	switch d.Name {
	case "if", "else-if", "for":
	case "slot":
		mark := len(t.open)
		if !lastSlot {
			t.declare(SlotProp, t.parse(valueOf(a), tree.InParameters))
			t.leave(mark)
		}
	case "on":
		t.visitHandler(t.parse(valueOf(a), tree.InHandler))
	case "model":
		t.visit(t.parse(valueOf(a), tree.InValue), Read|Write)
	case "bind":
		if a.Quote == tree.NoValue && !d.Dynamic && d.Arg.Len() > 0 {
			t.sameName(d.Arg)
		}
		t.use(valueOf(a), tree.InValue)
	default:
		if !htmltag.IsBuiltInDirective(d.Name) {
			t.p.result.Directives = append(t.p.result.Directives, directiveUse(a.Start, d.Name))
		}
		t.use(valueOf(a), tree.InValue)
	}
}

// directiveUse returns the use of a directive in an attribute that starts at an offset.
func directiveUse(start int32, name string) Use {
	start += int32(len("v-"))
	return Use{Range{Start: start, End: start + int32(len(name))}, name}
}

// sameName records what ":foo-bar" reads.
func (t template) sameName(arg tree.Piece) {
	switch name := casing.Camel(arg.Content); name {
	case "true", "false", "null", "this":
	default:
		t.refer(arg.Range, name, Read, InArgument)
	}
}

func (t template) component(e *tree.Element) {
	use := Use{e.NameRange(), e.Tag}
	dynamic := e.Tag == "component" || e.Tag == "Component"
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Name == "is" {
			name, marked := strings.CutPrefix(a.Value, "vue:")
			if dynamic {
				use, dynamic = Use{a.ValueRange, a.Value}, a.Value == ""
			} else if marked {
				use = Use{a.ValueRange, name}
			}
			break
		}
	}
	if !dynamic {
		t.p.result.Components = append(t.p.result.Components, use)
		t.p.lists.Reach(len(t.p.result.Components))
	}
}
