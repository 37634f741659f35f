package sfc

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/css/cssvar"
	"github.com/vuelex/vuelex/tree"
)

// readStyles sets Slotted and CSSVars.
func (b *builder) readStyles() error {
	// An argument repeats the text of every v-bind() inside it, so that their
	// lengths can add up to the square of the file's.
	room, account := b.limits.InputBytes, budget.In(&b.limits).Account()
	for _, style := range b.Styles {
		if _, scoped := style.Attr("scoped"); scoped && !b.Slotted {
			b.Slotted = strings.Contains(style.Content, ":slotted(") || strings.Contains(style.Content, "::v-slotted(")
		}
		for _, call := range cssvar.Find(style.Content, account) {
			if room -= call.Length; room < 0 {
				return &message.OffsetError{Offset: style.Start,
					Err: fmt.Errorf("%w: nested v-bind() calls repeat more than %d bytes in the style", tree.ErrLimit, b.limits.InputBytes)}
			}
			r := tree.Range{Start: style.Start + int32(call.Argument.Start), End: style.Start + int32(call.Argument.End)}
			budget.SpendOn[[2]tree.Piece](account, 1)
			b.CSSVars = append(b.CSSVars, tree.Piece{Range: r, Content: call.Expression})
		}
	}
	return nil
}
