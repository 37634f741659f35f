package script

import (
	"io/fs"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// A Project supplies the files that components import their types from, and
// parses each of them once. The zero value reads the disk. It is safe for concurrent use.
type Project struct{ files types.Project }

// NewProject returns a project that reads from fsys, or from disk if that is nil.
//
// With fsys, each file name is a path inside it. Its symbolic links, by which
// pnpm installs packages, are followed if they are relative and it has the method
// ReadLink(name string) (string, error), as os.DirFS has.
func NewProject(fsys fs.FS) *Project {
	return &Project{types.Project{System: tsconfig.System{FS: fsys}}}
}

// Forget tells the project that a file has changed, come or gone.
func (p *Project) Forget(name string) { p.files.Forget(name) }

// Refresh is Forget for those who do not know which files have changed. It reads
// again those that the project holds, and keeps the trees of the unchanged ones.
func (p *Project) Refresh() { p.files.Refresh() }

// Find returns the file that an import in the file from names. It looks as
// TypeScript does, through the aliases of tsconfig.json or jsconfig.json and in
// packages, and so prefers a declaration file to the code that it describes.
// A path on disk is absolute, and any path has forward slashes.
func (p *Project) Find(from, source string) (string, error) { return p.files.Find(from, source) }

// Source returns the text that the ranges of a [Member] in another file refer to.
// It is empty if the project does not hold that file.
func (p *Project) Source(file string) string { return p.files.Source(file) }

func (p *Project) types() *types.Project {
	if p == nil {
		return nil
	}
	return &p.files
}
