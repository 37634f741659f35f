package output

import (
	"slices"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

func TestRetell(t *testing.T) {
	const src = `<p :a-class="x" class="b ab a">`
	var b Buffer
	b.Reset(true)
	b.Retell(tree.Range{Start: 16, End: 30})
	b.Write(`"class": wrap("a")`)
	_, lines, err := decode(b.SourceMap("", src))
	// The quote leads to the attribute, and the words "class" and "a" to themselves.
	if want := []mapping{{0, 0, 0, 16}, {1, 0, 0, 16}, {15, 0, 0, 28}}; err != nil || !slices.Equal(lines[0], want) {
		t.Errorf("got %v (%v), want %v", lines, err, want)
	}
}
