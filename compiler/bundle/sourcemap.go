package bundle

import (
	"encoding/base64"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

// inlineMap returns the comment that hands a source map, if there is one, to esbuild.
func inlineMap(sourceMap string, loader api.Loader, dir string) string {
	// esbuild reads a source as a URL, in which "#" and "%" are not part of a name.
	// It hashes the map, so the names must not tell where the project lies.
	sourceMap, err := sourcemap.RenameSources(sourceMap, func(name string) string {
		if filepath.IsAbs(name) {
			return fileurl.Escape(fileurl.Relative(dir, name))
		}
		return name
	})
	if err != nil {
		return ""
	}
	comment := "# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap))
	if loader == api.LoaderCSS {
		return "\n/*" + comment + " */"
	}
	return "\n//" + comment
}
