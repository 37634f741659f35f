package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// In a stream, the end of src need not be that of the input. Wherever a condition
// meets that end, a branch that whole strings hardly ever take leaves Scan before
// the rule has done anything. The state is tried again when there is more.

func more() *jen.Statement { return input("More") }

// waitIn returns the jump out of a state that has to see more input.
func (g *generator) waitIn(state int) jen.Code {
	g.waits[state] = true
	return jen.Goto().Add(waitLabel(g.States[state].Name))
}

// waitLabels returns the targets of those jumps, which fall through to the end of Scan.
func (g *generator) waitLabels() (code []jen.Code) {
	for i, state := range g.States {
		if g.waits[i] {
			code = append(code, waitLabel(state.Name).Op(":"),
				jen.List(field("state"), input("Waiting")).Op("=").List(stateID(state.Name), jen.True()), jen.Goto().Id("leave"))
		}
	}
	return code[:max(len(code)-1, 0)]
}

// waitIf returns a statement that waits if the tests and the rule's guards hold.
func (m *matcher) waitIf(tests ...jen.Code) *jen.Statement {
	all := more()
	for _, test := range tests {
		all.Op("&&").Add(test)
	}
	for _, guard := range m.guard {
		all.Op("&&").Add(guard.test)
	}
	return jen.If(all).Block(m.wait())
}

// ifAtEnd returns a statement that runs if a variable is at the end of src, and the input goes on.
func ifAtEnd(variable string, code ...jen.Code) jen.Code {
	return jen.If(jen.Id(variable).Op(">=").Len(src()).Op("&&").Add(more())).Block(code...)
}

// awaitedRun is a scan.Run.
type awaitedRun struct {
	class machine.Class
	until string
}

// await returns the statement that follows a run. It tells a stream what the run takes, so that a long one is not read again and again.
func (m *matcher) await(variable string, run awaitedRun) jen.Code {
	n := slices.IndexFunc(m.awaited, func(r awaitedRun) bool { return r.until == run.until && slices.Equal(r.class, run.class) })
	if n < 0 {
		n, m.awaited = len(m.awaited), append(m.awaited, run)
	}
	return ifAtEnd(variable, input("Awaited").Op("=").Lit(n+1), m.wait())
}

func (g *generator) declareAwaited() {
	var runs []jen.Code
	for _, run := range g.awaited {
		if run.until != "" {
			runs = append(runs, jen.Values(jen.Id("Until").Op(":").Lit(run.until)))
		} else {
			runs = append(runs, jen.Values(jen.Id("Spans").Op(":").Add(g.spans(run.class))))
		}
	}
	if runs != nil {
		g.file.Line().Var().Id("awaited").Op("=").Index(jen.Op("...")).Add(runtime("Run")).Add(rows(runs, 4))
	}
}
