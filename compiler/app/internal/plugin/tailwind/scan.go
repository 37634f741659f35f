package tailwind

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// A source is a folder, a file or a glob in which classes are looked for.
type source struct {
	plugin.Pattern
	automatic bool // it is a whole folder, in which what is unlikely to hold a class is left out
	git       gitRules
}

func folder(dir string) source {
	s := source{plugin.Pattern{Dir: dir, Rest: "**"}, true, gitRules{}}
	s.git.admit(dir)
	return s
}

// A scanner keeps the words of a sheet's sources.
type scanner struct {
	sources  []source
	excluded []plugin.Pattern
	outDir   string
	host     plugin.Host
	cache    *wordCache

	files  map[string][]string // the words of each
	counts map[string]int      // of the files that have a word
	fresh  []string            // since take
}

func (t *tailwind) newScanner(about *engine.Object) (*scanner, error) {
	s := &scanner{outDir: t.project.OutDir, host: t.host, cache: t.words, files: map[string][]string{}, counts: map[string]int{}}
	if about.Get("root") == nil {
		s.sources = []source{folder(t.base)}
	}
	for _, item := range engine.List([]any{about.Get("root"), about.Get("sources")}) {
		object, ok := item.(*engine.Object)
		if !ok {
			continue // source(none)
		}
		glob := strings.TrimSuffix(object.Text("pattern"), "/**/*")
		glob, negated := strings.CutPrefix(glob, "!")
		p, err := plugin.NewPattern(object.Text("base"), glob)
		if err != nil {
			return nil, err
		}
		whole := paths.Absolute(object.Text("base"), glob)
		info, err := os.Stat(whole)
		switch {
		case negated || object.Get("negated") == true:
			s.excluded = append(s.excluded, p)
		case err == nil && info.IsDir():
			s.sources = append(s.sources, folder(whole))
		default:
			s.sources = append(s.sources, source{Pattern: p})
		}
	}
	for _, from := range s.sources {
		s.walk(from, from.Dir)
	}
	return s, nil
}

func (s *scanner) walk(from source, dir string) {
	plugin.Walk(dir, s.host.Watch, func(path string, isDir bool) bool {
		ok := s.takes(from, path, isDir)
		if _, known := s.files[path]; ok && !isDir && !known {
			s.set(path, s.cache.wordsOf(path))
		}
		return ok
	})
}

// takes reports whether a source has a file, or may have some in a folder, given that it may in the folder above.
func (s *scanner) takes(from source, path string, isDir bool) bool {
	name := filepath.Base(path)
	switch {
	case path == s.outDir || slices.ContainsFunc(s.excluded, func(p plugin.Pattern) bool { return p.Match(path) }):
		return false
	case isDir && isUnlikelyFolder(name):
		return false
	case !from.automatic:
		return isDir && strings.Contains(from.Rest, "/") || isDir && strings.Contains(from.Rest, "**") || !isDir && from.Match(path)
	case !isDir && isUnlikelyFile(name):
		return false
	}
	return paths.IsInstalled(path) || !from.git.ignores(path, isDir)
}

func isUnlikelyFolder(name string) bool {
	const names = " .git .hg .jj .next .parcel-cache .pnpm-store .svelte-kit .svn .turbo .venv .vercel .yarn __pycache__ node_modules venv "
	return strings.Contains(names, " "+name+" ")
}

func isUnlikelyFile(name string) bool {
	const extensions = " .css .less .lock .log .sass .scss .styl .map .7z .avif .bin .bmp .br .db .dll .eot .exe .flac .gif .gz .ico .jpeg .jpg" +
		" .mov .mp3 .mp4 .node .ogg .otf .pdf .png .psd .so .sqlite .tar .ttf .wasm .wav .webm .webp .woff .woff2 .zip "
	return strings.Contains(extensions, " "+strings.ToLower(filepath.Ext(name))+" ") || strings.HasPrefix(name, ".env") ||
		slices.Contains([]string{"package-lock.json", "pnpm-lock.yaml", "bun.lockb", ".gitignore"}, name)
}

// set gives a file its words, or nil if it is gone. It returns those that the project no longer has.
func (s *scanner) set(file string, words []string) (removed []string) {
	for _, word := range words {
		s.counts[word]++
		if s.counts[word] == 1 {
			s.fresh = append(s.fresh, word)
		}
	}
	for _, word := range s.files[file] {
		s.counts[word]--
		if s.counts[word] == 0 {
			delete(s.counts, word)
			removed = append(removed, word)
		}
	}
	s.files[file] = words
	if words == nil {
		delete(s.files, file)
	}
	return removed
}

// take returns the words that have turned up since its last call.
func (s *scanner) take() []string {
	words := slices.DeleteFunc(s.fresh, func(word string) bool { return s.counts[word] == 0 })
	s.fresh = nil
	return words
}

// update reads a file or a folder again, and returns the words that came and went.
func (s *scanner) update(path string) (added, removed []string) {
	before := len(s.fresh)
	info, err := os.Stat(path)
	if err != nil {
		for file := range s.files {
			if paths.IsWithin(file, path) {
				removed = append(removed, s.set(file, nil)...)
			}
		}
		return nil, removed
	}
	for _, from := range s.sources {
		switch {
		case !s.reaches(from, path, info.IsDir()):
		case info.IsDir():
			s.walk(from, path)
		default:
			removed = append(removed, s.set(path, s.cache.wordsOf(path))...)
		}
	}
	return s.fresh[before:], removed
}

// reaches reports whether a walk of a source comes to a path.
func (s *scanner) reaches(from source, path string, isDir bool) bool {
	return path == from.Dir || paths.IsWithin(path, from.Dir) && s.takes(from, path, isDir) && s.reaches(from, filepath.Dir(path), true)
}
