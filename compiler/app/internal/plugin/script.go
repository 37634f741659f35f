package plugin

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/splice"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// LangOf returns the language of a file, by its extension.
func LangOf(file string) Lang {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".js", ".mjs", ".cjs":
		return JS
	case ".jsx":
		return JSX
	case ".ts", ".mts", ".cts":
		return TS
	case ".tsx":
		return TSX
	case ".json":
		return JSON
	case ".css":
		return CSS
	case ".scss":
		return SCSS
	case ".vue":
		return Vue
	}
	return Other
}

// Loader returns esbuild's loader for the language, if it has one.
func (l Lang) Loader() api.Loader {
	return [Vue + 1]api.Loader{JS: api.LoaderJS, JSX: api.LoaderJSX, TS: api.LoaderTS, TSX: api.LoaderTSX, JSON: api.LoaderJSON, CSS: api.LoaderCSS}[l]
}

// Parse returns the tree of a script.
func Parse(m *Module) (*js.Module, error) {
	return js.Parse(m.Code, js.Options{Lang: [Vue + 1]js.Lang{JS: js.JS, JSX: js.JSX, TS: js.TS, TSX: js.TSX}[m.Lang]})
}

// IsLimit reports whether an error of Parse is a refusal at a limit.
func IsLimit(err error) bool { return errors.Is(err, tree.ErrLimit) }

// An Edit replaces a range of a module's code.
type Edit struct {
	Start, End int
	Text       string
}

// Replace returns the edit that puts a text in the place of a node.
func Replace(node js.Node, text string) Edit {
	return Edit{int(node.Span().Start), int(node.Span().End), text}
}

// Apply makes edits, which do not overlap. Each keeps the line ends of what it replaces.
func (m *Module) Apply(edits []Edit) {
	var changes splice.List
	for _, e := range edits {
		changes.Replace(tree.Range{Start: int32(e.Start), End: int32(e.End)}, e.Text+strings.Repeat("\n", strings.Count(m.Code[e.Start:e.End], "\n")))
	}
	m.Code = changes.Apply(m.Code)
}

// ErrorAt returns an error at an offset of a module's code. That has a line only if it is the file's own text.
func (m *Module) ErrorAt(offset int, text string) *Error {
	file, _ := SplitID(m.ID)
	source, _ := ReadText(file)
	start := strings.Index(source, m.Code)
	if start < 0 {
		return &Error{File: file, Text: text}
	}
	before := source[:start+offset]
	return &Error{File: file, Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndexByte(before, '\n'), Text: text}
}

// A Binding is something that a script can import.
type Binding struct {
	From        string
	Name        string   // "default", "*" or another export
	SideEffects []string // more modules to import with it, such as its styles
}

// Statement returns the imports that declare a variable for the binding, on one line.
func (b Binding) Statement(variable string) string {
	clause := "{ " + jstext.Quote(b.Name) + " as " + variable + " }"
	switch b.Name {
	case "*":
		clause = "* as " + variable
	case "default":
		clause = variable
	}
	code := "import " + clause + " from " + jstext.Quote(b.From) + ";"
	for _, other := range b.SideEffects {
		code += "import " + jstext.Quote(other) + ";"
	}
	return code
}

// Unparsed returns an error of Parse at its place.
func (m *Module) Unparsed(err error) error {
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) && len(list.Diagnostics) > 0 {
		return m.ErrorAt(int(list.Diagnostics[0].Start), list.Diagnostics[0].Message)
	}
	return m.ErrorAt(0, err.Error())
}
