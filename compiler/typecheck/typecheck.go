// Package typecheck checks the types in Vue components with TypeScript's native
// compiler, version 7.1 or later, and needs no Node.
//
// [Run] checks a project as it is. [Component] gives the TypeScript that stands for
// one component. [ServeMapper] is the content mapper through which the compiler gets
// that text, and [Install] sets it up for a project's own tsc and its editor.
package typecheck

import (
	"cmp"
	"io"
	"os"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapper"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
)

// ComponentOptions say how to turn a component into TypeScript.
type ComponentOptions struct {
	Filename string // by which the component may name itself in its template
	Project  string // the tsconfig whose vueCompilerOptions apply; without one no file is read
	Limits   tree.Limits
}

// A Module is a component as the compiler sees it. It relies on global types that the mapper supplies.
type Module struct {
	Code string // valid, whatever the component's errors
	Lang string // "ts", "tsx", "js" or "jsx"

	Mappings []Mapping // ordered by their generated ranges, which do not overlap

	// Ignored has, in order, the ranges of Code in which an error does not count.
	Ignored []tree.Range

	Unchecked []Unchecked
}

// A Mapping joins a range of a Module's code to one of the component.
type Mapping struct {
	Generated, Original tree.Range
	Verbatim            bool // both hold the same text
}

// Unchecked is a block that is left out of the check, or a plugin or an option that has no effect.
type Unchecked struct {
	// Name is the block's language, or "src" if it is in another file, or else the name of the plugin or the option.
	Name string

	Tag, Lang, Src string     // of a block
	StartTag       tree.Range // likewise
}

// Component turns a .vue file into a module. Syntax errors give a *tree.ErrorList
// along with a module that leaves the faulty code out. Any other error comes alone.
func Component(src string, opts ComponentOptions) (*Module, error) {
	var settings vueopts.Settings
	if opts.Project != "" {
		var system tsconfig.System
		config, _, err := system.Load(system.Name(opts.Project))
		if err != nil {
			return nil, err
		}
		settings = vueopts.Of(config.For(system.Name(opts.Filename)))
	}
	generated, err := new(virtual.Generator).Generate(src, virtual.Options{Filename: cmp.Or(opts.Filename, "Component.vue"), Settings: settings, Limits: opts.Limits, Rewords: true})
	if err != nil {
		return nil, err
	}
	m := &Module{Code: generated.Code, Lang: generated.Lang.String(), Mappings: make([]Mapping, len(generated.Mappings))}
	for i, to := range generated.Mappings {
		m.Mappings[i] = Mapping{to.Generated, to.Original, to.Kind == mapped.Verbatim}
	}
	for _, d := range generated.Directives {
		m.Ignored = append(m.Ignored, d.Generated)
	}
	for _, block := range mapper.NoteOn(opts.Filename, generated).Unchecked {
		m.Unchecked = append(m.Unchecked, Unchecked(block))
	}
	return m, generated.Errors.Err()
}

// ServeMapper answers the compiler's requests for components until in ends. It is for a
// process that the compiler has started, whose working folder is the mapper's own.
func ServeMapper(in io.Reader, out io.Writer) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return mapper.Serve(in, out, dir)
}
