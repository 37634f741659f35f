// Package elementplus stands in for unplugin-element-plus: an import of a component brings its styles.
package elementplus

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/js"
)

type elementPlus struct {
	plugin.Base
	include, exclude           option.Filter
	lib, prefix, folder, style string
	locale                     string
	ignored                    []string
}

// New returns the plugin.
func New(_ plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("sourceMap")
	o.Only("format", "esm", "cjs")
	return &elementPlus{
		include: o.Filter("include").Or(func(string) bool { return true }), exclude: o.Filter("exclude").Or(paths.IsInstalled),
		lib: o.String("lib", "element-plus"), prefix: o.String("prefix", "El"), locale: o.String("defaultLocale", ""),
		folder:  map[bool]string{false: "es", true: "lib"}[o.Get("format") == "cjs"],
		style:   map[bool]string{false: "css", true: "index"}[o.Bool("useSource", false)],
		ignored: append(o.Strings("ignoreComponents"), "AutoResizer"),
	}
}

// Resolve has the library take another language as its default one.
func (e *elementPlus) Resolve(specifier, importer string) (string, error) {
	const english = "locale/lang/en.mjs"
	if e.locale == "" || !strings.HasSuffix(specifier, english) || !strings.Contains(importer, "use-locale") {
		return "", nil
	}
	return paths.Absolute(paths.Absolute(importer, ".."), strings.TrimSuffix(specifier, "en.mjs")+e.locale+".mjs"), nil
}

func (e *elementPlus) Transform(m *plugin.Module) error {
	file, _ := plugin.SplitID(m.ID)
	if !m.Lang.IsScript() || file == "" || !strings.Contains(m.Code, e.lib) || e.exclude(file) || !e.include(file) {
		return nil
	}
	module, err := plugin.Parse(m)
	if err != nil {
		return m.Unparsed(err)
	}
	scopes, err := js.Resolve(module)
	if err != nil {
		return m.Unparsed(err)
	}
	isValue := map[*js.Symbol]bool{} // TypeScript drops the other imports
	for _, ref := range scopes.Refs {
		isValue[ref.Symbol] = isValue[ref.Symbol] || !ref.InType
	}
	styles, end := "", 0
	for _, statement := range module.Body {
		s, ok := statement.(*js.Import)
		if !ok || s.TypeOnly {
			continue
		}
		if !slices.Contains([]string{e.lib, e.lib + "/es/components", e.lib + "/lib/components"}, s.Source.Value()) {
			continue
		}
		end = int(s.End) // the styles come before those of later imports
		for _, specifier := range s.Specifiers {
			name, ok := strings.CutPrefix(specifier.Name(), e.prefix)
			if ok && !specifier.TypeOnly && !slices.Contains(e.ignored, name) && (m.Lang <= plugin.JSX || isValue[scopes.SymbolOf(specifier.Local)]) {
				styles += ";import " + jstext.Quote(e.lib+"/"+e.folder+"/components/"+casing.Kebab(name)+"/style/"+e.style) + ";"
			}
		}
	}
	m.Apply([]plugin.Edit{{Start: end, End: end, Text: styles}})
	return nil
}
