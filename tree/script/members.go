package script

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// PropUse is a place where code names a prop: size in a template or a style,
// props.size, this.size, toRef(props, "size"), or a key in a pattern, in the
// defaults of withDefaults or in the watch option. The variable that a pattern
// makes of a prop is a [Binding] with uses of its own.
type PropUse struct {
	tree.Range // of the name, without any quotes
	Name       string
	Prop       *Prop // nil if none of that name is declared
	Spelling   expr.Spelling
}

// EmitCall is a call that emits an event: of $emit, of the result of
// defineEmits, or of the emit that setup() is given.
type EmitCall struct {
	tree.Range // of the event's name, without its quotes
	Name       string
	Emit       *Emit // nil if none of that name is declared
	Call       *js.Call
}

// Prop returns the component's prop of that name, in either spelling: "foo-bar" or "fooBar". It is nil if there is none.
func (l *Links) Prop(name string) *Prop { return l.props[casing.Camel(name)] }

// unquoted returns where the text of a name or a string is written. In a template, a quote may be a character reference.
func (l *Links) unquoted(at tree.Range, text string) tree.Range {
	written := at.In(l.Component.Blocks.Root.Source)
	quote := 0
	switch {
	case len(written) < 2:
	case written[0] == '&' && len(written) > len(text) && strings.HasPrefix(written[(len(written)-len(text))/2:], text):
		quote = (len(written) - len(text)) / 2
	case strings.IndexByte("\"'`", written[0]) >= 0:
		quote = 1
	}
	return tree.Range{Start: at.Start + int32(quote), End: at.End - int32(quote)}
}

// spellingOfKey says whether a property's key is a variable too.
func spellingOfKey(p *js.Property) expr.Spelling {
	if p != nil && p.Kind == js.Shorthand {
		return expr.InKey
	}
	return expr.Plain
}
