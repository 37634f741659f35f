package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// repository returns the texts of the files that a function chooses, by their paths from the top.
func repository(t *testing.T, chosen func(name string) bool) map[string]string {
	texts, files := map[string]string{}, os.DirFS("..")
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == ".git" || name == "bin" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case chosen(name):
			data, err := fs.ReadFile(files, name)
			texts[name] = string(data)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func isPage(name string) bool { return path.Ext(name) == ".md" }

// TestCodeComesFromTestedExamples keeps the pages from drifting away from code that runs.
func TestCodeComesFromTestedExamples(t *testing.T) {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples strings.Builder
	for _, text := range repository(t, func(name string) bool {
		return strings.HasSuffix(name, "example_test.go") || path.Ext(name) == ".go" && strings.HasPrefix(name, "examples/")
	}) {
		examples.WriteString(flat(text))
	}
	count := 0
	for page, text := range repository(t, isPage) {
		for _, block := range regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(flat(text), -1) {
			count++
			if page != "docs/generator.md" && !strings.Contains(examples.String(), block[1]) { // the guide's own test follows its steps
				t.Errorf("no example has this code of %s: %s", page, block[1])
			}
		}
	}
	if count == 0 {
		t.Error("the pages have no code")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := repository(t, isPage)
	anchors, code := map[string]bool{}, regexp.MustCompile("(?s)```.*?```|`.*?`")
	for page, text := range pages {
		for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
			words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
			anchors[page+"#"+strings.ReplaceAll(words, " ", "-")] = true
		}
	}
	for page, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`).FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := os.Stat(path.Join("..", target)); err != nil || link[2] != "" && isPage(target) && !anchors[target+link[2]] {
				t.Errorf("%s links to %s%s, which is missing", page, link[1], link[2])
			}
		}
	}
}
