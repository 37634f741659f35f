package cache

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A digester sums up files, and what decides that imports lead to them.
type digester struct {
	hash.Hash
	since, now       time.Time
	settled          bool
	listed, ancestor map[string]bool
	buffer           []byte
}

// digestOf also reports whether all is older than a time.
func digestOf(files []string, since time.Time) (digest string, settled bool) {
	d := digester{sha256.New(), since, time.Now(), true, map[string]bool{}, map[string]bool{}, make([]byte, 32<<10)}
	for _, file := range files {
		d.file(file)
		dir := path.Dir(file)
		d.folder(dir) // where another file may come to answer to the same import
		if strings.HasPrefix(path.Base(file), "index.") {
			d.folder(path.Dir(dir))
		}
		for dir := range tsconfig.Upward(dir) {
			if d.ancestor[dir] {
				break
			}
			d.ancestor[dir] = true
			d.file(path.Join(dir, "package.json"))
			d.packages(path.Join(dir, "node_modules"))
		}
	}
	return fmt.Sprintf("%x", d.Sum(nil)), d.settled
}

func (d *digester) add(facts ...any) { _, _ = fmt.Fprintln(d, facts...) } // a hash takes all

// note looks at the time of a change. File systems keep it coarsely, and some only in whole seconds.
func (d *digester) note(info fs.FileInfo) {
	changed, grain := info.ModTime(), 10*time.Millisecond
	if changed.Nanosecond() == 0 {
		grain = 2 * time.Second
	}
	if changed.After(d.since.Add(-grain)) && changed.Before(d.now.Add(time.Minute)) { // a later one is from a wrong clock
		d.settled = false
	}
}

// file takes a project's own file by its content, since tools can put a time back, and an installed one by its size and time.
func (d *digester) file(name string) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		d.add(name, "absent")
		d.settled = d.settled && path.Base(name) == "package.json"
		return
	}
	d.add(name, info.Size())
	if strings.Contains(name, "/node_modules/") {
		d.add(info.ModTime().UnixNano())
		d.note(info)
		return
	}
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		_, err = io.CopyBuffer(d, struct{ io.Reader }{file}, d.buffer) // which hides WriteTo, and its own buffer
	}
	if err == nil {
		info, err = file.Stat()
	}
	if err != nil {
		d.add(err)
		d.settled = false
		return
	}
	d.note(info)
}

func (d *digester) folder(dir string) {
	if d.listed[dir] {
		return
	}
	d.listed[dir] = true
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name[0] != '.' && (strings.Contains(path.Ext(name), "ts") || strings.Contains(path.Ext(name), "js")) {
			d.add(dir, name)
			if info, err := entry.Info(); err == nil && !strings.Contains(dir, "/node_modules/") {
				d.note(info)
			}
		}
	}
}

// packages takes each package in a folder by when it was installed.
func (d *digester) packages(dir string) {
	entries, _ := os.ReadDir(dir)
	if len(entries) > 0 {
		d.add(tsconfig.System{}.Real(dir))
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch info, err := entry.Info(); {
		case entry.Name()[0] == '.', err != nil: // other tools' caches
		case entry.Name()[0] == '@':
			d.packages(name)
		default:
			d.add(name, info.ModTime().UnixNano())
			d.note(info)
		}
	}
}
