package gen

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const modulePath = "github.com/vuelex/vuelex"

// module is a user's module outside the checkout, which builds from the module cache alone.
type module struct {
	t      *testing.T
	folder string
}

func newModule(t *testing.T, name string) module {
	t.Helper()
	if testing.Short() {
		t.Skip("builds a module")
	}
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	m := module{t, t.TempDir()}
	requirements := strings.Replace(read(t, "../go.mod"), "module "+modulePath, "module "+name, 1)
	m.write("go.mod", requirements+"\nrequire "+modulePath+" v0.0.0\nreplace "+modulePath+" => "+strconv.Quote(checkout)+"\n")
	m.write("go.sum", read(t, "../go.sum"))
	return m
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (m module) write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		m.t.Fatal(err)
	}
}

// try runs the go command.
func (m module) try(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = m.folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -mod=readonly -trimpath") // so that runs share a cache
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (m module) run(args ...string) string {
	m.t.Helper()
	out, err := m.try(args...)
	if err != nil {
		m.t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out[max(len(out)-4000, 0):])
	}
	return out
}
