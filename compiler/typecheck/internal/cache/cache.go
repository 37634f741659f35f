// Package cache keeps the latest verdict on each project, with a digest of all that it depends on.
// A cache that cannot be read or written is a miss.
package cache

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// An Entry is the place for one project's verdict.
type Entry struct {
	file   string
	key    string
	opened time.Time
}

type record struct {
	Key, Digest string
	Files       []string
	Verdict     json.RawMessage
}

// Open returns the entry for a project. The key has what is known to matter before the
// compiler has read any file, so Open must come before the compiler starts.
func Open(dir, project string, key any) (*Entry, error) {
	text, err := json.Marshal(key)
	name := fmt.Sprintf("%x.json", sha256.Sum256([]byte(project)))
	return &Entry{filepath.Join(dir, name), fmt.Sprintf("%x", sha256.Sum256(text)), time.Now()}, err
}

// Load fills in the verdict, and reports whether there is one that still holds.
func (e *Entry) Load(verdict any) bool {
	var r record
	text, err := os.ReadFile(e.file)
	if err != nil || json.Unmarshal(text, &r) != nil || r.Key != e.key {
		return false
	}
	digest, _ := digestOf(r.Files, e.opened)
	return digest == r.Digest && json.Unmarshal(r.Verdict, verdict) == nil
}

// Store keeps a verdict on some files, unless one may have changed since the compiler read it.
func (e *Entry) Store(verdict any, files []string) {
	digest, settled := digestOf(files, e.opened)
	text, err := json.Marshal(verdict)
	if err == nil {
		text, err = json.Marshal(record{e.key, digest, files, text})
	}
	if !settled || err != nil || os.MkdirAll(filepath.Dir(e.file), 0o700) != nil {
		return
	}
	temporary, err := os.CreateTemp(filepath.Dir(e.file), "")
	if err != nil {
		return
	}
	_, err = temporary.Write(text)
	if temporary.Close() != nil || err != nil || os.Rename(temporary.Name(), e.file) != nil {
		_ = os.Remove(temporary.Name())
	}
}
