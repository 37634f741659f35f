package own

import (
	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/tags"
)

func (p half) Page(page *plugin.Page) error {
	for _, h := range p.hooks["transformIndexHtml"] {
		if !p.has(h) || page.Built == p.isFirst {
			continue
		}
		result, err := p.run(h, nil, page.HTML, map[string]any{"path": "/" + page.Name, "filename": page.File})
		if err != nil {
			return err
		}
		text, added := result, result
		if object, ok := result.(*engine.Object); ok {
			text, added = object.Get("html"), object.Get("tags")
		}
		if changed, _ := text.(string); changed != "" {
			page.HTML = changed
		}
		list, _ := added.([]any)
		page.HTML = tags.Inject(page.HTML, list)
	}
	return nil
}
