package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const targets = `package user

import "testing"

func FuzzSound(f *testing.F) { f.Fuzz(func(*testing.T, string) {}) }

func FuzzFaulty(f *testing.F) {
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 2 {
			t.Fail()
		}
	})
}
`

func TestACampaignInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a module")
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"go.mod": "module example.com/user\ngo 1.26.0\n", "user_test.go": targets} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := run(time.Second, "Sound", []string{"./..."}); err != nil {
		t.Error(err)
	}
	if err := run(time.Second, "Absent", []string{"./..."}); err == nil || !strings.Contains(err.Error(), "no fuzz target") {
		t.Errorf("a campaign without a target gives %v", err)
	}
	err := run(time.Minute, "Faulty", []string{"./..."})
	saved, _ := filepath.Glob("testdata/fuzz/FuzzFaulty/*")
	if err == nil || len(saved) != 1 {
		t.Fatalf("a faulty target gives %v, and the files %q", err, saved)
	}
	if text, err := os.ReadFile(saved[0]); err != nil || !strings.Contains(string(text), `string("000")`) {
		t.Errorf("the input is not minimised: %s%v", text, err)
	}
}
