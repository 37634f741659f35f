// App is a Vue application in one Go program.
//
//	npm install       # Vue itself; nothing of it is run
//	go run . bundle   # compiles web into site
//	go run .          # serves site, which is now part of the program
package main

import (
	"embed"
	"flag"
	"io/fs"
	"log"
	"net/http"
	"os"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle"
)

//go:embed site
var files embed.FS

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the address to serve at")
	flag.Parse()
	if flag.Arg(0) == "bundle" {
		result := api.Build(api.BuildOptions{
			EntryPoints: []string{"web/main.ts"}, Outdir: "site/assets", PublicPath: "/assets",
			Bundle: true, Splitting: true, Format: api.FormatESModule, Write: true, LogLevel: api.LogLevelInfo,
			MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
			Plugins: []api.Plugin{bundle.Plugin(bundle.Options{})},
		})
		os.Exit(min(len(result.Errors), 1))
	}

	site, _ := fs.Sub(files, "site")
	http.Handle("/assets/", http.FileServerFS(site))
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, site, "index.html") // the router in the page takes it from here
	})
	log.Printf("serving http://%s", *address)
	log.Fatal(http.ListenAndServe(*address, nil))
}
