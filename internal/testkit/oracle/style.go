package oracle

import (
	"slices"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
)

// Style3 is the subject of a component's styles: whether they have errors, and their CSS in both modes.
const Style3 Subject = "style3"

func (q Question) writeStyles(w *jsonw.Writer) error {
	for _, build := range [...]string{"development", "production"} {
		result, err := compiler.Component(q.Source, compiler.Options{ID: "7ba5bd90", Production: build == "production"})
		if result == nil {
			return err
		}
		isInStyle := func(d tree.Diagnostic) bool { return d.Code == compiler.InvalidStyle }
		w.Key(build).Open('{').Key("faulty").Bool(slices.ContainsFunc(listOf(err).Diagnostics, isInStyle)).Key("styles").Open('[')
		for _, s := range result.Styles {
			w.Open('{').Key("source").String(s.Block.Content).Key("scoped").Bool(s.Scoped).Key("code").String(s.Code).Close('}')
		}
		w.Close(']').Close('}')
	}
	return nil
}
