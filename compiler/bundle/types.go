package bundle

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/vuelex/vuelex/tree/script"
)

// typeFiles are the files that components have imported types from, or have found those by.
// Behind a barrel each component rests on all of them, so they are kept in one list, and outdated as one.
type typeFiles struct {
	project script.Project

	mutex      sync.Mutex
	names      []string
	texts      map[string]string
	generation int
}

func (t *typeFiles) add(names []string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, name := range names {
		if _, known := t.texts[name]; known {
			continue
		}
		text := t.project.Source(name)
		if text == "" {
			text = textOf(name)
		}
		t.names, t.texts[name] = append(t.names, name), text
	}
}

// textOf takes a missing file for an empty one.
func textOf(name string) string {
	data, _ := os.ReadFile(name)
	return string(data)
}

// refresh returns a number from 1 on, which grows when a file has changed.
func (t *typeFiles) refresh() (generation int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.project.Refresh()
	isCurrent := t.texts != nil
	for name, text := range t.texts {
		isCurrent = isCurrent && (text != "" && t.project.Source(name) == text || textOf(name) == text)
	}
	if !isCurrent {
		t.names, t.texts = nil, map[string]string{}
		t.generation++
	}
	return t.generation
}

// newTypeFiles returns those that the build in hand does not watch yet.
func (b *builder) newTypeFiles() (files []string) {
	b.types.mutex.Lock()
	defer b.types.mutex.Unlock()
	for _, name := range b.types.names[min(b.watched, len(b.types.names)):] {
		files = append(files, filepath.FromSlash(name))
	}
	b.watched = len(b.types.names)
	return files
}
