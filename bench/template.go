package main

import (
	"slices"

	"github.com/vuelex/vuelex/compiler"
)

// compilable is the templates that are written for Vue 3 and compile.
const compilable inputSet = "compilable"

func addTemplateSet(sets map[inputSet][]string) {
	sets[compilable] = slices.DeleteFunc(slices.Clone(sets[vue3Templates]), func(src string) bool {
		_, err := compiler.Template(src, compiler.Options{})
		return err != nil
	})
}

func templateContests(sets map[inputSet][]string, node *node) []contest {
	var c compiler.Compiler
	inputs := sets[compilable]
	compile := func(name string, opts compiler.Options) side {
		opts.Filename, opts.Production = "Bench.vue", true
		return inGo(name, inputs, func(src string) { _, _ = c.Template(src, opts) })
	}
	browser := contest{"compiled templates", size(inputs), []side{
		compile("Compiler.Template", compiler.Options{}),
		compile("with a source map", compiler.Options{SourceMap: true}),
	}, []side{node.side("Vue 3", "compileTemplate", compilable)}}
	if hasVize {
		browser.peers = append(browser.peers, node.side("Vize", "vizeCompile", compilable))
	}
	return []contest{browser, {"compiled templates for the server", size(inputs),
		[]side{compile("Compiler.Template", compiler.Options{SSR: true})},
		[]side{node.side("Vue 3", "compileServerTemplate", compilable)}}}
}
