package panes

import (
	"github.com/vuelex/vuelex/internal/cmd/vuetrace"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

// mostSteps bounds a recording. A component has about 15 steps a line.
const mostSteps = 100_000

// Steps is what the stepper needs.
type Steps struct {
	Chart     *trace.Chart    `json:"chart"` // only in a session's first answer for each Vue
	Recording trace.Recording `json:"recording"`
}

// Steps interprets the tokenizer's spec over the input, or over none if that is too long.
func (s *Session) Steps(r Request) *Steps {
	if trace.CountUnits(r.Text).At(len(r.Text)) > MostText {
		r.Text = ""
	}
	var steps Steps
	dialect, newSpec := lexer.Vue3, vue3.New
	if r.Vue2 {
		dialect, newSpec = lexer.Vue2, vue2.New
	}
	m := s.machines[dialect]
	if m == nil {
		program, err := newSpec().Compile()
		if err != nil {
			panic(err) // the generated tokenizers come from the same specs
		}
		m = machine.Handle(*program).Machine()
		s.machines[dialect], steps.Chart = m, trace.NewChart(m)
	}
	if r.Vue2 {
		steps.Recording = trace.Record(vuetrace.Vue2(m, r.Text, r.vue2Options()), mostSteps)
	} else {
		steps.Recording = trace.Record(vuetrace.Vue3(m, r.Text, r.treeOptions()), mostSteps)
	}
	return &steps
}
