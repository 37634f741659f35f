// Package site has the rules by which a request finds a file of an application.
package site

import (
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

// IsNavigation reports whether a browser asks for a page to show.
func IsNavigation(r *http.Request) bool {
	if destination := r.Header.Get("Sec-Fetch-Dest"); destination != "" && r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		return destination == "document" || strings.HasSuffix(destination, "frame")
	}
	return strings.Contains(r.Header.Get("Accept"), "text/html")
}

// Find returns the file for a path below the base, or "". A navigation that names none gets
// the nearest page above, whose router takes it from there.
func Find(r *http.Request, name string, exists func(name string) bool) string {
	isFolder := name == "" || strings.HasSuffix(name, "/")
	name = path.Clean("/" + name)[1:]
	candidates := []string{name}
	if isFolder {
		candidates = []string{path.Join(name, "index.html")}
	}
	if IsNavigation(r) {
		candidates = append(candidates, name+".html")
		for dir := "/" + name; dir != "/"; dir = path.Dir(dir) {
			candidates = append(candidates, dir[1:]+"/index.html")
		}
		candidates = append(candidates, "index.html")
	}
	for _, candidate := range candidates {
		if exists(candidate) {
			return candidate
		}
	}
	return ""
}

var hashed = lazyregexp.New(`[-./][A-Z2-7]{8}\.[\w.]+$`)

// HasHash reports whether a name looks like one that changes with the file's contents.
func HasHash(name string) bool { return hashed.MatchString(name) }

// Serve is http.ServeContent with the types that a browser insists on, whatever the system's own table says.
func Serve(w http.ResponseWriter, r *http.Request, name string, changed time.Time, content io.ReadSeeker) {
	switch path.Ext(name) {
	case ".js", ".mjs":
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	case ".css":
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
	}
	http.ServeContent(w, r, name, changed, content)
}
