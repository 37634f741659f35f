//go:build ignore

// This program writes the package internal/generated/values.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/internal/spec/values"
)

func main() {
	if err := gen.WriteFile("../../generated/values/scanner.go", values.New()); err != nil {
		log.Fatal(err)
	}
}
