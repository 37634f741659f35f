package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// TestInChromium follows the example's instructions in a copy, and then uses the application.
func TestInChromium(t *testing.T) {
	browser.Need(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) string {
		data, err := os.ReadFile(name)
		check(err)
		return string(data)
	}
	const module = "github.com/vuelex/vuelex"
	checkout, err := filepath.Abs("../..")
	check(err)
	dir := folder.New(t, folder.Files{
		"main.go": read("main.go"), "site/index.html": read("site/index.html"), "go.sum": read("../../go.sum"),
		"go.mod": strings.Replace(read("../../go.mod"), module, "example.com/app", 1) +
			fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %s\n", module, strconv.Quote(checkout)),
	})
	folder.Write(t, filepath.Join(dir, "web"), folder.Read(t, "web"))
	browser.InstallVue(t, dir)
	program := filepath.Join(t.TempDir(), "app.exe")
	for _, args := range [][]string{{"run", ".", "bundle"}, {"build", "-o", program}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
	check(os.RemoveAll(dir)) // the program has all that it needs

	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	address := free.Addr().String()
	check(free.Close())
	server := exec.Command(program, "-listen", address)
	check(server.Start())
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	for range 1000 {
		if connection, err := net.Dial("tcp", address); err == nil {
			check(connection.Close())
			break
		}
		time.Sleep(20 * time.Millisecond)
	}

	p := browser.Open(t, "http://"+address)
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

	p.Go("http://" + address + "/about?again")
	p.Expect(`location.search + document.querySelectorAll(".about").length`, "?again1")
}
