//go:build ignore

// This program writes the package internal/generated/scout.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/internal/spec/scout"
)

func main() {
	if err := gen.WriteFile("../../generated/scout/scanner.go", scout.New()); err != nil {
		log.Fatal(err)
	}
}
