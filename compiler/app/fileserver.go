package app

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/site"
	"github.com/vuelex/vuelex/internal/base/memo"
)

// FileServer serves a finished build, such as an embedded folder or a [Result].
// Under a base, put [http.StripPrefix] before it.
//
// A navigation to a path that names no file gets the page, so that a router's deep links work.
// Browsers keep the files in assets that have a hash in their names, and ask whether any other has changed.
func FileServer(files fs.FS) http.Handler { return &fileServer{files: files} }

type fileServer struct {
	files fs.FS
	tags  memo.Map[string, string] // of files that have no time, as embedded ones
}

func (s *fileServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := site.Find(r, strings.TrimPrefix(r.URL.Path, "/"), func(name string) bool {
		info, err := fs.Stat(s.files, name)
		return err == nil && info.Mode().IsRegular() && !strings.HasPrefix(name, ".vuelex-")
	})
	w.Header().Set("Cache-Control", "no-cache")
	if name == "" || r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.NotFound(w, r)
		return
	}
	if err := s.serve(w, r, name); err != nil {
		http.Error(w, "the file cannot be read", http.StatusInternalServerError)
	}
}

func (s *fileServer) serve(w http.ResponseWriter, r *http.Request, name string) error {
	file, err := s.files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	content, ok := file.(io.ReadSeeker)
	if !ok {
		data, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		content = bytes.NewReader(data)
	}
	if path.Ext(name) == ".html" {
		w.Header().Set("Vary", "Accept")
	} else if strings.HasPrefix(name, "assets/") && site.HasHash(name) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if info.ModTime().IsZero() {
		w.Header().Set("ETag", s.tags.Get(name, func() string {
			data, _ := fs.ReadFile(s.files, name) // it has just been opened
			return fmt.Sprintf(`"%.12x"`, sha256.Sum256(data))
		}))
	}
	site.Serve(w, r, name, info.ModTime(), content)
	return nil
}
