package oracle

import (
	"math"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/tree"
)

// The subjects of a compiled template. Each is its code and the number of its
// warnings, or else its errors, in development and in production.
const (
	Render3 Subject = "render3"
	Server3 Subject = "server3"
)

func (q Question) writeTemplate(w *jsonw.Writer) error {
	o := q.Options
	for i, build := range []string{"development", "production"} {
		result, err := compiler.Template(q.Source, compiler.Options{
			Filename: "BookCard.vue", Production: i == 1, SSR: q.Subject == Server3,
			Whitespace: o.Whitespace, Delimiters: o.Delimiters, IsCustomElement: o.IsCustomElement, Limits: tree.Limits{Diagnostics: math.MaxInt},
		})
		if result == nil {
			return err
		}
		w.Key(build).Open('{').Key("code").String(result.Code).Key("warnings").Int(len(result.Warnings))
		vuejson.Errors(w.Key("errors"), listOf(err).Diagnostics)
		w.Close('}')
	}
	// If Vue misreads the template, that is the cause of any difference.
	q.Subject = Expressions3
	q.Options = tree.Options{Whitespace: o.Whitespace, Delimiters: o.Delimiters, IsCustomElement: o.IsCustomElement}
	err := q.answer(w.Key("parsed").Open('{'))
	w.Close('}')
	return err
}
