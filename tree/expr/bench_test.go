package expr_test

import (
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
)

// BenchmarkTemplates parses the corpus's Vue 3 templates with all their code.
// Check does the work of Vue's parse with prefixIdentifiers.
func BenchmarkTemplates(b *testing.B) {
	files, err := corpus.Load()
	if err != nil {
		b.Skip(err)
	}
	templates := corpus.Templates(files, 3)
	var size int64
	for _, src := range templates {
		size += int64(len(src))
	}
	run := func(name string, parse func(src string) error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for range b.N {
				for _, src := range templates {
					if err := parse(src); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}

	var html tree.Parser
	var js expr.Parser
	checking := tree.Options{CheckExpression: js.Check}
	run("Check", func(src string) error {
		_, err := html.Parse(src, checking)
		return err
	})
	run("Analyze", func(src string) error {
		root, err := html.Parse(src, tree.Options{})
		if err == nil {
			_, err = js.Analyze(root, tree.Options{})
		}
		return err
	})
	run("AnalyzeFresh", func(src string) error {
		root, err := tree.Parse(src, tree.Options{})
		if err == nil {
			_, err = expr.Analyze(root, tree.Options{})
		}
		return err
	})
}
