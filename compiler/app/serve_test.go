package app_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// serve returns the address of a server that lasts as long as the test.
func serve(t *testing.T, opts app.Options) string {
	ctx, stop := context.WithCancel(context.Background())
	listening, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- app.Serve(ctx, opts, 0, app.Events{Listening: func(url string) { listening <- url }, Built: func(*app.Result, time.Duration) {}})
	}()
	select {
	case err := <-ended:
		stop()
		t.Fatal(err)
		return ""
	case url := <-listening:
		t.Cleanup(func() {
			stop()
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
		return url
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestServe(t *testing.T) {
	dir := folder.New(t, folder.Files{
		"index.html": `<script type="module" src="/main.js"></script>`, "main.js": "use(import.meta.env.VITE_A)",
		".env.development": "VITE_A=developing\nSECRET=hunter2", "public/a.txt": "public",
	})
	url := serve(t, app.Options{Dir: dir, Base: "/app"})
	origin, isLoopback := strings.CutSuffix(url, "/app/")
	if !isLoopback || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatal(url)
	}
	page := get(t, url)
	script := regexp.MustCompile(`/app/assets/main-\w+\.js`).FindString(page)
	for path, want := range map[string]string{script: `"developing"`, "/app/a.txt": "public", "/app/users/a.b": page, "/app/.env.development": page} {
		if got := get(t, origin+path); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}
}

// TestStarter serves create-vue's own project, and edits it while it is on screen.
func TestStarter(t *testing.T) {
	browser.Need(t)
	parent := folder.New(t, folder.Files{"empty": ""})
	browser.InstallVue(t, parent)
	create := exec.Command("node", "node_modules/create-vue/bundle.js", "starter", "--ts", "--router", "--pinia")
	create.Dir = parent
	if out, err := create.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	dir := filepath.Join(parent, "starter")

	p := browser.Open(t, serve(t, app.Options{Dir: dir})+"about")
	p.ExpectText(".about h1", "This is an about page")
	const view = "src/views/AboutView.vue"
	folder.Write(t, dir, folder.Files{view: `<template><h2>saved</h2></template><style>h2 { margin: 7px }</style>`})
	p.ExpectStyle("h2", "margin", "7px")

	folder.Write(t, dir, folder.Files{view: `<script setup>import Part from './Part.vue' // <b></script><template><Part /></template>`})
	p.Expect(`/AboutView.vue:1:32.*Part.vue[^]*<b>/.test(document.querySelector("#vuelex-errors").textContent)`, "true")
	folder.Write(t, dir, folder.Files{"src/views/Part.vue": `<template><h2>mended</h2></template>`})
	p.ExpectText("h2", "mended")
	p.Expect(`document.querySelector("#vuelex-errors")`, "null")
}
