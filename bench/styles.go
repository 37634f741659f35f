package main

import (
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

const styleSheets inputSet = "sheets"

func addStyleSet(sets map[inputSet][]string, files []corpus.File) (err error) {
	sets[styleSheets], err = corpus.LoadSheets(files)
	return err
}

// styleContest gives the peers each sheet alone, and vuelex a component that has it, which is more work.
func styleContest(sets map[inputSet][]string, node *node) contest {
	var components []string
	for _, sheet := range sets[styleSheets] {
		components = append(components, corpus.Scoped(sheet))
	}
	peers := []side{node.side("Vue 3", "compileStyle", styleSheets)}
	if hasVize {
		peers = append(peers, node.side("Vize", "vizeCompileCss", styleSheets))
	}
	var c compiler.Compiler
	return contest{"scoped styles", size(sets[styleSheets]), []side{
		inGo("Compiler.Component", components, func(src string) { _, _ = c.Component(src, compiler.Options{ID: "7ba5bd90", Production: true}) }),
	}, peers}
}
