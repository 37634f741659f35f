package vuejson

import "github.com/vuelex/vuelex/internal/cmd/jsonw"

// SourceMap writes the key "map", if the compiler has made one.
func SourceMap(w *jsonw.Writer, sourceMap string) {
	if sourceMap != "" {
		w.Key("map").Raw(sourceMap)
	}
}
