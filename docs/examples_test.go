package docs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestCodeComesFromTestedExamples keeps the pages from drifting away from code that runs.
func TestCodeComesFromTestedExamples(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	for page, examples := range map[string]string{
		"../README.md":  "../tree/example_test.go",
		"library.md":    "../tree/example_test.go",
		"bundle.md":     "../compiler/bundle/example_test.go",
		"components.md": "../compiler/component_example_test.go",
		"edits.md":      "../tree/edit/example_test.go",
		"fuzzing.md":    "../fuzz/example_test.go",
		"names.md":      "../tree/script/join_example_test.go",
		"recovery.md":   "../tree/recover_example_test.go",
		"templates.md":  "../compiler/template_example_test.go",
		"vue2.md":       "../tree/vue2/example_test.go",
	} {
		blocks := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(read(page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s has no code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(read(examples), block[1]) {
				t.Errorf("%s lacks this code of %s: %s", examples, page, block[1])
			}
		}
	}
}
