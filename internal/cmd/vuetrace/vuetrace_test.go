package vuetrace

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/spec"
	spec2 "github.com/vuelex/vuelex/spec/vue2"
	spec3 "github.com/vuelex/vuelex/spec/vue3"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func compile(t *testing.T, s spec.Spec) *machine.Machine {
	program, err := s.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return machine.Handle(*program).Machine()
}

func TestRecording(t *testing.T) {
	const src = `<div><p a="😀">中中中<p b><br></div>x{{ never`
	units := utf16.Encode([]rune(src))
	cut := func(start, end int) string { return string(utf16.Decode(units[start:end])) }
	m3, m2 := compile(t, spec3.New()), compile(t, spec2.New())
	for elements, start := range map[string]func() trace.Scan{
		`<div> 0 0, <p a="😀"> 1 0, <p b> 2 0`: func() trace.Scan { return Vue3(m3, src, tree.Options{}) },
		`<div> 0 0, <p a="😀"> 1 0, <p b> 1 2`: func() trace.Scan { return Vue2(m2, src, vue2.Options{}) }, // where a <p> ends a <p>
	} {
		scan := start()
		r := trace.Record(scan, 1000)
		var got []string
		for _, e := range r.Elements.Rows(4) {
			got = append(got, fmt.Sprint(cut(e[0], e[1]), " ", e[2], e[3]))
		}
		if got := strings.Join(got, ", "); got != elements {
			t.Errorf("the elements are %s, want %s", got, elements)
		}

		// The last step has the run's tokens, without those that were retracted.
		steps, tokens := r.Steps.Rows(10), r.Tokens.Rows(4)
		var texts, want []string
		for n := steps[len(steps)-1][5]; n > 0; n = tokens[n-1][3] {
			texts = slices.Insert(texts, 0, cut(tokens[n-1][1], tokens[n-1][2]))
		}
		for _, token := range scan.Run.Tokens {
			want = append(want, src[token.Start:token.End])
		}
		if !slices.Equal(texts, want) || r.Cut {
			t.Errorf("the tokens are %q, want %q", texts, want)
		}

		// Each step is the line of the same number in a trace as text.
		var text strings.Builder
		if err := trace.Write(&text, start()); err != nil {
			t.Fatal(err)
		}
		lines, chart := strings.Split(strings.TrimSpace(text.String()), "\n"), trace.NewChart(scan.Run.Machine)
		if len(lines) != len(steps) {
			t.Fatalf("%d steps for\n%s", len(steps)-1, &text)
		}
		for i := 1; i < len(steps); i++ {
			rule := chart.Rules[steps[i][0]-1]
			if rule.State != steps[i-1][2] || !strings.Contains(lines[i], chart.States[rule.State]) || !strings.Contains(lines[i], rule.Place) {
				t.Errorf("step %d has the rule %v, and its line is %s", i, rule, lines[i])
			}
		}

		if r := trace.Record(start(), 3); !r.Cut || len(r.Steps.Rows(10)) != 4 {
			t.Errorf("with at most 3 steps: %+v", r)
		}
	}
}
