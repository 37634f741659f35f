package virtual

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// options is the constant that holds the default export of a plain script.
const options = "__vx_options"

// scripts is what is known of a component's scripts.
type scripts struct {
	*script.Component
	scopes *js.Scopes
	top    map[string]*js.Symbol // the values at the top of both scripts

	faulty  bool               // one has a syntax error
	damaged map[js.Stmt]string // the statements that have one, each with a mended text or ""
	edits   []edit             // by their offsets

	optionsType  string     // of the plain script's default export, or ""
	optionsNode  *js.Object // its options, if they are written out
	keepsDefault bool       // that export stays as it is written
}

// An edit replaces a range of a script, which is empty for an insertion.
type edit struct {
	tree.Range
	write func()
	opens bool // it belongs to what follows it, and not to a statement that ends there
}

func (g *generator) readScripts() {
	g.lang = g.scriptLang()
	var err error
	g.Component, err = g.reader.ReadRuntime(g.blocks, script.Options{Limits: g.Limits}) // without a name it reads no other file
	g.take(err, func(d tree.Diagnostic) bool {
		isSyntax := d.Code == js.InvalidScript || d.Code == script.MixedLanguages && g.Script != nil && g.Setup != nil && g.mixesJSX()
		g.faulty = g.faulty || isSyntax
		return isSyntax
	})
	if g.err != nil {
		return
	}
	if g.scopes, g.err = g.resolver.Resolve(g.Script, g.Setup); g.err != nil {
		return
	}
	g.top = map[string]*js.Symbol{}
	for _, symbol := range g.scopes.Top.Symbols {
		if symbol.Meaning&js.ValueMeaning != 0 {
			g.top[symbol.Name] = symbol
		}
	}
	for _, imported := range g.Imports {
		if symbol := g.top[imported.Local]; imported.TypeOnly && symbol != nil && symbol.Kind == js.ImportSymbol {
			delete(g.top, imported.Local)
		}
	}
	if g.faulty = g.faulty || g.NamesOnly; g.faulty {
		g.findDamage()
	}
	g.readDefaultExport()
}

// mixesJSX reports whether only one script may have JSX. Any other two languages can be read as one.
func (g *generator) mixesJSX() bool {
	return strings.HasSuffix(g.blocks.Script.Lang, "x") != strings.HasSuffix(g.blocks.ScriptSetup.Lang, "x")
}

// findDamage tries each statement by itself.
func (g *generator) findDamage() {
	g.damaged = map[js.Stmt]string{}
	parses := func(code string) bool {
		module, err := g.parser.Parse(code+"\n;", js.Options{Lang: g.lang, Limits: g.Limits})
		return err == nil && len(module.Body) <= 2 && !g.NamesOnly
	}
	for _, m := range []*js.Module{g.Script, g.Setup} {
		if m == nil {
			continue
		}
		for _, statement := range m.Body {
			code := statement.Span().In(g.src)
			list, isList := statement.(*js.ExportList) // which alone may lack its declarations
			if parses(code) || isList && list.Source == nil && parses("import"+strings.TrimSuffix(strings.TrimPrefix(code, "export"), ";")+` from ""`) {
				continue
			}
			g.damaged[statement] = ""
			if mended := mend(statement, g.src); mended != "" && parses(mended) {
				g.damaged[statement] = mended
			}
		}
	}
}

// placeholder stands for a name that is yet to be typed, so that an editor can complete it.
const placeholder = "_"

// mend returns the text of a statement with a placeholder for its first missing name, or "" if it lacks none.
func mend(statement js.Stmt, src string) string {
	r := statement.Span()
	if at, ok := missingName(statement); ok {
		return src[r.Start:at] + placeholder + src[at:r.End]
	}
	return ""
}

func missingName(statement js.Stmt) (offset int32, ok bool) {
	for name := range js.All[*js.Ident](statement) {
		if r := statement.Span(); name.Name == "" && r.Start <= name.Start && name.Start <= r.End {
			return name.Start, true
		}
	}
	return 0, false
}

func (g *generator) isIntact(statement js.Stmt) bool {
	_, damaged := g.damaged[statement]
	return !damaged
}

func (g *generator) edit(r tree.Range, write func()) {
	g.edits = append(g.edits, edit{r, write, false})
}

// prefix puts code before a node.
func (g *generator) prefix(x js.Node, write func()) {
	g.edits = append(g.edits, edit{before(x.Span()), write, true})
}

// surround puts code around an expression. An error that starts with the expression still counts.
func (g *generator) surround(x js.Node, open string, end func()) {
	r := x.Span()
	g.prefix(x, func() { g.Point(open, before(r)) })
	g.edit(tree.Range{Start: r.End, End: r.End}, end)
}

func (g *generator) readDefaultExport() {
	if g.blocks.Script != nil && g.blocks.Script.Src != "" {
		g.optionsType = "typeof " + options
	}
	if g.Script == nil {
		return
	}
	itself := "typeof import(" + quote("./"+path.Base(g.Filename)) + ").default"
	for _, statement := range g.Script.Body {
		if !g.isIntact(statement) || g.optionsType != "" {
			continue
		}
		switch s := statement.(type) {
		case *js.ExportDefault:
			switch s.X.(type) {
			case *js.Class, *js.Function, *js.Interface:
				g.optionsType, g.keepsDefault = itself, true
			default:
				g.nameDefaultExport(s)
			}
		case *js.ExportList:
			if slices.ContainsFunc(s.Specifiers, exportsDefault) {
				g.optionsType, g.keepsDefault = itself, true
			}
		}
	}
}

func exportsDefault(s *js.ExportSpecifier) bool {
	_, exported := s.Names()
	return exported == "default"
}

// nameDefaultExport turns the export into a constant, and gives bare options the types of defineComponent.
func (g *generator) nameDefaultExport(s *js.ExportDefault) {
	g.optionsType = "typeof " + options
	keywords := tree.Range{Start: s.Start, End: s.X.Span().Start}
	g.edit(keywords, func() { // with the line ends, so that a comment above still hits its line
		g.Write("const ", options, " = ", strings.Repeat("\n", strings.Count(keywords.In(g.src), "\n")))
	})
	x, _ := s.X.(js.Expr)
	switch x := js.Unwrap(x).(type) {
	case *js.Object:
		g.optionsNode = x
		g.surround(x, g.value("typeof "+g.fromVue("defineComponent"))+"(", func() { g.Write(")") })
	case *js.Call:
		if len(x.Args) > 0 {
			g.optionsNode, _ = js.Unwrap(x.Args[0]).(*js.Object)
		}
	}
}

// option returns the value of a key in an object literal, or nil.
func option(object *js.Object, name string) js.Expr {
	if object == nil {
		return nil
	}
	for _, part := range object.Properties {
		if p, ok := part.(*js.Property); ok {
			if own, _ := p.Name(); own == name {
				return js.Unwrap(p.Value)
			}
		}
	}
	return nil
}

func (g *generator) writePlainScript() {
	if g.Script != nil {
		g.copyScript(g.Script, func(js.Stmt) bool { return true })
	}
	block := g.blocks.Script
	if block == nil || block.Src == "" {
		return
	}
	source := block.Src
	if rest, ok := strings.CutSuffix(source, ".ts"); ok && !strings.HasSuffix(rest, ".d") {
		source = rest + ".js" // which every configuration accepts for it
	} else if rest, ok := strings.CutSuffix(source, ".tsx"); ok {
		source = rest + ".jsx"
	}
	at := block.Element.StartTag
	if attribute := block.Element.Attr("src"); attribute != nil {
		at = attribute.ValueRange
	}
	g.Write("import ", options, " from ")
	g.Name(quote(source), at)
	g.Write(";\nexport * from ", quote(source), ";\n")
}

// copyScript writes the statements that are wanted, each with the comments before it. Nil stands for those at the end.
func (g *generator) copyScript(m *js.Module, wanted func(js.Stmt) bool) {
	slices.SortStableFunc(g.edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	if g.faulty {
		for _, statement := range m.Body {
			if wanted(statement) {
				g.writeAlone(statement)
			}
		}
		return
	}
	run := before(m.Range) // of statements that follow one another
	flush := func() {
		if run.Len() > 0 {
			if strings.HasPrefix(run.In(g.src), "#!") {
				g.Write("//")
			}
			g.copyEdited(run)
			g.Write("\n;\n")
		}
	}
	for _, statement := range m.Body {
		end := statement.Span().End
		if !wanted(statement) {
			flush()
			run.Start = end
		}
		run.End = end
	}
	if wanted(nil) {
		run.End = m.End
	}
	flush()
}

// writeAlone writes a statement of a faulty script. Of one that is beyond mending only the names remain.
func (g *generator) writeAlone(statement js.Stmt) {
	r := statement.Span()
	switch mended, damaged := g.damaged[statement]; {
	case !damaged:
		g.copyEdited(r)
	case mended != "":
		at, _ := missingName(statement)
		g.Copy(tree.Range{Start: r.Start, End: at})
		g.Write(placeholder)
		g.Copy(tree.Range{Start: at, End: r.End})
	default:
		g.writeNames(statement)
	}
	g.Write("\n;\n")
}

func (g *generator) writeNames(statement js.Stmt) {
	export := ""
	if _, ok := statement.(*js.Export); ok {
		export = "export "
	}
	for name := range js.All[*js.Ident](statement) {
		symbol := g.scopes.SymbolOf(name)
		if symbol == nil || symbol.Ident != name || symbol.Scope != g.scopes.Top || !isVariable(symbol.Name) {
			continue
		}
		if symbol.Meaning&js.ValueMeaning != 0 {
			g.Write(export, "var ", symbol.Name, " = ", anything, ";\n")
		}
		if symbol.Meaning&js.TypeMeaning != 0 && g.lang.HasTypes() {
			g.Write(export, "type ", symbol.Name, "<_1 = any, _2 = any, _3 = any> = any;\n")
		}
	}
}

func (g *generator) copyEdited(r tree.Range) {
	first := sort.Search(len(g.edits), func(i int) bool { return g.edits[i].Start >= r.Start })
	for i := first; i < len(g.edits) && g.edits[i].End <= r.End; i++ {
		e := &g.edits[i]
		if e.write == nil || e.Start < r.Start || e.opens && e.Start == r.End {
			continue
		}
		g.Copy(tree.Range{Start: r.Start, End: e.Start})
		e.write()
		r.Start, e.write = e.End, nil
	}
	g.Copy(r)
}
