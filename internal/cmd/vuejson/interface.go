package vuejson

import (
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/script"
)

// Interface writes into an open object what a component declares and uses.
// Source gives the text of the other files that members are declared in.
func Interface(w *jsonw.Writer, links *script.Links, source func(file string) string) {
	c := links.Component
	d := describer{w, links, source, map[string]*lexer.Lines{"": w.Lines}}
	d.text("name", c.Name)
	w.Key("lang").String(c.Lang.String()).Key("setup").Bool(c.Blocks.ScriptSetup != nil)
	objects(w.Key("imports"), c.Imports, d.imported)
	objects(w.Key("props"), c.Props, d.prop)
	objects(w.Key("emits"), c.Emits, func(e *script.Emit) { d.member(&e.Member).Key("via").String(e.Via.String()) })
	objects(w.Key("models"), c.Models, func(m *script.Model) { d.prop(&m.Prop) })
	objects(w.Key("slots"), c.Slots, func(s *script.Slot) {
		d.member(&s.Member).Key("required").Bool(s.Required).Key("via").String(s.Via.String())
	})
	objects(w.Key("exposed"), c.Exposed, d.entry)
	objects(w.Key("components"), c.Components, d.entry)
	objects(w.Key("directives"), c.Directives, d.entry)
	objects(w.Key("bindings"), c.Bindings, d.binding)
	objects(w.Key("uses"), links.Uses, d.use)
	objects(w.Key("gaps"), c.Gaps, func(g *script.Gap) { d.text("option", g.Option).Key("loc").Loc(g.Range) })
	texts(w.Key("files"), c.Files)
}

type describer struct {
	*jsonw.Writer
	links  *script.Links
	source func(file string) string
	lines  map[string]*lexer.Lines // by file
}

func objects[T any](w *jsonw.Writer, list []T, keys func(*T)) {
	w.Open('[')
	for i := range list {
		w.Open('{')
		keys(&list[i])
		w.Close('}')
	}
	w.Close(']')
}

func texts(w *jsonw.Writer, list []string) {
	w.Open('[')
	for _, text := range list {
		w.String(text)
	}
	w.Close(']')
}

// text writes a key unless its value is empty.
func (d describer) text(key, value string) describer {
	if value != "" {
		d.Key(key).String(value)
	}
	return d
}

// flag writes a key only if it is true.
func (d describer) flag(key string, value bool) describer {
	if value {
		d.Key(key).Bool(true)
	}
	return d
}

func (d describer) imported(i *script.Import) {
	d.text("local", i.Local).text("imported", i.Imported).Key("source").String(i.Source)
	d.flag("typeOnly", i.TypeOnly).Key("loc").Loc(i.Range)
}

func (d describer) entry(e *script.Entry) { d.Key("name").String(e.Name).Key("loc").Loc(e.Range) }

func (d describer) member(m *script.Member) describer {
	d.Key("name").String(m.Name)
	d.text("type", m.Type).text("doc", m.Doc).text("file", m.File)
	if d.lines[m.File] == nil {
		d.lines[m.File] = lexer.NewLines(d.source(m.File))
	}
	d.Lines = d.lines[m.File]
	d.Key("loc").Loc(m.Range)
	d.Lines = d.lines[""]
	return d
}

func (d describer) prop(p *script.Prop) {
	texts(d.member(&p.Member).Key("runtime"), p.Runtime)
	d.flag("skipCheck", p.SkipCheck).Key("required").Bool(p.Required)
	if p.Default != nil {
		d.Key("default").String(p.Default.Span().In(d.links.Component.Blocks.Root.Source))
	}
	d.Key("via").String(p.Via.String())
}

func (d describer) binding(b *script.Binding) {
	d.Key("name").String(b.Name).Key("kind").String(b.Kind.String()).Key("origin").String(b.Origin.String())
	d.flag("dynamic", b.Dynamic).text("prop", b.Prop).Key("loc").Loc(b.Range).Key("uses").Open('[')
	inScripts := d.links.ScriptUsesOf(b)
	for _, use := range d.links.UsesOf(b) { // the two lists are merged in the order of the source
		for ; len(inScripts) > 0 && inScripts[0].Ident.Start < use.Start; inScripts = inScripts[1:] {
			d.Loc(inScripts[0].Ident.Range)
		}
		d.Loc(use.Range)
	}
	for _, ref := range inScripts {
		d.Loc(ref.Ident.Range)
	}
	d.Close(']')
}

func (d describer) use(u *script.Use) {
	d.Key("name").String(u.Name).Key("role").String(u.Role.String()).Key("declared").Bool(u.Declared())
	d.flag("builtIn", u.BuiltIn).flag("self", u.Self).flag("write", u.Access&expr.Write != 0)
	switch {
	case u.Binding != nil:
		d.Key("binding").String(u.Binding.Name).Key("declaration").Loc(u.Binding.Range)
	case u.Symbol != nil:
		d.Key("declaration").Loc(u.Symbol.Ident.Range)
	case u.Registration != nil:
		d.Key("declaration").Loc(u.Registration.Range)
	}
	if u.Import != nil {
		d.Key("imported").String(u.Import.Imported)
	}
	d.text("source", u.Source).Key("loc").Loc(u.Range)
}
