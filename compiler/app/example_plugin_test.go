package app_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app"
)

// A plugin for esbuild supplies what vuelex lacks. This one makes up a module.
func ExampleBuild_plugin() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	_ = os.CopyFS(dir, fstest.MapFS{ // Build would report what is missing
		"main.js":        {Data: []byte(`import version from "go:version"; console.log(version)`)},
		"vite.config.js": {Data: []byte(`export default { build: { rollupOptions: { input: "main.js", output: { entryFileNames: "[name].js" } } } }`)},
	})

	version := api.Plugin{Name: "version", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: `^go:version$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: "version", Namespace: "go"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: `.`, Namespace: "go"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new("1.2.3"), Loader: api.LoaderText}, nil
		})
	}}
	result, err := app.Build(context.Background(), app.Options{Dir: dir, Plugins: []api.Plugin{version}})
	if err != nil {
		fmt.Println(err)
		return
	}
	script, _ := fs.ReadFile(result, "main.js")
	fmt.Println(len(result.Files), "file:", bytes.Contains(script, []byte(`"1.2.3"`)))
	// Output: 1 file: true
}
