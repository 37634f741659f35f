package main

import (
	"slices"

	"github.com/tdewolff/parse/v2"
	tdewolff "github.com/tdewolff/parse/v2/js"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/tree/js"
)

// Modules that all sides accept. Those of JavaScript and TypeScript are the scripts of the components.
const (
	jsScripts inputSet = "js"
	tsScripts inputSet = "ts"
	jsFiles   inputSet = "jsFiles" // every tenth file of JavaScript in the same packages
)

func addModuleSets(sets map[inputSet][]string, components []corpus.File) error {
	files, err := corpus.LoadModules()
	if err != nil {
		return err
	}
	scripts := corpus.Scripts(components)
	sets[jsScripts], sets[tsScripts] = validModules(scripts, js.JS), validModules(scripts, js.TS)
	for ten := range slices.Chunk(validModules(files, js.JS), 10) {
		sets[jsFiles] = append(sets[jsFiles], ten[0])
	}
	return nil
}

func validModules(modules []corpus.Module, lang js.Lang) (sources []string) {
	var parser js.Parser
	for _, m := range modules {
		if m.Lang != lang {
			continue
		}
		_, err := parser.Parse(m.Source, js.Options{Lang: lang})
		if err == nil && lang == js.JS {
			_, err = tdewolff.Parse(parse.NewInputString(m.Source), tdewolff.Options{})
		}
		if err == nil {
			sources = append(sources, m.Source)
		}
	}
	return sources
}

func moduleContests(sets map[inputSet][]string, node *node) []contest {
	var parser js.Parser
	modules := func(name string, set inputSet, lang js.Lang) contest {
		inputs, opts := sets[set], js.Options{Lang: lang}
		c := contest{name, size(inputs), []side{
			inGo("js.Parse", inputs, func(src string) { _, _ = js.Parse(src, opts) }),
			inGo("Parser.Parse", inputs, func(src string) { _, _ = parser.Parse(src, opts) }),
		}, []side{node.side("Babel", "babel-"+lang.String(), set)}}
		if lang == js.JS {
			c.peers = append(c.peers, inGo("tdewolff", roomy(inputs), func(src []byte) {
				_, _ = tdewolff.Parse(parse.NewInputBytes(src), tdewolff.Options{})
			}))
		}
		return c
	}
	return []contest{
		modules("modules: scripts in JavaScript", jsScripts, js.JS),
		modules("modules: scripts in TypeScript", tsScripts, js.TS),
		modules("modules: files of JavaScript", jsFiles, js.JS),
	}
}
