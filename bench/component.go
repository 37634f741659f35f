package main

import (
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

// componentFiles is the paths of the components for Vue 3 that compile. They are
// on disk, since their types are imported, and each side keeps those files between passes.
const componentFiles inputSet = "componentFiles"

func addComponentSet(sets map[inputSet][]string, dir string) (compiled []corpus.File, err error) {
	files, err := corpus.WriteProjects(dir)
	var c compiler.Compiler
	for _, f := range files {
		if _, err := c.Component(f.Source, compiler.Options{Filename: f.Name}); err == nil {
			compiled, sets[componentFiles] = append(compiled, f), append(sets[componentFiles], f.Name)
		}
	}
	return compiled, err
}

func componentContest(files []corpus.File, node *node) contest {
	var c compiler.Compiler
	compile := func(name string, opts compiler.Options) side {
		opts.Production = true
		return inGo(name, files, func(f corpus.File) {
			opts.Filename = f.Name
			_, _ = c.Component(f.Source, opts)
		})
	}
	all := contest{name: "compiled components, without styles", ours: []side{
		compile("Compiler.Component", compiler.Options{}),
		compile("with a source map", compiler.Options{SourceMap: true}),
	}, peers: []side{node.side("Vue 3", "compileComponent", componentFiles)}}
	if hasVize {
		all.peers = append(all.peers, node.side("Vize", "vizeComponent", componentFiles))
	}
	for _, f := range files {
		all.bytes += len(f.Source)
	}
	return all
}
