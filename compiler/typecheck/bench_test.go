package typecheck_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func BenchmarkComponent(b *testing.B) {
	src := folder.Read(b, "testdata/app/src")["Page.vue"]
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := typecheck.Component(src, typecheck.ComponentOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
