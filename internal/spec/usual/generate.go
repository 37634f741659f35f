//go:build ignore

// This program writes the package internal/generated/usual.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/internal/spec/usual"
)

func main() {
	if err := gen.WriteFile("../../generated/usual/scanner.go", usual.New()); err != nil {
		log.Fatal(err)
	}
}
