package expr

import (
	"errors"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Vue 2 pastes a template's code into its render functions unread. So a piece
// that is faulty by itself may be dropped, or mended by what surrounds it, and
// a sound one may not fit its place. Only the functions tell.

// renderDepth is how much deeper than its expressions a render function may
// nest, for its elements. An engine's stack gives out at about that depth. A lower
// limit on elements lowers it, as that is how a caller with a small stack asks for less.
const renderDepth = 4000

// renderBytes is the most code that is read whole, as its tree takes some fifteen times its size.
const renderBytes = 4 << 20

// rendersValidly reports whether the problems leave the render functions valid. If
// compiled is nil, or too large or too deep to be read, they count as errors.
func (t *template2) rendersValidly(compiled *vue2.Result, limits tree.Limits) bool {
	if compiled == nil {
		return false
	}
	bodies, size := slices.Concat([]string{compiled.Render}, compiled.StaticRenderFns), 0
	for _, body := range bodies {
		size += len(body)
	}
	if size > renderBytes {
		return false
	}
	p := t.p
	p.parser.MaxDepth += min(renderDepth, limits.WithDefaults().ElementDepth)
	for _, body := range bodies {
		if t.parseAs(embedded.Verbatim(0, body), handlerForm) != nil {
			continue
		}
		if memory := (*budget.Error)(nil); errors.As(p.parser.Refusal, &memory) {
			p.refusal = memory
		}
		if p.parser.Refusal == nil && len(p.problems) == 0 {
			t.blameRoot(compiled.Root.Element, body, p.parser.Fault.Culprit)
		}
		return false
	}
	return true
}

// blameRoot reports a fault in a render function that no piece of code has by itself.
func (t *template2) blameRoot(root *vue2.Element, body string, culprit Range) {
	const context = 20 // bytes on each side
	var tag Range
	if root != nil {
		tag = Range{Start: root.Start, End: min(root.Start+int32(len("<")+len(root.Tag)), root.End)}
	}
	near := body[max(int(culprit.Start)-context, 0):min(int(culprit.Start)+context, len(body))]
	t.report(tag, tag, "Vue compiles this template to code that is not valid near `%s`", strings.ToValidUTF8(near, ""))
}
