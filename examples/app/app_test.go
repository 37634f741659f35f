package main

import (
	"maps"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs the program until the test ends, and returns its address.
func start(t *testing.T, program, dir string, flags ...string) string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	address := free.Addr().String()
	check(t, free.Close())
	server := exec.Command(program, append(flags, "-listen", address)...)
	server.Dir = dir
	check(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	for range 1000 {
		if connection, err := net.Dial("tcp", address); err == nil {
			check(t, connection.Close())
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return "http://" + address
}

// TestInChromium follows the example's instructions in a copy, and then uses the application.
func TestInChromium(t *testing.T) {
	browser.Need(t)
	checkout, err := filepath.Abs("../..")
	check(t, err)
	files := folder.Read(t, ".")
	files["go.mod"] = strings.Replace(files["go.mod"], "../..", strconv.Quote(checkout), 1)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, "node_modules") })
	dir := folder.New(t, files)
	browser.InstallVue(t, dir)
	program := filepath.Join(t.TempDir(), "app.exe")
	for _, args := range [][]string{{"generate"}, {"build", "-o", program}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}

	p := browser.Open(t, start(t, program, dir, "-dev")+"/about")
	p.ExpectText("q", "Hello from Go")
	folder.Write(t, dir, folder.Files{"web/About.vue": strings.ReplaceAll(files["web/About.vue"], "q>", "b>")})
	p.ExpectText("b", "Hello from Go")

	address := start(t, program, t.TempDir()) // the program has all that it needs
	p.Go(address)
	p.ExpectStyle("nav", "gap", "16px") // a CSS module
	p.ExpectStyle("p", "font-size", "24px")
	p.ExpectStyle("output", "color", "rgb(128, 128, 128)")
	p.Click("button")
	p.ExpectText("output", "2")
	p.ExpectStyle("output", "color", "rgb(0, 128, 0)")

	const hasChunk = `performance.getEntriesByType("resource").some(e => e.name.includes("About"))`
	p.Expect(hasChunk, "false")
	p.Click(`a[href="/about"]`)
	p.ExpectStyle(".about", "padding", "12px")   // Sass
	p.ExpectStyle(".about", "font-size", "16px") // the rule for p is scoped to the counter
	p.Expect(hasChunk, "true")

	p.Go(address + "/about?again")
	p.Expect(`location.search + document.querySelectorAll(".about").length`, "?again1")
}
