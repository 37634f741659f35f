// Package jsx stands in for @vitejs/plugin-vue-jsx. The build compiles JSX to calls of Vue's
// runtime anyway; this refuses what only that plugin's Babel transform gives a meaning.
package jsx

import (
	"errors"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/tree/js"
)

type guard struct {
	plugin.Base
	name string
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("include exclude optimize enableObjectSlots mergeProps transformOn isCustomElement defineComponentName tsTransform")
	o.Only("resolveType", false)
	return guard{name: p.Package}
}

func (g guard) Transform(m *plugin.Module) error {
	if m.Lang != plugin.JSX && m.Lang != plugin.TSX {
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
	var all []error
	refuse := func(node js.Node, what, instead string) {
		const most = 10
		if len(all) < most {
			all = append(all, m.ErrorAt(int(node.Span().Start), engine.Refusal(g.name, what+" in JSX needs "+g.name+", which vuelex does not run: "+instead)))
		}
	}
	for element := range js.All[*js.JSXElement](module) {
		if tag, ok := element.Name.(*js.Ident); ok && (strings.Contains(tag.Name, "-") || 'A' <= tag.Name[0] && tag.Name[0] <= 'Z' && scopes.SymbolOf(tag) == nil) {
			refuse(tag, "the tag <"+tag.Name+">", "import the component")
		}
		spreads, merged := 0, 0
		for _, item := range element.Attributes {
			attribute, ok := item.(*js.JSXAttribute)
			if !ok {
				spreads++
				continue
			}
			switch name := attribute.Name.Name; {
			case isDirective(name) || name == "on" || name == "nativeOn":
				refuse(attribute, name, "write its props and events out")
			case name == "class" || name == "style" || strings.HasPrefix(name, "on"):
				merged++
			}
		}
		if spreads > 0 && spreads+merged > 1 {
			refuse(element, "merging a spread with classes, styles or listeners", "call mergeProps")
		}
	}
	return errors.Join(all...)
}

func isDirective(name string) bool {
	return len(name) > 1 && name[0] == 'v' && (name[1] == '-' || 'A' <= name[1] && name[1] <= 'Z')
}
