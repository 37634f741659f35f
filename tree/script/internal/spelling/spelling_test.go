package spelling

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := strings.Fields("a count counts items modelValue größe")
	for name, want := range map[string]string{
		"b": "", "A": "a", "cuont": "count", "countss": "counts", "itm": "", "item": "items",
		"modleVlaue": "modelValue", "mdlVlue": "", "gröse": "größe", "amount": "",
	} {
		if got := new(Speller).Nearest(name, candidates); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestEffortRunsOut(t *testing.T) {
	var s Speller
	if !s.Afford(effort) || s.Nearest("cuont", []string{"count"}) != "" {
		t.Error("a suggestion was made with no effort left")
	}
}
