//go:build ignore

// This program writes the package generated/js.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/spec/js"
)

func main() {
	if err := gen.WriteFile("../../generated/js/scanner.go", js.New()); err != nil {
		log.Fatal(err)
	}
}
