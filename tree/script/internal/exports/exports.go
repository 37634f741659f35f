// Package exports follows an imported value through the modules that only pass
// it on, such as a barrel, to the file that makes it.
package exports

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// An Index parses each module once. It is safe for concurrent use.
type Index struct {
	Files *types.Project

	tables memo.Map[string, *table]
}

var errNotExported = errors.New("exports nothing that can be followed as")

// longestPath ends a cycle in which each round adds a member, as in "const a = a.b".
const longestPath = 32

// Find returns the file that makes what a module exports. The path is the exported name, and then any members.
func (ix *Index) Find(from, source string, path []string) (string, error) {
	s := search{ix, map[place]bool{}}
	return s.inModule(from, source, path)
}

func (ix *Index) table(file string, lang js.Lang) *table {
	return ix.tables.Get(file, func() *table {
		data, err := ix.Files.System.Read(file, tree.Limits{}.WithDefaults().InputBytes)
		if err != nil {
			return &table{err: err}
		}
		if lang == js.JS {
			lang = js.JSX // which reads all JavaScript too
		}
		module, err := js.Parse(string(data), js.Options{Lang: lang})
		if err != nil {
			return &table{err: fmt.Errorf("%s: %w", file, err)}
		}
		return newTable(module)
	})
}

type search struct {
	*Index
	visited map[place]bool
}

type place struct {
	file, path string
	exported   bool
}

// enter reports whether the search comes to a name for the first time.
func (s search) enter(file string, path []string, exported bool) bool {
	here := place{file, strings.Join(path, "."), exported}
	first := !s.visited[here] && len(path) <= longestPath
	s.visited[here] = true
	return first
}

func notExported(file string, path []string) error {
	return fmt.Errorf("%s %w %s", file, errNotExported, message.Clip(strings.Join(path, ".")))
}

func (s search) inModule(from, source string, path []string) (string, error) {
	file, err := s.Files.Find(from, source)
	if err != nil {
		return "", fmt.Errorf("%s imports %q: %w", from, message.Clip(source), err)
	}
	lang, isScript := js.LangOf(file)
	switch {
	case len(path) == 0, !isScript && slices.Equal(path, []string{"default"}):
		return file, nil
	case !isScript, !s.enter(file, path, true):
		return "", notExported(file, path)
	}
	t := s.table(file, lang)
	if t.err != nil {
		return "", t.err
	}
	if to, ok := t.exported[path[0]]; ok {
		return s.follow(file, t, to, path[1:])
	}
	failure := notExported(file, path)
	if path[0] == "default" { // which "export *" leaves out
		return "", failure
	}
	for _, star := range t.stars {
		found, err := s.inModule(file, star, path)
		if err == nil {
			return found, nil
		}
		if !errors.Is(err, errNotExported) {
			failure = err // the name may be in what cannot be read
		}
	}
	return "", failure
}

// follow goes from a target in a file to the one that makes it, or its members.
func (s search) follow(file string, t *table, to target, members []string) (string, error) {
	for {
		path := slices.Concat(to.path, members)
		switch {
		case to.source != "":
			return s.inModule(file, to.source, path)
		case len(path) == 0:
			return file, nil
		case len(to.path) == 0:
			member, ok := to.members[members[0]]
			if !ok {
				return "", notExported(file, members)
			}
			to, members = member, members[1:]
		case !s.enter(file, path, false):
			return "", notExported(file, path)
		default:
			to, members = t.locals[path[0]], path[1:]
		}
	}
}
