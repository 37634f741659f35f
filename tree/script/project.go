package script

import (
	"cmp"
	"io/fs"
	"sync/atomic"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree/script/internal/exports"
	"github.com/vuelex/vuelex/tree/script/internal/globals"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// A Project supplies the files that components import from, and the project's
// global declarations, and parses each once. The zero value reads the disk. It is safe for concurrent use.
type Project struct {
	files   types.Project
	indexes atomic.Pointer[indexes]
}

// indexes are what any change to a file may outdate.
type indexes struct {
	exports exports.Index
	globals globals.Index
}

func (p *Project) tables() *indexes {
	for {
		if ix := p.indexes.Load(); ix != nil {
			return ix
		}
		p.indexes.CompareAndSwap(nil, &indexes{exports.Index{Files: &p.files}, globals.Index{Files: &p.files}})
	}
}

// NewProject returns a project that reads from fsys, or from disk if that is nil.
//
// With fsys, each file name is a path inside it. Its symbolic links, by which
// pnpm installs packages, are followed if they are relative and it has the method
// ReadLink(name string) (string, error), as os.DirFS has.
func NewProject(fsys fs.FS) *Project {
	return &Project{files: types.Project{System: tsconfig.System{FS: fsys}}}
}

// Forget tells the project that a file has changed, come or gone.
func (p *Project) Forget(name string) {
	p.files.Forget(name)
	p.indexes.Store(nil)
}

// Refresh is Forget for those who do not know which files have changed. It reads
// again those that the project holds, and keeps the trees of the unchanged ones.
func (p *Project) Refresh() {
	p.files.Refresh()
	p.indexes.Store(nil)
}

// Find returns the file that an import in the file from names. It looks as
// TypeScript does, through the aliases of tsconfig.json or jsconfig.json and in
// packages, and so prefers a declaration file to the code that it describes.
// A path on disk is absolute, and any path has forward slashes.
func (p *Project) Find(from, source string) (string, error) { return p.files.Find(from, source) }

// FindExport is Find for one exported name, such as "default" or "Button". It goes
// on through modules that only pass the value on, as a barrel does, to the file that makes it.
func (p *Project) FindExport(from, source, name string) (string, error) {
	return p.tables().exports.Find(from, source, []string{name})
}

// Source returns the text that the ranges of a [Member] or a [Declaration] in another file refer to.
// It is empty if the project does not hold that file.
func (p *Project) Source(file string) string {
	return cmp.Or(p.files.Source(file), p.tables().globals.Source(file))
}
