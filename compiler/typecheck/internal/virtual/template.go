package virtual

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// templateFunction holds the template. It is never called, and its result tells what the template declares.
const templateFunction = "__vx_template"

// found returns the type of a part of that result.
func found(part string) string {
	return "ReturnType<typeof " + templateFunction + ">[" + quote(part) + "]"
}

// template is what is known of a component's template and styles.
type template struct {
	hasTemplate bool
	analysis    *expr.Analysis
	refs        []expr.Ref        // by their offsets
	roots       map[int32]js.Node // the tree of each piece of code, by its offset
	faultyCode  map[int32]bool    // likewise
	modelled    map[int32]bool    // the offsets of the names that v-model assigns to
	cssModules  []cssModule

	accesses       map[string]access
	onInstance     map[string]bool   // the free names that are no variables
	exact          map[string]string // the types of those that the function declares itself
	neverSet       map[*js.Symbol]bool
	writesInstance bool

	wantsRefs bool
	isRoot    map[*tree.Element]bool
	loops     int            // around the element in hand
	locals    map[string]int // how often each name is declared around it

	registries map[string]string // the types of the options "components" and "directives"

	// What the template declares, as types.
	outlets, heirs, rootElements []string
	templateRefs                 map[string][]string
	refNames                     []string // in their order
	publishedParts               []string
}

func (g *generator) readTemplate() {
	g.analysis = new(expr.Analysis)
	g.roots, g.faultyCode, g.modelled, g.onInstance = map[int32]js.Node{}, map[int32]bool{}, map[int32]bool{}, map[string]bool{}
	g.isRoot, g.templateRefs = map[*tree.Element]bool{}, map[string][]string{}
	g.locals, g.registries = map[string]int{}, map[string]string{}
	g.wantsRefs = g.vue.InferComponentDollarRefs || g.vue.InferTemplateDollarRefs
	switch block := g.blocks.Template; {
	case block == nil, g.vue.SkipTemplateCodegen, g.NamesOnly:
	case block.Src != "", block.Lang != "" && block.Lang != "html":
		g.module.Unread = append(g.module.Unread, block)
	default:
		analysis, err := g.analyzer.Analyze(g.blocks.Root, tree.Options{})
		g.addCode(analysis, err)
		if analysis != nil {
			g.hasTemplate, g.analysis = true, analysis
			g.markRoots(block.Element.Children)
			g.findModels(block.Element)
		}
	}
	if g.NamesOnly {
		g.blocks.CSSVars = nil
	}
	for _, piece := range g.blocks.CSSVars {
		g.addCode((&expr.Parser{Limits: g.Limits}).AnalyzePiece(g.src, piece, tree.InValue))
	}
	slices.SortStableFunc(g.refs, func(a, b expr.Ref) int { return cmp.Compare(a.Start, b.Start) })
	g.readCSSModules()
	g.findComposables()
	g.noteUses()
}

func (g *generator) addCode(analysis *expr.Analysis, err error) {
	g.take(err, nil)
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		for _, d := range list.Diagnostics {
			g.faultyCode[d.Related.Start] = true
		}
	}
	if analysis == nil {
		return
	}
	g.refs = append(g.refs, analysis.Refs...)
	isBound := map[string]bool{"$event": true}
	for _, b := range analysis.Bindings {
		isBound[b.Name] = true
	}
	for _, e := range analysis.Expressions {
		g.roots[e.Start] = e.Root
		if !strings.Contains(e.In(g.src), "typeof") {
			continue
		}
		for query := range js.All[*js.TypeQuery](e.Root) { // an analysis leaves out the names in types
			for name := range js.All[*js.Ident](query.Name) {
				if !isBound[name.Name] && (g.top[name.Name] != nil || g.Rewords) && name.Name != "this" {
					g.refs = append(g.refs, expr.Ref{Range: name.Range, Name: name.Name, Access: expr.Read})
				}
				break
			}
		}
	}
}

func (g *generator) findModels(template *tree.Element) {
	for a := range tree.All[*tree.Attribute](template) {
		if a.Directive != nil && a.Directive.Name == "model" {
			if x, ok := g.roots[a.ValueRange.Start].(js.Expr); ok {
				g.modelled[js.Unwrap(x).Span().Start] = true
			}
		}
	}
}

// markRoots finds the elements that may be the only one that some nodes render.
func (g *generator) markRoots(nodes []tree.Node) {
	var branches []*tree.Element
	for _, node := range nodes {
		e, isElement := node.(*tree.Element)
		switch {
		case isElement && (len(branches) == 0 || directive(e, "else") != nil || directive(e, "else-if") != nil):
			branches = append(branches, e)
		case !isBlank(node):
			return
		}
	}
	for _, e := range branches {
		switch {
		case directive(e, "for") != nil, e.Kind == tree.Slot:
		case e.Kind == tree.Template, e.Kind == tree.Component && slices.Contains(g.vue.FallthroughComponentNames, casing.Pascal(e.Tag)):
			g.markRoots(e.Children)
		default:
			g.isRoot[e] = true
		}
	}
}

func isBlank(node tree.Node) bool {
	text, isText := node.(*tree.Text)
	_, isComment := node.(*tree.Comment)
	return isComment || isText && strings.TrimSpace(text.Content) == ""
}

// directive returns an element's first directive of a name, or nil.
func directive(e *tree.Element, name string) *tree.Attribute {
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Directive != nil && a.Directive.Name == name {
			return a
		}
	}
	return nil
}

func (g *generator) writeTemplate() {
	if block := g.blocks.Template; block != nil && !g.hasTemplate && g.blocks.ScriptSetup != nil {
		for _, symbol := range g.scopes.Top.Symbols { // any of which the template may use
			if g.variable(symbol.Name) == symbol {
				g.Write(symbol.Name, ";\n")
			}
		}
	}
	if g.blocks.ScriptSetup == nil {
		for _, name := range slices.Sorted(maps.Keys(g.onInstance)) {
			if g.top[name] != nil && isVariable(name) { // that the template cannot see it is error enough
				g.Write(name, ";\n")
			}
		}
	}
	if !g.hasTemplate && len(g.blocks.CSSVars) == 0 {
		return
	}
	names := g.redeclared()
	g.writeVariableTypes(names)
	g.writeRegistries()
	if g.lang.HasTypes() {
		g.Write("function ", templateFunction, "(this: undefined) {\n")
	} else {
		g.Write("/** @this {undefined} */ function ", templateFunction, "() {\n")
	}
	g.writeVariables(names)
	g.writeInstance()
	if g.hasTemplate {
		g.writeNodes(g.blocks.Template.Element.Children, nil)
	}
	for _, piece := range g.blocks.CSSVars {
		g.evaluate(&code{Piece: piece, root: g.roots[piece.Start], faulty: g.faultyCode[piece.Start]})
	}
	var refs strings.Builder
	for _, name := range g.refNames {
		refs.WriteString(key(name) + ": " + strings.Join(g.templateRefs[name], " | ") + "; ")
	}
	g.writeReturn("{ slots: " + cmp.Or(intersection(g.outlets...), "{}") + "; refs: { " + refs.String() +
		"}; inherited: " + cmp.Or(intersection(g.heirs...), "{}") + "; root: " + cmp.Or(strings.Join(g.rootElements, " | "), "any") + " }")
}

// remarks is what the comments before a node say of it.
type remarks struct {
	ignore, skip bool
	expect       tree.Range // the comment, or empty
	generic      tree.Piece // the type arguments
}

func (r *remarks) read(comment *tree.Comment) {
	text := strings.TrimSpace(comment.Body.Content)
	rest, ok := strings.CutPrefix(text, "@vue-")
	if !ok {
		return
	}
	end := strings.IndexFunc(rest+" ", func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') })
	switch rest[:end] {
	case "ignore":
		r.ignore = true
	case "skip":
		r.skip = true
	case "expect-error":
		r.expect = comment.Range
	case "generic":
		body := comment.Body
		if from, to := strings.IndexByte(body.Content, '{')+1, strings.LastIndexByte(body.Content, '}'); 0 < from && from < to && body.Len() == len(body.Content) {
			r.generic = tree.Piece{Range: tree.Range{Start: body.Start + int32(from), End: body.Start + int32(to)}, Content: body.Content[from:to]}
		}
	}
}

// heeding writes a node's own code, as its comments ask.
func (g *generator) heeding(r remarks, write func()) {
	switch {
	case r.ignore, r.skip:
		g.Muted(write)
	case r.expect.Len() > 0:
		g.Expecting(r.expect, write)
	default:
		write()
	}
}

// writeNodes writes siblings. Their <template v-slot>s fill the slots of parent, which may be nil.
func (g *generator) writeNodes(nodes []tree.Node, parent *usage) {
	var said remarks
	afterIf := false
	for _, node := range nodes {
		if !g.withinLimit() {
			return
		}
		switch node := node.(type) {
		case *tree.Comment:
			said.read(node)
		case *tree.Interpolation:
			g.heeding(said, func() { g.evaluate(g.codeAt(node.Expression, entity.InText)) })
			said, afterIf = remarks{}, false
		case *tree.Element:
			e := element{Element: node, remarks: said, parent: parent}
			said, afterIf = remarks{}, g.writeElement(&e, afterIf)
		}
	}
}
