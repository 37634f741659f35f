package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/cmd/playground/internal/panes"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
)

//go:embed web examples
var files embed.FS

const (
	modulePackage = "github.com/vuelex/vuelex/cmd/playground/wasm"
	moduleFile    = "vuelex.wasm"
)

// example is an input to start from, with the options and the pane that show it best.
type example struct {
	panes.Request
	Title string `json:"title"`
	Pane  string `json:"pane"`

	file string
	stop string // the stepper waits behind this text
	At   int    `json:"at"`
}

func examples() ([]example, error) {
	list := []example{
		{Title: "A first component", file: "Greeting.vue", Pane: "tree", stop: `@click.`},
		{Title: "Types, slots and styles", file: "TodoList.vue", Pane: "interface", stop: `v-for=`},
		{Title: "A bare template", file: "template.html", Pane: "code", stop: `<ul`, Request: panes.Request{Bare: true}},
		{Title: "Chinese and emoji", file: "Poem.vue", Pane: "tokens", stop: `🌙 {{`},
		{Title: "Typing mistakes", file: "Mistakes.vue", Pane: "diagnostics", stop: `class="card`, Request: panes.Request{Recover: true}},
		{Title: "Raw text, v-pre and SVG", file: "Raw.vue", Pane: "tree", stop: `<textarea><b`},
		{Title: "Vue 2, with filters", file: "Legacy.vue", Pane: "code", stop: `<li v-for`, Request: panes.Request{Vue2: true}},
	}
	for i := range list {
		e := &list[i]
		text, err := files.ReadFile("examples/" + e.file)
		if err != nil {
			return nil, err
		}
		e.Text = strings.ReplaceAll(string(text), "\r\n", "\n") // as a text area has it
		before, _, found := strings.Cut(e.Text, e.stop)
		if !found {
			return nil, fmt.Errorf("the example %s lacks %q", e.file, e.stop)
		}
		e.At = trace.CountUnits(e.Text).At(len(before) + len(e.stop))
	}
	return list, nil
}

// pageFiles returns, by name, all of the site that needs no compiler.
func pageFiles() (map[string]string, error) {
	site := map[string]string{"stepper.css": trace.Style, "source.js": trace.SourceScript, "stepper.js": trace.StepperScript}
	err := fs.WalkDir(files, "web", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := files.ReadFile(name)
		site[entry.Name()] = string(text)
		return err
	})
	if err != nil {
		return nil, err
	}
	list, err := examples()
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(struct {
		Examples []example `json:"examples"`
		MostText int       `json:"mostText"`
	}{list, panes.MostText})
	site["index.html"] = strings.NewReplacer("{{stepper}}", trace.Markup, "{{data}}", string(data)).Replace(site["index.html"])
	return site, err
}

// writeSite writes the site into dir, and leaves any other files there.
func writeSite(dir string) error {
	site, err := pageFiles()
	if err != nil {
		return err
	}
	if site["wasm_exec.js"], err = goRuntime(); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-trimpath", "-tags=vuelex_playground", "-ldflags=-s -w", "-o", filepath.Join(dir, moduleFile), modulePackage)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling the module, which needs a checkout of vuelex: %w\n%s", err, out)
	}
	for name, text := range site {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// goRuntime returns the script that runs Go in a browser. It has to be that of the Go which compiles the module.
func goRuntime() (string, error) {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return "", fmt.Errorf("go env GOROOT: %w", err)
	}
	root := strings.TrimSpace(string(out))
	text, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if os.IsNotExist(err) {
		text, err = os.ReadFile(filepath.Join(root, "misc", "wasm", "wasm_exec.js")) // before Go 1.24
	}
	return string(text), err
}
