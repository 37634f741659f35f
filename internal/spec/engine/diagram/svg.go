package diagram

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The measures of the grid, in pixels.
const (
	letterWidth = 6.4
	boxPadding  = 6
	boxHeight   = 20
	rowHeight   = 26
	columnGap   = 30
	titleHeight = 24
	mostRows    = 8
)

// box is a state's place. Y is its middle.
type box struct{ left, right, y float64 }

// SVG draws all states on a grid, a column for each construct, so that nothing
// moves while the stepper runs. It has no colours: the stepper's style sheet gives
// them, and shows an arrow between columns only while the machine is at its tail.
func SVG(m *machine.Machine) string {
	var arrows, shapes strings.Builder
	boxes := make([]box, len(m.States))
	left, rows := columnGap/2.0+2, 0
	for _, group := range Groups(m) {
		var members []int
		for i, state := range m.States {
			if cmp.Or(state.Group, m.Name) == group {
				members = append(members, i)
			}
		}
		start := left
		for column := range slices.Chunk(members, mostRows) {
			width := 0.0
			for _, i := range column {
				width = max(width, 2*boxPadding+letterWidth*float64(uniseg.StringWidth(m.States[i].Name)))
			}
			for row, i := range column {
				b := box{left, left + width, float64(titleHeight + row*rowHeight + boxHeight/2)}
				boxes[i] = b
				fmt.Fprintf(&shapes, `<g data-state="%d"><rect x="%.0f" y="%.0f" width="%.0f" height="%d" rx="5"/><text x="%.0f" y="%.0f">%s</text></g>`,
					i, left, b.y-boxHeight/2, width, boxHeight, left+width/2, b.y, html.EscapeString(m.States[i].Name))
			}
			left, rows = left+width+columnGap, max(rows, len(column))
		}
		fmt.Fprintf(&shapes, `<text class="construct" x="%.0f" y="14">%s</text>`, start, html.EscapeString(fitted(group, left-start)))
	}
	for from, state := range m.States {
		var targets []int
		for i := range state.Rules {
			targets = append(targets, m.Next(from, &state.Rules[i])...)
		}
		slices.Sort(targets)
		for _, to := range slices.Compact(targets) {
			class, path := arrow(boxes[from], boxes[to])
			fmt.Fprintf(&arrows, `<path class="%s" data-from="%d" data-to="%d" d="%s"/>`, class, from, to, path)
		}
	}
	var heads strings.Builder
	for _, id := range []string{"head", "head-open", "head-taken"} {
		fmt.Fprintf(&heads, `<marker id="%s" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="6" markerHeight="6" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L6 3L0 6z"/></marker>`, id)
	}
	return fmt.Sprintf(`<svg role="img" aria-label="The states of the machine" width="%d" viewBox="0 0 %[1]d %d">%s%s%s<path class="taken"/></svg>`,
		int(left)-columnGap/2+2, titleHeight+rows*rowHeight, &heads, &arrows, &shapes)
}

// fitted drops words from the end of a title until it has room.
func fitted(title string, room float64) string {
	for ellipsis := ""; ; ellipsis = " …" {
		space := strings.LastIndexByte(title, ' ')
		if space < 0 || letterWidth*float64(uniseg.StringWidth(title+ellipsis)) <= room {
			return title + ellipsis
		}
		title = title[:space]
	}
}

// arrow leads down on the right of a column, up on its left, and otherwise across.
func arrow(from, to box) (class, path string) {
	curve := func(x1, y1, pull1, x2, y2, pull2 float64) string {
		return fmt.Sprintf("M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", x1, y1, x1+pull1, y1, x2+pull2, y2, x2, y2)
	}
	const offset = 3 // keeps heads and tails apart
	bulge := min(10+max(to.y-from.y, from.y-to.y)/rowHeight*2, columnGap*2/3)
	switch {
	case from == to:
		return "far", curve(from.right, from.y-6, 17, to.right, to.y+6, 17)
	case from.left < to.left:
		return "far", curve(from.right, from.y, columnGap, to.left, to.y, -columnGap)
	case from.left > to.left:
		return "far", curve(from.left, from.y, -columnGap, to.right, to.y, columnGap)
	case from.y < to.y:
		return "near", curve(from.right, from.y+offset, bulge, to.right, to.y-offset, bulge)
	}
	return "near", curve(from.left, from.y-offset, -bulge, to.left, to.y+offset, -bulge)
}
