package compiler_test

import (
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

func TestStyleMapsGrowWithTheFile(t *testing.T) {
	const n = 2000
	src := "<template><p/></template>\n" + strings.Repeat("<style scoped>a{top:0}</style>\n", n)
	result, err := compiler.Component(src, compiler.Options{Filename: "A.vue", SourceMap: true})
	if err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, s := range result.Styles {
		size += len(s.Map)
	}
	if size > 30*len(src) {
		t.Errorf("the maps of %d bytes take %d", len(src), size)
	}
	if first, _ := sourcemap.Trace(result.Styles[0].Map, 0, 0); first.Source != src {
		t.Error("the first map lacks the text")
	}
	m, segments, err := sourcemap.Decode(result.Styles[n-1].Map)
	if want := (sourcemap.Place{Line: n, Column: len("<style scoped>")}); err != nil || m.Sources[0] != "A.vue" || segments[0].Original != want {
		t.Errorf("the last map is %s (%v), and should lead to %v", result.Styles[n-1].Map, err, want)
	}
}
