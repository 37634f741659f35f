package types

import (
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// A file is the index of the types in a module, or in both scripts of a component.
type file struct {
	path    string
	source  string
	scripts []*js.Module
	size    int64 // of the source and its trees, in bytes
	err     error // why it cannot be read

	top     scope
	links   map[string]*link // what it imports, and what it exports from elsewhere
	exports []export         // in their order
	ignored map[int32]bool   // the offsets that follow a @vue-ignore comment
}

// A link is a name that another module exports.
type link struct {
	file   *file
	source *js.Literal
	name   string
}

// An export is a symbol under a name, or all that another module exports.
type export struct {
	name   string
	symbol *symbol
	all    *link
}

// A scope is the top of a file, or the inside of a namespace.
type scope struct {
	file    *file
	outer   *scope
	symbols map[string]*symbol
	plain   env // the env that binds no parameters

	standsFor *scope // if set, names are looked up there, though the text is that of file
}

// A symbol is all that one scope declares under one name.
type symbol struct {
	scope *scope
	types []js.Node // an alias or a class; or interfaces or enums, which merge
	value node      // the type of a variable that is written with "declare", or such a *js.Function
	inner *scope    // of a namespace
	link  *link     // if it is only passed on from another module

	exported bool
}

// Span is that of the first declaration. With it, a symbol is the node of an interface, an enum or a class.
func (s *symbol) Span() js.Range {
	if len(s.types) == 0 {
		return js.Range{}
	}
	return s.types[0].Span()
}

func (s *scope) open(f *file, outer *scope) *scope {
	*s = scope{file: f, outer: outer, plain: env{scope: s}}
	return s
}

func (s *scope) symbol(name string) *symbol {
	found := s.symbols[name]
	if found == nil {
		if s.symbols == nil {
			s.symbols = map[string]*symbol{}
		}
		found = &symbol{scope: s}
		s.symbols[name] = found
	}
	return found
}

func (f *file) index() {
	f.top.open(f, nil)
	f.links = map[string]*link{}
	for _, script := range f.scripts {
		f.noteIgnored(script)
		for _, stmt := range script.Body {
			f.top.declare(stmt, false)
		}
	}
	for _, script := range f.scripts {
		for _, stmt := range script.Body {
			f.wire(stmt)
		}
	}
}

// wire notes what a statement passes between modules.
func (f *file) wire(stmt js.Stmt) {
	local := func(name, as string) {
		// Vue does not pass on an import in this way, though an importer finds it under its local name.
		if s := f.top.symbols[name]; s != nil {
			f.exports = append(f.exports, export{name: as, symbol: s})
		}
	}
	switch stmt := stmt.(type) {
	case *js.Import:
		links := make([]link, len(stmt.Specifiers))
		for i, s := range stmt.Specifiers {
			links[i] = link{f, stmt.Source, s.Name()}
			f.links[s.Local.Name] = &links[i]
		}
	case *js.Export:
		eachDeclared(stmt.Declaration, func(name string, _ js.Node) { local(name, name) })
	case *js.ExportAll:
		if stmt.As == nil {
			f.exports = append(f.exports, export{all: &link{file: f, source: stmt.Source}})
		}
	case *js.ExportList:
		for _, s := range stmt.Specifiers {
			name, as := s.Names()
			if stmt.Source == nil {
				local(name, as)
			} else {
				f.links[as] = &link{f, stmt.Source, name}
				f.exports = append(f.exports, export{name: as, symbol: &symbol{link: f.links[as]}})
			}
		}
	case *js.ExportDefault:
		switch x := stmt.X.(type) {
		case *js.Ident:
			local(x.Name, "default")
		case *js.Interface, *js.Class:
			f.exports = append(f.exports, export{name: "default", symbol: &symbol{scope: &f.top, types: []js.Node{x}}})
		}
	}
}

// eachDeclared calls visit for each name in a statement that a type can refer to.
func eachDeclared(stmt js.Stmt, visit func(name string, declaration js.Node)) {
	switch d := stmt.(type) {
	case *js.Interface:
		visit(d.Name.Name, d)
	case *js.TypeAlias:
		visit(d.Name.Name, d)
	case *js.Enum:
		visit(d.Name.Name, d)
	case *js.Class:
		visit(d.Name.Name, d)
	case *js.Namespace:
		if len(d.Path) > 0 && d.Body != nil {
			visit(d.Path[0].Name, d)
		}
	case *js.Function:
		if d.Body == nil && d.Name != nil {
			visit(d.Name.Name, d)
		}
	case *js.Declaration:
		for _, x := range d.List {
			if typed, ok := x.(*js.Typed); ok && d.Ambient && typed.Type != nil {
				if name, ok := typed.Target.(*js.Ident); ok {
					visit(name.Name, typed.Type)
				}
			}
		}
	}
}

func (s *scope) declare(stmt js.Stmt, exported bool) {
	if export, ok := stmt.(*js.Export); ok {
		stmt, exported = export.Declaration, true
	}
	if global, ok := stmt.(*js.Namespace); ok && global.Global && global.Body != nil {
		for _, stmt := range global.Body.List {
			s.declare(stmt, false)
		}
	}
	eachDeclared(stmt, func(name string, declaration js.Node) {
		declared := s.symbol(name)
		declared.exported = declared.exported || exported
		switch d := declaration.(type) {
		case *js.Namespace:
			inner := declared.namespace()
			for _, part := range d.Path[1:] {
				nested := inner.symbol(part.Name)
				nested.exported, inner = true, nested.namespace()
			}
			for _, stmt := range d.Body.List {
				inner.declare(stmt, d.Ambient && len(d.Path) == 1)
			}
		case *js.Type:
			declared.value = d.X
		case *js.Function:
			declared.value = d
		default:
			declared.types = append(declared.types, d)
		}
	})
}

func (s *symbol) namespace() *scope {
	if s.inner == nil {
		s.inner = new(scope).open(s.scope.file, s.scope)
	}
	return s.inner
}

// noteIgnored finds the code that a @vue-ignore comment stands before, maybe with other comments between.
func (f *file) noteIgnored(script *js.Module) {
	if !strings.Contains(script.In(f.source), "@vue-ignore") {
		return
	}
	if f.ignored == nil {
		f.ignored = map[int32]bool{}
	}
	for _, comment := range script.Comments {
		if f.ignored[comment.Start] || strings.Contains(comment.Text, "@vue-ignore") {
			f.ignored[nextToken(f.source, comment.End)] = true
		}
	}
}
