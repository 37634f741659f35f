// Package plugin is the interface between a build and what stands in for Vite's plugins.
package plugin

import (
	"strings"

	"github.com/vuelex/vuelex/compiler"
)

// A Plugin takes part in the builds of one project. Between Start and Finish its
// methods are called from several goroutines at once. Embed Base for those that it does not need.
type Plugin interface {
	// Start begins a build. The host serves until the next Start, for hot replacement too.
	Start(Host) error

	// Resolve returns the ID of the module that an import means, or "" to leave it to others.
	// The importer is an ID too.
	Resolve(specifier, importer string) (id string, err error)

	// Load returns a module that a script imports, or nil to leave it to others.
	Load(id string) (*Module, error)

	// Transform may change a module. It is called for each script, for a component before
	// and after it is compiled, and for each style sheet before and after Sass, while it is not yet scoped.
	Transform(*Module) error

	// CustomBlock turns a block such as <i18n> into a script whose default export is called
	// with the component, or returns "".
	CustomBlock(file string, block compiler.Block) (code string, err error)

	// Page may change a page, both before the build reads it and when it is built.
	Page(*Page) error

	// Finish returns more files for the output. It is not called for the server.
	Finish(output []File) ([]File, error)

	// Changed is told of each file that was written, made or removed, before the build or
	// the hot replacement that follows. It returns the IDs of other modules that are now stale.
	Changed(file string) (stale []string)
}

// Host is what a build does for its plugins.
type Host interface {
	// Resolve returns the file that an import means in a folder, with the project's aliases, or "".
	// It asks no plugin, and is called only within Resolve, Load and Transform.
	Resolve(specifier, dir string, kind Import) string

	// Watch asks for Changed to be called for a file, or for the entries of a folder.
	Watch(path string)

	// Warn reports a warning. The file may be "".
	Warn(file, text string)
}

// Import is the kind of an import.
type Import uint8

// The kinds of import.
const (
	ScriptImport Import = iota
	StyleImport         // @import, which takes the condition "style"
)

// Virtual starts the ID of a module that is no file. Its imports start from the project's root.
// Any other ID is the path of a file, with the query of its import if that has one.
const Virtual = "\x00"

// PartScheme starts the specifiers by which a compiled component imports its styles and its custom blocks.
const PartScheme = "vuelex:"

// SplitID returns the file of an ID, or "" for a virtual module, and its query without the "?".
func SplitID(id string) (file, query string) {
	if strings.HasPrefix(id, Virtual) {
		return "", ""
	}
	file, query, _ = strings.Cut(id, "?")
	return file, query
}

// Lang is the language of a module.
type Lang uint8

// The languages.
const (
	Other Lang = iota // a file that only a plugin can make a module of
	JS
	JSX
	TS
	TSX
	JSON
	CSS
	SCSS // or Sass, if Module.Written says so
	Vue  // a component that is not yet compiled
)

// IsScript reports whether the language is JavaScript or TypeScript.
func (l Lang) IsScript() bool { return JS <= l && l <= TSX }

// A Module is a script, a style sheet or a component on its way into the bundle.
type Module struct {
	ID   string // for a block of a component, that of the component
	Code string
	Lang Lang

	// Written is the language that a style sheet was written in, such as "css" or "scss".
	Written string

	// Component is the result that Code comes from, if it is a compiled component.
	Component *compiler.Result

	// Moved is set by a plugin that has moved lines, so that a source map of the former Code no longer holds.
	Moved bool

	// Files is added to by a plugin that has read other files. When one changes, the module is stale.
	Files []string
}

// A Page is an HTML file of the project.
type Page struct {
	File  string
	Name  string // in the output, with forward slashes
	HTML  string
	Built bool // its scripts and styles are those of the output
}

// File is a file of the output.
type File struct {
	Name   string                 // with forward slashes
	Public bool                   // it is a copy from the public folder
	Read   func() ([]byte, error) // in what Finish returns, nil removes the file of that name
}

// Base is a Plugin that does nothing.
type Base struct{}

// Start implements Plugin.
func (Base) Start(Host) error { return nil }

// Resolve implements Plugin.
func (Base) Resolve(_, _ string) (string, error) { return "", nil }

// Load implements Plugin.
func (Base) Load(string) (*Module, error) { return nil, nil }

// Transform implements Plugin.
func (Base) Transform(*Module) error { return nil }

// CustomBlock implements Plugin.
func (Base) CustomBlock(string, compiler.Block) (string, error) { return "", nil }

// Page implements Plugin.
func (Base) Page(*Page) error { return nil }

// Finish implements Plugin.
func (Base) Finish([]File) ([]File, error) { return nil, nil }

// Changed implements Plugin.
func (Base) Changed(string) []string { return nil }
