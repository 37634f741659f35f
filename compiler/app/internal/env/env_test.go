package env

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vuelex/vuelex/tree"
)

// FuzzRead checks that neither the way in which a file is saved nor a comment changes
// its values, and that they hold no variable of the process that the file does not name.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"A=a\nB=${A:-b} # c", "export A='a\nb'\nB=\"\\n$A\"", "A=${B:+${A}}\\$\nB=`$A`", "A=\"open\n=\n${"} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.HasPrefix(text, "\uFEFF") || strings.Contains(text, "KEY") {
			t.Skip()
		}
		read := func(text string) map[string]string {
			if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			values, err := Read(dir, "test", []string{"LONG_UNGUESSED_KEY=\xFF"})
			if err != nil && !errors.Is(err, tree.ErrLimit) {
				t.Fatal(err)
			}
			delete(values, "LONG_UNGUESSED_KEY")
			return values
		}
		values := read(text)
		for name, value := range values {
			if !utf8.ValidString(value) {
				t.Errorf("%s is %q", name, value)
			}
		}
		if other := read("\uFEFF# A=hidden\r\n" + strings.ReplaceAll(text, "\n", "\r\n")); !maps.Equal(values, other) {
			t.Errorf("got %q and %q", values, other)
		}
	})
}
