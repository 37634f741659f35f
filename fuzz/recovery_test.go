package fuzz_test

import (
	"flag"
	"os"
	"testing"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

var typedFiles = flag.Int("typed", 0, "also type so many real components, which are downloaded on first use")

func TestRecoveryOfDamagedInputs(t *testing.T) {
	holds(t, fuzz.Damaged(fuzz.Damaged(fuzz.Templates(lexer.Vue3))), fuzz.CheckRecovery)
	holds(t, fuzz.Damaged(fuzz.Damaged(fuzz.Components(lexer.Vue3))), fuzz.CheckRecovery)
}

// TestRecoveryWhileTyping checks each prefix of a component, as if it were typed from the start.
func TestRecoveryWhileTyping(t *testing.T) {
	example, err := os.ReadFile("../examples/TodoList.vue")
	if err != nil {
		t.Fatal(err)
	}
	files := []corpus.File{{Name: "TodoList.vue", Source: string(example)}}
	if *typedFiles > 0 {
		all, err := corpus.Load()
		if err != nil {
			t.Fatal(err)
		}
		for i := range *typedFiles {
			files = append(files, all[i*len(all) / *typedFiles])
		}
	}
	prefixes := 0
	for _, f := range files {
		for end := range f.Source {
			if err := fuzz.CheckRecovery(fuzz.Input{Source: f.Source[:end], Options: tree.Options{Mode: tree.SFC}}); err != nil {
				t.Fatalf("%s, up to byte %d: %v", f.Name, end, err)
			}
			prefixes++
		}
	}
	t.Logf("%d prefixes of %d components", prefixes, len(files))
}

// In these the scout sees an end tag where Vue sees a part of a name.
func TestRecoveryDropsAWrongGuess(t *testing.T) {
	for _, src := range []string{"<a<docs</a/.", `<a>[<a"</a</`} {
		if err := fuzz.CheckRecovery(fuzz.Input{Source: src, Options: tree.Options{Mode: tree.SFC}}); err != nil {
			t.Errorf("%q: %v", src, err)
		}
	}
}
