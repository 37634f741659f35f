//go:build ignore

// This program writes the package internal/generated/dotenv.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	"github.com/vuelex/vuelex/internal/spec/dotenv"
)

func main() {
	if err := gen.WriteFile("../../generated/dotenv/scanner.go", dotenv.New()); err != nil {
		log.Fatal(err)
	}
}
