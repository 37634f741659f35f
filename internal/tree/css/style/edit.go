package style

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

func (r *reader) edit(at tree.Range, text string) {
	budget.SpendOn[output.Edit](r.account, 1)
	r.account.Spend(len(text))
	r.edits = append(r.edits, output.Edit{Range: at, Text: text})
}

// escapeMarkup keeps the sheet text where a page inlines it: it escapes the "<" of <style, </style and <!--.
func (r *reader) escapeMarkup() {
	const tag = "style"
	for rest := r.In(r.Source); ; {
		before, after, found := strings.Cut(rest, "<")
		if !found {
			return
		}
		rest = after
		name := strings.TrimPrefix(rest, "/")
		isTag := len(name) >= len(tag) && strings.EqualFold(name[:len(tag)], tag) && (len(name) == len(tag) || !casing.IsWordByte(name[len(tag)]))
		if (isTag || strings.HasPrefix(rest, "!--")) && !strings.HasSuffix(before, `\`) {
			after := r.End - int32(len(rest))
			r.edit(tree.Range{Start: after - 1, End: after}, `\3c `)
		}
	}
}
