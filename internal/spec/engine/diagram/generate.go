//go:build ignore

// This program writes the pages under docs/diagrams.
package main

import (
	"log"
	"os"

	"github.com/vuelex/vuelex/internal/spec/engine/diagram"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/css"
	"github.com/vuelex/vuelex/spec/js"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

func main() {
	for language, s := range map[string]spec.Spec{"Vue 3": vue3.New(), "Vue 2": vue2.New(), "JavaScript": js.New(), "CSS": css.New()} {
		program, err := s.Compile()
		if err != nil {
			log.Fatal(err)
		}
		page := diagram.Page(machine.Handle(*program).Machine(), "The states of the "+language+" tokenizer")
		if err := os.WriteFile("../../../../docs/diagrams/"+s.Name+".md", []byte(page), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
