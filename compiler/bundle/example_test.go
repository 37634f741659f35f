package bundle_test

import (
	"fmt"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle"
)

func ExamplePlugin() {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"../../examples/app/web/Counter.vue"},
		Outdir:      "dist",
		Bundle:      true,
		External:    []string{"vue"},
		Plugins:     []api.Plugin{bundle.Plugin(bundle.Options{})},
	})
	for _, file := range result.OutputFiles {
		fmt.Println(filepath.Base(file.Path))
	}
	// Output:
	// Counter.js
	// Counter.css
}
