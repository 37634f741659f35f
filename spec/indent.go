package spec

import "github.com/vuelex/vuelex/internal/spec/engine/machine"

// Measure takes what this rule consumes for an indentation, and remembers its
// width. A character counts as one, a tab goes on to the next multiple of
// [Spec.TabWidth], and a line break or a form feed starts again at zero.
func (r Rule) Measure() Rule { return r.do(machine.Measure, "") }

// IfDeeper requires the measured width to be more than that of the innermost block, or than zero if none is open.
func (r Rule) IfDeeper() Rule { return r.need(machine.Need{On: machine.Deeper, Holds: true}) }

// IfShallower requires the measured width to be less than that of the innermost block.
func (r Rule) IfShallower() Rule { return r.need(machine.Need{On: machine.Shallower, Holds: true}) }

// Indent opens a block of the measured width.
func (r Rule) Indent() Rule { return r.do(machine.Indent, "") }

// Dedent closes the innermost block, if one is open.
func (r Rule) Dedent() Rule { return r.do(machine.Dedent, "") }
