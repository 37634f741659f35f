package tree_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

const walked = `<a x="1">t<b y>{{ i }}</b></a><!--c-->`

func TestInspectEntersAndLeaves(t *testing.T) {
	var steps []string
	tree.Inspect(bestTree(t, walked, tree.Options{}), func(n tree.Node) bool {
		if n == nil {
			steps = append(steps, ")")
			return false
		}
		steps = append(steps, n.Span().In(walked)[:1])
		e, ok := n.(*tree.Element)
		return !ok || e.Tag != "b"
	})
	if got, want := strings.Join(steps, ""), "<<x)t)<)<))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPreorderStopsAnywhere(t *testing.T) {
	root := bestTree(t, walked, tree.Options{})
	want := []string{walked, `<a x="1">t<b y>{{ i }}</b></a>`, `x="1"`, "t", "<b y>{{ i }}</b>", "y", "{{ i }}", "<!--c-->"}
	for stop := 1; stop <= len(want); stop++ {
		var got []string
		for n := range tree.Preorder(root) {
			if got = append(got, n.Span().In(walked)); len(got) == stop {
				break
			}
		}
		if !slices.Equal(got, want[:stop]) {
			t.Errorf("got %q, want %q", got, want[:stop])
		}
	}
}
