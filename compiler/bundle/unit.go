package bundle

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// A unit is a compiled file: a component or a style sheet. Once made, it does not change.
type unit struct {
	parts            map[string]part   // by suffix
	read             map[string]string // the text of each file that went into it
	errors, warnings []api.Message

	source     string
	given      any  // a Source, if it was not read from disk
	generation int  // of the files with types, or 0 if it imports none
	hasModel   bool // it calls defineModel
}

// part is a module as esbuild gets it.
type part struct {
	code, sourceMap string
	loader          api.Loader
	dir             string // that its imports start from, if not the unit's
}

type unitKey struct {
	path   string
	root   string // that its id is made from
	inline bool   // it is a style sheet whose text a script imports
	module bool   // it is a CSS module

	production, mapped bool
}

// unit returns a compiled file: that of an earlier build, if no file that went into it has changed.
func (b *builder) unit(key unitKey, given any) *unit {
	if _, ok := given.(Source); !ok {
		given = nil
	}
	return b.units.Get(key, func() *unit {
		key.root, key.production, key.mapped = b.dir, b.production, b.mapped
		if earlier, ok := b.compiled.Load(key); ok && earlier.(*unit).given == given && b.isCurrent(earlier.(*unit)) {
			return earlier.(*unit)
		}
		u := b.compile(key, given)
		if len(u.errors) > 0 {
			b.compiled.Delete(key) // what it lacks may be there next time
		} else {
			b.compiled.Store(key, u)
		}
		return u
	})
}

func (b *builder) isCurrent(u *unit) bool {
	for path, was := range u.read {
		if now := b.text(path); now.content != was {
			return false
		}
	}
	return u.generation == 0 || u.generation == b.generation
}

// watched returns the files of a unit and, if it has errors, the folders in which a missing one may turn up.
func (u *unit) watched() (files, dirs []string) {
	files = slices.Collect(maps.Keys(u.read))
	if len(u.errors) > 0 {
		for _, file := range files {
			dirs = append(dirs, filepath.Dir(file))
		}
	}
	return files, dirs
}

var errNotUTF8 = errors.New("this file is not UTF-8: save it in that encoding")

// text is a file as one build sees it throughout.
type text struct {
	content string
	err     error
}

func (b *builder) text(path string) text {
	return b.texts.Get(path, func() text {
		info, err := os.Stat(path)
		if err != nil {
			return text{err: err}
		}
		if !info.Mode().IsRegular() {
			return text{err: &fs.PathError{Op: "read", Path: path, Err: fs.ErrInvalid}}
		}
		if most := b.Compiler.Limits.WithDefaults().InputBytes; info.Size() > int64(most) {
			return text{err: message.TooLarge(tree.ErrLimit, int(info.Size()), most)}
		}
		data, err := os.ReadFile(path)
		if content := string(data); !strings.HasPrefix(content, "\xFF\xFE") && !strings.HasPrefix(content, "\xFE\xFF") {
			return text{content, err}
		}
		return text{err: errNotUTF8}
	})
}

// job is the making of a unit.
type job struct {
	*unit
	unitKey
	b *builder

	foreign     map[int]foreignStyle // the blocks that have a src or another language, by index
	templateDir string               // if the template has a src
	isElement   bool                 // the component is a custom element
}

// foreignStyle is a block as CSS that is not yet scoped.
type foreignStyle struct{ file, lang, css string }

// watch has the unit compiled again when one of some files changes.
func (j *job) watch(files ...string) {
	for _, name := range files {
		_, _ = j.readFile(name)
	}
}

func (b *builder) compile(key unitKey, given any) *unit {
	j := &job{b: b, unitKey: key, unit: &unit{parts: map[string]part{}, read: map[string]string{}, given: given}, foreign: map[int]foreignStyle{}}
	var err error
	if source, ok := given.(Source); ok {
		j.source = string(source)
	} else {
		j.source, err = j.readFile(key.path)
	}
	if err == nil && langOf(key.path) == "vue" {
		err = j.component()
	} else if err == nil {
		err = j.sheet()
	}
	j.report(key.path, j.source, err)
	return j.unit
}

// readFile makes the unit depend on a file, even one that is missing.
func (j *job) readFile(path string) (string, error) {
	t := j.b.text(path)
	j.read[path] = t.content
	return t.content, t.err
}
