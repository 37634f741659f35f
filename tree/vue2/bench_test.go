package vue2_test

import (
	"sync"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/tree/vue2"
)

var loadCorpus = sync.OnceValues(corpus.Load)

// overCorpus times work on each of the real Vue 2 templates.
func overCorpus(b *testing.B, work func(src string)) {
	files, err := loadCorpus()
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

func BenchmarkCompiler(b *testing.B) {
	var c vue2.Compiler
	overCorpus(b, func(src string) { _, _ = c.Compile(src, vue2.Options{}) })
}
