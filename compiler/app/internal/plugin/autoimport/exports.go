package autoimport

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree/js"
)

// exportsOf returns the values that a file exports. Its default export has the name of the file.
func exportsOf(file string) (map[string]export, error) {
	names, err := exportedNames(file, map[string]bool{})
	found := map[string]export{}
	for _, name := range names {
		local := name
		if name == "default" {
			if local, _, _ = strings.Cut(filepath.Base(file), "."); local == "index" {
				local = filepath.Base(filepath.Dir(file))
			}
			local = casing.Camel(strings.ReplaceAll(local, "_", "-"))
		}
		found[local] = export{filepath.ToSlash(file), name}
	}
	return found, err
}

func packageExports(name, root string) ([]string, error) {
	file := engine.Find(name, root)
	if file == "" {
		return nil, errors.New(name + " is not installed")
	}
	return exportedNames(file, map[string]bool{})
}

func exportedNames(file string, seen map[string]bool) (names []string, _ error) {
	if seen[file] || !plugin.LangOf(file).IsScript() {
		return nil, nil
	}
	seen[file] = true
	code, err := plugin.ReadText(file)
	if err != nil {
		return nil, err
	}
	m := &plugin.Module{ID: file, Code: code, Lang: plugin.LangOf(file)}
	module, err := plugin.Parse(m)
	if err != nil {
		return nil, m.Unparsed(err)
	}
	for _, statement := range module.Body {
		switch s := statement.(type) {
		case *js.ExportDefault:
			if _, isType := s.X.(*js.Interface); !isType {
				names = append(names, "default")
			}
		case *js.Export:
			names = appendDeclared(names, s.Declaration)
		case *js.ExportList:
			for _, specifier := range s.Specifiers {
				_, exported := specifier.Names()
				if !s.TypeOnly && !specifier.TypeOnly {
					names = append(names, exported)
				}
			}
		case *js.ExportAll:
			more, err := reexported(s, file, seen)
			if err != nil {
				return nil, err
			}
			names = append(names, more...)
		}
	}
	return names, nil
}

func reexported(s *js.ExportAll, file string, seen map[string]bool) (names []string, _ error) {
	if s.TypeOnly {
		return nil, nil
	}
	if s.As != nil {
		return []string{s.Name()}, nil
	}
	all, err := exportedNames(engine.Find(s.Source.Value(), filepath.Dir(file)), seen)
	for _, name := range all {
		if name != "default" {
			names = append(names, name)
		}
	}
	return names, err
}

// appendDeclared appends the variables that a declaration or a pattern binds.
func appendDeclared(names []string, node js.Node) []string {
	var parts []js.Expr
	switch n := node.(type) {
	case *js.Ident:
		return append(names, n.Name)
	case *js.Function:
		return append(names, n.Name.Name)
	case *js.Class:
		return append(names, n.Name.Name)
	case *js.Enum:
		return append(names, n.Name.Name)
	case *js.Declaration:
		parts = n.List
	case *js.Array:
		parts = n.Elements
	case *js.Object:
		parts = n.Properties
	case *js.Property:
		parts = []js.Expr{n.Value}
	case *js.Assign:
		parts = []js.Expr{n.Target}
	case *js.Spread:
		parts = []js.Expr{n.X}
	case *js.Typed:
		parts = []js.Expr{n.Target}
	}
	for _, part := range parts {
		names = appendDeclared(names, part)
	}
	return names
}
