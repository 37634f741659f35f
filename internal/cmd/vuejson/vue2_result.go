package vuejson

import (
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Vue2Errors writes the key "errors", and "omittedErrors" if there are any. The
// list starts with the diagnostics of found, an error from package vue2 or nil,
// which get Vue's ranges. Any that follow get their own.
func Vue2Errors(out *jsonw.Writer, list tree.ErrorList, found error) {
	w := newVue2Writer(out)
	w.diagnostics("errors", "omittedErrors", list, w.locator.Errors(found))
}

// Vue2Warnings writes the key "warnings", and "omittedWarnings" if there are any, in the shape of Vue 2's errors.
func Vue2Warnings(out *jsonw.Writer, list tree.ErrorList) {
	newVue2Writer(out).diagnostics("warnings", "omittedWarnings", list, nil)
}

func (w vue2Writer) diagnostics(key, omittedKey string, list tree.ErrorList, ranges []vue2.Range) {
	w.Key(key).Open('[')
	for i, d := range list.Diagnostics {
		w.Open('{').Key("name").String(string(d.Code)).Key("message").String(d.Message)
		if i < len(ranges) {
			w.close(ranges[i])
		} else {
			w.Key("start").Offset(d.Start).Key("end").Offset(d.End).Close('}')
		}
	}
	w.Close(']')
	if list.Omitted > 0 {
		w.Key(omittedKey).Int(list.Omitted)
	}
}

// Vue2Render writes the keys "render" and "staticRenderFns".
func Vue2Render(w *jsonw.Writer, result *vue2.Result) {
	w.Key("render").String(result.Render).Key("staticRenderFns").Open('[')
	for _, code := range result.StaticRenderFns {
		w.String(code)
	}
	w.Close(']')
}

// Vue2Descriptor writes a component as Vue 2's parseComponent gives it.
func Vue2Descriptor(out *jsonw.Writer, c *vue2.Descriptor) {
	w := newVue2Writer(out)
	one := func(key string, b *vue2.Block) {
		w.Key(key)
		if b == nil {
			w.Null()
		} else {
			w.block(b, true, b == c.ScriptSetup)
		}
	}
	list := func(key string, blocks []*vue2.Block, builtIn bool) {
		w.Key(key).Open('[')
		for _, b := range blocks {
			w.block(b, builtIn, false)
		}
		w.Close(']')
	}
	w.Open('{')
	one("template", c.Template)
	one("script", c.Script)
	one("scriptSetup", c.ScriptSetup)
	list("styles", c.Styles, true)
	list("customBlocks", c.CustomBlocks, false)
	w.Close('}')
}

func (w vue2Writer) block(b *vue2.Block, builtIn, setup bool) {
	w.Open('{').Key("type").String(b.Tag).Key("content").String(b.Content).Key("attrs").Open('{')
	last := make(map[string]*vue2.Attribute, len(b.Attrs))
	for i := range b.Attrs {
		last[b.Attrs[i].Name] = &b.Attrs[i]
	}
	for i := range b.Attrs {
		if a := &b.Attrs[i]; last[a.Name] == a {
			w.valueOrTrue(a)
		}
	}
	w.Close('}')
	if src := last["src"]; src != nil {
		w.text("src", src.Value)
	}
	if builtIn {
		if lang := last["lang"]; lang != nil {
			w.Key("lang").String(lang.Value)
		}
		w.flag("scoped", last["scoped"] != nil)
		w.valueOrTrue(last["module"])
	}
	if setup {
		w.valueOrTrue(last["setup"])
	}
	w.Key("start").Offset(b.Start).Key("end").Offset(b.End).Close('}')
}

// valueOrTrue writes an attribute, if there is one, as a field.
func (w vue2Writer) valueOrTrue(a *vue2.Attribute) {
	if a != nil {
		w.text(a.Name, a.Value)
		w.flag(a.Name, a.Value == "")
	}
}
