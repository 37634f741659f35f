// Package vuetrace traces Vue's tokenizers, with the stack of open elements.
package vuetrace

import (
	"io"

	"github.com/vuelex/vuelex/internal/engine/machine"
	"github.com/vuelex/vuelex/internal/engine/trace"
	"github.com/vuelex/vuelex/internal/markup/lockstep"
	"github.com/vuelex/vuelex/internal/markup/track"
	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Vue3 traces the machine of spec/vue3, with the feedback that it gets from the tree.
func Vue3(w io.Writer, m *machine.Machine, src string, opts tree.Options) error {
	v := lockstep.Start(m, src, track.Configure(opts.Mode, opts.Namespace, opts.Delimiters, opts.IsVoidTag))
	return trace.Write(w, trace.Scan{Run: v.Run, Step: v.Step, Open: &v.Tracker})
}

// Vue2 traces the machine of spec/vue2 over the template, which is a part of src.
func Vue2(w io.Writer, m *machine.Machine, src string, template tree.Range, opts vue2.Options) error {
	run := m.Start(src[:int(template.Start)+len(jstext.TrimEnd(template.In(src)))])
	run.Section, run.Pos = int(template.Start), int(template.Start)
	var open names
	changes := stackChanges(src, opts)
	step := func() *machine.Rule {
		rule := run.Step()
		for ; len(changes) > 0 && changes[0].at <= run.Section; changes = changes[1:] {
			if changes[0].opens != "" {
				open = append(open, changes[0].opens)
			} else {
				open = open[:len(open)-1]
			}
		}
		return rule
	}
	return trace.Write(w, trace.Scan{Run: run, Step: step, Open: &open})
}

// change opens an element or closes the innermost, once the input is read up to an offset.
type change struct {
	at    int
	opens string
}

// stackChanges asks the parser beforehand, as Vue 2's machine needs nothing from it.
func stackChanges(src string, opts vue2.Options) []change {
	var changes []change
	placed := 0
	_ = vue2.Scan(src, opts, func(e vue2.Event) bool { // syntax errors are not the trace's business
		switch {
		case e.Stray:
		case e.Kind == vue2.StartEvent && !e.Empty:
			changes = append(changes, change{opens: e.Tag})
		case e.Kind == vue2.EndEvent:
			changes = append(changes, change{})
		}
		// An implied end has an empty range, and shows with the tag that implies it.
		for ; e.Len() > 0 && placed < len(changes); placed++ {
			changes[placed].at = int(e.End)
		}
		return true
	})
	return changes[:placed]
}

type names []string

func (n *names) Depth() int            { return len(*n) }
func (n *names) Name(depth int) string { return (*n)[depth] }
