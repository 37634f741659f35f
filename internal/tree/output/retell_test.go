package output

import (
	"slices"
	"testing"

	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

func TestRetell(t *testing.T) {
	const src = `<p :a-class="x" class="b ab a">`
	var b Buffer
	b.Reset(true)
	b.Retell(tree.Range{Start: 16, End: 30})
	b.Write(`"class": wrap("a")`)
	_, segments, err := sourcemap.Decode(b.SourceMap(&sourcemap.File{Text: src}))
	// The quote leads to the attribute, and the words "class" and "a" to themselves.
	var columns [][2]int
	for _, s := range segments {
		columns = append(columns, [2]int{s.Code.Column, s.Original.Column})
	}
	if want := [][2]int{{0, 16}, {1, 16}, {15, 28}}; err != nil || !slices.Equal(columns, want) {
		t.Errorf("got %v (%v), want %v", columns, err, want)
	}
}
