package vuejson

import (
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Descriptor writes a component as @vue/compiler-sfc describes it.
func Descriptor(w *jsonw.Writer, d *sfc.Descriptor) {
	w.Open('{')
	sfcBlock(w.Key("template"), d.Template)
	sfcBlock(w.Key("script"), d.Script)
	sfcBlock(w.Key("scriptSetup"), d.ScriptSetup)
	sfcBlocks(w.Key("styles"), d.Styles)
	sfcBlocks(w.Key("customBlocks"), d.CustomBlocks)
	w.Key("cssVars").Open('[')
	seen := map[string]bool{}
	for _, v := range d.CSSVars {
		if !seen[v.Content] {
			seen[v.Content] = true
			w.String(v.Content)
		}
	}
	w.Close(']').Key("slotted").Bool(d.Slotted).Close('}')
}

func sfcBlocks(w *jsonw.Writer, blocks []*sfc.Block) {
	w.Open('[')
	for _, b := range blocks {
		sfcBlock(w, b)
	}
	w.Close(']')
}

func sfcBlock(w *jsonw.Writer, b *sfc.Block) {
	if b == nil {
		w.Null()
		return
	}
	tag := b.Element.Tag
	w.Open('{').Key("type").String(tag).Key("content").String(b.Content).Key("loc").Loc(b.Range)
	names, attrs := sfcAttrs(b.Element)
	w.Key("attrs").Open('{')
	for _, name := range names {
		sfcValue(w.Key(name), attrs[name])
	}
	w.Close('}')
	for _, name := range names {
		switch a := attrs[name]; {
		case (name == "lang" || name == "src") && a.Quote != tree.NoValue:
			w.Key(name).String(a.Value)
		case tag == "style" && name == "scoped":
			w.Key(name).Bool(true)
		case tag == "style" && name == "module", tag == "script" && name == "setup":
			sfcValue(w.Key(name), a)
		}
	}
	w.Close('}')
}

// sfcAttrs returns the names of the plain attributes in order, and the last attribute of each name.
func sfcAttrs(e *tree.Element) (names []string, last map[string]*tree.Attribute) {
	last = map[string]*tree.Attribute{}
	for i := range e.Attrs {
		a := &e.Attrs[i]
		name := a.Name
		if a.Directive != nil {
			if a.Directive.Name != "" {
				continue
			}
			name = "v-"
		}
		if last[name] == nil {
			names = append(names, name)
		}
		last[name] = a
	}
	return names, last
}

func sfcValue(w *jsonw.Writer, a *tree.Attribute) {
	if a.Value == "" {
		w.Bool(true)
	} else {
		w.String(a.Value)
	}
}
