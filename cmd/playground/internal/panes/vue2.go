package panes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/cmd/playground/internal/colour"
	"github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/cmd/vuetrace"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

func (j *job) runVue2() {
	opts := j.vue2Options()
	j.listTokens(vuetrace.Vue2Template(j.Text, opts), lexer.Options{Dialect: lexer.Vue2})
	if !j.Bare {
		j.readComponent(tree.Options{Limits: limits()}) // for the Options API
	}
	j.Styles.Note = "For Vue 2, vuelex compiles the template alone."
	result, found := j.vue2.Compile(j.Text, opts)
	analysis, inCode := new(expr.Parser).AnalyzeCompiled(result, opts)
	warnings, err := vue2.Explain(result, opts, found, inCode)
	j.reportErrors(err)
	if result == nil {
		return
	}
	if analysis != nil {
		warnings.Merge(analysis.WarningList, opts.Limits)
	}
	j.reportWarnings(warnings)
	j.listVue2Nodes(result.Root)
	component := result.Root.Descriptor
	j.Unchecked = countScriptsAndStyles(component)
	if component != nil && component.Template == nil {
		const note = "This component has no <template> block. To read the input as a bare template, choose Template."
		j.Code.Note, j.Notes.Tokens, j.Notes.Tree = note, note, note
	} else if j.Errors == 0 {
		j.Code = j.vue2Code(result)
	}
}

func countScriptsAndStyles(component *vue2.Descriptor) (n int) {
	if component == nil {
		return 0
	}
	for _, b := range component.Blocks {
		if b.Tag == "script" || b.Tag == "style" {
			n++
		}
	}
	return n
}

// Vue 2's code has no source map. So the tree's strings are put between markers, which are
// private-use characters, and the code is written once more to see where they end up.
const markerStart, markerNumbered, markerEnd = "\U0010FFF0", "\U0010FFF1", "\U0010FFF2"

// vue2Code lays out the render functions and links them. It spoils the tree.
func (j *job) vue2Code(result *vue2.Result) Output {
	text := functions(result)
	var links []link
	sources := addMarkers(result.Root)
	if marked, _ := vue2.Generate(result.Root); marked != nil {
		if plain, found := removeMarkers(functions(marked), sources); plain == text { // or else the markers have changed the code
			links = found
		}
	}
	text = breakLines(text, links)
	return j.output(text, colour.Brush.Script, links)
}

func functions(result *vue2.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "function render() {\n  %s\n}\n", result.Render)
	for i, body := range result.StaticRenderFns {
		fmt.Fprintf(&text, "\nstaticRenderFns[%d] = function () {\n  %s\n}\n", i, body)
	}
	return text.String()
}

// addMarkers marks the strings that the generator copies without looking into them, and returns the source of each.
func addMarkers(root *vue2.Root) (sources []tree.Range) {
	mark := func(text *string, from tree.Range) {
		if *text != "" && from.Len() > 0 {
			*text = markerStart + strconv.Itoa(len(sources)) + markerNumbered + *text + markerEnd
			sources = append(sources, from)
		}
	}
	for node := range vue2.Preorder(root) {
		switch n := node.(type) {
		case *vue2.Text:
			mark(&n.Content, n.Range)
		case *vue2.DynamicText:
			mark(&n.Expression, n.Range)
		case *vue2.Element:
			markElement(n, mark)
		}
	}
	return sources
}

func markElement(e *vue2.Element, mark func(*string, tree.Range)) {
	written := func(e *vue2.Element, names ...string) tree.Range {
		for _, name := range names {
			if a := e.Attr(name); a != nil {
				return a.Range
			}
		}
		return tree.Range{}
	}
	for i := range e.Bindings {
		mark(&e.Bindings[i].Value, e.Bindings[i].Range)
	}
	for i := range e.Directives {
		if d := &e.Directives[i]; d.Name == "show" {
			mark(&d.Value, d.Range)
		}
	}
	for i := range e.Branches {
		mark(&e.Branches[i].Condition, written(e.Branches[i].Element, "v-if", "v-else-if"))
	}
	if e.For != nil {
		mark(&e.For.Source, written(e, "v-for"))
	}
	mark(&e.Key, written(e, ":key", "v-bind:key", "key"))
	mark(&e.StaticClass, written(e, "class"))
	mark(&e.StaticStyle, written(e, "style"))
	mark(&e.ClassBinding, written(e, ":class", "v-bind:class"))
	mark(&e.StyleBinding, written(e, ":style", "v-bind:style"))
}

// removeMarkers returns the code without its markers, and where they were.
func removeMarkers(marked string, sources []tree.Range) (string, []link) {
	var (
		text  strings.Builder
		links []link
	)
	for marked != "" {
		plain, rest, _ := strings.Cut(marked, markerStart)
		number, rest, _ := strings.Cut(rest, markerNumbered)
		piece, rest, _ := strings.Cut(rest, markerEnd)
		text.WriteString(plain)
		start := int32(text.Len())
		text.WriteString(piece)
		if n, err := strconv.Atoi(number); err == nil && 0 <= n && n < len(sources) {
			links = append(links, link{tree.Range{Start: start, End: int32(text.Len())}, sources[n]})
		}
		marked = rest
	}
	return text.String(), links
}

// breakLines starts a line for each child, since Vue 2 writes a function on one, and moves the links with the text.
func breakLines(code string, links []link) string {
	var (
		text          strings.Builder
		before        js.Kind
		depth, copied int
		edge          int // counts the starts and ends of links that have been moved
	)
	copyTo := func(end int) {
		for ; edge < 2*len(links); edge++ {
			at := &links[edge/2].output.Start
			if edge%2 == 1 {
				at = &links[edge/2].output.End
			}
			if int(*at) >= end {
				break
			}
			*at += int32(text.Len() - copied)
		}
		text.WriteString(code[copied:end])
		copied = end
	}
	for t := range js.NewScanner(code).All() {
		switch t.Kind {
		case js.LBracket:
			depth++
		case js.RBracket:
			depth--
		case js.Name:
			isCall := t.End-t.Start == len("_c") && code[t.Start] == '_' && strings.HasPrefix(code[t.End:], "(")
			if isCall && (before == js.LBracket || before == js.Comma || before == js.Question || before == js.Colon) {
				copyTo(t.Start)
				text.WriteString("\n" + strings.Repeat("  ", 1+min(max(depth, 0), 32)))
			}
		default:
		}
		before = t.Kind
	}
	copyTo(len(code))
	return text.String()
}
