package oracle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
	"github.com/vuelex/vuelex/internal/testkit/recording"
	"github.com/vuelex/vuelex/tree"
)

// TestRecordedOutputs confirms the compiler's recordings: each is today's result, and that is Vue's.
// A fault of Vue's excuses a difference only if the case names it.
func TestRecordedOutputs(t *testing.T) {
	o := oracle.ForTest(t)
	files, err := recording.Load("../../../compiler/testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, c := range file.Cases {
			var questions []oracle.Question
			for _, output := range c.Outputs {
				if c.Compile(new(compiler.Compiler), output.Mode) != output.Text {
					t.Errorf("%s:%d: the recording for %s is stale", file.Path, c.Line, output.Mode)
				}
				questions = append(questions, questionOf(c, output.Mode))
			}
			verdicts, err := o.Compare(slices.CompactFunc(questions, func(a, b oracle.Question) bool { return a.Subject == b.Subject })...)
			if err != nil {
				t.Fatal(err)
			}
			var faults []string
			for _, v := range verdicts {
				faults = append(faults, v.Faults...)
				if v.Difference != "" {
					t.Errorf("%s:%d: %s\n\t%s", file.Path, c.Line, c.Source, v.Difference)
				}
			}
			slices.Sort(faults)
			if faults = slices.Compact(faults); !slices.Equal(faults, c.Faults) {
				t.Errorf("%s:%d: %s\n\tVue has the faults %q, and the case names %q", file.Path, c.Line, c.Source, faults, c.Faults)
			}
		}
	}
}

func questionOf(c recording.Case, mode string) oracle.Question {
	o := c.Options
	q := oracle.Question{
		Subject: oracle.Render3, Source: c.Source, Filename: o.Filename, Assets: o.Assets,
		Options: tree.Options{Whitespace: o.Whitespace, Comments: o.Comments, IsCustomElement: o.IsCustomElement},
	}
	if c.Component {
		q.Subject = oracle.Component3
	} else if strings.HasSuffix(mode, "server") {
		q.Subject = oracle.Server3
	}
	return q
}
