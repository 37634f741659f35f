package spec

import (
	"io"

	"github.com/vuelex/vuelex/internal/spec/engine/diagram"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
)

// Trace interprets the program over src, and writes a line for each step: the
// offset, where the section starts, the state, the input, the rule and what came
// of it. A rule that only consumes gets one line for all its turns in a row.
func (p *Program) Trace(w io.Writer, src string) error {
	run := machine.Handle(*p).Machine().Start(src)
	return trace.Write(w, trace.Scan{Run: run, Step: run.Step})
}

// TraceHTML writes the same steps as one web page that loads nothing. It steps
// forward and back, and shows the pointer in src, the state in a diagram, the rule
// with its place in the spec, and the tokens so far. It refuses more than 1 MiB of input.
func (p *Program) TraceHTML(w io.Writer, src string) error {
	run := machine.Handle(*p).Machine().Start(src)
	return trace.WritePage(w, run.Machine.Name, src, trace.Scan{Run: run, Step: run.Step})
}

// DOT returns a diagram in Graphviz's language, of the named groups of states or else of all.
func (p *Program) DOT(groups ...string) (string, error) {
	d, err := diagram.New(machine.Handle(*p).Machine(), groups...)
	if err != nil {
		return "", err
	}
	return d.DOT(), nil
}

// Mermaid is like DOT, in Mermaid's language.
func (p *Program) Mermaid(groups ...string) (string, error) {
	d, err := diagram.New(machine.Handle(*p).Machine(), groups...)
	if err != nil {
		return "", err
	}
	return d.Mermaid(), nil
}
