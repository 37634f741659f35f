package edit_test

import (
	"flag"
	"regexp"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

var useCorpus = flag.Bool("corpus", false, "also edit real components, which are downloaded on first use")

// TestSyncToModelOnRealComponents judges by a plain search and replace, which
// is right for these files as none of them mentions such an attribute in passing.
func TestSyncToModelOnRealComponents(t *testing.T) {
	if !*useCorpus {
		t.Skip("needs -corpus")
	}
	files, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	sync := regexp.MustCompile(`(\s)(?:v-bind)?:([\w-]+)\.sync(\s*=)`)
	var read, changed, attributes int
	for _, f := range files {
		if f.Vue != 2 {
			continue
		}
		got, err := syncToModel(f.Source)
		if err != nil || got != sync.ReplaceAllString(f.Source, "${1}v-model:${2}${3}") {
			t.Errorf("%s: the result differs (%v)", f.Name, err)
		}
		read++
		if got != f.Source {
			changed++
			attributes += len(sync.FindAllString(f.Source, -1))
		}
	}
	t.Logf("%d attributes changed, in %d of %d files", attributes, changed, read)
	if changed == 0 {
		t.Error("nothing was tested")
	}
}
