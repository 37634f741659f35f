package fold

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/values"
)

// ParseStyle returns the object that Vue's runtime makes of a style attribute, which it does not read as CSS.
func ParseStyle(style string) Value {
	if strings.Contains(style, "/*") {
		style = withoutComments(style)
	}
	var (
		scanner values.Scanner
		keys    []string
		items   []Value
	)
	scanner.Reset(style)
	scanner.Seek(0, values.StateInProperty)
	scanner.Flags = values.FlagMultiline
	for t := range scanner.All() {
		if t.Kind == values.Property {
			keys = append(keys, jstext.Trim(style[t.Start:t.End-len(":")]))
		} else {
			items = append(items, textOf(jstext.Trim(style[t.Start:t.End])))
		}
	}
	return objectOf(keys, items)
}

func withoutComments(style string) string {
	var kept strings.Builder
	scanner, from := values.NewScanner(style), 0
	scanner.Seek(0, values.StateAmongComments)
	for comment := range scanner.All() {
		kept.WriteString(style[from:comment.Start])
		from = comment.End
	}
	return kept.String() + style[from:]
}
