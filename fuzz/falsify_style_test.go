package fuzz

import (
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/generated/css"
	cssspec "github.com/vuelex/vuelex/spec/css"
)

func TestDamagedStylesAreCaught(t *testing.T) {
	const src = "<template/><style scoped>a { top: 0; :deep(b) { left: v-bind(c) } } @media print { d { top: 1px } } e {}</style>"
	fresh := func() *compiler.Style {
		result, _ := compiler.Component(src, compiler.Options{ID: styleID})
		return &result.Styles[0]
	}
	replace := func(right, wrong string) damaged[*compiler.Style] {
		return damaged[*compiler.Style]{scoping, func(s *compiler.Style) { s.Code = strings.Replace(s.Code, right, wrong, 1) }}
	}
	falsify(t, src, fresh, (*judge).style, map[string]damaged[*compiler.Style]{
		"another value":      replace("1px", "2px"),
		"a lost declaration": replace("top: 0", ""),
		"another at-rule":    replace("print", "screen"),
		"another selector":   replace(" d[", " f["),
		"a new name":         replace(" b ", " b z "),
		"a new rule":         replace("@media", "d {} @media"),
		"a lost rule":        replace("e[data-v-"+styleID+"] {}", ""),
		"an unasked scope":   {scoping, func(s *compiler.Style) { s.Scoped = false }},
	})
}

func TestEveryRuleOfCSSFires(t *testing.T) {
	program, err := cssspec.New().Compile()
	if err != nil {
		t.Fatal(err)
	}
	m := machineOf(program)
	counts := make(fired, m.RuleCount())
	for _, sheet := range Seeds(program) {
		counts.fromEntries(m, sheet)
		run := m.Start(sheet)
		run.Flags = uint32(css.FlagLongStrings)
		counts.run(run.Step)
		j := newJudge(sheet)
		j.styleMachine(sheet)
		if j.err != nil {
			t.Error(j.err)
		}
	}
	if c := counts.coverage(m); c.Missed != nil {
		t.Errorf("never fired:\n%s", strings.Join(c.Missed, "\n"))
	}
}
