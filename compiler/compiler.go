// Package compiler turns Vue 3 templates and components into the JavaScript
// modules and style sheets that Vue's own compiler makes of them.
//
// Errors in the input come as a *tree.ErrorList, along with a result. An input
// that passes one of its limits gives no result, and an error that wraps tree.ErrLimit.
package compiler

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// A Compiler reuses its memory from one input to the next. The zero value is
// ready. It serves one goroutine at a time.
//
// It also remembers the files that types were imported from. If those may change
// while it lives, give it an Options.Project, and tell that of each change.
type Compiler struct {
	meter     budget.Meter
	template  templateStages
	component componentStages
	out       output.Buffer
}

// Result is a compiled template or component. It is the caller's to keep.
type Result struct {
	Code string  // one ES module; empty if the input has errors, and with Options.CheckOnly
	Lang js.Lang // of Code. Types are left for the bundler to strip
	Map  string  // the source map of Code as JSON, if Options.SourceMap is set

	tree.WarningList

	// The rest is only for a component.

	ID       string                        // without "data-v-"
	Bindings map[string]script.BindingKind // nil if it has no script
	Styles   []Style
	Files    []string // the other files that the result rests on, since types were read from them or a preprocessor names them

	CustomBlocks []Block
	Unchecked    []Block // those that have a src or a foreign lang, and that no preprocessor took
}
