//go:build ignore

// This program writes the package generated/css.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/spec/css"
)

func main() {
	if err := gen.WriteFile("../../generated/css/scanner.go", css.New()); err != nil {
		log.Fatal(err)
	}
}
