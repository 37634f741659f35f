package page

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/splice"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/tree"
)

var action = lazyregexp.New(`\{\{.*?\}\}|\[\{\[.*?\]\}\]|\[\[.*?\]\]|<%.*?%>|\{%.*?%\}|\$\{.*?\}`)

// HasAction reports whether a text has a part for a server's template to fill in, such as {{.Static}}.
func HasAction(text string) bool { return action.MatchString(text) }

// outsideActions escapes an address, and leaves those parts as they are.
func outsideActions(address string, escape func(string) string) string {
	var out strings.Builder
	copied := 0
	for _, at := range action.FindAllStringIndex(address, -1) {
		out.WriteString(escape(address[copied:at[0]]) + address[at[0]:at[1]])
		copied = at[1]
	}
	return out.String() + escape(address[copied:])
}

func escapeText(address string) string {
	return outsideActions(address, func(text string) string { return html.EscapeString(strings.ReplaceAll(text, " ", "%20")) })
}

// quoted keeps the quote that an attribute has, if it has one.
func quoted(address string, quote byte) string {
	if quote != '\'' {
		quote = '"'
	}
	return string(quote) + escapeText(address) + string(quote)
}

// escapeInCSS suits any url(), in an element or in an attribute.
func escapeInCSS(address string) string {
	return outsideActions(address, strings.NewReplacer(" ", "%20", `"`, "%22", "'", "%27", "(", "%28", ")", "%29", "<", "%3C", `\`, "%5C").Replace)
}

var placeholder = lazyregexp.New(`%(\w+)%`)

// A context is a part of the page in which a value needs other escapes than in text.
type context struct {
	tree.Range
	escape func(string) string
}

// fillIn returns the page with each %NAME% that is a variable replaced.
func fillIn(root *tree.Root, variable func(string) (string, bool)) string {
	var changes splice.List
	var contexts []context
	for e := range tree.All[*tree.Element](root) {
		start := e.StartTag.Start
		for i := range e.Attrs {
			a := &e.Attrs[i]
			if a.ValueRange.Len() == 0 {
				continue
			}
			contexts, start = append(contexts, context{tree.Range{Start: start, End: a.ValueRange.Start}, escapeInTag}), a.End
			if text := a.ValueRange.In(root.Source); a.QuotedRange() == a.ValueRange && hasVariable(text, variable) && !strings.Contains(text, `"`) {
				changes.Insert(a.ValueRange.Start, `"`)
				changes.Insert(a.ValueRange.End, `"`)
			} else if a.QuotedRange() == a.ValueRange {
				contexts = append(contexts, context{a.ValueRange, escapeInTag})
			}
		}
		contexts = append(contexts, context{tree.Range{Start: start, End: e.StartTag.End}, escapeInTag})
		switch strings.ToLower(e.Tag) {
		case "script":
			contexts = append(contexts, context{contentOf(e), escapeInScript})
		case "style":
			contexts = append(contexts, context{contentOf(e), strings.NewReplacer("<", `\3c `, "{", `\{`, "}", `\}`, ";", `\;`).Replace})
		}
	}
	for _, at := range placeholder.FindAllStringIndex(root.Source, -1) {
		r := tree.Range{Start: int32(at[0]), End: int32(at[1])}
		value, ok := variable(strings.Trim(r.In(root.Source), "%"))
		if !ok {
			continue
		}
		escape := html.EscapeString
		i, _ := slices.BinarySearchFunc(contexts, r.Start, func(c context, at int32) int { return cmp.Compare(c.End, at+1) })
		if i < len(contexts) && contexts[i].Start <= r.Start {
			escape = contexts[i].escape
		}
		changes.Replace(r, escape(value))
	}
	return changes.Apply(root.Source)
}

func hasVariable(text string, variable func(string) (string, bool)) bool {
	return slices.ContainsFunc(placeholder.FindAllStringSubmatch(text, -1), func(match []string) bool {
		_, ok := variable(match[1])
		return ok
	})
}

var endsWord = lazyregexp.New("[\\s=`/]")

func escapeInTag(value string) string {
	return endsWord.ReplaceAllStringFunc(html.EscapeString(value), func(c string) string { return fmt.Sprintf("&#%d;", c[0]) })
}

func escapeInScript(value string) string {
	return strings.NewReplacer("<", `\u003c`, "'", `\u0027`, "`", `\u0060`, "$", `\u0024`).Replace(string(jstext.AppendEscaped(nil, value)))
}
