// Package vuetrace sets up scans by Vue's tokenizers for package trace, with the stack of open elements.
package vuetrace

import (
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/lexer/lockstep"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Vue3 starts the machine of spec/vue3, with the feedback that it gets from the tree.
func Vue3(m *machine.Machine, src string, opts tree.Options) trace.Scan {
	v := lockstep.Start(m, src, track.Config{Mode: opts.Mode, Namespace: opts.Namespace, Delimiters: opts.Delimiters, IsVoidTag: opts.IsVoidTag})
	var open stack
	step := func() *machine.Rule {
		rule := v.Step()
		if depth := v.Tracker.Depth(); depth > len(open) {
			tag := v.Batch[v.Tracker.Scanner.Held():]
			open = append(open, element{v.Tracker.Name(depth - 1), tag[0].Start, tag[len(tag)-1].End})
		} else {
			open = open[:depth]
		}
		return rule
	}
	return trace.Scan{Run: v.Run, Step: step, Open: &open}
}

// Vue2Template returns the part of src that Vue 2 takes for the template. It is empty if a component has none.
func Vue2Template(src string, opts vue2.Options) tree.Range {
	if opts.Mode != tree.SFC {
		return tree.Range{End: int32(len(src))}
	}
	if component, _ := vue2.ParseComponent(src, opts.Limits); component != nil && component.Template != nil {
		return component.Template.Range
	}
	return tree.Range{}
}

// Vue2 starts the machine of spec/vue2 at the template.
func Vue2(m *machine.Machine, src string, opts vue2.Options) trace.Scan {
	template := Vue2Template(src, opts)
	run := m.Start(src[:int(template.Start)+len(jstext.TrimEnd(template.In(src)))])
	run.Section, run.Pos = int(template.Start), int(template.Start)
	var open stack
	changes := stackChanges(src, opts)
	step := func() *machine.Rule {
		rule := run.Step()
		for ; len(changes) > 0 && changes[0].at <= run.Section; changes = changes[1:] {
			if changes[0].opens.name != "" {
				open = append(open, changes[0].opens)
			} else {
				open = open[:len(open)-1]
			}
		}
		return rule
	}
	return trace.Scan{Run: run, Step: step, Open: &open}
}

// change opens an element or closes the innermost, once the input is read up to an offset.
type change struct {
	at    int
	opens element
}

// stackChanges asks the parser beforehand, as Vue 2's machine needs nothing from it.
func stackChanges(src string, opts vue2.Options) []change {
	var changes []change
	placed := 0
	_ = vue2.Scan(src, opts, func(e vue2.Event) bool { // syntax errors are not the trace's business
		switch {
		case e.Stray:
		case e.Kind == vue2.StartEvent && !e.Empty:
			changes = append(changes, change{opens: element{e.Tag, int(e.Start), int(e.End)}})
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

// element is a name, and the range of its start tag.
type element struct {
	name       string
	start, end int
}

type stack []element

func (s *stack) Depth() int                          { return len(*s) }
func (s *stack) Name(depth int) string               { return (*s)[depth].name }
func (s *stack) StartTag(depth int) (start, end int) { return (*s)[depth].start, (*s)[depth].end }
