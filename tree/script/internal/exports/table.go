package exports

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// A table is what one module passes on. It holds neither the tree nor the text.
type table struct {
	exported map[string]target
	locals   map[string]target // its imports and constants
	stars    []string          // the modules after "export * from"
	err      error
}

// A target is what a name stands for. The zero value is a thing that the module makes itself.
type target struct {
	source  string            // the module that path starts in, or "" for the module's own names
	path    []string          // a name, and then members; empty for the whole of source
	members map[string]target // of an object literal
}

func imported(source *js.Literal, name string) target {
	t := target{source: strings.Clone(source.Value())}
	if name != "*" {
		t.path = []string{strings.Clone(name)}
	}
	return t
}

func local(name string) target { return target{path: []string{strings.Clone(name)}} }

func newTable(module *js.Module) *table {
	t := &table{exported: map[string]target{}, locals: map[string]target{}}
	export := func(name string, to target) { t.exported[strings.Clone(name)] = to }
	for _, statement := range module.Body {
		switch s := statement.(type) {
		case *js.Import:
			for _, specifier := range s.Specifiers {
				t.locals[strings.Clone(specifier.Local.Name)] = imported(s.Source, specifier.Name())
			}
		case *js.Declaration:
			t.declare(s)
		case *js.Export:
			for _, name := range t.declare(s.Declaration) {
				export(name, local(name))
			}
		case *js.ExportDefault:
			x, _ := s.X.(js.Expr)
			export("default", targetOf(x))
		case *js.ExportAll:
			if s.As != nil {
				export(s.Name(), imported(s.Source, "*"))
			} else if !s.TypeOnly {
				t.stars = append(t.stars, strings.Clone(s.Source.Value()))
			}
		case *js.ExportList:
			for _, specifier := range s.Specifiers {
				switch name, as := specifier.Names(); {
				case s.TypeOnly || specifier.TypeOnly:
				case s.Source != nil:
					export(as, imported(s.Source, name))
				default:
					export(as, local(name))
				}
			}
		}
	}
	return t
}

// declare notes the values of constants, and returns the names of the values that a statement declares.
func (t *table) declare(statement js.Stmt) (names []string) {
	switch s := statement.(type) {
	case *js.Function:
		return []string{s.Name.Name}
	case *js.Class:
		return []string{s.Name.Name}
	case *js.Enum:
		return []string{s.Name.Name}
	case *js.Declaration:
		for _, declarator := range s.List {
			var value js.Expr
			if assign, ok := declarator.(*js.Assign); ok {
				declarator, value = assign.Target, assign.Value
			}
			if typed, ok := declarator.(*js.Typed); ok {
				declarator = typed.Target
			}
			if name, ok := declarator.(*js.Ident); ok {
				names = append(names, name.Name)
				t.locals[strings.Clone(name.Name)] = targetOf(value)
			}
		}
	}
	return names
}

func targetOf(x js.Expr) target {
	x = js.Unwrap(x)
	if object, ok := x.(*js.Object); ok {
		t := target{members: map[string]target{}}
		for _, part := range object.Properties {
			if p, ok := part.(*js.Property); ok {
				name, _ := p.Name()
				t.members[strings.Clone(name)] = targetOf(p.Value)
			}
		}
		return t
	}
	if _, isCall := x.(*js.Call); isCall {
		if source := LazySource(x); source != "" {
			return target{source: strings.Clone(source), path: []string{"default"}}
		}
	}
	path := Path(x)
	for i := range path {
		path[i] = strings.Clone(path[i])
	}
	return target{path: path}
}

// Path returns the names of a.b.c, or nil for any other expression.
func Path(x js.Expr) (path []string) {
	for {
		switch n := js.Unwrap(x).(type) {
		case *js.Ident:
			path = append(path, n.Name)
			slices.Reverse(path)
			return path
		case *js.Member:
			name, known := (&js.Property{Key: n.Property, Computed: n.Computed}).Name()
			if !known {
				return nil
			}
			path, x = append(path, name), n.X
		default:
			return nil
		}
	}
}

// LazySource returns the "x" of () => import("x"), which may be given to
// defineAsyncComponent, also as its option loader. It returns "" for anything else.
func LazySource(x js.Expr) string {
	if call, ok := x.(*js.Call); ok && len(call.Args) > 0 {
		if callee, ok := call.Callee.(*js.Ident); ok && callee.Name == "defineAsyncComponent" {
			x = js.Unwrap(call.Args[0])
		}
	}
	if options, ok := x.(*js.Object); ok {
		for _, part := range options.Properties {
			if p, ok := part.(*js.Property); ok {
				if name, _ := p.Name(); name == "loader" {
					x = p.Value
				}
			}
		}
	}
	if loader, ok := x.(*js.Function); ok {
		if call, ok := loader.Body.(*js.Call); ok && len(call.Args) > 0 {
			if callee, ok := call.Callee.(*js.Literal); ok && callee.Raw == "import" {
				source, _ := (&js.Property{Key: js.Unparen(call.Args[0]), Computed: true}).Name()
				return source
			}
		}
	}
	return ""
}
