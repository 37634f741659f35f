// App is a Vue application and its back end in one Go program.
//
//	npm install --prefix web   # Vue itself; nothing of it is run
//	go run . -dev              # serves web, and updates the page after each save
//	go generate                # builds web into site
//	go run .                   # serves site, which is now part of the program
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net/http"

	"github.com/vuelex/vuelex/compiler/app"
)

//go:generate go tool vuelex build web --outdir site
//go:embed all:site
var files embed.FS

func main() {
	dev := flag.Bool("dev", false, "serve the sources")
	address := flag.String("listen", "127.0.0.1:8080", "the address to serve at")
	flag.Parse()

	site, _ := fs.Sub(files, "site")
	pages := app.FileServer(site)
	if *dev {
		server, err := app.NewServer(context.Background(), app.Options{Dir: "web"}, func(e app.Event) { log.Print(e) })
		if err != nil {
			log.Fatal(err)
		}
		pages = server
	}
	http.Handle("/", pages)
	http.HandleFunc("GET /api/hello", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "Hello from Go") })

	log.Printf("serving http://%s", *address)
	log.Fatal(http.ListenAndServe(*address, nil))
}
