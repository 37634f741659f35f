package vue2_test

import (
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/tree/vue2"
)

// overCorpus times work on each of the real Vue 2 templates.
func overCorpus(b *testing.B, work func(src string)) {
	files, err := corpus.Load()
	if err != nil {
		b.Skip(err)
	}
	templates, size := corpus.Templates(files, 2), 0
	for _, src := range templates {
		size += len(src)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	b.ResetTimer()
	for range b.N {
		for _, src := range templates {
			work(src)
		}
	}
}

func BenchmarkScan(b *testing.B) {
	overCorpus(b, func(src string) { _ = vue2.Scan(src, vue2.Options{}, func(vue2.Event) bool { return true }) })
}

func BenchmarkParse(b *testing.B) {
	overCorpus(b, func(src string) { _, _ = vue2.Parse(src, vue2.Options{}) })
}

func BenchmarkCompile(b *testing.B) {
	overCorpus(b, func(src string) { _, _ = vue2.Compile(src, vue2.Options{}) })
}
