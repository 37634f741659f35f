package fuzz_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// A corpus stores a source and a number. The files have what the releases at
// commits 81083b8 and e8fa443 made of such numbers, and are never edited. The
// entries named "stored" under testdata/fuzz hold each target to its arguments.
func TestStoredCorporaDecodeAsTheyDid(t *testing.T) {
	for _, path := range []string{"testdata/format1.txt", "testdata/format2.txt"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			var (
				language string
				options  uint32
			)
			if _, err := fmt.Sscanf(line, "%s %d:", &language, &options); err != nil {
				t.Fatalf("%s: %q: %v", path, line, err)
			}
			in := fuzz.NewInput(lexer.Vue3, "a\xFF", options)
			if language == "module" {
				in = fuzz.NewModule("a\xFF", options)
			}
			_, want, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if got := describeOptions(in); got != want || in.Source != "a\xFF" {
				t.Errorf("%s: %s %d is %q with\n%s\nwant\n%s", path, language, options, in.Source, got, want)
			}
		}
	}
}

func describeOptions(in fuzz.Input) string {
	o := in.Options
	if in.Module {
		return fmt.Sprintf("%v, limit %d", in.Lang, o.Limits.ExpressionDepth)
	}
	var accepted [6][]string
	for i, holds := range []func(string) bool{o.IsCustomElement, o.IsNativeTag, o.IsBuiltInComponent, o.IsVoidTag, o.IsPreTag, o.IsIgnoreNewlineTag} {
		for _, tag := range strings.Fields("a-b b br div p style svg") {
			if holds != nil && holds(tag) {
				accepted[i] = append(accepted[i], tag)
			}
		}
	}
	return fmt.Sprintf("mode %d, whitespace %d, drop %t, namespace %d, %q %q, blocks %t, %v, limits %d %d %d",
		o.Mode, o.Whitespace, o.Comments == tree.DropComments, o.Namespace, o.Delimiters.Open, o.Delimiters.Close, o.BlocksOnly,
		accepted, o.Limits.ElementDepth, o.Limits.ExpressionDepth, o.Limits.Diagnostics)
}
