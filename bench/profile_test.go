package main

import (
	"slices"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

// BenchmarkOurs runs our side of each contest alone, for a profiler or benchstat.
func BenchmarkOurs(b *testing.B) {
	files, err := corpus.Load()
	if err != nil {
		b.Fatal(err)
	}
	sets := inputSets(files)
	addTemplateSet(sets)
	projects, err := addComponentSet(sets, b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range slices.Concat(libraryContests(sets, nil), templateContests(sets, nil), []contest{componentContest(projects, nil)}) {
		for _, s := range c.ours {
			b.Run(c.name+"/"+s.name, func(b *testing.B) {
				b.SetBytes(int64(c.bytes))
				b.ReportAllocs()
				if _, err := s.run(b.N); err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
