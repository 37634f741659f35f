package link

import (
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree/js"
)

func TestParseCutsOnlyBetweenStatements(t *testing.T) {
	module := "// a.js\n" + strings.Repeat("f();\n", partSize/4) + "\n"
	for code, want := range map[string][2]int{
		"":                             {1, 0},
		module + module + module:       {3, 3 * partSize / 4},
		"`" + module + module + "`;\n": {1, 1},
	} {
		parts, err := parse(code, js.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := [2]int{len(parts)}
		for _, part := range parts {
			got[1] += len(part.Body)
		}
		if got != want {
			t.Errorf("%.20q has %v parts and statements, want %v", code, got, want)
		}
	}
}

func TestSortTail(t *testing.T) {
	var spans []span
	for _, start := range []int32{2, 4, 6, 7, 1, 5, 3, 0} {
		spans = append(spans, span{Range: js.Range{Start: start}})
	}
	sortTail(spans, 3)
	for i, s := range spans {
		if int(s.Start) != i {
			t.Fatalf("got %v", spans)
		}
	}
}
