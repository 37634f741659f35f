package script

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

// unconstModelTargets makes a variable of each reactive constant that a v-model
// assigns to as a whole. Vue's compiler rewrites its "const" to "let".
func (r *Reader) unconstModelTargets() {
	template := r.c.Blocks.Template
	if template == nil || !strings.Contains(template.Content, "v-model") {
		return
	}
	props := r.c.Macro(DefineProps)
	for a := range tree.All[*tree.Attribute](template.Element) {
		if a.Directive == nil || a.Directive.Name != "model" {
			continue
		}
		b := r.c.Binding(jstext.Trim(a.Value))
		if b == nil || b.Origin != FromSetup || b.Kind != BindingSetupReactiveConst || props != nil && props.Rest == b.Ident {
			continue
		}
		b.Kind = BindingSetupLet
		r.warn(ModelOnConst, a.ValueRange, "v-model replaces %s, which is a constant, and nothing will see the change: declare it with ref()", b.Name)
	}
}
