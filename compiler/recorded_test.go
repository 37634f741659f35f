package compiler_test

import (
	"flag"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/testkit/recording"
)

var update = flag.Bool("update", false, "record today's results; read the diff, and have make parity confirm them")

// TestRecordedOutputs uses one Compiler for all cases, so that what one leaves behind shows in the next.
func TestRecordedOutputs(t *testing.T) {
	files, err := recording.Load("testdata")
	if err != nil {
		t.Fatal(err)
	}
	var reused compiler.Compiler
	for _, file := range files {
		for _, c := range file.Cases {
			for i, want := range c.Outputs {
				got := c.Compile(&reused, want.Mode)
				if *update {
					c.Outputs[i].Text = got
				} else if got != want.Text {
					t.Errorf("%s:%d:\n%s\n--- %s gives\n%s\n--- and not\n%s", file.Path, c.Line, c.Source, want.Mode, got, want.Text)
				}
			}
		}
		if *update {
			if err := file.Write(); err != nil {
				t.Fatal(err)
			}
		}
	}
}
