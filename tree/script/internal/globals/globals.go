// Package globals finds the names that a project gives all its components. Plugins
// and frameworks declare those for TypeScript: in Vue's interfaces
// ComponentCustomProperties, GlobalComponents and GlobalDirectives, and in "declare global".
package globals

import (
	"path"
	"sync"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// Kind is what a name is declared as.
type Kind uint8

// The kinds.
const (
	Property  Kind = iota // of every component's instance
	Component             // in PascalCase
	Directive             // as in vFocus
	Variable              // a global of JavaScript
)

// Name is a name of some kind.
type Name struct {
	Kind Kind
	Text string
}

// Declaration is where a name is declared.
type Declaration struct {
	tree.Range
	File string
	Name string
	Type string // as written
}

// An Index reads each project's declarations once, when they are first asked for. It is safe for concurrent use.
type Index struct {
	Files *types.Project

	folders  memo.Map[request, *Project]
	projects memo.Map[request, *Project]
	sources  sync.Map // the text of each file that declares a name
}

type request struct {
	folder string
	limits tree.Limits
}

// Project is the declarations of one project.
type Project struct {
	own, packages func() *declarations
}

// For returns the project that a file belongs to: that of the nearest folder with
// a package.json, a tsconfig.json or a jsconfig.json. Without one, it declares nothing.
func (ix *Index) For(file string, limits tree.Limits) *Project {
	budget.In(&limits).Drop() // many components share the work
	system := ix.Files.System
	folder := path.Dir(system.Name(file))
	return ix.folders.Get(request{folder, limits}, func() *Project {
		marker := system.Nearest(folder, tsconfig.TypeScript, tsconfig.JavaScript, "package.json")
		if marker == "" {
			return nil
		}
		root := path.Dir(marker)
		return ix.projects.Get(request{root, limits}, func() *Project {
			r := &reader{Index: ix, root: root, limits: limits.WithDefaults(), seen: map[string]bool{}}
			own := sync.OnceValue(r.readOwn)
			return &Project{own, sync.OnceValue(func() *declarations {
				own() // which may name more packages
				return r.readPackages()
			})}
		})
	})
}

// Source returns the text of a file that declares a name, or "".
func (ix *Index) Source(file string) string {
	stored, _ := ix.sources.Load(ix.Files.System.Name(file))
	text, _ := stored.(string)
	return text
}

// Find returns the declaration of the first of some names that has one, or nil.
// Packages are read only if the project's own files have none. It takes a nil project.
func (p *Project) Find(names ...Name) *Declaration {
	if p == nil {
		return nil
	}
	for _, read := range [...]func() *declarations{p.own, p.packages} {
		for _, name := range names {
			if d := read().find(name); d != nil {
				return d
			}
		}
	}
	return nil
}

// Err says why declarations may be missing. It takes a nil project.
func (p *Project) Err() error {
	if p == nil {
		return nil
	}
	if err := p.own().err; err != nil {
		return err
	}
	return p.packages().err
}

type declarations struct {
	names map[Name]*Declaration
	err   error
}

// anyName is the name under which an index signature is kept.
const anyName = ""

func (d *declarations) find(name Name) *Declaration {
	if found := d.names[name]; found != nil {
		return found
	}
	return d.names[Name{name.Kind, anyName}]
}

func (d *declarations) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}
