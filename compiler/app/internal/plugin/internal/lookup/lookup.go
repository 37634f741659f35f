// Package lookup imports the components and directives that a compiled template would look up by name.
package lookup

import (
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/tree/js"
)

// Find returns what to import for a component or a directive, or nil. The name is as the template has it, without "v-".
type Find func(name string, isDirective bool) (*plugin.Binding, error)

// A Use is a lookup that has an answer.
type Use struct {
	*plugin.Binding
	IsDirective bool
	variable    string
}

// Arrange puts uses into the order of their imports, and returns the offset at which those go. That decides the order of their styles.
type Arrange func(*js.Module, []Use) (offset int)

// Import replaces each lookup in a script for which find has an answer. The names of the new variables start with the prefix.
func Import(m *plugin.Module, prefix string, arrange Arrange, find Find) error {
	if !m.Lang.IsScript() || !strings.Contains(m.Code, "resolveComponent(") && !strings.Contains(m.Code, "resolveDirective(") {
		return nil
	}
	module, err := plugin.Parse(m)
	if err != nil {
		return m.Unparsed(err)
	}
	var edits []plugin.Edit
	var uses []Use
	for call := range js.All[*js.Call](module) {
		callee, _ := call.Callee.(*js.Ident)
		if callee == nil || len(call.Args) != 1 { // a second argument says that the tag is the component itself
			continue
		}
		helper := strings.TrimPrefix(callee.Name, "_")
		name, _ := call.Args[0].(*js.Literal)
		if helper != "resolveComponent" && helper != "resolveDirective" || name == nil || name.Kind != js.String {
			continue
		}
		binding, err := find(name.Value(), helper == "resolveDirective")
		if err != nil {
			return err
		}
		if binding != nil {
			variable := prefix + strconv.Itoa(len(uses))
			edits, uses = append(edits, plugin.Replace(call, variable)), append(uses, Use{binding, helper == "resolveDirective", variable})
		}
	}
	at := arrange(module, uses)
	for _, use := range uses {
		edits = append(edits, plugin.Edit{Start: at, End: at, Text: ";" + use.Statement(use.variable)})
	}
	m.Apply(edits)
	return nil
}
