//go:build ignore

// This program writes the package generated/vue2.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/spec/vue2"
)

func main() {
	if err := gen.WriteFile("../../generated/vue2/scanner.go", vue2.New()); err != nil {
		log.Fatal(err)
	}
}
