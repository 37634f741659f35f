package js_test

import (
	"slices"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/tree/js"
)

// BenchmarkModules reads the scripts of the corpus's components, and its files of code.
func BenchmarkModules(b *testing.B) {
	components, err := corpus.Load()
	if err != nil {
		b.Skip(err)
	}
	files, err := corpus.LoadModules()
	if err != nil {
		b.Skip(err)
	}
	var p js.Parser
	var r js.Resolver
	for name, modules := range map[string][]corpus.Module{"scripts": corpus.Scripts(components), "files": files} {
		modules = slices.DeleteFunc(modules, func(m corpus.Module) bool {
			_, err := p.Parse(m.Source, js.Options{Lang: m.Lang})
			return err != nil
		})
		run := func(how string, read func(string, js.Options)) {
			b.Run(name+"/"+how, func(b *testing.B) {
				b.ReportAllocs()
				for range b.N {
					size := 0
					for _, m := range modules {
						read(m.Source, js.Options{Lang: m.Lang})
						size += len(m.Source)
					}
					b.SetBytes(int64(size))
				}
			})
		}
		run("Reused", func(src string, opts js.Options) { _, _ = p.Parse(src, opts) })
		run("Fresh", func(src string, opts js.Options) { _, _ = js.Parse(src, opts) })
		run("Resolved", func(src string, opts js.Options) {
			m, _ := p.Parse(src, opts)
			_, _ = r.Resolve(m)
		})
	}
}
