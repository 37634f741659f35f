package output

import (
	"testing"

	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

func span(start, end int32) tree.Range { return tree.Range{Start: start, End: end} }

func TestSplice(t *testing.T) {
	edits := []Edit{{span(4, 7), "TWO"}, {span(5, 6), "lost"}, {span(4, 4), "<"}, {span(4, 4), "["}, {span(13, 13), "!"}, {span(0, 1), "outside"}}
	Sort(edits)
	var b Buffer
	b.Splice("one two three", span(2, 13), edits)
	if got, want := b.String(), "e <[TWO three!"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSourceMapCountsUTF16(t *testing.T) {
	const src = "x\n😀 ab.c"
	var head, b Buffer
	head.Reset(true)
	b.Reset(true)
	b.Copy(src, span(2, 11))
	b.Write("\n\n")
	b.Mark(0)
	b.Write("y")
	head.Write("é ")
	head.Append(&b)
	want := `{"version":3,"sources":["a\"b"],"sourcesContent":["x\n😀 ab.c"],"names":[],"mappings":"EACA,GAAG,EAAE,CAAC;;AADN"}`
	if got := head.SourceMap(&sourcemap.File{Name: `a"b`, Text: src}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
