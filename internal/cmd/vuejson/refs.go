package vuejson

import (
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
)

// Refs writes the keys "refs", "components", "directives", "filters" and "cssVars" into an open object.
func Refs(w *jsonw.Writer, a *expr.Analysis, cssVars []tree.Piece) {
	w.Key("refs").Open('[')
	for _, ref := range a.Refs {
		w.Open('{').Key("name").String(ref.Name).Key("free").Bool(ref.Free()).Key("global").Bool(ref.Global)
		w.Key("read").Bool(ref.Access&expr.Read != 0).Key("write").Bool(ref.Access&expr.Write != 0).Key("loc").Loc(ref.Range)
		if b := ref.Binding; b != nil {
			w.Key("binding").Open('{').Key("kind").String(b.Kind.String()).Key("loc").Loc(b.Range).Close('}')
		}
		w.Close('}')
	}
	w.Close(']')
	refUses(w.Key("components"), a.Components)
	refUses(w.Key("directives"), a.Directives)
	refUses(w.Key("filters"), a.Filters)
	uses := make([]expr.Use, len(cssVars))
	for i, v := range cssVars {
		uses[i] = expr.Use{Range: v.Range, Name: v.Content}
	}
	refUses(w.Key("cssVars"), uses)
}

func refUses(w *jsonw.Writer, uses []expr.Use) {
	w.Open('[')
	for _, use := range uses {
		w.Open('{').Key("name").String(use.Name).Key("loc").Loc(use.Range).Close('}')
	}
	w.Close(']')
}
