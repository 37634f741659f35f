package oracle

import (
	"maps"
	"slices"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
)

// Component3 is the subject of a compiled component: whether it is refused, and
// else its code and its bindings, for browser and server in both builds. No other file is read.
const Component3 Subject = "component3"

func (q Question) writeComponent(w *jsonw.Writer) error {
	w.Key("modes").Open('[')
	for i := range 4 {
		opts := compiler.Options{ID: "id", Filename: q.Filename, Production: i&1 != 0, SSR: i&2 != 0, Link: func(compiler.Block) string { return "" }}
		result, err := compiler.Component(q.Source, opts)
		if result == nil {
			w.Close(']')
			return err
		}
		w.Open('{').Key("production").Bool(opts.Production).Key("server").Bool(opts.SSR)
		w.Key("code").String(result.Code).Key("lang").String(result.Lang.String())
		if err != nil {
			w.Key("error").String(err.Error())
		}
		w.Key("bindings").Open('{')
		for _, name := range slices.Sorted(maps.Keys(result.Bindings)) {
			w.Key(name).String(result.Bindings[name].String())
		}
		w.Close('}').Close('}')
	}
	w.Close(']')
	// If Vue misreads the file, that is the cause of any difference.
	q.Subject, q.Options = Expressions3, tree.Options{Mode: tree.SFC}
	err := q.answer(w.Key("parsed").Open('{'))
	w.Close('}')
	return err
}
