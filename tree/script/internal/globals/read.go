package globals

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// read takes the names that a file declares, and adds the files that it leads to.
func (r *reader) read(f file) {
	data, err := r.Files.System.Read(f.path, r.limits.InputBytes)
	if err != nil {
		if f.own && !errors.Is(err, fs.ErrNotExist) {
			r.found.fail(err)
		}
		return
	}
	text := string(data)
	lang, _ := js.LangOf(f.path)
	augments := countBlocks(text) > 0
	if !augments && (f.own && lang != js.DTS || !f.own && f.reach == 0) {
		return
	}
	module, err := r.parser.Parse(text, js.Options{Lang: lang, Recover: f.own || augments, Limits: r.limits})
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		first := list.Diagnostics[0]
		err = fmt.Errorf("%v: %s", lexer.NewLines(text).PositionUTF16(first.Start), first.Message)
		if module != nil && sparesBlocks(module, first.Start) {
			err = nil // TypeScript is seldom asked to check these files, and one of Nuxt's is faulty
		}
	}
	if err != nil && augments && (f.own || module == nil && strings.Contains(text, "ComponentCustomProperties")) {
		r.found.fail(fmt.Errorf("%s:%w", f.path, err))
	}
	if module == nil {
		return
	}
	r.followAll(f, module)
	r.readInterfaces(f, module)
	if f.own { // a package's globals, such as Node's process, are not for a template
		r.readVariables(f, module, lang)
	}
}

// countBlocks returns how often a text has the words that open a block of declarations.
func countBlocks(text string) int {
	return strings.Count(text, "declare module") + strings.Count(text, "declare global")
}

// sparesBlocks reports whether a module that was mended at an offset has all its blocks of declarations whole.
func sparesBlocks(module *js.Module, fault int32) bool {
	missing := countBlocks(module.Source)
	for _, comment := range module.Comments {
		missing -= countBlocks(comment.Text)
	}
	for block := range js.All[*js.Namespace](module) {
		if block.Start <= fault && fault <= block.End {
			return false
		}
		missing -= countBlocks(module.Source[block.Start:min(block.Start+int32(len("declare module")), block.End)])
	}
	return missing <= 0
}

// followAll follows all that a package's file refers to within that package. Otherwise it
// follows only what is there for its declarations: references, and imports without names.
func (r *reader) followAll(f file, module *js.Module) {
	if !f.own && f.reach == 0 {
		return
	}
	for _, comment := range module.Comments {
		if name, ok := reference(comment.Text, "path"); ok {
			r.add(file{path.Join(path.Dir(f.path), name), f.own, max(f.reach-1, 0)})
		} else if name, ok := reference(comment.Text, "types"); ok {
			r.follow(f, name)
		}
	}
	for _, statement := range module.Body {
		var source *js.Literal
		whole := false
		switch s := statement.(type) {
		case *js.Import:
			source, whole = s.Source, len(s.Specifiers) == 0
		case *js.ExportList:
			source = s.Source
		case *js.ExportAll:
			source, whole = s.Source, true
		}
		if whole || !f.own && strings.HasPrefix(source.Value(), ".") {
			r.follow(f, source.Value())
		}
	}
}

// reference returns the value of an attribute in a comment such as /// <reference types="a" />.
func reference(comment, attribute string) (value string, ok bool) {
	if !strings.HasPrefix(comment, "///") {
		return "", false
	}
	root, _ := tree.Parse(comment, tree.Options{})
	for e := range tree.All[*tree.Element](root) {
		if a := e.Attr(attribute); a != nil && e.Tag == "reference" {
			return a.Value, true
		}
	}
	return "", false
}

// readInterfaces takes the members that a file adds to Vue's interfaces.
func (r *reader) readInterfaces(f file, module *js.Module) {
	added := new(js.Module)
	for _, statement := range module.Body {
		block, ok := statement.(*js.Namespace)
		if ok && block.Body != nil && slices.Contains([]string{"vue", "@vue/runtime-core", "@vue/runtime-dom"}, block.Source.Value()) {
			added.Body = append(added.Body, block.Body.List...)
		}
	}
	if added.Body == nil {
		return
	}
	resolver := types.New(r.Files, types.Component{Filename: f.path, Source: module.Source, Scripts: []*js.Module{module, added}, Limits: r.limits})
	kinds := map[string]Kind{"ComponentCustomProperties": Property, "GlobalComponents": Component, "GlobalDirectives": Directive}
	for _, statement := range added.Body {
		declared, ok := unexported(statement).(*js.Interface)
		if !ok {
			continue
		}
		if kind, ok := kinds[declared.Name.Name]; ok {
			r.readInterface(f, module, resolver, declared, kind)
		}
	}
}

func (r *reader) readInterface(f file, module *js.Module, resolver *types.Resolver, declared *js.Interface, kind Kind) {
	parts := []js.TypeExpr{declared.Body}
	for _, base := range declared.Extends {
		parts = append(parts, base)
	}
	for _, part := range parts {
		// A type that only TypeScript can compute gives no names. Nuxt always has one, for names that start with $.
		members, err := resolver.Slots(part)
		if errors.Is(err, tree.ErrLimit) {
			r.found.fail(fmt.Errorf("%s: %w", f.path, err))
		}
		for _, m := range members {
			if m.Name != anyName {
				r.declare(f, module, Name{kind, m.Name}, Declaration{m.NameRange, m.File, m.Name, m.Type})
			}
		}
	}
	for _, m := range declared.Body.Members {
		if key, ok := m.Key.(*js.Typed); ok && key.Type != nil && key.Type.In(module.Source) == "string" {
			r.declare(f, module, Name{kind, anyName}, Declaration{Range: key.Range})
		}
	}
}

// readVariables takes the values in "declare global", and those of a declaration file that is no module.
func (r *reader) readVariables(f file, module *js.Module, lang js.Lang) {
	var statements []js.Stmt
	if lang == js.DTS && !slices.ContainsFunc(module.Body, makesModule) {
		statements = slices.Clone(module.Body)
	}
	for _, statement := range module.Body {
		if block, ok := statement.(*js.Namespace); ok && block.Global && block.Body != nil {
			statements = append(statements, block.Body.List...)
		}
	}
	resolver := js.Resolver{Limits: r.limits}
	scopes, err := resolver.Resolve(&js.Module{Body: statements})
	if err != nil {
		r.found.fail(fmt.Errorf("%s: %w", f.path, err))
		return
	}
	for _, s := range scopes.Top.Symbols {
		if s.Meaning&js.ValueMeaning != 0 && s.Kind != js.NamespaceSymbol && s.Kind != js.ImportSymbol {
			r.declare(f, module, Name{Variable, s.Name}, Declaration{Range: s.Ident.Range, Name: s.Name})
		}
	}
}

func makesModule(statement js.Stmt) bool {
	switch statement.(type) {
	case *js.Import, *js.Export, *js.ExportDefault, *js.ExportList, *js.ExportAll, *js.ExportAssign:
		return true
	}
	return false
}

func unexported(statement js.Stmt) js.Stmt {
	if export, ok := statement.(*js.Export); ok {
		return export.Declaration
	}
	return statement
}

// declare keeps a name, unless it has a declaration already. Without a File, that is in f.
func (r *reader) declare(f file, module *js.Module, name Name, d Declaration) {
	if name.Kind == Component {
		name.Text = casing.Pascal(name.Text)
	}
	if r.found.names[name] != nil {
		return
	}
	if r.kept > r.limits.MemoryBytes {
		r.found.fail(&budget.Error{Most: int64(r.limits.MemoryBytes)})
		return
	}
	const perName = 160 // with its place in the map
	r.kept += perName
	if _, known := r.sources.LoadOrStore(f.path, module.Source); !known {
		r.kept += len(module.Source)
	}
	if d.File == "" {
		d.File = f.path
	}
	r.found.names[name] = &d
}
