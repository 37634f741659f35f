// Playground writes the playground's static files, and serves them on loopback.
// It compiles the library for the browser, and so runs in a checkout of vuelex.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	out := flag.String("out", "site", "the `folder` to write")
	serving := flag.Bool("serve", false, "serve the folder on loopback")
	port := flag.Int("port", 8642, "the port to serve on; 0 takes any that is free")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	err := writeSite(*out)
	if err == nil && *serving {
		err = serve(*out, *port)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

func serve(dir string, port int) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port, as in make playground PORT=8643", err)
	}
	fmt.Printf("The playground is at http://%s/. Press Ctrl+C to stop.\n", listener.Addr())
	server := http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}
