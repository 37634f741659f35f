// Package lockstep interprets Vue 3's spec with the feedback that its tokenizer gets from the tree.
package lockstep

import (
	"slices"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Vue3 is an interpreter beside a tracker. Whenever a rule yields, the tracker
// reads as far, and the interpreter gets its flags and registers.
type Vue3 struct {
	Run     *machine.Run
	Tracker track.Tracker
	Batch   []vue3.Token // what the tracker's generated scanner gave at the latest yield
}

// Start returns a run at the start of src. The machine must be that of spec/vue3.
func Start(m *machine.Machine, src string, config track.Config) *Vue3 {
	v := &Vue3{Run: m.Start(src)}
	v.Tracker.Reset(src, &config)
	v.copyMemory()
	return v
}

// Step fires one rule and returns it, or nil once the run is done.
func (v *Vue3) Step() *machine.Rule {
	rule := v.Run.Step()
	if rule == nil || !rule.Has(machine.Yield) {
		return rule
	}
	v.Batch = v.Tracker.Next(v.Batch[:0])
	for s := &v.Tracker.Scanner; !s.Yielded() && !s.Done(); {
		v.Batch = v.Tracker.Next(slices.Grow(v.Batch, len(v.Batch)))
	}
	v.copyMemory()
	return rule
}

func (v *Vue3) copyMemory() {
	s := &v.Tracker.Scanner
	v.Run.Flags = uint32(s.Flags)
	copy(v.Run.Registers, []string{s.RegOpen, s.RegClose, s.RegRawLess, s.RegRawSlash, s.RegRawName})
}
