package scan

import "cmp"

// Indentation is the width of the latest indentation, and those of the blocks that are open.
type Indentation struct {
	Width  int
	Levels []int // without the outermost, which is 0
}

// Measure sets Width to the column, from 0, at which text ends. A tab goes on to the next multiple of tab.
func (d *Indentation) Measure(text string, tab int) {
	d.Width = 0
	for _, r := range text {
		switch r {
		case '\t':
			d.Width += tab - d.Width%tab
		case '\n', '\r', '\f':
			d.Width = 0
		case '\uFEFF':
		default:
			d.Width++
		}
	}
}

// Compare returns 1 if Width is deeper than the innermost block, -1 if it is shallower, or else 0.
func (d *Indentation) Compare() int {
	if len(d.Levels) == 0 {
		return min(d.Width, 1)
	}
	return cmp.Compare(d.Width, d.Levels[len(d.Levels)-1])
}

// Indent opens a block at Width.
func (d *Indentation) Indent() { d.Levels = append(d.Levels, d.Width) }

// Dedent closes the innermost block, if there is one.
func (d *Indentation) Dedent() { d.Levels = d.Levels[:max(len(d.Levels)-1, 0)] }
