package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/exports"
	"github.com/vuelex/vuelex/tree/script/internal/globals"
)

// FileOf returns the file that makes what a use names, such as the component of
// a tag. It follows the import through barrels as [Project.FindExport] does, and
// finds a global component by the project's declarations. The component needs a Filename.
func (l *Links) FileOf(use *Use) (string, error) {
	c := l.Component
	switch {
	case use == nil || c.filename == "":
		return "", errors.New("script: FileOf needs a use, in a component that has a Filename")
	case use.Self:
		return c.project.files.System.Name(c.filename), nil
	case use.Import != nil:
		var path []string
		if use.Import.Imported != "*" {
			path = []string{use.Import.Imported}
		}
		return c.project.tables().exports.Find(c.filename, use.Source, append(path, membersOf(use)...))
	case use.Source != "":
		return c.project.FindExport(c.filename, use.Source, "default")
	}
	if d := l.global(use); d != nil {
		if source, path := importIn(d.Type); source != "" {
			return c.project.tables().exports.Find(d.File, source, path)
		}
	}
	return "", fmt.Errorf("%s: no import leads to %s", c.filename, message.Clip(use.Name))
}

// membersOf returns the Item of <Form.Item>, and of a registration whose value is Form.Item.
func membersOf(use *Use) []string {
	var path []string
	if use.Registration != nil {
		path = exports.Path(use.Registration.Value)
	} else if use.Role == AsTag {
		path = strings.Split(use.Name, ".")
	}
	return path[min(len(path), 1):]
}

// importIn returns the module and the exported name of a type that has typeof import("a")["b"] or typeof import("a").b.
func importIn(written string) (source string, path []string) {
	module, err := js.Parse("type _ = "+written, js.Options{Lang: js.TS})
	if err != nil {
		return "", nil
	}
	for node := range js.Preorder(module) {
		switch t := node.(type) {
		case *js.IndexedType:
			imported, _ := t.X.(*js.ImportType)
			if key, ok := t.Index.(*js.LiteralType); ok && imported != nil && imported.Typeof {
				return imported.Source.Value(), append(exports.Path(imported.Name), key.Value.Value())
			}
		case *js.ImportType:
			if t.Typeof {
				return t.Source.Value(), exports.Path(t.Name)
			}
		}
	}
	return "", nil
}

// globals returns what the component's project declares for all its components, or nil.
func (l *Links) globals() *globals.Project {
	c := l.Component
	if c.filename == "" {
		return nil
	}
	return c.project.tables().globals.For(c.filename, l.limits)
}

// global returns the project's declaration of a name that the component does not declare, or nil.
func (l *Links) global(use *Use) *globals.Declaration {
	var names []globals.Name
	switch {
	case use.Declared():
		return nil
	case use.Role == AsTag:
		names = []globals.Name{{Kind: globals.Component, Text: PascalCase(use.Name)}}
	case use.Role == AsDirective: // they were declared as properties before Vue had an interface for them
		name := "v" + PascalCase(use.Name)
		names = []globals.Name{{Kind: globals.Directive, Text: name}, {Kind: globals.Property, Text: name}}
	default:
		names = []globals.Name{{Kind: globals.Property, Text: use.Name}, {Kind: globals.Variable, Text: use.Name}}
	}
	return l.globals().Find(names...)
}

func ofGlobal(d *globals.Declaration) (Declaration, bool) {
	if d == nil {
		return Declaration{}, false
	}
	return Declaration{Range: d.Range, File: d.File, Name: d.Name}, true
}
