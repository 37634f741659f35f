package vuejson

import (
	"encoding/json"

	"github.com/vuelex/vuelex/internal/cmd/jsonw"
)

// SourceMap writes the key "map", unless the map is empty. It is written anew,
// and not copied, so that the text in it is as safe on a terminal as any other.
func SourceMap(w *jsonw.Writer, sourceMap string) {
	var m struct {
		Sources, SourcesContent, Names []string
		Mappings                       string
	}
	if json.Unmarshal([]byte(sourceMap), &m) != nil {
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
	list("sourcesContent", m.SourcesContent)
	list("names", m.Names)
	w.Key("mappings").String(m.Mappings).Close('}')
}
