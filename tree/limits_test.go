package tree_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

func TestMemoryLimit(t *testing.T) {
	limited := tree.Options{Limits: tree.Limits{MemoryBytes: 1 << 20}}
	for name, src := range map[string]string{
		"elements":   strings.Repeat("<b/>", 20_000),
		"attributes": "<b" + strings.Repeat(" a", 20_000) + ">",
		"modifiers":  "<b @a" + strings.Repeat(".", 50_000) + ">",
		"stray tags": strings.Repeat("</b> ", 200_000),
		"decoded":    strings.Repeat("abcdefg&lt;", 100_000),
	} {
		var warm tree.Parser
		if root, _ := warm.Parse(src, tree.Options{}); root == nil {
			t.Errorf("%s: refused, though no limit is set", name)
		}
		for _, parse := range []func(string, tree.Options) (*tree.Root, error){tree.Parse, warm.Parse} {
			if root, err := parse(src, limited); root != nil || !errors.Is(err, tree.ErrLimit) || !strings.Contains(err.Error(), "1 MiB") {
				t.Errorf("%s: got the error %v, want a refusal", name, err)
			}
		}
		if root, err := warm.Parse("<p>a</p>", limited); err != nil || len(root.Children) != 1 {
			t.Errorf("%s: after the refusal, a small input gives %v", name, err)
		}
	}
}

func TestLimitsAreCappedAtWhatIsSafe(t *testing.T) {
	got := tree.Limits{ElementDepth: 1 << 30, ExpressionDepth: 1 << 30}.WithDefaults()
	if got.ElementDepth != 100_000 || got.ExpressionDepth != 20_000 {
		t.Errorf("got %+v", got)
	}
}
