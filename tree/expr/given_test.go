package expr_test

import (
	"errors"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

func TestZeroOptionsAreThoseOfTheTree(t *testing.T) {
	root, _ := tree.Parse("{{ ((((((a)))))) }}", tree.Options{Limits: tree.Limits{ExpressionDepth: 3}})
	if _, err := expr.Analyze(root, tree.Options{}); !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v, want a refusal", err)
	}
	if a, err := expr.Analyze(root, tree.Options{Limits: tree.Limits{ExpressionDepth: 30}}); err != nil || len(a.Refs) != 1 {
		t.Errorf("with a limit of its own: got %v", err)
	}
}

func TestNilHasNoCode(t *testing.T) {
	if a, err := expr.Analyze(nil, tree.Options{}); err != nil || len(a.Refs) > 0 {
		t.Errorf("got %v", err)
	}
	for _, node := range []js.Node{nil, (*js.Ident)(nil), (*js.Filter)(nil), (*js.Params)(nil)} {
		for range js.Preorder(node) {
			t.Errorf("a nil %T has nodes", node)
		}
	}
}
