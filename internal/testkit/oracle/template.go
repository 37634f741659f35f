package oracle

import (
	"cmp"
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

// templateFilename is by default that of a component which the generated templates use.
func (q Question) templateFilename() string { return cmp.Or(q.Filename, "BookCard.vue") }

// keptComments leaves comments to each build, unless the question asks for them.
func (q Question) keptComments() tree.Comments {
	if q.Options.Comments == tree.KeepComments {
		return tree.KeepComments
	}
	return tree.DefaultComments
}

func (q Question) writeTemplateOptions(w *jsonw.Writer) {
	w.Key("filename").String(q.templateFilename()).Key("keepComments").Bool(q.keptComments() == tree.KeepComments)
	if q.Assets.Off {
		w.Key("transformAssetUrls").Bool(false)
		return
	}
	w.Key("transformAssetUrls").Open('{').Key("base").String(q.Assets.Base).Key("includeAbsolute").Bool(q.Assets.IncludeAbsolute)
	if q.Assets.Tags != nil {
		w.Key("tags").Open('{')
		for tag, attributes := range q.Assets.Tags {
			w.Key(tag).Open('[')
			for _, name := range attributes {
				w.String(name)
			}
			w.Close(']')
		}
		w.Close('}')
	}
	w.Close('}')
}

func (q Question) writeTemplate(w *jsonw.Writer) error {
	o := q.Options
	for i, build := range []string{"development", "production"} {
		result, err := compiler.Template(q.Source, compiler.Options{
			Filename: q.templateFilename(), Assets: q.Assets, Comments: q.keptComments(), Production: i == 1, SSR: q.Subject == Server3,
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
