//go:build ignore

// This program writes the package generated/vue3.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/spec/vue3"
)

func main() {
	if err := gen.WriteFile("../../generated/vue3/scanner.go", vue3.New()); err != nil {
		log.Fatal(err)
	}
}
