package vuejson

import (
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

// SourceMap writes the key "map", unless the map is empty. It is written anew,
// and not copied, so that the text in it is as safe on a terminal as any other.
func SourceMap(w *jsonw.Writer, sourceMap string) {
	m, err := sourcemap.Parse(sourceMap)
	if err != nil {
		return
	}
	list := func(key string, items []string) {
		w.Key(key).Open('[')
		for _, item := range items {
			w.String(item)
		}
		w.Close(']')
	}
	w.Key("map").Open('{').Key("version").Int(3)
	list("sources", m.Sources)
	w.Key("sourcesContent").Open('[')
	for _, content := range m.SourcesContent {
		if content == nil {
			w.Null()
		} else {
			w.String(*content)
		}
	}
	w.Close(']')
	list("names", m.Names)
	w.Key("mappings").String(m.Mappings).Close('}')
}
